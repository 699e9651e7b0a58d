"""Betting and playing."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.service import refusals
from bot.service.accounts import open_account
from bot.service.base import Caller, Person, Service
from bot.service.table_change import TableChange
from domain import errors
from domain.card_sets import Stock
from domain.chips import Chips
from domain.economy.accounts import Account, top_up_amount
from domain.economy.amounts import read_amount
from domain.economy.server_settings import ServerSettings
from domain.moves import Move, Situation
from domain.rules import Rules
from domain.table.round import Bet, Cancelled
from domain.table.shoe import Shoe
from domain.table.table import TableId
from domain.table.view import RoundView, view_round
from domain.views import Phase
from storage import ledger
from storage.db.batch import Scope
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind

_MOST_SHOWN = 5000  # each is needed for ten seconds


class Seating(Enum):
    OPENED = auto()  # the bet began a round
    RESUMED = auto()  # no bet was taken: the player has a round to finish
    JOINED = auto()  # a round that others began
    NEXT_ROUND = auto()


class Placed(NamedTuple):
    seating: Seating
    round: RoundView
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
                unit.table(key).note_press(caller.person.id, "join", self.clock.now())
            return self._bet(unit, caller, key, text, computers)

        key = caller.table(solo=solo)
        return await self._once(caller, change, key)

    async def take_back(self, caller: Caller) -> tuple[Chips, list[RoundView]]:
        def change(unit: UnitOfWork) -> tuple[Chips, list[RoundView]]:
            table_change = self._sit(unit, key)
            return table_change.table.take_back(
                caller.person.id, table_change.context
            ), table_change.close()

        key = caller.table(solo=False)
        return await self._once(caller, change, key)

    async def go_solo(self, caller: Caller) -> tuple[Placed, list[RoundView]]:
        """Move a waiting bet to a table of the player's own."""

        def change(unit: UnitOfWork) -> tuple[Placed, list[RoundView]]:
            table_change = self._sit(unit, shared)
            amount = table_change.table.take_back(caller.person.id, table_change.context)
            if _unfinished(unit, caller, shared):
                raise refusals.HandInPlay
            left = table_change.close()
            return self._bet(unit, caller, caller.table(solo=True), amount, ()), left

        shared = caller.table(solo=False)
        return await self._once(caller, change, shared)

    async def play(
        self, caller: Caller, key: TableId, round_id: int, move: Move, shown: int | None = None
    ) -> list[RoundView]:
        def change(unit: UnitOfWork) -> list[RoundView]:
            table_change = self._sit(unit, key)
            table_change.table.play(round_id, caller.person.id, move, table_change.context, shown)
            return table_change.close()

        return await self._once(caller, change, key)

    async def ask_hint(self, caller: Caller, key: TableId, round_id: int) -> Question:
        def change(unit: UnitOfWork) -> Question:
            table_change = self._sit(unit, key)
            if not table_change.settings.hints:
                raise refusals.HintsAreOff
            situation = table_change.table.ask_hint(
                round_id, caller.person.id, table_change.context
            )
            round = table_change.table.live(round_id)
            seat = round.dealt.seat_of(round.player(caller.person.id))
            return Question(situation, round.dealt.rules, seat.bet)

        return await self._once(caller, change, key)

    async def posted(self, key: TableId, round_id: int, message_id: int) -> list[RoundView]:
        return await self._change(key, lambda s: s.table.posted(round_id, message_id, s.context))

    async def not_posted(self, key: TableId, round_id: int) -> list[RoundView]:
        """Nothing is dealt where nobody can see it."""

        def change(table_change: TableChange) -> None:
            round = table_change.table.round
            if round and (round.id, round.phase, round.message_id) == (
                round_id,
                Phase.BETTING,
                None,
            ):
                table_change.table.cancel(Cancelled.NOT_POSTED, table_change.context)

        return await self._change(key, change)

    def shown(self, round_id: int) -> None:
        """The round's result needs no more tries.

        This is stored with the table's next change. If it is lost, the result is drawn once more.
        """
        self._shown[round_id] = None
        if len(self._shown) > _MOST_SHOWN:
            self._shown.popitem(last=False)

    async def store_shown(self, key: TableId) -> list[RoundView]:
        """Without waiting for the table's next change."""
        return await self._change(key, lambda _: None)

    async def tick(self, key: TableId, awake_since: float) -> list[RoundView]:
        def change(unit: UnitOfWork) -> list[RoundView]:
            table_change = self._sit(unit, key)
            again = table_change.table.tick(table_change.context, awake_since)
            return [*map(table_change.view, again), *table_change.close()]

        return await self.database.write(change, Scope((key.server_id,), key))

    async def stack(self, key: TableId, stock: Stock) -> None:
        """For practice: deal from these cards, in this order."""

        def change(table_change: TableChange) -> None:
            table_change.table.shoe = Shoe.stacked(stock)
            table_change.table.played_at = table_change.context.now

        await self._change(key, change)

    async def look(self, key: TableId, round_id: int | None = None) -> RoundView | None:
        """That round, if the table still has it; or else the one in play."""

        def read(unit: UnitOfWork) -> RoundView | None:
            table_change = self._sit(unit, key)
            round = (
                table_change.table.round if round_id is None else table_change.table.find(round_id)
            )
            return table_change.view(round) if round else None

        # Through the writer, so that views always come out in the order of the changes.
        return await self.database.write(read, Scope((key.server_id,), key))

    def _sit(self, unit: UnitOfWork, key: TableId) -> TableChange:
        unit.table(key).drop_shown(self._shown)
        return TableChange(unit, key, self.clock.now(), self.new_seed)

    async def _change(self, key: TableId, act: Callable[[TableChange], None]) -> list[RoundView]:
        def change(unit: UnitOfWork) -> list[RoundView]:
            table_change = self._sit(unit, key)
            act(table_change)
            return table_change.close()

        return await self.database.write(change, Scope((key.server_id,), key))

    def _bet(
        self,
        unit: UnitOfWork,
        caller: Caller,
        key: TableId,
        wanted: str | Chips | None,
        computers: Sequence[Person],
    ) -> Placed:
        table_change = self._sit(unit, key)
        table, settings, now = table_change.table, table_change.settings, table_change.context.now
        account = open_account(unit, key.server_id, caller.person, now)
        if account.staked and (unfinished := _unfinished(unit, caller, key)):
            return Placed(Seating.RESUMED, unfinished)
        if waiting := table.waiting_bet(account.user_id):
            raise errors.AlreadyBet(waiting.amount)
        _check_welcome(unit, caller, settings, now)
        account.last_bet = amount = _amount(wanted, account, settings)
        bets = [Bet(caller.request_id, account.user_id, account.name, amount, now)]
        for computer in computers:
            funds = open_account(unit, key.server_id, computer, now)
            if funds.wallet < settings.min_bet:
                ledger.adjust(unit, funds, top_up_amount(settings), Kind.TOP_UP, now)
            bets.append(
                Bet(caller.request_id, computer.id, funds.name, settings.min_bet, now, True)
            )
        before = table.round.phase if table.round else None
        round = table.place(bets, table_change.context)
        table_change.close()
        if before is None:
            seating = Seating.OPENED
        elif before is Phase.BETTING and (
            not round.seat_states or account.user_id in round.seat_states
        ):
            seating = Seating.JOINED
        else:
            seating = Seating.NEXT_ROUND
        return Placed(seating, table_change.view(round), amount)


def _unfinished(unit: UnitOfWork, caller: Caller, key: TableId) -> RoundView | None:
    """A hand that the player has yet to play in this channel."""
    for other in (key, caller.table(solo=not key.owner_id)):
        table = unit.table(other)
        if table.round and table.round.waits_for(caller.person.id):
            return view_round(table, table.round, unit.settings(key.server_id))
    return None


def _check_welcome(unit: UnitOfWork, caller: Caller, settings: ServerSettings, now: float) -> None:
    if settings.channels and {caller.channel_id, caller.parent_id}.isdisjoint(settings.channels):
        raise refusals.WrongChannel(settings.channels)
    if (until := unit.break_of(caller.person.id)) > now:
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
