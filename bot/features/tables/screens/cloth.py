"""The empty table: lit felt, its rail, and the house rules printed in an arc."""

from functools import lru_cache
from math import cos, degrees, sin

from PIL import Image, ImageDraw, ImageOps

from bot.features.tables.screens.picture_layout import DEALER_HEIGHT, WIDTH
from bot.ui.art import palette
from bot.ui.art.lettering import text, text_width
from bot.ui.art.shapes import lit_felt, plate, stamp, tinted

_RAIL = 8
_ARC_RADIUS = 1500
_ARC_BOTTOM = DEALER_HEIGHT - 30  # This is the middle of the band at its lowest point.
_ARC_HALF_WIDTH = 18
_PRINT_SIZE = 20


@lru_cache(maxsize=12)
def cloth(height: int, motto: str) -> Image.Image:
    """The image is cached and shared between calls, so draw on a copy of it."""
    felt = lit_felt(WIDTH, height, palette.FELT_DARK)
    stamp(felt, _band(motto), 0, 0)
    inside = plate(WIDTH - 2 * _RAIL, height - 2 * _RAIL, 22, palette.WHITE)
    table = Image.new("RGB", felt.size, palette.RAIL)
    table.paste(felt.crop((_RAIL, _RAIL, WIDTH - _RAIL, height - _RAIL)), (_RAIL, _RAIL), inside)
    stamp(table, plate(*inside.size, 22, "#00000000", palette.BRASS, 2), _RAIL, _RAIL)
    return table


@lru_cache(maxsize=8)
def _band(motto: str) -> Image.Image:
    centre_x, centre_y = WIDTH / 2, _ARC_BOTTOM - _ARC_RADIUS
    lines = Image.new("L", (WIDTH * 3, DEALER_HEIGHT * 3))
    for radius in (_ARC_RADIUS - _ARC_HALF_WIDTH, _ARC_RADIUS + _ARC_HALF_WIDTH):
        ImageDraw.Draw(lines).circle((centre_x * 3, centre_y * 3), radius * 3, None, 120, 5)
    band = tinted(lines.reduce(3), palette.GOLD)
    advances = [text_width(letter, _PRINT_SIZE) + 0.5 for letter in motto]
    distance = -sum(advances) / 2
    for letter, advance in zip(motto, advances, strict=True):
        angle = (distance + advance / 2) / _ARC_RADIUS
        upright = ImageOps.expand(text(letter, 2 * _PRINT_SIZE, "#e4cd85").getchannel("A"), 8)
        x = centre_x + _ARC_RADIUS * sin(angle)
        y = centre_y + _ARC_RADIUS * cos(angle)
        # Whole pixels would make the letters wobble along the curve.
        left, top = int(x - upright.width / 4), int(y - upright.height / 4)
        shift = (2 * (x - left) - upright.width / 2, 2 * (y - top) - upright.height / 2)
        turned = upright.rotate(degrees(angle), Image.Resampling.BICUBIC, translate=shift)  # type: ignore[arg-type]
        stamp(band, tinted(turned.reduce(2), "#e4cd85"), left, top)
        distance += advance
    return band
