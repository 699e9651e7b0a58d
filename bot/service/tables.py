"""Betting and playing."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.service import refusals
from bot.service.base import Caller, Desk, Person, open_account
from bot.service.table_change import Sitting
from domain import errors
from domain.card_sets import Stock
from domain.chips import Chips
from domain.economy.accounts import Account, top_up_amount
from domain.economy.amounts import read_amount
from domain.economy.server_settings import House
from domain.moves import Move, Situation
from domain.rules import Rules
from domain.table.round import Bet, Cancelled
from domain.table.shoe import Shoe
from domain.table.table import TableKey
from domain.table.view import RoundView, view_round
from domain.views import Phase
from storage import ledger
from storage.db.batch import Needs
from storage.db.unit_of_work import Books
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
class Tables(Desk):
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
        def change(books: Books) -> Placed:
            if pressed:
                books.table(key).note_press(caller.person.id, "join", self.clock.now())
            return self._bet(books, caller, key, text, computers)

        key = caller.table(solo=solo)
        return await self._once(caller, change, key)

    async def take_back(self, caller: Caller) -> tuple[Chips, list[RoundView]]:
        def change(books: Books) -> tuple[Chips, list[RoundView]]:
            sitting = self._sit(books, key)
            return sitting.table.take_back(caller.person.id, sitting.context), sitting.close()

        key = caller.table(solo=False)
        return await self._once(caller, change, key)

    async def go_solo(self, caller: Caller) -> tuple[Placed, list[RoundView]]:
        """Move a waiting bet to a table of the player's own."""

        def change(books: Books) -> tuple[Placed, list[RoundView]]:
            sitting = self._sit(books, shared)
            amount = sitting.table.take_back(caller.person.id, sitting.context)
            if _unfinished(books, caller, shared):
                raise refusals.HandInPlay
            left = sitting.close()
            return self._bet(books, caller, caller.table(solo=True), amount, ()), left

        shared = caller.table(solo=False)
        return await self._once(caller, change, shared)

    async def play(
        self, caller: Caller, key: TableKey, round_id: int, move: Move, shown: int | None = None
    ) -> list[RoundView]:
        def change(books: Books) -> list[RoundView]:
            sitting = self._sit(books, key)
            sitting.table.play(round_id, caller.person.id, move, sitting.context, shown)
            return sitting.close()

        return await self._once(caller, change, key)

    async def ask_hint(self, caller: Caller, key: TableKey, round_id: int) -> Question:
        def change(books: Books) -> Question:
            sitting = self._sit(books, key)
            if not sitting.house.hints:
                raise refusals.HintsAreOff
            situation = sitting.table.ask_hint(round_id, caller.person.id, sitting.context)
            round = sitting.table.live(round_id)
            seat = round.dealt.seat_of(round.player(caller.person.id))
            return Question(situation, round.dealt.rules, seat.bet)

        return await self._once(caller, change, key)

    async def posted(self, key: TableKey, round_id: int, message_id: int) -> list[RoundView]:
        return await self._change(key, lambda s: s.table.posted(round_id, message_id, s.context))

    async def not_posted(self, key: TableKey, round_id: int) -> list[RoundView]:
        """Nothing is dealt where nobody can see it."""

        def change(sitting: Sitting) -> None:
            round = sitting.table.round
            if round and (round.id, round.phase, round.message_id) == (
                round_id,
                Phase.BETTING,
                None,
            ):
                sitting.table.cancel(Cancelled.NOT_POSTED, sitting.context)

        return await self._change(key, change)

    def shown(self, round_id: int) -> None:
        """The round's result needs no more tries.

        This is stored with the table's next change. If it is lost, the result is drawn once more.
        """
        self._shown[round_id] = None
        if len(self._shown) > _MOST_SHOWN:
            self._shown.popitem(last=False)

    async def store_shown(self, key: TableKey) -> list[RoundView]:
        """Without waiting for the table's next change."""
        return await self._change(key, lambda _: None)

    async def tick(self, key: TableKey, awake_since: float) -> list[RoundView]:
        def change(books: Books) -> list[RoundView]:
            sitting = self._sit(books, key)
            again = sitting.table.tick(sitting.context, awake_since)
            return [*map(sitting.view, again), *sitting.close()]

        return await self.database.write(change, Needs((key.server_id,), key))

    async def stack(self, key: TableKey, stock: Stock) -> None:
        """For practice: deal from these cards, in this order."""

        def change(sitting: Sitting) -> None:
            sitting.table.shoe = Shoe.stacked(stock)
            sitting.table.played_at = sitting.context.now

        await self._change(key, change)

    async def look(self, key: TableKey, round_id: int | None = None) -> RoundView | None:
        """That round, if the table still has it; or else the one in play."""

        def read(books: Books) -> RoundView | None:
            sitting = self._sit(books, key)
            round = sitting.table.round if round_id is None else sitting.table.find(round_id)
            return sitting.view(round) if round else None

        # Through the writer, so that views always come out in the order of the changes.
        return await self.database.write(read, Needs((key.server_id,), key))

    def _sit(self, books: Books, key: TableKey) -> Sitting:
        books.table(key).drop_shown(self._shown)
        return Sitting(books, key, self.clock.now(), self.new_seed)

    async def _change(self, key: TableKey, act: Callable[[Sitting], None]) -> list[RoundView]:
        def change(books: Books) -> list[RoundView]:
            sitting = self._sit(books, key)
            act(sitting)
            return sitting.close()

        return await self.database.write(change, Needs((key.server_id,), key))

    def _bet(
        self,
        books: Books,
        caller: Caller,
        key: TableKey,
        wanted: str | Chips | None,
        computers: Sequence[Person],
    ) -> Placed:
        sitting = self._sit(books, key)
        table, house, now = sitting.table, sitting.house, sitting.context.now
        account = open_account(books, key.server_id, caller.person, now)
        if account.staked and (unfinished := _unfinished(books, caller, key)):
            return Placed(Seating.RESUMED, unfinished)
        if waiting := table.waiting_bet(account.user_id):
            raise errors.AlreadyBet(waiting.amount)
        _check_welcome(books, caller, house, now)
        account.last_bet = amount = _amount(wanted, account, house)
        bets = [Bet(caller.request_id, account.user_id, account.name, amount, now)]
        for computer in computers:
            funds = open_account(books, key.server_id, computer, now)
            if funds.wallet < house.min_bet:
                ledger.adjust(books, funds, top_up_amount(house), Kind.TOP_UP, now)
            bets.append(Bet(caller.request_id, computer.id, funds.name, house.min_bet, now, True))
        before = table.round.phase if table.round else None
        round = table.place(bets, sitting.context)
        sitting.close()
        if before is None:
            seating = Seating.OPENED
        elif before is Phase.BETTING and (not round.turns or account.user_id in round.turns):
            seating = Seating.JOINED
        else:
            seating = Seating.NEXT_ROUND
        return Placed(seating, sitting.view(round), amount)


