"""Ranks and suits, drawn from our own outlines so that no font is needed."""

import re
from functools import cache, lru_cache
from math import cos, sin, tau

from PIL import Image, ImageDraw

from bot.ui.art.shapes import Point, stroke

# Paths are as in SVG (Move, Line, Curve), with O for an oval: its centre, then its radii.
# Ranks are the centre lines of pen strokes, 100 high.
_RANKS = {
    "A": "M-3 100 L30 0 L63 100 M8 74 L52 74",
    "2": "M2 22 C6 -8 58 -8 58 27 C58 52 26 70 2 100 L60 100",
    "3": "M4 0 L56 0 L26 39 C69 35 70 100 29 100 C16 100 6 95 1 86",
    "4": "M48 100 L48 0 L44 0 L-4 72 L64 72",
    "5": "M54 0 L10 0 L5 46 C26 31 60 39 60 68 C60 105 14 108 1 86",
    "6": "M44 0 C18 12 0 40 0 70 O30 70 30 30",
    "7": "M0 0 L60 0 L20 100",
    "8": "O30 22 25 22 O30 73 30 27",
    "9": "M16 100 C42 88 60 60 60 30 O30 30 30 30",
    "10": "M-8 10 L6 0 L6 100 M38 28 C38 -9 86 -9 86 28 L86 72 C86 109 38 109 38 72 L38 28",
    "J": "M22 0 L52 0 L52 70 C52 108 4 108 0 78",
    "Q": "O32 49 35 49 M38 68 L68 101",
    "K": "M2 0 L2 100 M56 0 L2 62 M23 41 L60 100",
}
# Suits and the crown are filled.
_EMBLEMS = {
    "♠": "M50 0 C38 20 3 36 3 60 C3 82 32 88 46 70 C45 84 40 93 31 100 L69 100 "
    "C60 93 55 84 54 70 C68 88 97 82 97 60 C97 36 62 20 50 0",
    "♥": "M50 98 C36 76 0 56 0 29 C0 -2 40 -6 50 23 C60 -6 100 -2 100 29 C100 56 64 76 50 98",
    "♦": "M50 0 C38 19 24 36 8 50 C24 64 38 81 50 100 C62 81 76 64 92 50 C76 36 62 19 50 0",
    "♣": "O50 23 23 23 O22 60 22 22 O78 60 22 22 O50 52 12 14 "
    "M46 55 C46 80 42 92 31 100 L69 100 C58 92 54 80 54 55",
    "crown": "M12 60 L2 14 L30 34 L50 4 L70 34 L98 14 L88 60 O50 6 6 6 O4 14 6 6 O96 14 6 6",
}
_PEN = 21
_SCALE = 3
_MARGIN = 30
_STEPS = 40


@lru_cache(maxsize=256)
def glyph(name: str, height: int, max_width: int) -> Image.Image:
    """A mask of a rank, a suit or the "crown", narrowed if it is wider than `max_width`."""
    master = _master(name)
    width = round(master.width * height / master.height)
    return master.resize((min(width, max_width), height), Image.Resampling.HAMMING)


@cache
def _master(name: str) -> Image.Image:
    mask = Image.new("L", ((100 + 2 * _MARGIN) * _SCALE,) * 2)
    for line in _trace(_RANKS.get(name) or _EMBLEMS[name]):
        points = [((x + _MARGIN) * _SCALE, (y + _MARGIN) * _SCALE) for x, y in line]
        if name in _EMBLEMS:
            ImageDraw.Draw(mask).polygon(points, 255)
        else:
            stroke(mask, points, _PEN * _SCALE)
    return mask.crop(mask.getbbox())


def _trace(path: str) -> list[list[Point]]:
    strokes: list[list[Point]] = []
    steps = [step / _STEPS for step in range(_STEPS + 1)]
    for command, text in re.findall(r"([MLCO])([^MLCO]+)", path):
        numbers = [float(number) for number in text.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "M":
            strokes.append(points)
        elif command == "L":
            strokes[-1] += points
        elif command == "C":
            strokes[-1] += [_along([strokes[-1][-1], *points], share) for share in steps]
        else:
            x, y, across, down = numbers
            strokes.append([(x + across * cos(s * tau), y + down * sin(s * tau)) for s in steps])
    return strokes


def _along(curve: list[Point], share: float) -> Point:
    """A point on a cubic Bézier curve."""
    rest = 1 - share
    weights = (rest**3, 3 * rest**2 * share, 3 * rest * share**2, share**3)
    weighted = list(zip(weights, curve, strict=True))
    return sum(w * x for w, (x, _) in weighted), sum(w * y for w, (_, y) in weighted)
