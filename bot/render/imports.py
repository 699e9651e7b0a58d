"""The preview of an import, and its confirmation."""

from collections.abc import Callable

from bot.render.button_ids import Action, button_id
from bot.render.i18n import _, ngettext
from bot.render.privacy import cancel_button
from bot.render.rules import bullets
from bot.render.screen import Button, Look, Screen, Tone, notice
from bot.render.text import escape
from bot.service.imports import Preview, Sample
from domain.chips import format_chips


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
            players=f"{players:,}",
            columns=quote(file.source),
            new=f"{preview.new_players:,}",
            changed=f"{players - preview.new_players - preview.unchanged:,}",
            unchanged=f"{preview.unchanged:,}",
        ),
        _("Together they go from {before} to {after}.").format(
            before=format_chips(preview.before), after=format_chips(preview.after)
        ),
        *(_sample_line(sample, quote) for sample in preview.samples),
    ]
    if more := players - len(preview.samples):
        rest = ngettext("And {number} more.", "And {number} more.", more)
        lines.append(rest.format(number=f"{more:,}"))
    notes = {
        _(
            "Warning! Ids too short to be Discord's, perhaps row numbers: {number}."
        ): preview.short_ids,
        _("Debts that become 0: {number}."): file.debts,
        _("Balances cut down to a tenth: {number}."): file.rounded,
        _("Rows of other servers, left out: {number}."): file.other_servers,
    }
    return [
        *lines,
        *(note.format(number=f"{number:,}") for note, number in notes.items() if number),
        _(
            "Players who are not listed keep what they have. A live stake counts towards the new "
            "balance; if it is larger, its round is called off."
        ),
    ]


def _sample_line(sample: Sample, quote: Callable[[str], str]) -> str:
    if sample.before is None:
        line = _("{name} ({user_id}): new -> {after}")
    else:
        line = _("{name} ({user_id}): {before} -> {after}")
    return line.format(
        name=quote(sample.name) if sample.name else _("Unnamed player"),
        user_id=sample.user_id,
        before=format_chips(sample.before or 0),
        after=format_chips(sample.after),
    )


def ask_import_screen(preview: Preview, preview_id: int) -> Screen:
    lines = preview_lines(preview, lambda text: f"“{escape(text)}”")
    title = _("Import these balances?")
    return notice(
        f"### {title}\n{bullets(lines)}",
        Button(_("Import"), button_id(Action.IMPORT, preview_id), Look.DANGER),
        cancel_button(),
        tone=Tone.WAITING,
    )


def done(players: int) -> str:
    return ngettext(
        "Imported the balance of {players} player.",
        "Imported the balances of {players} players.",
        players,
    ).format(players=f"{players:,}")
