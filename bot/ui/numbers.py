"""Numbers and dates, as the current language writes them."""

import re
from datetime import date
from functools import cache
from itertools import product
from typing import Literal

from babel import dates, numbers

from bot.locales import ENGLISH, Language
from bot.ui.i18n import current_language, ngettext, using
from domain.chips import CHIP, Chips, format_chips
from domain.economy.amounts import ENGLISH_NOTATION, Notation

_SCALES = {"k": 10**3, "m": 10**6}
_LENGTHS: tuple[Literal["short", "long"], ...] = ("short", "long")  # As in 2 Mio. and 2 Millionen.


def format_amount(amount: Chips, *, signed: bool = False) -> str:
    return _localize(format_chips(amount, signed=signed))


def format_number(value: float, decimals: int = 0, *, signed: bool = False) -> str:
    return _localize(f"{value:{'+' if signed else ''},.{decimals}f}")


def counted(singular: str, plural: str, count: int, **blanks: object) -> str:
    """Translate a sentence whose form depends on `{count}`, and fill that and its other blanks."""
    return ngettext(singular, plural, count).format(count=format_number(count), **blanks)


def format_tenths(value: float) -> str:
    """Write a number with one decimal, unless that is a zero."""
    return _localize(f"{value:,.1f}".removesuffix(".0"))


def format_percent(share: float, decimals: int = 0) -> str:
    pattern = current_language().locale.percent_formats[None]
    return f"{pattern.prefix[0]}{format_number(100 * share, decimals)}{pattern.suffix[0]}"


def format_short(amount: Chips, short_from: int, *, signed: bool = False) -> str:
    """From `short_from` chips on, an amount is cut short, as in 1.25M, and never rounded up."""
    if (whole := abs(amount) // CHIP) >= short_from:
        step, locale = 1000 ** ((len(str(whole)) - 1) // 3) // 100, current_language().locale
        short = numbers.format_compact_decimal(
            whole // step * step, locale=locale, fraction_digits=2
        )
        if not short.isdigit():  # German shortens only millions.
            return ("-" if amount < 0 else "+" * signed) + short
    return format_amount(amount, signed=signed)


def format_date(day: date, skeleton: str = "yMMMd") -> str:
    """The skeleton names the parts to show, and the language puts them in order."""
    return dates.format_skeleton(skeleton, day, locale=current_language().locale)


@cache
def notation_of(language: Language) -> Notation:
    """Return how to read an amount that is typed in this language."""

    def words_in(text: str) -> list[str]:
        return re.findall(r"[^\W\d]+", text.lower())

    if language is ENGLISH:
        return ENGLISH_NOTATION
    words: dict[str, str] = {}
    with using(language):
        for count in (1, 2, 5, 10**6):  # Between them, these take each plural form.
            chips = ngettext("{amount} chip", "{amount} chips", count).format(amount="")
            words |= dict.fromkeys(words_in(chips), "")
        for (stand_in, scale), count, length in product(_SCALES.items(), (1, 2, 5), _LENGTHS):
            compact = numbers.format_compact_decimal(
                count * scale, format_type=length, locale=language.locale
            )
            words |= dict.fromkeys(words_in(compact), stand_in)
    # English words keep their meanings, and `read_amount` knows them already.
    for known in ("k", "m", "chip", "chips"):
        words.pop(known, None)
    return Notation(numbers.get_group_symbol(language.locale), words)


def _localize(digits: str) -> str:
    return digits.translate(_marks(current_language()))


@cache
def _marks(language: Language) -> dict[int, str]:
    """Swapping the two marks is many times as fast as Babel's formatter, and each press does it."""
    group, decimal = numbers.get_group_symbol, numbers.get_decimal_symbol
    return {ord(","): group(language.locale), ord("."): decimal(language.locale)}
