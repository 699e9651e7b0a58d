"""A player's worth over time.

Play comes in bursts, which a true time axis would squeeze into upright lines. So each point gets
the same width, and the labels say when the line begins and ends.
"""

from collections.abc import Sequence
from datetime import UTC, datetime

from PIL import Image, ImageDraw

from bot.ui.art import palette
from bot.ui.art.lettering import amount, shortened, text, text_width
from bot.ui.art.names import drawable_name
from bot.ui.art.shapes import OVERSAMPLE, png, stamp
from bot.ui.i18n import _
from bot.ui.numbers import format_amount, format_date
from bot.ui.text import in_chips
from bot.ui.user_text import CUSTOM_EMOJI
from domain.chips import CHIP, Chips
from domain.economy.server_settings import DEFAULT_CURRENCY

_WIDTH, _HEIGHT = 720, 460
_MARGIN = 24
_TOP, _BOTTOM = 124, 378
_RIGHT = _WIDTH - _MARGIN - 8
_LABEL_SIZE = 22
_DAY = 24 * 60 * 60


def bankroll_picture(
    name: str, points: Sequence[tuple[float, Chips]], net: Chips, currency: str
) -> bytes:
    """`points` holds at least one Unix time and worth, oldest first. `net` is what play won."""
    times = [datetime.fromtimestamp(time, UTC) for time, worth in points]
    worths = [worth for time, worth in points]
    levels = _levels(worths)
    is_short_exact = (levels[1] - levels[0]) * 100 >= levels[-1]
    labels = [amount(level) if is_short_exact else format_amount(level) for level in levels]
    left = _MARGIN + max(text_width(label, _LABEL_SIZE) for label in labels) + 12
    picture = Image.new("RGB", (_WIDTH, _HEIGHT), palette.NIGHT)
    for level, label in zip(levels, labels, strict=True):
        y = round(_y_of(level, levels))
        picture.paste(palette.NIGHT_LINE, (left, y, _RIGHT, y + 1))
        stamp(picture, text(label, _LABEL_SIZE, palette.MIST), left - 12, y, "rm")
    _draw_line(picture, [_y_of(worth, levels) for worth in worths], left)
    _draw_heading(picture, drawable_name(name, _("Balance")), worths, net, currency)
    _draw_times(picture, times, left)
    return png(picture)


def _levels(worths: list[Chips]) -> list[Chips]:
    """Choose round, evenly spaced amounts for the grid lines, which enclose all the worths."""
    low, high = min(worths) // CHIP, -(-max(worths) // CHIP)
    if high - low < 4:
        low, high = max(low - 2, 0), high + 2
    power = 10 ** (len(str((high - low) // 4)) - 1)
    step = next(power * digit for digit in (1, 2, 5, 10) if 4 * power * digit >= high - low)
    return [level * CHIP for level in range(low // step * step, high + step, step)]


def _y_of(worth: Chips, levels: list[Chips]) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * (worth - levels[0]) / (levels[-1] - levels[0])


def _draw_line(picture: Image.Image, ys: list[float], left: int) -> None:
    """The area between the line and its starting level is green for a gain and red for a loss."""
    ys = ys * 2 if len(ys) == 1 else ys
    pitch, start = (_RIGHT - left) / (len(ys) - 1), round(ys[0])
    line = [((left + pitch * index) * OVERSAMPLE, y * OVERSAMPLE) for index, y in enumerate(ys)]
    area = Image.new("L", (_WIDTH * OVERSAMPLE, _HEIGHT * OVERSAMPLE))
    ImageDraw.Draw(area).polygon([*line, (_RIGHT * OVERSAMPLE, ys[0] * OVERSAMPLE)], 255)
    area = area.reduce(OVERSAMPLE)
    shades = Image.new("RGBA", picture.size, palette.ALARM + "80")
    shades.paste(palette.GAIN + "38", (0, 0, _WIDTH, start))
    picture.paste(Image.alpha_composite(picture.convert("RGBA"), shades), mask=area)
    for x in range(left, _RIGHT - 6, 11):
        picture.paste(palette.MIST, (x, start, x + 6, start + 1))
    ink = Image.new("L", (_WIDTH * OVERSAMPLE, _HEIGHT * OVERSAMPLE))
    pen, width = ImageDraw.Draw(ink), round(OVERSAMPLE * (3.75 if len(ys) < 200 else 2.5))
    pen.line(line, 255, width, joint="curve")
    pen.circle(line[-1], 8 * OVERSAMPLE, 255)
    picture.paste(palette.GOLD, mask=ink.reduce(OVERSAMPLE))


def _draw_heading(
    picture: Image.Image, name: str, worths: list[Chips], net: Chips, currency: str
) -> None:
    right = _WIDTH - _MARGIN
    worth = text(_with_currency(worths[-1], currency), 36, palette.GOLD, _WIDTH // 2)
    stamp(picture, worth, right, 42, "rm")
    room = right - worth.width - 2 * _MARGIN
    stamp(picture, text(shortened(name, 28, room), 36, palette.WHITE, room), _MARGIN, 42, "lm")
    peak = _("Peak {amount}").format(amount=amount(max(worths)))
    stamp(picture, text(peak, 24, palette.MIST), _MARGIN, 82, "lm")
    if net:
        words = _("{net} from playing").format(net=amount(net, signed=True))
        stamp(picture, text(words, 24, palette.net_colour(net)), right, 82, "rm")


def _with_currency(worth: Chips, currency: str) -> str:
    """A currency that the font cannot draw, such as an emoji, is left out."""
    digits = amount(worth)
    if currency == DEFAULT_CURRENCY:
        # The word agrees with what is shown, and a shortened amount ends in thousands.
        return in_chips(worth if digits == format_amount(worth) else 1000 * CHIP, digits)
    unit = "" if CUSTOM_EMOJI.fullmatch(currency) else drawable_name(currency, "")
    return f"{digits} {unit}".strip()


def _draw_times(picture: Image.Image, times: list[datetime], left: int) -> None:
    first, last = times[0], times[-1]
    span = (last - first).total_seconds()
    if first.date() == last.date():
        form, note = "Hms" if span < 600 else "Hm", f"{format_date(last)}, UTC"
    elif span < 4 * _DAY:
        form, note = "MMMd Hm", "UTC"
    else:
        form, note = "yMMMd", "UTC"
    ends = [(last, _RIGHT, "rm"), (first, left, "lm")]
    for time, x, anchor in ends[: len(times)]:
        label = " ".join(format_date(time, part) for part in form.split())
        stamp(picture, text(label, _LABEL_SIZE, palette.MIST), x, _BOTTOM + 26, anchor)
    if len(times) > 1:
        note += "  ·  " + _("breaks in play are left out")
    stamp(picture, text(note, 20, "#86ab9b"), _WIDTH - _MARGIN, _HEIGHT - 24, "rm")
