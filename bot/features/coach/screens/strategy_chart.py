"""Basic strategy as a picture. Each cell has its letters, so colour is never needed."""

from collections.abc import Mapping, Sequence

from PIL import Image

from bot.ui.art import palette
from bot.ui.art.lettering import text
from bot.ui.art.shapes import plate, png, stamp
from bot.ui.i18n import N_, _
from domain.strategy.charts import UPCARD_NAMES, UPCARDS, Chart, Row
from domain.training.practice import Mark, Square

_UNTRIED, _TO_MEND = "", "?"
# A cell's first letter picks its fill and its ink. The hues are from Okabe and Ito's palette
# for colour-blind readers, and they differ in lightness too.
_COLOURS = {
    "H": ("#f4f2ea", palette.INK),
    "S": ("#f0b429", palette.INK),
    "D": ("#0867ab", palette.WHITE),
    "P": ("#86ccf2", palette.INK),
    "R": ("#8c2f12", palette.WHITE),
    _UNTRIED: (palette.NIGHT_LINE, palette.WHITE),
    _TO_MEND: (palette.ALARM, palette.WHITE),
}
_MEANINGS = {
    "H": N_("Hit"),
    "S": N_("Stand"),
    "P": N_("Split"),
    "D": N_("Double, or else hit"),
    "Ds": N_("Double, or else stand"),
    "R": N_("Surrender, or else hit"),
    "Rs": N_("Surrender, or else stand"),
    "Rp": N_("Surrender, or else split"),
    _TO_MEND: N_("A mistake to fix"),
    _UNTRIED: N_("Not tried yet"),
}
_WIDTH = 720
_MARGIN = 24
_GRID_LEFT = 128
_COLUMN = 57
_ROW = 36
_TITLE_HEIGHT = 104
_SECTION_GAP = 14
_LEGEND_ROW = 42


def chart_picture(chart: Chart, marks: Mapping[Square, Mark] | None = None) -> bytes:
    """With a player's `marks`, only the moves that they know are shown."""
    titled = {_("Total"): chart.hard, _("Ace"): chart.soft, _("Pairs"): chart.pairs}
    sections = {title: _masked(rows, marks or {}) for title, rows in titled.items() if rows}
    used = {cell for rows in sections.values() for label, cells in rows for cell in cells}
    legend = [cell for cell in _MEANINGS if cell in used]
    grid_height = sum((len(rows) + 1) * _ROW + _SECTION_GAP for rows in sections.values())
    legend_rows = (len(legend) + 1) // 2
    height = _TITLE_HEIGHT + grid_height + legend_rows * _LEGEND_ROW + _MARGIN + 8
    picture = Image.new("RGB", (_WIDTH, height), palette.NIGHT)
    stamp(picture, text(_("The best move"), 36, palette.WHITE), _MARGIN, 40, "lm")
    how_to_read = _("Your hand down the side, the dealer's card along the top")
    stamp(picture, text(how_to_read, 24, palette.MIST, _WIDTH - 2 * _MARGIN), _MARGIN, 78, "lm")
    top = _TITLE_HEIGHT
    for title, rows in sections.items():
        _draw_section(picture, title, rows, top)
        top += (len(rows) + 1) * _ROW + _SECTION_GAP
    for index, cell in enumerate(legend):
        column, row = divmod(index, legend_rows)
        x, y = _MARGIN + column * 340, top + 28 + row * _LEGEND_ROW
        stamp(picture, _tile(cell), x, y, "lm")
        stamp(picture, text(_(_MEANINGS[cell]), 24, palette.WHITE, 266), x + _COLUMN + 8, y, "lm")
    return png(picture)


def _masked(rows: Sequence[Row], marks: Mapping[Square, Mark]) -> list[Row]:
    def shown(square: Square, cell: str) -> str:
        mark = marks.get(square, Mark.KNOWN)
        return {Mark.UNTRIED: _UNTRIED, Mark.TO_MEND: _TO_MEND}.get(mark, cell)

    return [
        (label, tuple(shown((label, up), cell) for up, cell in zip(UPCARDS, cells, strict=True)))
        for label, cells in rows
    ]


def _draw_section(picture: Image.Image, title: str, rows: Sequence[Row], top: int) -> None:
    columns = [_GRID_LEFT + index * _COLUMN + _COLUMN // 2 for index in range(len(UPCARD_NAMES))]
    y = top + _ROW // 2
    stamp(picture, text(title, 26, palette.GOLD), _MARGIN, y, "lm")
    for x, upcard in zip(columns, UPCARD_NAMES, strict=True):
        stamp(picture, text(upcard, 26, palette.GOLD), x, y, "mm")
    for label, cells in rows:
        y += _ROW
        stamp(picture, text(label, 26, palette.WHITE, _GRID_LEFT - _MARGIN - 6), _MARGIN, y, "lm")
        for x, cell in zip(columns, cells, strict=True):
            stamp(picture, _tile(cell), x, y, "mm")


def _tile(cell: str) -> Image.Image:
    fill, ink = _COLOURS[cell[:1]]
    tile = plate(_COLUMN - 3, _ROW - 3, 6, fill)
    if cell:
        stamp(tile, text(cell, 24, ink), tile.width / 2, tile.height / 2, "mm")
    return tile
