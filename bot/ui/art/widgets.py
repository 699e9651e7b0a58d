"""The small parts of a picture: badges for totals, chips and the panels of seats."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.ui.art import palette
from bot.ui.art.lettering import amount, text, text_width
from bot.ui.art.shapes import OVERSAMPLE, plate, stamp
from bot.ui.i18n import N_, _, pgettext
from bot.ui.results import total
from domain.chips import CHIP, Chips
from domain.seats import Outcome
from domain.views import CardsView, HandView

# Each pair is a badge's fill and the colour of its words.
_PLAIN = ("#06231a", palette.WHITE)
_ACTIVE = (palette.GOLD, palette.INK)
_RESULTS = {
    Outcome.BLACKJACK: (palette.GOLD, palette.INK),
    Outcome.WIN: (palette.GAIN, palette.INK),
    Outcome.PUSH: (palette.SILVER, palette.INK),
    Outcome.LOSE: (palette.ALARM, palette.WHITE),
    Outcome.BUST: (palette.ALARM, palette.WHITE),
    Outcome.SURRENDER: ("#56626a", palette.WHITE),
}
_RESULT_WORDS = {
    Outcome.WIN: N_("{total} · wins"),
    Outcome.PUSH: N_("{total} · push"),
    Outcome.LOSE: N_("{total} · loses"),
    Outcome.BUST: N_("{total} bust"),
}
# These are a casino's chip colours, each with the least stake that gets it.
_CHIPS = ((1000, "#e08a12"), (500, "#7b45c2"), (100, "#20242b"), (25, "#2470d6"), (0, "#d1303a"))


def total_badge(hand: CardsView, size: int, room: int) -> Image.Image:
    """A hand's total, with its result once it has one. Words say all that the colour does."""
    outcome = hand.outcome if isinstance(hand, HandView) else None
    if hand.total > 21:
        outcome = Outcome.BUST
    is_active = isinstance(hand, HandView) and hand.is_active
    if hand.is_natural and outcome is not Outcome.PUSH:
        words, outcome = _("Blackjack"), outcome or Outcome.BLACKJACK
    elif outcome is Outcome.SURRENDER:
        words = pgettext("outcome", "Surrender")
    elif outcome:
        words = _(_RESULT_WORDS[outcome]).format(total=hand.total)
    elif isinstance(hand, HandView):
        words = total(hand)
    else:
        words = str(hand.total)
    colours = _RESULTS[outcome] if outcome else _ACTIVE if is_active else _PLAIN
    return _badge(words, size, room, *colours, is_active)


@lru_cache(maxsize=256)
def _badge(words: str, size: int, room: int, fill: str, ink: str, pointed: bool) -> Image.Image:
    height, padding = round(size * 1.42), round(size * 0.4)
    indent = round(size * 0.72) if pointed else 0
    label = text(words, size, ink, room - 2 * padding - indent)
    width = max(label.width + 2 * padding + indent, height)
    badge = plate(width, height, round(size * 0.42), fill)
    stamp(badge, label, (width + indent) / 2, height / 2, "mm")
    if pointed:
        stamp(badge, pointer(round(size * 0.66), ink), padding, height / 2, "lm")
    return badge


@lru_cache(maxsize=16)
def pointer(size: int, colour: str) -> Image.Image:
    side = size * OVERSAMPLE
    large = Image.new("RGBA", (side, side))
    ImageDraw.Draw(large).polygon([(0, 0), (side * 0.82, side / 2), (0, side)], colour)
    return large.reduce(OVERSAMPLE)


def stake_tag(stake: Chips, is_doubled: bool, size: int, room: int) -> Image.Image:
    """A chip and the amount. A doubled stake has two chips."""
    colour = next(colour for least, colour in _CHIPS if stake >= least * CHIP)
    top = chip(colour, round(size * 1.16))
    offsets = (0, size // 3) if is_doubled else (0,)
    indent = offsets[-1] + top.width + size // 5
    words = amount(stake)
    if text_width(words, size) > room - indent and stake % (100 * CHIP) == 0:
        words = amount(stake, short_from=1000)  # 2.5K is just as exact, and it is narrower.
    label = text(words, size, palette.WHITE, room - indent)
    tag = Image.new("RGBA", (indent + label.width, max(top.height, label.height)))
    for offset in offsets:
        stamp(tag, top, offset, tag.height / 2, "lm")
    stamp(tag, label, indent, tag.height / 2, "lm")
    return tag


@lru_cache(maxsize=32)
def chip(colour: str, size: int) -> Image.Image:
    side = size * OVERSAMPLE
    large = Image.new("RGBA", (side, side))
    draw, box, centre = ImageDraw.Draw(large), (0, 0, side - 1, side - 1), ((side - 1) / 2,) * 2
    draw.ellipse(box, colour)
    for angle in range(0, 360, 60):
        draw.pieslice(box, angle - 12, angle + 12, palette.PAPER)
    draw.ellipse(box, None, "#d9ded9", round(side * 0.03))
    draw.circle(centre, side * 0.34, colour)
    draw.circle(centre, side * 0.26, None, palette.PAPER, round(side * 0.04))
    return large.reduce(OVERSAMPLE)


@lru_cache(maxsize=24)
def panel(width: int, height: int, is_to_act: bool) -> Image.Image:
    edge = (palette.GOLD, 3) if is_to_act else ("#9fe0c030", 1)
    return plate(width, height, 16, "#02180f58", *edge)
