"""Smooth shapes. Pillow draws with hard edges, so they are drawn large and then reduced."""

from functools import lru_cache
from io import BytesIO
from itertools import product

from PIL import Image, ImageDraw, ImageOps

from bot.ui.art import palette

OVERSAMPLE = 4


def stamp(canvas: Image.Image, sprite: Image.Image, x: float, y: float, anchor: str = "lt") -> None:
    """Lay `sprite` on `canvas`. `anchor` is left, middle or right, then top, middle or bottom."""
    corner = (
        round(x - sprite.width * "lmr".index(anchor[0]) / 2),
        round(y - sprite.height * "tmb".index(anchor[1]) / 2),
    )
    if canvas.mode == "RGBA":
        canvas.alpha_composite(sprite, corner)
    else:
        canvas.paste(sprite, corner, sprite)


def tinted(mask: Image.Image, colour: str) -> Image.Image:
    sprite = Image.new("RGBA", mask.size, colour)
    sprite.putalpha(mask)
    return sprite


def plate(
    width: int, height: int, radius: int, fill: str, edge: str | None = None, edge_width: int = 0
) -> Image.Image:
    """A new rounded rectangle. Only its corners are drawn large, so that a large one is cheap."""
    radius = min(radius, width // 2, height // 2)
    whole, disc = Image.new("RGBA", (width, height)), _disc(radius, fill, edge, edge_width)
    ImageDraw.Draw(whole).rectangle((0, 0, width - 1, height - 1), fill, edge, edge_width)
    for right, low in product((0, 1), repeat=2):
        x, y = right * radius, low * radius
        quarter = disc.crop((x, y, x + radius, y + radius))
        whole.paste(quarter, (right * (width - radius), low * (height - radius)))
    return whole


@lru_cache(maxsize=128)
def _disc(radius: int, fill: str, edge: str | None, edge_width: int) -> Image.Image:
    side = 2 * radius * OVERSAMPLE
    large = Image.new("RGBA", (side, side))
    ImageDraw.Draw(large).ellipse((0, 0, side - 1, side - 1), fill, edge, edge_width * OVERSAMPLE)
    return large.reduce(OVERSAMPLE)


def png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def lit_felt(width: int, height: int, shade: str) -> Image.Image:
    """Felt under a lamp, which fades to `shade` at the edges."""
    glow = Image.radial_gradient("L").crop((16, 56, 240, 240))
    felt = ImageOps.colorize(glow, palette.FELT_LIGHT, shade, whitepoint=215)
    return felt.resize((width, height), Image.Resampling.BILINEAR)
