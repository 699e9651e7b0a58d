"""Showing the preview of an import, and confirming that it is done."""

from collections.abc import Callable, Iterator

from bot.features.imports.service import OUTSIZED_BETS, Preview, Sample
from bot.ui.button_ids import Action
from bot.ui.confirmations import cancel_button
from bot.ui.i18n import _, ngettext
from bot.ui.numbers import format_amount, format_number
from bot.ui.screen import Button, Look, Screen, Tone, notice
from bot.ui.text import bullets, escape, heading
from bot.ui.user_text import LONGEST_NAME, one_line

IMPORT = Action("import")

_MOST_COLUMNS = 3


def preview_lines(preview: Preview, quote: Callable[[str], str]) -> list[str]:
    """Say what the import would do. `quote` makes text from the file safe to show."""
    file, players = preview.file, len(preview.file.worths)
    lines = [
        ngettext(
            "{players} player, with a balance from {columns}: "
            "{new} new, {changed} changed, {unchanged} unchanged.",
            "{players} players, with balances from {columns}: "
            "{new} new, {changed} changed, {unchanged} unchanged.",
            players,
        ).format(
            players=format_number(players),
            columns=quote(file.source),
            new=format_number(preview.new_players),
            changed=format_number(players - preview.new_players - preview.unchanged),
            unchanged=format_number(preview.unchanged),
        ),
        _("Together they go from {before} to {after}.").format(
            before=format_amount(preview.before), after=format_amount(preview.after)
        ),
        *(_sample_line(sample, quote) for sample in preview.samples),
    ]
    if more := players - len(preview.samples):
        rest = ngettext("And {number} more.", "And {number} more.", more)
        lines.append(rest.format(number=format_number(more)))
    notes = {
        _("Debts that become 0: {number}."): file.debts,
        _("Balances rounded down to one decimal place: {number}."): file.rounded,
        _("Balances cut to the most that a player can bring in: {number}."): len(file.capped),
        _("Rows of other servers, left out: {number}."): file.other_servers,
        _("My own balance is left out."): file.lists_bot,
        _(
            "Names are left out, since the file is not saved as UTF-8. Discord will supply them."
        ): file.names_left_out,
    }
    return [
        *lines,
        *(note.format(number=format_number(number)) for note, number in notes.items() if number),
        *_warnings(preview, quote),
        _(
            "Players who are not listed keep what they have. A live stake counts towards the new "
            "balance; if it is larger, its round, duel or tournament is called off."
        ),
    ]


def _warnings(preview: Preview, quote: Callable[[str], str]) -> Iterator[str]:
    if preview.file.from_server:
        yield _(
            "Warning! These balances are from another server, whose id is {server_id}. Go on only "
            "if you are moving from there."
        ).format(server_id=preview.file.from_server)
    for sample in preview.capped:
        yield _(
            "Warning! The balance of {name} ({user_id}) is too large, and is cut to {after}."
        ).format(
            name=_name(sample, quote), user_id=sample.user_id, after=format_amount(sample.after)
        )
    if preview.outsized:
        yield ngettext(
            "Warning! {number} balance is over {times} times the maximum bet of {max_bet}, so play "
            "will hardly change its rank. Lower it in the file, or raise the maximum bet.",
            "Warning! {number} balances are over {times} times the maximum bet of {max_bet}, so "
            "play will hardly change their ranks. Lower them in the file, or raise the maximum "
            "bet.",
            preview.outsized,
        ).format(
            number=format_number(preview.outsized),
            times=OUTSIZED_BETS,
            max_bet=format_amount(preview.max_bet),
        )
    for column in preview.file.unread_ids[:_MOST_COLUMNS]:
        yield _(
            "Warning! The column {column} holds Discord ids, and I did not use it. If they are "
            "servers, rename it to server_id. If they are the players, rename it to user_id."
        ).format(column=quote(one_line(column, LONGEST_NAME)))
    if preview.short_ids:
        yield _("Warning! Ids too short to be Discord's, perhaps row numbers: {number}.").format(
            number=format_number(preview.short_ids)
        )


def _name(sample: Sample, quote: Callable[[str], str]) -> str:
    return quote(sample.name) if sample.name else _("Unnamed player")


def _sample_line(sample: Sample, quote: Callable[[str], str]) -> str:
    if sample.before is None:
        line = _("{name} ({user_id}): new -> {after}")
    else:
        line = _("{name} ({user_id}): {before} -> {after}")
    return line.format(
        name=_name(sample, quote),
        user_id=sample.user_id,
        before=format_amount(sample.before or 0),
        after=format_amount(sample.after),
    )


def ask_import_screen(preview: Preview, preview_id: int) -> Screen:
    lines = preview_lines(preview, lambda text: f"“{escape(text)}”")
    title = _("Import these balances?")
    return notice(
        heading(title, bullets(lines)),
        Button(_("Import"), IMPORT.id(preview_id), Look.DANGER),
        cancel_button(),
        tone=Tone.WAITING,
    )


def done(players: int) -> str:
    return ngettext(
        "Imported the balance of {players} player.",
        "Imported the balances of {players} players.",
        players,
    ).format(players=format_number(players))


def imported_screen(players: int) -> Screen:
    words = ngettext(
        "You imported the balances of {count} player.",
        "You imported the balances of {count} players.",
        players,
    )
    return notice(words.format(count=format_number(players)))
