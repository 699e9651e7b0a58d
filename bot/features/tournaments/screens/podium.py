"""A tournament's winners on their steps, under falling confetti."""

from itertools import groupby
from random import Random

from PIL import Image, ImageDraw

from bot.features.tournaments.screens.scoreboard import on_podium, podium_alt
from bot.features.tournaments.service.tournaments import Scoreboard
from bot.ui.art import palette
from bot.ui.art.glyphs import glyph
from bot.ui.art.lettering import amount, shortened, text
from bot.ui.art.names import drawable_name
from bot.ui.art.shapes import lit_felt, plate, png, stamp, tinted
from bot.ui.art.widgets import chip
from bot.ui.i18n import _
from bot.ui.screen import Picture
from storage.tournaments import Named

_WIDTH, _LEAST_HEIGHT = 800, 520
_STEP_WIDTH, _RAIL = 232, 34
_NAME_HEIGHT = 44
# Each place has a step of this height, and this metal.
_STEPS = {1: (200, palette.GOLD), 2: (156, palette.SILVER), 3: (124, "#e0a070")}
_CHIP_COLOURS = {2: "#2470d6", 3: "#7b45c2"}
_CONFETTI = (palette.GOLD, palette.PAPER, palette.GAIN, palette.LOSS, "#8fc1ff")


def podium_picture(board: Scoreboard) -> Picture:
    """Those who tie share a step."""
    usual_title = _("Duel") if board.tournament.is_duel else _("Tournament")
    title = drawable_name(board.tournament.name, usual_title)
    by_place = groupby(on_podium(board), lambda row: row.entrant.place or 1)
    steps = [(place, list(tied)) for place, tied in by_place]
    # The picture grows by as much as the tallest list of names rises above a lone winner.
    tallest = max(_STEPS[place][0] + (len(tied) - 1) * _NAME_HEIGHT for place, tied in steps)
    height = _LEAST_HEIGHT + max(tallest - _STEPS[1][0], 0)
    picture, floor = lit_felt(_WIDTH, height, palette.NIGHT), height - _RAIL
    _scatter_confetti(picture)
    stamp(picture, text(title, 48, palette.GOLD, _WIDTH - 80), _WIDTH / 2, 58, "mm")
    for number, (place, tied) in enumerate([*steps[1:2], steps[0], *steps[2:]]):
        x = _WIDTH / 2 + (number - (len(steps) - 1) / 2) * (_STEP_WIDTH + 8)
        _draw_step(picture, place, tied, x, floor)
    ImageDraw.Draw(picture).rectangle((0, floor, _WIDTH, height), palette.RAIL)
    stamp(picture, plate(_WIDTH - 16, height - 16, 22, "#00000000", palette.BRASS, 2), 8, 8)
    return Picture("podium.png", png(picture), podium_alt(board))


def _draw_step(picture: Image.Image, place: int, tied: list[Named], x: float, floor: int) -> None:
    (height, metal), chips = _STEPS[place], tied[0].entrant.stack
    top, room = floor - height, _STEP_WIDTH - 12
    stamp(picture, plate(_STEP_WIDTH, height + 20, 16, metal), x, top, "mt")
    stamp(picture, text(str(place), 64, palette.INK), x, top + height / 2 - 20, "mm")
    stamp(picture, text(amount(chips), 34, palette.INK, room), x, top + height / 2 + 32, "mm")
    for line, winner in enumerate(reversed(tied)):
        name = shortened(drawable_name(winner.name, _("Player")), 26, room)
        stamp(picture, text(name, 40, palette.WHITE, room), x, top - 30 - line * _NAME_HEIGHT, "mm")
    token = _crown() if place == 1 else chip(_CHIP_COLOURS[place], 64)
    stamp(picture, token, x, top - 18 - len(tied) * _NAME_HEIGHT, "mb")


def _crown() -> Image.Image:
    crown = Image.new("RGBA", (128, 88))
    stamp(crown, tinted(glyph("crown", 74, 124), palette.GOLD), 64, 0, "mt")
    stamp(crown, plate(16, 16, 8, palette.ALARM), 64, 54, "mm")
    stamp(crown, plate(92, 14, 4, palette.OLD_GOLD), 64, 86, "mb")
    return crown


def _scatter_confetti(picture: Image.Image) -> None:
    """It falls on either side of the winner, and stops above the names."""
    random = Random(21)
    for _piece in range(70):
        piece = plate(16, 7, 2, random.choice(_CONFETTI))
        piece = piece.rotate(random.uniform(0, 180), Image.Resampling.BICUBIC, expand=True)
        x = _WIDTH / 2 + random.choice((-1, 1)) * random.uniform(90, _WIDTH / 2 - 24)
        stamp(picture, piece, x, random.uniform(100, 224), "mm")
