"""Each change in a player's chips, in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime

from bot.features.economy.service.statements import STATEMENT_PAGE, Statement, WholeStatement
from bot.ui.button_ids import Action
from bot.ui.i18n import N_, _
from bot.ui.labels import page_buttons
from bot.ui.numbers import counted, format_amount
from bot.ui.screen import Button, Screen, notice
from bot.ui.text import (
    bold,
    date,
    escape,
    heading,
    isolate,
    money,
    or_unnamed,
    role,
    signed,
    small,
    unescape,
)
from domain.economy.server_settings import PERSONAL
from storage.ledger import Kind
from storage.statements import Change

STATEMENT = Action("statement")
TURN_STATEMENT = Action("changes")

# Each kind of transfer has words here, or else a pair of them, for chips gained and chips lost.
# The blanks may be {other}, the other player, and {note}, the transfer's note, or else {role}.
WORDS: dict[Kind, str | tuple[str, str]] = {
    Kind.OPENING: N_("Starting amount"),
    Kind.DAILY: N_("Daily payout"),
    Kind.CHALLENGE: N_("Daily challenge"),
    Kind.TOP_UP: N_("Top-up"),
    Kind.GIFT: (N_("Gift from {other}"), N_("Gift to {other}")),
    Kind.GRANT: N_("Granted by a manager. Reason: {note}"),
    Kind.TAKE: N_("Taken by a manager. Reason: {note}"),
    Kind.RESET: N_("Reset by a moderator"),
    Kind.IMPORT: N_("Balance set by an import"),
    Kind.SEASON: N_("Fresh start for a new season"),
    Kind.PURCHASE: N_("Role bought: {role}"),
    Kind.PURCHASE_REFUND: N_("Refund for a role: {role}"),
    Kind.CLOSING: N_("Account closed"),
    Kind.ENTRY_SPENT: N_("Entry to a tournament or duel"),
    Kind.PRIZE: N_("Prize from a tournament or duel"),
}


def statement_button(user_id: int) -> Button:
    return Button(_("Statement"), STATEMENT.id(user_id))


def statement_screen(statement: Statement, *, is_own: bool) -> Screen:
    """A page holds fewer changes if their reasons are long."""
    if not statement.changes:
        return notice(_("There is nothing on this statement yet."))
    player = escape(or_unnamed(statement.account.name))
    title = _("Your statement") if is_own else _("Statement of {player}").format(player=player)
    shown = statement.changes[:STATEMENT_PAGE]
    while not notice(text := heading(title, *map(change_line, shown))).fits:
        shown.pop()
    user_id, skipped = statement.account.user_id, statement.skipped
    newer = TURN_STATEMENT.id(user_id, max(skipped - STATEMENT_PAGE, 0))
    older = TURN_STATEMENT.id(user_id, skipped + len(shown))
    has_older = len(statement.changes) > len(shown)
    return Screen([text], page_buttons(newer, older, skipped > 0, has_older))


def change_line(change: Change) -> str:
    what = f"{bold(signed(change.amount))} · {_words(change, role)}"
    return f"{what}\n{small(f'{date(change.at)} · {_balance(change)}')}"


def statement_text(names: Mapping[int, str], wholes: Iterable[WholeStatement]) -> Iterator[str]:
    """Yield the lines of a text file. `names` has those of servers and of their roles."""

    def role_name(role_id: int) -> str:
        return escape(names.get(role_id, str(role_id)))

    yield _("Your statement, newest first. Times are in UTC.") + "\n"
    for settings, account, changes in wholes:
        title = _("{place}: you have {amount}.").format(
            place=_place(account.server_id, names),
            amount=unescape(money(account.worth, settings.currency)),
        )
        yield f"\n{title}\n"
        for change in changes:
            time = datetime.fromtimestamp(change.at, UTC).strftime("%Y-%m-%d %H:%M")
            words = f"{unescape(_words(change, role_name))} · {_balance(change)}"
            yield f"{time} {signed(change.amount):>10}  {words}\n"


def _place(server_id: int, names: Mapping[int, str]) -> str:
    if server_id == PERSONAL:
        return _("Personal wallet")
    return isolate(names.get(server_id, "")) or _("Server {id}").format(id=server_id)


def _balance(change: Change) -> str:
    return _("Balance {balance}").format(balance=format_amount(change.worth))


def _words(change: Change, show_role: Callable[[int], str]) -> str:
    if change.kind is None:
        return counted("{count} round played", "{count} rounds played", change.rounds)
    entry = WORDS[change.kind]
    words = _(entry if isinstance(entry, str) else entry[change.amount < 0])
    if change.kind in (Kind.PURCHASE, Kind.PURCHASE_REFUND):
        return words.format(role=show_role(int(change.note or 0)))
    other = _("a former player") if change.other is None else or_unnamed(change.other)
    return words.format(other=escape(other), note=escape(change.note or ""))
