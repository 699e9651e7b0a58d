"""Betting and playing."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from bot.service import delivery, refusals
from bot.service.accounts import open_account
from bot.service.base import Caller, Person, Service
from bot.service.delivery import TableView
from bot.service.table_change import TableChange
from bot.service.timer import Schedule
from domain import errors
from domain.card_sets import Stock
from domain.chips import Chips
from domain.economy.accounts import Account, top_up_amount
from domain.economy.amounts import read_amount
from domain.economy.server_settings import ServerSettings
from domain.moves import Move, Situation
from domain.rules import Rules
from domain.table.round import Bet, Cancelled, Downtime
from domain.table.shoe import Shoe
from domain.views import Phase
from storage import breaks, ledger, server_settings, tables
from storage.db.errors import DatabaseProblem
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from storage.ledger import Kind
from storage.tables import TableId

T = TypeVar("T")

_MOST_SHOWN = 5000  # each is needed for ten seconds


class Seating(Enum):
    OPENED = auto()  # the bet began a round
    RESUMED = auto()  # no bet was taken: the player has a round to finish
    JOINED = auto()  # a round that others began
    NEXT_ROUND = auto()


class Placed(NamedTuple):
    seating: Seating
    round: TableView
    amount: Chips = 0


class Question(NamedTuple):
    """What a hint is asked about."""

    situation: Situation
    rules: Rules
    bet: Chips


@dataclass
class Tables(Service):
    """Each change gives the rounds that look different after it."""

    _shown: OrderedDict[int, None] = field(default_factory=OrderedDict, init=False)
    # This is when a change to one of each server's tables last failed to be stored.
    _failed_at: dict[int, float] = field(default_factory=dict, init=False)

    async def bet(
        self,
        caller: Caller,
        text: str | None = None,
        *,
        solo: bool = False,
        pressed: bool = False,
        computers: Sequence[Person] = (),
    ) -> Placed:
        def change(unit: UnitOfWork) -> Placed:
            if pressed:
                presses = tables.get(unit, table_id).delivery
                delivery.refuse_double_click(presses, caller.person.id, "join", self.clock.now())
            return self._bet(unit, caller, table_id, text, computers)

        table_id = caller.table(solo=solo)
        return await self._once(caller, change, tables.ref(table_id), breaks.ref(caller.person.id))

    async def take_back(self, caller: Caller) -> tuple[Chips, list[TableView]]:
        def change(unit: UnitOfWork) -> tuple[Chips, list[TableView]]:
            table_change = self._begin(unit, table_id)
            return table_change.table.take_back(
                caller.person.id, table_change.context
            ), table_change.finish()

        table_id = caller.table(solo=False)
        return await self._once(caller, change, tables.ref(table_id))

    async def go_solo(self, caller: Caller) -> tuple[Placed, list[TableView]]:
        """Move a waiting bet to a table of the player's own."""

        def change(unit: UnitOfWork) -> tuple[Placed, list[TableView]]:
            table_change = self._begin(unit, shared)
            amount = table_change.table.take_back(caller.person.id, table_change.context)
            if _unfinished(unit, caller, shared):
                raise refusals.HandInPlay
            left = table_change.finish()
            return self._bet(unit, caller, caller.table(solo=True), amount, ()), left

        shared = caller.table(solo=False)
        return await self._once(caller, change, tables.ref(shared))

    async def play(
        self, caller: Caller, table_id: TableId, round_id: int, move: Move, shown: int | None = None
    ) -> list[TableView]:
        def change(unit: UnitOfWork) -> list[TableView]:
            table_change = self._begin(unit, table_id)
            player_id, context = caller.person.id, table_change.context
            if shown is not None:
                round = table_change.table.live(round_id)
                round.player(player_id)
                delivery.refuse_double_click(table_change.delivery, player_id, move, context.now)
                delivery.refuse_stale_press(round, player_id, shown)
            table_change.table.play(round_id, player_id, move, context)
            return table_change.finish()

        return await self._once(caller, change, tables.ref(table_id))

    async def ask_hint(self, caller: Caller, table_id: TableId, round_id: int) -> Question:
        def change(unit: UnitOfWork) -> Question:
            table_change = self._begin(unit, table_id)
            if not table_change.settings.hints:
                raise refusals.HintsAreOff
            situation = table_change.table.ask_hint(
                round_id, caller.person.id, table_change.context
            )
            round = table_change.table.live(round_id)
            seat = round.dealt.seat_of(round.player(caller.person.id))
            return Question(situation, round.dealt.rules, seat.bet)

        return await self._once(caller, change, tables.ref(table_id))

    async def posted(self, table_id: TableId, round_id: int, message_id: int) -> list[TableView]:
        """Store which message shows a round."""

        def act(change: TableChange) -> list[TableView]:
            delivery.record_message(change.stored, round_id, message_id)
            change.table.mark_visible(round_id, change.context)
            return change.finish()

        return await self._change(table_id, act)

    async def not_posted(self, table_id: TableId, round_id: int) -> list[TableView]:
        """Return the bets of a round that could not be shown."""

        def act(change: TableChange) -> list[TableView]:
            round = change.table.round
            if round and round.id == round_id and not (round.game or round.is_visible):
                change.table.cancel(Cancelled.UNSEEN, change.context)
            return change.finish()

        return await self._change(table_id, act)

    def shown(self, round_id: int) -> None:
        """Note that a round's result needs no more tries.

        To save a write, this is stored with the table's next change. If a restart loses it, the
        result is drawn once more.
        """
        self._shown[round_id] = None
        if len(self._shown) > _MOST_SHOWN:
            self._shown.popitem(last=False)

    async def store_shown(self, table_id: TableId) -> list[TableView]:
        """Store what `shown` has noted, without waiting for the table's next change."""
        return await self._change(table_id, TableChange.finish)

    def schedule(self, show: Callable[[list[TableView]], None]) -> Schedule[TableId]:
        """Return the tables' clocks, as work for the timer."""

        async def serve(table_id: TableId, downtime: Downtime) -> None:
            show(await self.tick(table_id, downtime))

        return Schedule(tables.due, serve)

    async def tick(self, table_id: TableId, downtime: Downtime) -> list[TableView]:
        """Act on the table's deadlines, and return also the results that need another redraw."""

        def act(change: TableChange) -> list[TableView]:
            now, again = change.context.now, []
            for result in delivery.due_results(change.delivery, now):
                again.append(change.view(result.round))
                delivery.count_try(change.delivery, result, now)
            ended_at = max(downtime.ended_at, min(self._failed_at.get(table_id.server_id, 0), now))
            change.table.tick(change.context, downtime._replace(ended_at=ended_at))
            if change.table.deadline is None:
                change.delivery.presses = {}
            return [*again, *change.finish()]

        return await self._change(table_id, act)

    async def stack(self, table_id: TableId, stock: Stock) -> None:
        """Deal from these cards, in this order. It is for practice."""

        def change(unit: UnitOfWork) -> None:
            table = tables.get(unit, table_id).table
            table.shoe, table.played_at = Shoe.stacked(stock), self.clock.now()

        await self.database.write(change, Scope((table_id.server_id,)))

    async def look(self, table_id: TableId, round_id: int | None = None) -> TableView | None:
        """Return that round if the table still has it. With no id, return the round in play."""

        def act(change: TableChange) -> list[TableView]:
            stored = change.stored
            round = delivery.find_round(stored, round_id) if round_id else stored.table.round
            return [change.view(round)] if round else []

        return next(iter(await self._change(table_id, act)), None)

    async def _write(self, change: Callable[[UnitOfWork], T], scope: Scope) -> T:
        try:
            return await super()._write(change, scope)
        except DatabaseProblem:
            self._failed_at |= dict.fromkeys(scope.locks, self.clock.now())
            raise

    def _begin(self, unit: UnitOfWork, table_id: TableId) -> TableChange:
        change = TableChange(unit, table_id, self.clock.now(), self.new_seed)
        delivery.drop_shown(change.delivery, self._shown)
        return change

    async def _change(
        self, table_id: TableId, act: Callable[[TableChange], list[TableView]]
    ) -> list[TableView]:
        """Change a table on the bot's own account. One that was deleted is not opened again."""

        def change(unit: UnitOfWork) -> list[TableView]:
            return act(self._begin(unit, table_id)) if unit.get(ref) else []

        ref = tables.ref(table_id)
        scope = Scope((table_id.server_id,), (ref, server_settings.ref(table_id.server_id)))
        return await self._write(change, scope)

    def _bet(
        self,
        unit: UnitOfWork,
        caller: Caller,
        table_id: TableId,
        wanted: str | Chips | None,
        computers: Sequence[Person],
    ) -> Placed:
        table_change = self._begin(unit, table_id)
        table, settings, now = table_change.table, table_change.settings, table_change.context.now
        account = open_account(unit, table_id.server_id, caller.person, now)
        if account.staked and (unfinished := _unfinished(unit, caller, table_id)):
            return Placed(Seating.RESUMED, unfinished)
        if waiting := table.waiting_bet(account.user_id):
            raise errors.AlreadyBet(waiting.amount)
        _check_welcome(unit, caller, settings, now)
        account.last_bet = amount = _amount(wanted, account, settings)
        bets = [Bet(caller.request_id, account.user_id, account.name, amount, now)]
        for computer in computers:
            funds = open_account(unit, table_id.server_id, computer, now)
            if funds.wallet < settings.min_bet:
                ledger.adjust(unit, funds, top_up_amount(settings), Kind.TOP_UP, now)
            bets.append(
                Bet(caller.request_id, computer.id, funds.name, settings.min_bet, now, True)
            )
        before = table.round.phase if table.round else None
        round = table.place(bets, table_change.context)
        table_change.finish()
        if before is None:
            seating = Seating.OPENED
        elif before is Phase.BETTING and (
            not round.seat_states or account.user_id in round.seat_states
        ):
            seating = Seating.JOINED
        else:
            seating = Seating.NEXT_ROUND
        return Placed(seating, table_change.view(round), amount)


