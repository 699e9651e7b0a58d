"""Bold text from the font that comes with Pillow. Each letter is rasterised only once."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.render.art.shapes import tinted
from domain.chips import CHIP, Chips, format_chips

_OVERSAMPLE = 3
_SMALLEST = 16
_UNITS = ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "K"))


@lru_cache(maxsize=512)
def text(words: str, size: int, colour: str, room: int | None = None) -> Image.Image:
    """A line whose capitals are centred in its height, made smaller if it overflows `room`."""
    while room and size > _SMALLEST and text_width(words, size) > room:
        size -= 2
    mask = Image.new("L", (text_width(words, size) * _OVERSAMPLE, _line_height(size)))
    x = 0.0
    for character in words:
        letter, advance = _letter(character, size)
        mask.paste(255, (round(x) - _overhang(size), 0), letter)
        x += advance
    mask = mask.reduce(_OVERSAMPLE)
    if room and mask.width > room:
        mask = mask.resize((room, mask.height))
    return tinted(mask, colour)


def text_width(words: str, size: int) -> int:
    return int(sum(_letter(character, size)[1] for character in words) / _OVERSAMPLE) + 2


def shortened(words: str, size: int, room: int) -> str:
    if text_width(words, size) <= room:
        return words
    while words and text_width(words + "…", size) > room:
        words = words[:-1].rstrip()
    return words + "…"


def amount(chips: Chips, *, signed: bool = False, short_from: int = 100_000) -> str:
    """Write an amount. From `short_from` on it is cut short, as in 1.25M, never rounded up."""
    whole = abs(chips) // CHIP
    words = format_chips(abs(chips))
    if whole >= short_from:
        unit, suffix = next(pair for pair in _UNITS if whole >= pair[0])
        words = f"{whole * 100 // unit / 100:g}{suffix}"
    return ("−" if chips < 0 else "+" if signed and chips else "") + words


@lru_cache(maxsize=1024)
def _letter(character: str, size: int) -> tuple[Image.Image, float]:
    """Return the letter's mask, and how far it moves the pen."""
    font, em = _font(size), size * _OVERSAMPLE
    weight = em * 0.024  # The font has no bold, so an outline thickens it.
    advance = font.getlength("+" if character == "−" else character) + 1.5 * weight
    left, middle = _overhang(size), _line_height(size) / 2
    mask = Image.new("L", (round(advance) + 2 * left, _line_height(size)))
    draw = ImageDraw.Draw(mask)
    if character == "−":  # The font has no minus sign either.
        top = middle - 0.02 * em
        draw.rectangle((left + 0.06 * em, top, left + advance - 0.1 * em, top + 0.11 * em), 255)
    else:
        origin = (left + weight, middle + 0.35 * em)
        draw.text(origin, character, 255, font, "ls", stroke_width=weight)
    return mask, advance


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _OVERSAMPLE)


def _line_height(size: int) -> int:
    return round(size * 1.25) * _OVERSAMPLE


def _overhang(size: int) -> int:
    return size * _OVERSAMPLE // 8
