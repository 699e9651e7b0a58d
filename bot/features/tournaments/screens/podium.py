"""A tournament's winners on their steps, under falling confetti."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.art import palette
from bot.ui.art.glyphs import glyph
from bot.ui.art.lettering import amount, shortened, text
from bot.ui.art.shapes import lit_felt, plate, png, stamp, tinted
from bot.ui.art.widgets import chip
from domain.chips import Chips

FILENAME = "podium.png"

_WIDTH, _HEIGHT = 800, 520
_STEP_WIDTH, _FLOOR = 232, 486
# Each place has a step of this height, and this metal.
_STEPS = {1: (200, palette.GOLD), 2: (156, palette.SILVER), 3: (124, "#e0a070")}
_CHIP_COLOURS = {2: "#2470d6", 3: "#7b45c2"}
_CONFETTI = (palette.GOLD, palette.PAPER, palette.GAIN, palette.LOSS, "#8fc1ff")


class Winner(NamedTuple):
    place: int
    name: str
    stack: Chips


def podium_picture(title: str, winners: Sequence[Winner]) -> bytes:
    """`winners` are the top two or three, best first, with names that the font can draw."""
    picture = lit_felt(_WIDTH, _HEIGHT, palette.NIGHT)
    _scatter_confetti(picture)
    stamp(picture, text(title, 48, palette.GOLD, _WIDTH - 80), _WIDTH / 2, 58, "mm")
    in_line = [*winners[1:2], winners[0], *winners[2:]]
    for number, winner in enumerate(in_line):
        _draw_step(
            picture, winner, _WIDTH / 2 + (number - (len(in_line) - 1) / 2) * (_STEP_WIDTH + 8)
        )
    ImageDraw.Draw(picture).rectangle((0, _FLOOR, _WIDTH, _HEIGHT), palette.RAIL)
    stamp(picture, plate(_WIDTH - 16, _HEIGHT - 16, 22, "#00000000", palette.BRASS, 2), 8, 8)
    return png(picture)


def _draw_step(picture: Image.Image, winner: Winner, x: float) -> None:
    height, metal = _STEPS[winner.place]
    top, room = _FLOOR - height, _STEP_WIDTH - 12
    stamp(picture, plate(_STEP_WIDTH, height + 20, 16, metal), x, top, "mt")
    stamp(picture, text(str(winner.place), 64, palette.INK), x, top + height / 2 - 20, "mm")
    stack = text(amount(winner.stack), 34, palette.INK, room)
    stamp(picture, stack, x, top + height / 2 + 32, "mm")
    name = text(shortened(winner.name, 26, room), 40, palette.WHITE, room)
    stamp(picture, name, x, top - 30, "mm")
    token = _crown() if winner.place == 1 else chip(_CHIP_COLOURS[winner.place], 64)
    stamp(picture, token, x, top - 62, "mb")


def _crown() -> Image.Image:
    crown = Image.new("RGBA", (128, 88))
    stamp(crown, tinted(glyph("crown", 74, 124), palette.GOLD), 64, 0, "mt")
    stamp(crown, plate(16, 16, 8, palette.ALARM), 64, 54, "mm")
    stamp(crown, plate(92, 14, 4, palette.OLD_GOLD), 64, 86, "mb")
    return crown


def _scatter_confetti(picture: Image.Image) -> None:
    """It falls on either side of the winner, and stops above the names."""
    random = Random(21)
    for _ in range(70):
        piece = plate(16, 7, 2, random.choice(_CONFETTI))
        piece = piece.rotate(random.uniform(0, 180), Image.Resampling.BICUBIC, expand=True)
        x = _WIDTH / 2 + random.choice((-1, 1)) * random.uniform(90, _WIDTH / 2 - 24)
        stamp(picture, piece, x, random.uniform(100, 224), "mm")
