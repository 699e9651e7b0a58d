"""The demo's computer players, who fill its leaderboards and give one person a field to beat."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from random import choice

from bot.core.caller import Caller, Person
from bot.core.casino import Casino
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.tables import Tables
from bot.features.tournaments.service.duels import Duels
from bot.features.tournaments.service.tournaments import (
    NoTournament,
    OwnTable,
    Plan,
    Scoreboard,
    Tournaments,
)
from domain.errors import Refusal
from domain.moves import Move
from domain.stats.player_stats import RANKED_DECISIONS
from domain.table.round import Downtime
from domain.tournament import Stage
from storage.tables import TableId
from storage.tournaments import StoredTournament, TournamentKey, table_of

# Each stands on its own total, so that their skill differs.
STANDS_ON = {"Chip 🤖": 17, "Dot 🤖": 16, "Max 🤖": 15, "Penny 🤖": 14}

_PLAN = Plan("Friday Night", starts_in=0, minutes=10, hands=6, prize="1000")
_BETS = ("25", "50", "100", "max")
_REQUEST_IDS = count(1)


class Computer:
    def __init__(self, casino: Casino, server_id: int, channel_id: int, person: Person) -> None:
        self.id = person.id
        self._casino = casino
        self._caller = Caller(0, server_id, channel_id, person)

    def request(self) -> Caller:
        return self._caller._replace(request_id=next(_REQUEST_IDS))

    async def earn_a_rank(self) -> None:
        """Play in private, for as many moves as the board of skill asks for."""
        moves = 0
        with suppress(Refusal):  # It has run out of chips.
            while moves < RANKED_DECISIONS:
                moves += await self._play_hand(self._caller.private_table, "min")

    async def play_up_to(self, hands: int, tournament_id: int) -> None:
        with suppress(Refusal):  # It has no hands or chips left, or is banned.
            table = await self._casino[Tournaments].enter(self.request(), tournament_id)
            entrant = table.standing.entrant
            for _ in range(hands - entrant.hands):
                await self._play_hand(table_of(entrant), choice(_BETS))

    async def answer(self, duel: StoredTournament) -> None:
        duels = self._casino[Duels]
        try:
            await duels.accept(self.request(), duel.id)
        except Refusal:
            await duels.decline(self.request(), duel.id)
        await self.play_up_to(duel.hands, duel.id)

    async def _play_hand(self, table_id: TableId, bet: str) -> int:
        """Return how many moves it took."""
        tables, moves = self._casino[Tables], 0
        view = (await tables.bet_by_press(self.request(), table_id, bet, None)).round
        while move := self._move(view):
            view, *_others = await tables.play(self.request(), table_id, view.id, move)
            moves += 1
        tables.shown(view.id)  # It has no message, so the bot must not try to draw it.
        return moves

    def _move(self, view: TableView) -> Move | None:
        assert view.game
        (seat,) = view.game.seats
        if Move.NO_INSURANCE in seat.moves:
            return Move.NO_INSURANCE
        if not seat.moves:
            return None
        return Move.HIT if seat.hands[0].total < STANDS_ON[self._caller.person.name] else Move.STAND


class DemoTournaments(Tournaments):
    """Computers play in a duel that names them, and in the tournament that `/tournament` starts."""

    post: Callable[[TournamentKey], Awaitable[None]]  # It shows that tournament.

    def __init__(self, casino: Casino) -> None:
        super().__init__(casino)
        self.computers: dict[int, Computer] = {}
        self._theirs = 0  # The computers play in the tournament with this id.

    async def attend(self, caller: Caller) -> OwnTable | Scoreboard:
        """If no tournament is on, `/tournament` starts a short one."""
        with suppress(NoTournament):
            return await super().attend(caller)
        board = await self.start(caller._replace(request_id=next(_REQUEST_IDS)), _PLAN)
        self._theirs = board.tournament.id
        await self._keep_up(board)
        await self.post(TournamentKey(caller.server_id, self._theirs))
        return await super().attend(caller)

    async def tick(
        self, key: TournamentKey, downtime: Downtime
    ) -> tuple[StoredTournament | None, list[TableView]]:
        board = await self.scoreboard(key.id)
        stage, rival = board.tournament.stage, self.computers.get(board.tournament.rival_id or 0)
        if stage is Stage.PLAYING and key.id == self._theirs:
            await self._keep_up(board)
        elif stage is Stage.OPEN and rival:
            await rival.answer(board.tournament)
        return await super().tick(key, downtime)

    async def _keep_up(self, board: Scoreboard) -> None:
        """The computers stay a hand ahead, and the bell rings once the people have finished."""
        tournament, computers = board.tournament, list(self.computers.values())
        people = [row.entrant for row in board.leaders if row.entrant.user_id not in self.computers]
        are_done = bool(people) and all(map(tournament.is_done, people))
        hands = tournament.hands if are_done else 1 + max((p.hands for p in people), default=0)
        await asyncio.gather(*(each.play_up_to(hands, tournament.id) for each in computers))
        if are_done:
            await self.end(computers[0].request())
