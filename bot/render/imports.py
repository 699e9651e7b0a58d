"""The preview of an import, and its confirmation."""

from collections.abc import Callable

from bot.render.button_ids import Action, button_id
from bot.render.privacy import CANCEL
from bot.render.rules import bullets
from bot.render.screen import Button, Look, Screen, Tone, notice
from bot.render.text import UNNAMED, count, escape
from bot.service.imports import Preview
from domain.chips import format_chips


def preview_lines(preview: Preview, quote: Callable[[str], str]) -> list[str]:
    file = preview.file
    known = len(file.worths) - preview.new_players
    lines = [
        f"{count(len(file.worths), 'player')}, with balances from {quote(file.source)}: "
        f"{preview.new_players:,} new, {known - preview.unchanged:,} changed, "
        f"{preview.unchanged:,} unchanged.",
        f"Together they go from {format_chips(preview.before)} to {format_chips(preview.after)}.",
    ]
    for sample in preview.samples:
        before = "new" if sample.before is None else format_chips(sample.before)
        who = f"{quote(sample.name) if sample.name else UNNAMED} ({sample.user_id})"
        lines.append(f"{who}: {before} -> {format_chips(sample.after)}")
    if more := len(file.worths) - len(preview.samples):
        lines.append(f"And {more:,} more.")
    notes = {
        "Warning! Ids too short to be Discord's, perhaps row numbers": preview.short_ids,
        "Debts that become 0": file.debts,
        "Balances cut down to a tenth": file.rounded,
        "Rows of other servers, left out": file.other_servers,
    }
    lines += [f"{note}: {number:,}." for note, number in notes.items() if number]
    return [
        *lines,
        "Players who are not listed keep what they have. A live stake counts towards the new "
        "balance; if it is larger, its round is called off.",
    ]


def ask_import_screen(preview: Preview, preview_id: int) -> Screen:
    lines = preview_lines(preview, lambda text: f"“{escape(text)}”")
    return notice(
        f"### Import these balances?\n{bullets(lines)}",
        Button("Import", button_id(Action.IMPORT, preview_id), Look.DANGER),
        CANCEL,
        tone=Tone.WAITING,
    )


def imported(players: int) -> str:
    return f"imported the balances of {count(players, 'player')}."
