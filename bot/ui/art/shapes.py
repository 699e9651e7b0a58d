"""Smooth shapes. Pillow draws with hard edges, so they are drawn large and then reduced."""

from functools import lru_cache
from io import BytesIO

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
    """A new rounded rectangle, stretched from a small one so that a large one is cheap."""
    radius = min(radius, width // 2, height // 2)
    small = _smallest_plate(radius, fill, edge, edge_width)
    side = small.width
    strip = Image.new("RGBA", (width, side))
    strip.paste(small.crop((radius, 0, radius + 1, side)).resize(strip.size, 0))
    strip.paste(small.crop((0, 0, radius, side)))
    strip.paste(small.crop((side - radius, 0, side, side)), (width - radius, 0))
    whole = strip.crop((0, radius, width, radius + 1)).resize((width, height), 0)
    whole.paste(strip.crop((0, 0, width, radius)))
    whole.paste(strip.crop((0, side - radius, width, side)), (0, height - radius))
    return whole


@lru_cache(maxsize=128)
def _smallest_plate(radius: int, fill: str, edge: str | None, edge_width: int) -> Image.Image:
    side = (2 * radius + 3) * OVERSAMPLE
    large = Image.new("RGBA", (side, side))
    ImageDraw.Draw(large).rounded_rectangle(
        (0, 0, side - 1, side - 1), radius * OVERSAMPLE, fill, edge, edge_width * OVERSAMPLE
    )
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
