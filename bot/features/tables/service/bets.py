"""Taking a bet: which table it goes to, how large it is, and whether it is allowed."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from bot.core import access
from bot.core.accounts import open_account
from bot.core.caller import Caller, Person
from bot.features.tables.service import delivery
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.settlement import terms_of
from bot.features.tables.service.table_change import TableChange
from domain import errors
from domain.chips import CHIP, Chips
from domain.economy.accounts import Account
from domain.economy.amounts import read_amount
from domain.economy.server_settings import PERSONAL
from domain.table.round import Bet
from storage import history, ledger, server_settings, tables
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind
from storage.tables import TableId


class Choice(StrEnum):
    AGAIN = "again"
    JOIN = "join"  # It is the same amount as `AGAIN`, offered while cards are out.
    HALF = "half"
    DOUBLE = "x2"

    def of(self, bet: Chips) -> Chips:
        if self is Choice.HALF:
            return bet // (2 * CHIP) * CHIP
        return 2 * bet if self is Choice.DOUBLE else bet


class ShownBet(NamedTuple):
    """What a bet button stakes. It depends only on what the button's message shows."""

    round_id: int  # The round whose bets are shown, or 0.
    amount: Chips  # It is for whoever has no bet there.
    choice: Choice = Choice.AGAIN


Wanted: TypeAlias = str | ShownBet | None  # None stands for the player's last bet.


class Seating(Enum):
    OPENED = auto()  # The bet began a round.
    RESUMED = auto()  # No bet was taken, because the player has a hand to finish.
    JOINED = auto()  # The bet is in a round that others began.
    NEXT_ROUND = auto()  # The bet has no seat yet.


class Placed(NamedTuple):
    seating: Seating
    round: TableView
    amount: Chips = 0


def open_own_account(unit: UnitOfWork, caller: Caller, now: float) -> Account:
    """A table outside a server has no manager to choose its language, so it takes its player's."""
    account = open_account(unit, caller.server_id, caller.person, now)
    if caller.server_id == PERSONAL:
        account.language = caller.language
    return account


def table_for(unit: UnitOfWork, caller: Caller, account: Account, *, solo: bool) -> TableId:
    """Choose the table for a typed command."""
    default = server_settings.get(unit, caller.server_id).private_by_default
    is_private = default if account.plays_privately is None else account.plays_privately
    return caller.private_table if is_private else caller.table(solo=solo)


def unfinished(unit: UnitOfWork, caller: Caller, first: TableId, now: float) -> TableView | None:
    """Return a hand that the player has yet to play in this channel. `first` is tried first."""
    table_ids = [first, caller.table(solo=False), caller.table(solo=True), caller.private_table]
    unit.prefetch(map(tables.ref, table_ids))
    for table_id in table_ids:
        stored = unit.get(tables.ref(table_id))
        if stored and (round := stored.table.round) and round.waits_for(caller.person.id):
            return delivery.view_of(stored, round, terms_of(unit, table_id, now))
    return None


def new_bet(change: TableChange, caller: Caller, account: Account, wanted: Wanted) -> Bet:
    """Check that the player may bet, and work out how much."""
    unit, settings, now = change.unit, change.settings, change.context.now
    if account.staked:
        _refuse_second_waiting_bet(change, caller)
    access.check_may_play(unit, caller, now)
    access.check_channel(settings, caller)
    access.check_not_on_break(unit, caller.person.id, now)
    amount = _amount(change, caller, account, wanted)
    change.purse.check_may_bet(account.user_id)
    settings.check_bet(amount)
    if amount > (funds := change.purse.funds(account.user_id)):
        raise errors.NotEnoughChips("bet" if wanted else "last bet", funds, amount)
    change.purse.remember_bet(account.user_id, amount)
    return Bet(caller.request_id, account.user_id, account.name, amount, now)


def computers_bet(change: TableChange, bet_id: int, computer: Person) -> Bet:
    unit, settings, now = change.unit, change.settings, change.context.now
    account = open_account(unit, change.stored.id.server_id, computer, now)
    if account.wallet < settings.min_bet:
        ledger.adjust(unit, account, settings.largest_top_up, Kind.TOP_UP, now)
    return Bet(bet_id, computer.id, account.name, settings.min_bet, now, is_computer=True)


def place(change: TableChange, bets: Sequence[Bet], message_id: int | None = None) -> Placed:
    """Put the bets on the table. A round that they open is shown in the given message."""
    table, own = change.table, bets[0]
    was_idle, was_dealt = table.round is None, bool(table.round and table.round.game)
    round = table.place(bets, change.context)
    if was_idle and message_id:
        delivery.reuse_message(change.delivery, message_id, round.id)
    change.finish()
    if was_idle:
        seating = Seating.OPENED
    elif was_dealt or not (own.player_id in round.seat_states or table.has_seat(own)):
        seating = Seating.NEXT_ROUND
    else:
        seating = Seating.JOINED
    return Placed(seating, change.view(round), own.amount)


def _refuse_second_waiting_bet(change: TableChange, caller: Caller) -> None:
    """A waiting bet may move to the player's private table, so that table must stay free too."""
    if change.stored.id in (caller.table(solo=False), caller.private_table):
        shared = change.unit.get(tables.ref(caller.table(solo=False)))
        if waiting := shared and shared.table.waiting_bet(caller.person.id):
            raise errors.AlreadyBet(waiting.amount)


def _amount(change: TableChange, caller: Caller, account: Account, wanted: Wanted) -> Chips:
    settings = change.settings
    if wanted is None:
        return settings.nearest_bet(account.last_bet)
    if isinstance(wanted, ShownBet):
        return wanted.choice.of(_shown_amount(change, account.user_id, wanted))
    return read_amount(
        wanted,
        wallet=change.purse.funds(account.user_id),
        least=settings.min_bet,
        most=settings.max_bet,
        currency=settings.currency,
        notation=caller.notation,
    )


def _shown_amount(change: TableChange, player_id: int, shown: ShownBet) -> Chips:
    if change.table.is_solo:
        return shown.amount
    held = change.table.round or change.table.last_round
    if held and held.id == shown.round_id:
        own = held.bet_of(player_id)
    else:
        own = change.unit.read(history.opening_bet, shown.round_id, player_id)
    return own or shown.amount
