"""Small pieces of text, and the markup that keeps users' words plain."""

import re
from collections.abc import Callable, Iterable

from bot.text import CUSTOM_EMOJI, LONGEST_NAME, one_line
from domain.chips import CHIP, Chips, format_chips
from domain.views import HIDDEN

Cards = Callable[[Iterable[str]], str]  # a way to write a hand

UNNAMED = "Unnamed player"

_MARKUP = re.compile(r"[\\*_~`|<>#\[\]:@]")


def escape(text: str) -> str:
    """It shows as typed, if it does not begin a line."""
    return _MARKUP.sub(r"\\\g<0>", text)


def name(text: str) -> str:
    return f"**{escape(one_line(text, LONGEST_NAME) or UNNAMED)}**"


def unit(currency: str) -> str:
    return currency if CUSTOM_EMOJI.fullmatch(currency) else escape(currency)


def money(amount: Chips, currency: str, show: Callable[[str], str] = unit) -> str:
    if (amount, currency) == (CHIP, "chips"):
        return "1 chip"
    return f"{format_chips(amount)} {show(currency)}"


def signed(amount: Chips) -> str:
    return format_chips(amount, signed=True) if amount else "±0"


def when(time: float) -> str:
    """Discord shows this as a countdown, such as "in 45 seconds"."""
    return f"<t:{round(time)}:R>"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def text_cards(cards: Iterable[str]) -> str:
    """As code, or a phone would turn the suits into emojis."""
    return " ".join([f"`{'??' if card == HIDDEN else card}`" for card in cards])