def _unfinished(books: Books, caller: Caller, key: TableKey) -> RoundView | None:
    """A hand that the player has yet to play in this channel."""
    for other in (key, caller.table(solo=not key.owner_id)):
        table = books.table(other)
        if table.round and table.round.waits_for(caller.person.id):
            return view_round(table, table.round, books.house(key.server_id))
    return None


def _check_welcome(books: Books, caller: Caller, house: House, now: float) -> None:
    if house.channels and {caller.channel_id, caller.parent_id}.isdisjoint(house.channels):
        raise refusals.WrongChannel(house.channels)
    if (until := books.break_of(caller.person.id)) > now:
        raise refusals.OnBreak(until)


def _amount(wanted: str | Chips | None, account: Account, house: House) -> Chips:
    if isinstance(wanted, str):
        amount = read_amount(
            wanted,
            wallet=account.wallet,
            least=house.min_bet,
            most=house.max_bet,
            currency=house.currency,
        )
    else:
        amount = house.nearest_bet(wanted or account.last_bet)
    if account.is_dry(house):
        raise refusals.Dry(account.worth, house.min_bet, top_up_amount(house))
    account.check_funds(house.min_bet, "minimum bet")
    house.check_bet(amount)
    account.check_funds(amount, "bet" if wanted else "last bet")
    return amount
