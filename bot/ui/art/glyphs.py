"""Ranks, suits and the crown, each cut to its outline."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.ui.art.lettering import font

_SIZE = 200  # A glyph is drawn this large, and then reduced.
_CROWN = [(56, 192), (30, 54), (110, 114), (170, 24), (230, 114), (310, 54), (284, 192)]


@lru_cache(maxsize=256)
def glyph(name: str, height: int, max_width: int) -> Image.Image:
    """A mask of a rank, a suit or the "crown", narrowed if it is wider than `max_width`."""
    master = _master(name)
    width = max(round(master.width * height / master.height), height // 2)  # A J is too thin.
    return master.resize((min(width, max_width), height), Image.Resampling.HAMMING)


@cache
def _master(name: str) -> Image.Image:
    mask = Image.new("L", (2 * _SIZE, 2 * _SIZE))
    draw = ImageDraw.Draw(mask)
    if name == "crown":
        draw.polygon(_CROWN, 255)
        for tip in _CROWN[1::2]:
            draw.circle(tip, 18, 255)
    else:
        draw.text((_SIZE, _SIZE), name, 255, font(_SIZE), "mm")
    return mask.crop(mask.getbbox())
