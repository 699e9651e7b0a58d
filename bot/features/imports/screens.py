"""The preview of an import, its result, and why a file was refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, islice
from statistics import median_low

from bot.core.refusal import Refused
from bot.features.imports.reader import BadBalanceFile, BalanceFile, FileFault
from bot.features.imports.reader.amounts import is_number
from bot.features.imports.reader.ids import SHORTEST_SNOWFLAKE
from bot.features.imports.service import SAMPLES, Preview
from bot.features.management.screens.panel import set_up_button
from bot.features.management.settings.sections import ECONOMY
from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.labels import cancel_button
from bot.ui.numbers import counted, format_amount, format_number
from bot.ui.screen import Button, Choice, Look, Menu, Screen, Tone, notice
from bot.ui.text import and_more, bullets, excerpt, heading, quote, small
from bot.ui.user_text import LONGEST_NAME, one_line
from domain.chips import CEILING
from domain.economy.server_settings import ServerSettings

IMPORT = Action("import")
CHOOSE_FIELDS = Action("import_fields")

_FAR = 20  # Balances this many times above or below the starting chips call for other settings.
_OUTSIZED_BETS = 100  # Play can hardly change the rank of someone with this many maximum bets.
_MOST_COLUMNS = 3
_MOST_FIELDS = 25  # A menu holds no more. Those that could be money come first.
_LONGEST_SOURCE = 150
_LONGEST_LIST = 700
_LONGEST_EXAMPLE = 20
_LONGEST_LABEL = 50  # Discord allows 100, and may count an emoji as two.


def preview_lines(preview: Preview) -> list[str]:
    """Say what the import would do."""
    file, before, players = preview.file, preview.before, len(preview.file.worths)
    changed = sum(file.worths[user] != worth for user, worth in before.items())
    unused = {name: text for name, text in file.fields.items() if name not in file.chosen}
    lines = [
        counted(
            "{count} player, with a balance from {columns}: "
            "{new} new, {changed} changed, {unchanged} unchanged.",
            "{count} players, with balances from {columns}: "
            "{new} new, {changed} changed, {unchanged} unchanged.",
            players,
            columns=quote(one_line(" + ".join(file.chosen), _LONGEST_SOURCE)),
            new=format_number(players - len(before)),
            changed=format_number(changed),
            unchanged=format_number(len(before) - changed),
        ),
        *([_("Not counted: {fields}").format(fields=_in_brief(unused))] if unused else []),
        _("Together they go from {before} to {after}.").format(
            before=format_amount(sum(before.values())),
            after=format_amount(sum(file.worths.values())),
        ),
        *(_sample_line(preview, user) for user in preview.samples),
        *and_more(players - len(preview.samples)),
    ]
    notes = {
        _("Entries skipped, with no id or no balance: {number}."): file.skipped,
        _("Debts that become 0: {number}."): file.debts,
        _("Balances rounded down to one decimal place: {number}."): file.rounded,
        _("Rows of other servers, left out: {number}."): file.other_servers,
        _("My own balance is left out."): file.lists_bot,
        _(
            "Names are left out, since the file is not saved as UTF-8. Discord will supply them."
        ): file.names_left_out,
    }
    return [
        *lines,
        *(note.format(number=format_number(number)) for note, number in notes.items() if number),
        *_warnings(preview),
        _(
            "Players who are not listed keep what they have. A live stake counts towards the new "
            "balance; if it is larger, its round, duel or tournament is called off."
        ),
    ]


def field_lines(fields: dict[str, str]) -> Iterator[str]:
    return (f"{quote(one_line(name, 100))} ({_example(text)})" for name, text in fields.items())


def _example(text: str) -> str:
    """Only a number is shown, so that it needs no escaping."""
    return one_line(text, _LONGEST_EXAMPLE) if is_number(text) else "?"


def _in_brief(fields: dict[str, str]) -> str:
    """List as many fields as leave room for the rest of a message."""
    lines = list(islice(field_lines(fields), _MOST_FIELDS))
    shown = sum(length <= _LONGEST_LIST for length in accumulate(map(len, lines)))
    return " ".join([", ".join(lines[:shown]) + ".", *and_more(len(fields) - shown)])


def _warnings(preview: Preview) -> Iterator[str]:
    file = preview.file
    if file.from_server:
        yield _(
            "Warning! These balances are from another server, whose id is {server_id}. Go on only "
            "if you are moving from there."
        ).format(server_id=file.from_server)
    if capped := file.capped[:SAMPLES]:
        names = ", ".join(_name(preview, user) for user in capped)
        words = _("Warning! These players have too much, and are cut to {ceiling}: {names}.")
        more = and_more(len(file.capped) - len(capped))
        yield " ".join([words.format(ceiling=format_amount(CEILING), names=names), *more])
    if outsized := sum(worth > _OUTSIZED_BETS * preview.max_bet for worth in file.worths.values()):
        yield counted(
            "Warning! {count} balance is over {times} times the maximum bet of {max_bet}, so play "
            "will hardly change its rank. Lower it in the file, or raise the maximum bet.",
            "Warning! {count} balances are over {times} times the maximum bet of {max_bet}, so "
            "play will hardly change their ranks. Lower them in the file, or raise the maximum "
            "bet.",
            outsized,
            times=_OUTSIZED_BETS,
            max_bet=format_amount(preview.max_bet),
        )
    for column in file.unread_ids[:_MOST_COLUMNS]:
        yield _(
            "Warning! The column {column} holds Discord ids, and I did not use it. If they are "
            "servers, rename it to server_id. If they are the players, rename it to user_id."
        ).format(column=quote(one_line(column, LONGEST_NAME)))
    if short_ids := sum(user < SHORTEST_SNOWFLAKE <= preview.server_id for user in file.worths):
        yield _("Warning! Ids too short to be Discord's, perhaps row numbers: {number}.").format(
            number=format_number(short_ids)
        )


def _name(preview: Preview, user: int) -> str:
    return quote(preview.names[user]) if preview.names[user] else str(user)


def _sample_line(preview: Preview, user: int) -> str:
    amounts = [worths[user] for worths in (preview.before, preview.file.worths) if user in worths]
    return f"{_name(preview, user)}: {' -> '.join(map(format_amount, amounts))}"


def _menu(file: BalanceFile, upload_id: int) -> Menu:
    choices = [
        Choice(
            one_line(name, _LONGEST_LABEL) or "?",
            str(place),
            _("For example, {number}").format(number=_example(text)),
            is_chosen=name in file.chosen,
        )
        for place, (name, text) in enumerate(islice(file.fields.items(), _MOST_FIELDS))
    ]
    return Menu(CHOOSE_FIELDS.id(upload_id), choices, _("Choose all that count"), most=len(choices))


def preview_screen(preview: Preview, upload_id: int, preview_id: int) -> Screen:
    file, buttons = preview.file, [cancel_button()]
    if file.chosen:
        *lines, footnote = preview_lines(preview)
        words = [heading(_("Import these balances?"), bullets(lines)), small(footnote)]
        buttons.insert(0, Button(_("Import"), IMPORT.id(preview_id), Look.DANGER))
    else:
        words = [heading(_("Which numbers are the money?"), _in_brief(file.fields))]
    menus = [_menu(file, upload_id)] if len(file.fields) > 1 else []
    return Screen(words, [*menus, buttons], Tone.WAITING)


def result_lines(file: BalanceFile, settings: ServerSettings) -> Iterator[str]:
    players, start = len(file.worths), settings.starting_chips
    yield counted(
        "Imported the balance of {count} player.",
        "Imported the balances of {count} players.",
        players,
    )
    # Many bots list each member who never played, with nothing.
    usual = median_low([worth for worth in file.worths.values() if worth] or [start])
    if max(usual, start) >= _FAR * min(usual, start):
        yield _(
            "A typical player now has {usual}, but the starting chips are {start}, the daily "
            "payout {daily}, the top-up {top_up} and the gift cap {gift_cap}. Change them with "
            "/casino economy."
        ).format(
            usual=format_amount(usual),
            start=format_amount(start),
            daily=format_amount(settings.daily),
            top_up=format_amount(settings.largest_top_up),
            gift_cap=format_amount(settings.gift_cap),
        )


def imported_screen(file: BalanceFile, settings: ServerSettings) -> Screen:
    done, *advice = result_lines(file, settings)
    buttons = [set_up_button(ECONOMY)] if advice else []
    return notice("\n".join([done, *advice]), *buttons)


def explain(error: BadBalanceFile) -> str:
    """Say what is wrong and where."""
    explanation = _(error.fault.value).format(
        value=excerpt(error.value) if error.value.strip() else _("(blank)"),
        limit=format_number(error.limit),
        ceiling=format_amount(CEILING),
    )
    if not error.row:
        return explanation
    if error.fault is FileFault.BROKEN_JSON:
        placed = _("Line {number}: {explanation}")
    elif error.in_json:
        placed = _("Entry {number}: {explanation}")
    else:
        placed = _("Row {number}: {explanation}")
    return placed.format(number=error.row, explanation=explanation)


@contextmanager
def explaining() -> Iterator[None]:
    try:
        yield
    except BadBalanceFile as error:
        words = _("{reason} Nothing was imported.")
        raise Refused(words.format(reason=explain(error))) from None
