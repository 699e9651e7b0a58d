"""Betting and playing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from cachetools import FIFOCache

from bot.core.caller import Caller, Person
from bot.core.casino import Casino
from bot.core.refusal import Refused
from bot.core.service import Service
from bot.core.timer import Schedule
from bot.features.coach.service.coach import HintQuestion
from bot.features.economy.service.economy import Economy
from bot.features.tables.service import bets, delivery
from bot.features.tables.service.bets import BetChoice, Means, Placed, Seating, ShownBet
from bot.features.tables.service.delivery import Pressed, TableView
from bot.features.tables.service.repair import clear_damaged_tables
from bot.features.tables.service.settlement import rows_for
from bot.features.tables.service.table_change import TableChange
from bot.ui.i18n import _
from domain.card_sets import Stock
from domain.chips import Chips
from domain.moves import Move
from domain.table.round import Cancelled, Downtime, Round
from domain.table.shoe import Shoe
from domain.table.table import Table
from storage import bans, breaks, server_settings, tables, tournaments
from storage.db.mapper import Ref
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from storage.tables import TableId

T = TypeVar("T")

_MOST_SHOWN = 5000  # A shown round is remembered only until its table's next change.


class Tables(Service):
    """Each change returns the rounds that look different after it."""

    def __init__(self, casino: Casino) -> None:
        super().__init__(casino)
        self._shown = FIFOCache[int, None](_MOST_SHOWN)

    async def bet(
        self,
        caller: Caller,
        wanted: bets.Wanted = None,
        *,
        side: str = "",
        solo: bool = False,
        private: bool | None = None,
        computers: Sequence[Person] = (),
        may_post: bool = False,
    ) -> Placed:
        """Take a typed bet. If it must wait and the bot `may_post`, its round is posted anew."""

        def change(unit: UnitOfWork) -> Placed:
            account = bets.open_own_account(unit, caller)
            if private is not None:
                account.plays_privately = private
            table_id = bets.table_for(unit, caller, account, solo=solo)
            if hand := bets.unfinished(unit, caller, table_id):
                if private is not None:
                    is_leaving = private != hand.table_id.is_private
                    table = tables.get(unit, hand.table_id).table
                    table.change_sitting(caller.person.id, is_leaving=is_leaving)
                return Placed(Seating.RESUMED, hand)
            here = self._begin(unit, table_id)
            here.delivery.left_shared_table = False
            own = bets.new_bet(here, caller, account, wanted, side)
            others = [bets.computers_bet(here, own.id, computer) for computer in computers]
            placed = bets.place(here, [own, *others])
            here.delivery.wants_new_message |= may_post and placed.seating is Seating.NEXT_ROUND
            return placed

        likely_table = tables.ref(caller.table(solo=solo))
        return await self._write(change, caller.scope(likely_table, *_break_and_ban(caller)))

    async def bet_by_press(
        self,
        caller: Caller,
        table_id: TableId,
        wanted: str | ShownBet,
        pressed: Pressed | None,
        side: str = "",
    ) -> Placed:
        """Take a bet from a button or its form. `pressed` is a message of that table, if any."""

        def change(unit: UnitOfWork) -> Placed:
            player_id = caller.person.id
            account = bets.open_own_account(unit, caller)
            here = self._begin(unit, bets.table_for_press(unit, caller, account, table_id, wanted))
            message = pressed if here.stored.id == table_id else None
            round_id = 0 if isinstance(wanted, str) else wanted.round_id
            if message and delivery.hides_a_round(here.stored, message, player_id, round_id):
                raise Refused(_stale_press())
            if hand := bets.unfinished(unit, caller, here.stored.id):
                return Placed(Seating.RESUMED, hand)
            if isinstance(wanted, str):
                bet = bets.new_bet(here, caller, account, wanted, side)
            elif wanted.choice is BetChoice.JOIN and (own := _seated_in(here, wanted, player_id)):
                return Placed(Seating.SEATED, here.view(own), own.bets_of(player_id))
            else:
                is_shared = not table_id.owner_id and table_id.server_id == caller.server_id
                origin = tables.get(unit, table_id).table if is_shared else Table(is_solo=True)
                bet = bets.new_bet(
                    here, caller, account, *bets.bets_of(wanted, origin, here, player_id)
                )
            if message and delivery.may_reuse(here.stored, message, unit.now):
                return bets.place(here, [bet], message.message_id)
            return bets.place(here, [bet])

        rows = *rows_for(table_id, caller.person.id), *_break_and_ban(caller)
        return await self._write(change, caller.scope(*rows))

    async def means(self, caller: Caller, table_id: TableId | None = None) -> Means:
        """Return what the caller has to bet with, at a tournament's table or at any other."""
        balance = await self.casino[Economy].balance(caller.server_id, caller.person.id)
        if table_id and (tournament_id := table_id.tournament_id):
            read = self.database.read
            tournament = await read(tournaments.ref(tournament_id).read)
            entrant = await read(tournaments.entrant_ref(tournament_id, caller.person.id).read)
            if tournament and entrant:
                settings = tournament.table_settings(balance.settings)
                return Means(settings, entrant.stack - entrant.staked)
        return Means(balance.settings, balance.wallet)

    async def refresh_balance(self, table_id: TableId, player_id: int) -> TableView | None:
        """Bring a player's balance up to date in the results on view, if they are in those."""

        def act(change: TableChange) -> TableView | None:
            table = change.table
            if not ((round := table.results_in_view()) and player_id in round.seat_states):
                return None
            change.purse.note_balance(player_id, round.seat_states[player_id])
            last = round.bets_of(player_id)
            if len(round.seat_states) > 1 or last.side:  # A Play again with no amount repeats this.
                bet, side = change.settings.affordable_bets(last, change.purse.funds(player_id))
                table.change_sitting(player_id, bet=bet, side=side)
            return change.view(table.note_change())

        return await self._change(table_id, act)

    async def take_back(self, caller: Caller) -> tuple[Chips, list[TableView]]:
        def act(shared: TableChange) -> tuple[Chips, list[TableView]]:
            bet = shared.table.take_back(caller.person.id, shared.context)
            return bet.bets.total, shared.finish()

        return await self._request(caller, caller.table(solo=False), act)

    async def keep_waiting(self, caller: Caller) -> Chips:
        """Let the player's bet wait for the shared table, however long that takes."""

        def act(shared: TableChange) -> Chips:
            return shared.table.keep_waiting(caller.person.id).bets.total

        return await self._request(caller, caller.table(solo=False), act)

    async def go_solo(self, caller: Caller) -> tuple[TableView, list[TableView]]:
        """Deal a waiting bet at the player's own public table. The shared one changes too."""

        def act(shared: TableChange) -> tuple[TableView, list[TableView]]:
            unit, own, player_id = shared.unit, caller.table(solo=True), caller.person.id
            is_waiting = shared.table.waiting_bet(player_id)
            if is_waiting and bets.unfinished(unit, caller, own):
                raise Refused(
                    _("Finish the hand that you have in play here first. Your bet is waiting.")
                )
            return bets.move_bet(shared, self._begin(unit, own), player_id, caller.request_id)

        return await self._request(caller, caller.table(solo=False), act)

    async def play(
        self, caller: Caller, table_id: TableId, round_id: int, move: Move, shown: int | None = None
    ) -> list[TableView]:
        """`shown` is the table's version in the message that was pressed."""

        def act(change: TableChange) -> list[TableView]:
            round = _round_of(change, round_id, caller.person.id)
            if shown is not None and shown < round.seat_states[caller.person.id].revision:
                raise Refused(_stale_press())  # The seat's latest cards were not on view.
            change.table.play(round_id, caller.person.id, move, change.context)
            return change.finish()

        return await self._request(caller, table_id, act)

    async def ask_hint(
        self, caller: Caller, table_id: TableId, round_id: int
    ) -> tuple[HintQuestion, TableView]:
        def act(change: TableChange) -> tuple[HintQuestion, TableView]:
            player_id = caller.person.id
            if not change.settings.hints:
                raise Refused(_("This server has turned hints off. /rules has the strategy chart."))
            round = _round_of(change, round_id, player_id)
            situation = change.table.ask_hint(round_id, player_id, change.context)
            rules, bet = round.dealt.rules, round.seat(player_id).bet
            return HintQuestion(situation, rules, bet), change.view(round)

        return await self._request(caller, table_id, act)

    async def posted(self, table_id: TableId, round_id: int, message_id: int) -> list[TableView]:
        """Store which message shows a round."""

        def act(change: TableChange) -> list[TableView]:
            delivery.record_message(change.stored, round_id, message_id)
            change.table.mark_visible(round_id, change.context)
            return change.finish()

        return await self._change(table_id, act) or []

    async def not_posted(self, table_id: TableId, round_id: int) -> list[TableView]:
        """Refund the bets of a round that could not be shown."""

        def act(change: TableChange) -> list[TableView]:
            round = change.table.round
            if round and round.id == round_id and not (round.game or round.is_visible):
                change.table.cancel(Cancelled.UNSEEN, change.context)
            return change.finish()

        return await self._change(table_id, act) or []

    def shown(self, round_id: int) -> None:
        """Note that a round's result needs no more tries.

        To save a write, this is stored with the table's next change. If a restart loses it, the
        result is drawn once more.
        """
        self._shown[round_id] = None

    async def store_shown(self, table_id: TableId) -> None:
        """Store what `shown` has noted, without waiting for the table's next change."""
        await self._change(table_id, TableChange.book)

    def schedule(self, show: Callable[[list[TableView]], None]) -> Schedule[TableId]:
        """Return the tables' clocks, as work for the timer."""

        async def serve(table_id: TableId, downtime: Downtime) -> None:
            show(await self.tick(table_id, downtime))

        return Schedule(tables.due, serve)

    async def tick(self, table_id: TableId, downtime: Downtime) -> list[TableView]:
        """Act on the table's deadlines, and return also the results that need another redraw."""

        def act(change: TableChange) -> list[TableView]:
            views = delivery.retry_due(change.stored, change.purse, change.unit.now)
            change.table.tick(change.context, downtime)
            views += change.finish()
            return views + bets.deal_overdue(change, partial(self._begin, change.unit))

        return await self._change(table_id, act) or []

    async def stack(self, table_id: TableId, stock: Stock) -> None:
        """Deal from these cards, in this order. It is for practice."""

        def change(unit: UnitOfWork) -> None:
            table = tables.get(unit, table_id).table
            table.shoe, table.played_at = Shoe.stacked(stock), unit.now

        await self.database.write(change, Scope((table_id.server_id,)))

    async def look(
        self, table_id: TableId, round_id: int | None = None, message_id: int | None = None
    ) -> TableView | None:
        """Return the round that this message now belongs to, or else the one with that id.

        With neither, return the round in play.
        """

        def act(change: TableChange) -> TableView | None:
            stored, round = change.stored, change.table.round
            if message_id and message_id == stored.delivery.message_id:
                round = delivery.find_round(stored, stored.delivery.round_id)
            elif message_id or round_id:
                round = delivery.find_round(stored, round_id)
            return change.view(round) if round else None

        return await self._change(table_id, act)

    async def _write(self, change: Callable[[UnitOfWork], T], scope: Scope) -> T:
        """Write a table's change. A damaged table that no manager can reach is cleared."""
        try:
            return await self.database.write(change, scope)
        except tables.DamagedTable as damage:
            table_id = damage.table_id
            if not table_id.has_manager:
                await self.database.write_exclusively(
                    lambda unit: clear_damaged_tables(unit, table_id.server_id, [table_id]),
                    Scope((table_id.server_id,)),
                )
            raise

    def _begin(self, unit: UnitOfWork, table_id: TableId) -> TableChange:
        change = TableChange(unit, table_id)
        delivery.drop_shown(change.delivery, self._shown)
        return change

    async def _request(
        self, caller: Caller, table_id: TableId, act: Callable[[TableChange], T]
    ) -> T:
        """Make a change that a player asked for, at most once."""
        scope = caller.at(table_id).scope(*rows_for(table_id, caller.person.id))
        return await self._write(lambda unit: act(self._begin(unit, table_id)), scope)

    async def _change(self, table_id: TableId, act: Callable[[TableChange], T]) -> T | None:
        """Make a change that no request asked for. A table that was deleted is not opened again."""
        ref = tables.ref(table_id)

        def change(unit: UnitOfWork) -> T | None:
            return act(self._begin(unit, table_id)) if unit.get(ref) else None

        scope = Scope((table_id.server_id,), (ref, server_settings.ref(table_id.server_id)))
        return await self._write(change, scope)


def _break_and_ban(caller: Caller) -> tuple[Ref[Any], ...]:
    """Return the rows that can stop a player from betting."""
    return breaks.ref(caller.person.id), bans.ref(caller.server_id, caller.person.id)


def _round_of(change: TableChange, round_id: int, player_id: int) -> Round:
    """Return the round in play, if it is that one and the player has a seat in it."""
    round = change.table.live(round_id)
    if player_id not in round.seat_states and change.table.waiting_bet(player_id) and round.game:
        raise Refused(_("These are other players' cards. Your bet is waiting for the next round."))
    round.seat(player_id)  # It refuses anyone who has none.
    return round


def _seated_in(change: TableChange, shown: ShownBet, player_id: int) -> Round | None:
    """Return the round that a button was shown with, if the player has or had a seat in it."""
    round = delivery.find_round(change.stored, shown.round_id)
    return round if round and player_id in round.seat_states else None


def _stale_press() -> str:
    return _("Your hand had already moved on, so that press did nothing. Look again.")