def _unfinished(unit: UnitOfWork, caller: Caller, table_id: TableId) -> TableView | None:
    """A hand that the player has yet to play in this channel."""
    for other in (table_id, caller.table(solo=not table_id.owner_id)):
        stored = unit.get(tables.ref(other))
        if stored and (round := stored.table.round) and round.waits_for(caller.person.id):
            return delivery.view_of(stored, round, server_settings.get(unit, table_id.server_id))
    return None


def _check_welcome(unit: UnitOfWork, caller: Caller, settings: ServerSettings, now: float) -> None:
    if settings.channels and {caller.channel_id, caller.parent_id}.isdisjoint(settings.channels):
        raise refusals.WrongChannel(settings.channels)
    if (until := unit.get(breaks.ref(caller.person.id)) or 0) > now:
        raise refusals.OnBreak(until)


def _amount(wanted: str | Chips | None, account: Account, settings: ServerSettings) -> Chips:
    if isinstance(wanted, str):
        amount = read_amount(
            wanted,
            wallet=account.wallet,
            least=settings.min_bet,
            most=settings.max_bet,
            currency=settings.currency,
        )
    else:
        amount = settings.nearest_bet(wanted or account.last_bet)
    if account.is_broke(settings):
        raise refusals.Broke(account.worth, settings.min_bet, top_up_amount(settings))
    account.check_funds(settings.min_bet, "minimum bet")
    settings.check_bet(amount)
    account.check_funds(amount, "bet" if wanted else "last bet")
    return amount
