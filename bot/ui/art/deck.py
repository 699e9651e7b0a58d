"""Our four-colour deck: square cards for emojis, and tall ones for the felt."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from bot.ui.art import palette
from bot.ui.art.glyphs import glyph
from bot.ui.art.shapes import OVERSAMPLE, plate, png, stamp, tinted
from domain.views import HIDDEN

EMOJI_SIZE = 128
SHADOW = 6  # A card's sprite has this much room around it.
INDEX_SHARE = 0.52  # This share of a card's width holds its rank and suit, and stays uncovered.


def emoji_png(card: str) -> bytes:
    """`card` is such as "10♥", or `HIDDEN` for the back."""
    # The card is a little narrower than the square, so that neighbours in a hand do not touch.
    face = plate(120, EMOJI_SIZE, 16, palette.PAPER, palette.CARD_EDGE, 4)
    if card == HIDDEN:
        stamp(face, _back(104, 112), 8, 8)
    else:
        rank, suit = card[:-1], card[-1]
        colour = palette.SUITS[suit]
        height, room = (52, 68) if rank == "10" else (64, 48)
        stamp(face, tinted(glyph(rank, height, room), colour), 11, 11)
        stamp(face, tinted(glyph(suit, 52, 50), colour), 88, 119, "mb")
    square = Image.new("RGBA", (EMOJI_SIZE, EMOJI_SIZE))
    square.paste(face, (4, 0))
    return png(square)


def card_height(width: int) -> int:
    return round(width * 1.38)


@lru_cache(maxsize=384)
def card_sprite(card: str, width: int) -> Image.Image:
    height = card_height(width)
    sprite = _blank(width).copy()
    if card == HIDDEN:
        border = round(width / 18)
        back = _back(width - 2 * border, height - 2 * border)
        stamp(sprite, back, SHADOW + border, SHADOW + border)
        return sprite
    rank, suit = card[:-1], card[-1]

    def mark(name: str, x: float, y: float, size: float, room: float, colour: str) -> None:
        mask = glyph(name, round(size * width), round(room * width))
        stamp(sprite, tinted(mask, colour), SHADOW + x * width, SHADOW + y * width, "mt")

    colour = palette.SUITS[suit]
    mark(rank, 0.27, 0.09, 0.46, 0.42 if rank == "10" else 0.36, colour)
    mark(suit, 0.27, 0.61, 0.31, 0.31, colour)
    mark(suit, 0.715, 0.89, 0.41, 0.41, colour)
    if rank in ("J", "Q", "K"):
        mark("crown", 0.715, 0.67, 0.19, 0.32, palette.OLD_GOLD)
    return sprite


@lru_cache(maxsize=16)
def _blank(width: int) -> Image.Image:
    height, radius = card_height(width), round(width / 10)
    shadow = Image.new("RGBA", (width + 2 * SHADOW, height + 2 * SHADOW))
    stamp(shadow, plate(width, height, radius, "#00000080"), SHADOW - 1, SHADOW + 1)
    sprite = shadow.filter(ImageFilter.GaussianBlur(2))
    stamp(sprite, plate(width, height, radius, palette.PAPER, "#c9c6bd", 1), SHADOW, SHADOW)
    return sprite


def _back(width: int, height: int) -> Image.Image:
    """A lattice with a gold diamond at its centre."""
    large = Image.new("RGB", (width * OVERSAMPLE, height * OVERSAMPLE), palette.CARD_BACK)
    draw = ImageDraw.Draw(large)
    x, y, mesh = large.width / 2, large.height / 2, large.width / 4
    for line in range(-5, 6):
        for slope in (-0.75, 0.75):
            ends = (x + line * mesh - y * slope, 0, x + line * mesh + y * slope, 2 * y)
            draw.line(ends, "#b8475a", round(mesh / 10))
    rings = ((1.5, palette.CARD_BACK), (1.2, palette.GOLD), (0.9, palette.CARD_BACK))
    for size, colour in (*rings, (0.55, palette.GOLD)):
        across, down = size * mesh, size * mesh / 0.75
        draw.polygon([(x - across, y), (x, y - down), (x + across, y), (x, y + down)], colour)
    back = large.reduce(OVERSAMPLE)
    back.putalpha(plate(width, height, round(width / 13), palette.WHITE).getchannel("A"))
    return back
