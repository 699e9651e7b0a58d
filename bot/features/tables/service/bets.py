"""Taking a bet: which table it goes to, how large it is, and whether it is allowed or must move."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from bot.core import access
from bot.core.accounts import open_account
from bot.core.caller import Caller, Person
from bot.features.tables.service import delivery
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.settlement import purse_of
from bot.features.tables.service.table_change import TableChange
from domain import errors
from domain.chips import CHIP, Chips
from domain.economy.accounts import Account
from domain.economy.amounts import read_amount
from domain.economy.server_settings import PERSONAL, ServerSettings
from domain.side_bet import Bets
from domain.table.round import Bet
from domain.table.table import Table
from storage import accounts, ledger, server_settings, tables
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind
from storage.tables import PRIVATE, TableId


class BetChoice(StrEnum):
    """What a bet button does. All but the first work from the presser's last bet."""

    SHOWN = "shown"  # It stakes the amount on its label.
    AGAIN = "again"
    JOIN = "join"  # It is the same amount as `AGAIN`, offered while cards are out.
    HALF = "half"
    DOUBLE = "x2"

    def of(self, bets: Bets) -> Bets:
        if self is BetChoice.HALF:
            return Bets(*(bet // (2 * CHIP) * CHIP for bet in bets))
        return Bets(2 * bets.main, 2 * bets.side) if self is BetChoice.DOUBLE else bets


class ShownBet(NamedTuple):
    bets: Bets  # At a shared table, a player's last bets take their place unless they are `SHOWN`.
    choice: BetChoice = BetChoice.SHOWN
    round_id: int = 0  # The button was shown with this round.


Wanted: TypeAlias = str | Chips | None  # None stands for the player's last bet.


class Means(NamedTuple):
    """What a player has to bet with, and the limits."""

    settings: ServerSettings
    funds: Chips


class Seating(Enum):
    OPENED = auto()  # The bet began a round.
    RESUMED = auto()  # No bet was taken, because the player has a hand to finish.
    JOINED = auto()  # The bet is in a round that others began.
    NEXT_ROUND = auto()  # The bet has no seat yet.
    SEATED = auto()  # No bet was taken, because the player pressed Join on their own round.


class Placed(NamedTuple):
    seating: Seating
    round: TableView
    bets: Bets = Bets(0)
    patience: int = 0  # A bet with no seat yet waits for this many seconds.


def open_own_account(unit: UnitOfWork, caller: Caller) -> Account:
    """A table outside a server has no manager to choose its language, so it takes its player's."""
    account = open_account(unit, caller.server_id, caller.person)
    if caller.server_id == PERSONAL:
        account.language = caller.language
    return account


def table_for(unit: UnitOfWork, caller: Caller, account: Account, *, solo: bool) -> TableId:
    """Choose the table for a typed command."""
    default = server_settings.get(unit, caller.server_id).private_by_default
    is_private = default if account.plays_privately is None else account.plays_privately
    return caller.private_table if is_private else caller.table(solo=solo)


def table_for_press(
    unit: UnitOfWork,
    caller: Caller,
    account: Account,
    pressed: TableId,
    wanted: str | ShownBet,
) -> TableId:
    """The message may be someone else's, or play for other chips than the presser has here."""
    if pressed.owner_id not in (0, caller.person.id) or pressed.server_id != caller.server_id:
        return (
            caller.private_table
            if pressed.is_private
            else table_for(unit, caller, account, solo=True)
        )
    stored = unit.get(tables.ref(pressed))
    sitting = stored and stored.table.sitting_of(caller.person.id, unit.now)
    is_join = isinstance(wanted, ShownBet) and wanted.choice is BetChoice.JOIN
    if sitting and sitting.is_leaving and not (is_join or pressed.tournament_id):
        return table_for(unit, caller, account, solo=False)
    return pressed


def unfinished(unit: UnitOfWork, caller: Caller, first: TableId) -> TableView | None:
    """Return a hand that the player has yet to play in this channel. `first` is tried first."""
    if first.tournament_id:  # A wallet's hand does not get in the way of a tournament's.
        table_ids = [first]
    elif accounts.get(unit, caller.server_id, caller.person.id).staked:
        table_ids = [first, caller.table(solo=False), caller.table(solo=True), caller.private_table]
        unit.prefetch(map(tables.ref, table_ids))
    else:
        return None
    for table_id in table_ids:
        stored = unit.get(tables.ref(table_id))
        if stored and (round := stored.table.round) and round.waits_for(caller.person.id):
            return delivery.view_of(stored, round, purse_of(unit, table_id))
    return None


def bets_of(shown: ShownBet, table: Table, change: TableChange, player_id: int) -> Bets:
    """Return what a button of this table stakes for this player."""
    sitting = table.sitting_of(player_id, change.context.now)
    if sitting and sitting.bet and not table.is_solo and shown.choice is not BetChoice.SHOWN:
        return shown.choice.of(Bets(sitting.bet, sitting.side if change.settings.side_bet else 0))
    return shown.choice.of(shown.bets)


def new_bet(
    change: TableChange, caller: Caller, account: Account, wanted: Wanted, side: str | Chips
) -> Bet:
    """Check that the player may bet, and work out how much."""
    unit, settings = change.unit, change.settings
    if account.staked:
        _refuse_second_waiting_bet(change, caller)
    access.check_may_play(unit, caller)
    access.check_channel(settings, caller)
    access.check_not_on_break(unit, caller.person.id)
    wanted_amount = settings.nearest_bet(account.last_bet) if wanted is None else wanted
    amount = _amount(change, caller, wanted_amount, settings.min_bet, settings.max_bet)
    change.purse.check_may_bet(account.user_id)
    settings.check_bet(amount)
    if amount > (funds := change.purse.funds(account.user_id)):
        raise errors.NotEnoughChips("bet" if wanted else "last bet", funds, amount)
    bets = Bets(amount, 0 if side in ("", "0") else _amount(change, caller, side, CHIP, amount))
    settings.check_side_bet(bets)
    if bets.total > funds:
        raise errors.NotEnoughChips("side bet", funds, bets.total)
    is_first = not (account.last_bet or change.stored.id.tournament_id)
    change.purse.remember_bet(account.user_id, amount)
    return Bet(
        caller.request_id,
        account.user_id,
        account.name,
        amount,
        unit.now,
        is_first=is_first,
        side=bets.side,
    )


def computers_bet(change: TableChange, bet_id: int, computer: Person) -> Bet:
    unit, settings = change.unit, change.settings
    account = open_account(unit, change.stored.id.server_id, computer)
    if account.wallet < settings.min_bet:
        ledger.transfer(unit, account, settings.largest_top_up, Kind.TOP_UP)
    return Bet(bet_id, computer.id, account.name, settings.min_bet, unit.now, is_computer=True)


def place(change: TableChange, bets: Sequence[Bet], message_id: int | None = None) -> Placed:
    """Put the bets on the table. A round that they open is shown in the given message."""
    table, own = change.table, bets[0]
    was_idle, was_dealt = table.round is None, bool(table.round and table.round.game)
    round = table.place(bets, change.context)
    if was_idle and message_id:
        delivery.reuse_message(change.delivery, message_id, round.id)
    change.book()
    if was_idle:
        seating = Seating.OPENED
    elif was_dealt or not (own.player_id in round.seat_states or table.has_seat(own)):
        seating = Seating.NEXT_ROUND
    else:
        seating = Seating.JOINED
    return Placed(seating, change.view(round), own.bets, table.patience(own))


def move_bet(
    shared: TableChange, own: TableChange, player_id: int, request_id: int | None = None
) -> tuple[TableView, list[TableView]]:
    """Deal a waiting bet at the player's own table. Return that round, and the shared changes.

    A round takes the id of its first bet, so a bet that has had a seat needs a new `request_id`.
    """
    bet = shared.table.take_back(player_id, shared.context)
    changed = shared.finish()
    round = own.table.place(
        [bet._replace(id=request_id or bet.id)], own.context, purpose="moved bet"
    )
    own.delivery.left_shared_table = True
    own.book()
    return own.view(round), changed


def deal_overdue(shared: TableChange, begin: Callable[[TableId], TableChange]) -> list[TableView]:
    """Deal each bet that has waited too long at its player's private table."""
    views = []
    for bet in shared.table.overdue_bets(shared.context.now):
        private = begin(shared.stored.id._replace(owner_id=bet.player_id, label=PRIVATE))
        if private.table.round:
            shared.table.keep_waiting(bet.player_id)
        else:
            dealt, changed = move_bet(shared, private, bet.player_id)
            views += [dealt, *changed]
    return views


def _refuse_second_waiting_bet(change: TableChange, caller: Caller) -> None:
    """A waiting bet may move to the player's private table, so that table must stay free too."""
    if change.stored.id in (caller.table(solo=False), caller.private_table):
        shared = change.unit.get(tables.ref(caller.table(solo=False)))
        if waiting := shared and shared.table.waiting_bet(caller.person.id):
            raise errors.AlreadyBet(waiting.bets.total)


def _amount(
    change: TableChange, caller: Caller, wanted: str | Chips, least: Chips, most: Chips
) -> Chips:
    if not isinstance(wanted, str):
        return wanted
    return read_amount(
        wanted,
        wallet=change.purse.funds(caller.person.id),
        least=least,
        most=most,
        currency=change.settings.currency,
        notation=caller.notation,
    )
