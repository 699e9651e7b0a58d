"""Text in DejaVu Sans Bold. Each letter is rasterised only once."""

from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.ui.art.shapes import tinted
from bot.ui.numbers import format_short
from domain.chips import Chips

FONT = Path(__file__).parent / "font/DejaVuSans-Bold.ttf"

_CONDENSED = 0.82  # The font is too wide for a table of seven.
_OVERSAMPLE = 3
_SMALLEST = 16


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
    return format_short(chips, short_from, signed=signed).replace("-", "\N{MINUS SIGN}")


@lru_cache(maxsize=1024)
def _letter(character: str, size: int) -> tuple[Image.Image, float]:
    """Return the letter's mask, and how far it moves the pen."""
    face, em = font(round(size * _OVERSAMPLE * 0.96)), size * _OVERSAMPLE
    advance, left = face.getlength(character), _overhang(size)
    mask = Image.new("L", (round(advance + 2 * left / _CONDENSED), _line_height(size)))
    origin = (left / _CONDENSED, _line_height(size) / 2 + 0.35 * em)
    ImageDraw.Draw(mask).text(origin, character, 255, face, "ls")
    return mask.resize((round(mask.width * _CONDENSED), mask.height)), advance * _CONDENSED


@lru_cache(maxsize=32)
def font(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, pixels)


def _line_height(size: int) -> int:
    return round(size * 1.3) * _OVERSAMPLE


def _overhang(size: int) -> int:
    return size * _OVERSAMPLE // 8
