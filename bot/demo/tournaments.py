"""The demo's tournaments, in which computer players give one person a field to beat."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import count
from random import choice

from bot.core.caller import Caller, Person
from bot.core.casino import Casino
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.tables import Tables
from bot.features.tournaments.service.tournaments import (
    NoTournament,
    OwnTable,
    Plan,
    Scoreboard,
    Tournaments,
)
from domain.errors import Refusal
from domain.moves import Move
from domain.table.round import Downtime
from domain.tournament.tournament import Stage
from storage.tournaments import StoredTournament, TournamentKey, table_of

NAMES = ("Chip 🤖", "Dot 🤖", "Max 🤖", "Penny 🤖")

_PLAN = Plan("Friday Night", starts_in=0, minutes=10, hands=8, prize="1000")
_BETS = ("25", "50", "100", "max")


class DemoTournaments(Tournaments):
    computers: Sequence[Person] = ()
    post: Callable[[TournamentKey], Awaitable[None]]  # It shows that tournament.

    def __init__(self, casino: Casino, needs_redraw: asyncio.Event) -> None:
        super().__init__(casino)
        self._needs_redraw = needs_redraw
        self._tables = casino[Tables]
        self._request_ids = count(1)

    async def attend(self, caller: Caller) -> OwnTable | Scoreboard:
        """If no tournament is on, `/tournament` starts a short one."""
        with suppress(NoTournament):
            return await super().attend(caller)
        board = await self.start(caller._replace(request_id=next(self._request_ids)), _PLAN)
        await self._keep_up(board)
        await self.post(TournamentKey(caller.server_id, board.tournament.id))
        return await super().attend(caller)

    async def tick(
        self, key: TournamentKey, downtime: Downtime
    ) -> tuple[StoredTournament | None, list[TableView]]:
        board = await self.scoreboard(key.id)
        if board.tournament.stage is Stage.PLAYING and not board.tournament.is_duel:
            await self._keep_up(board)
        tournament, views = await super().tick(key, downtime)
        # During play, each press redraws the page.
        if tournament and tournament.has_news and tournament.stage is not Stage.PLAYING:
            self._needs_redraw.set()
        return tournament, views

    async def _keep_up(self, board: Scoreboard) -> None:
        """The computers stay a hand ahead, and the bell rings once the people have finished."""
        tournament, computer_ids = board.tournament, [each.id for each in self.computers]
        people = [row.entrant for row in board.leaders if row.entrant.user_id not in computer_ids]
        are_done = bool(people) and all(map(tournament.is_done, people))
        hands = tournament.hands if are_done else 1 + max((p.hands for p in people), default=0)
        for computer in self.computers:
            with suppress(Refusal):  # It has no hands or chips left, or cannot pay the fee.
                await self._play(tournament, computer, hands)
        if are_done:
            await self.end(self._request(tournament, self.computers[0]))

    async def _play(self, tournament: StoredTournament, computer: Person, hands: int) -> None:
        def request() -> Caller:
            return self._request(tournament, computer)

        entrant = (await self.enter(request(), tournament.id)).standing.entrant
        table_id = table_of(entrant)
        for _ in range(hands - entrant.hands):
            view = (await self._tables.bet_by_press(request(), table_id, choice(_BETS), None)).round
            while move := _move(view):
                view, *_others = await self._tables.play(request(), table_id, view.id, move)

    def _request(self, tournament: StoredTournament, computer: Person) -> Caller:
        request_id = next(self._request_ids)
        return Caller(request_id, tournament.server_id, tournament.channel_id, computer)


def _move(view: TableView) -> Move | None:
    """A computer plays as the dealer does."""
    assert view.game
    (seat,) = view.game.seats
    if Move.NO_INSURANCE in seat.moves:
        return Move.NO_INSURANCE
    if not seat.moves:
        return None
    return Move.HIT if seat.hands[0].total < 17 else Move.STAND
