"""Amounts as people type them: `50`, `1,000`, `2.5K`, `$50`, `half`, `25%`, `all`."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from domain.chips import CHIP, Chips
from domain.errors import Refusal

MAX_LENGTH = 60

_SHARES = {"half": 50, "all": 100, "allin": 100, "all in": 100, "all-in": 100}
_SHARES |= {"max": 100, "maximum": 100}
_LEAST = ("min", "minimum")
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_SCALES |= {"к": 10**3, "кк": 10**6, "м": 10**6, "κ": 10**3}
_SCALES |= dict.fromkeys("千천", 10**3) | dict.fromkeys("万萬만", 10**4)
_MARKS = str.maketrans("’‘٬،、٫。٪−–", "'',,,..%--")
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?)\$? ?(?P<digits>[0-9.,][0-9.,' ]*?) ?(?P<unit>%|{'|'.join(_SCALES)})"
)
_SUGGESTION = re.compile(
    r"(?P<typed>.+?)(?: · [^()]+?)? ?\((?P<shown>[0-9][0-9,]*|[0-9]{1,3}(?:[.\s][0-9]{3})+)\)"
)
_WORD = re.compile(r"([^\W\d_]+)\.?")
# The first form is 1,000,000, and the second is India's 10,00,000.
_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}([,.' ])(?:[0-9]{3}(?:\1[0-9]{3})*|(?<=,)(?:[0-9]{2},)+[0-9]{3})"
)
_DECIMAL = re.compile(r"(?P<whole>.*)(?P<mark>[.,])(?P<fraction>[0-9]+)")


class AmountFault(Enum):
    UNREADABLE = auto()
    AMBIGUOUS = auto()
    NOT_POSITIVE = auto()
    NOT_WHOLE = auto()
    TOO_LONG = auto()
    BAD_SHARE = auto()


@dataclass(eq=False)
class BadAmount(Refusal):
    text: str
    fault: AmountFault


class Notation(NamedTuple):
    """How a language writes an amount."""

    group_mark: str  # It stands between the thousands.
    words: Mapping[str, str]  # Each of the language's own words has a stand-in, as "mil" has "k".


ENGLISH_NOTATION = Notation(",", {})


def read_amount(
    text: str,
    *,
    wallet: Chips = 0,
    least: Chips = CHIP,
    most: Chips | None = None,
    currency: str = "chips",
    notation: Notation = ENGLISH_NOTATION,
) -> Chips:
    """Return whole chips. A share of the `wallet` rounds down, stops at `most`, and may be 0.

    A suggestion such as `half (500)` never comes to more than the number that it shows.
    """
    if len(text) > MAX_LENGTH:
        raise BadAmount(text, AmountFault.TOO_LONG)
    typed, shown = split_suggestion(text)
    plain = _without_currency(_fold(typed), _fold(currency))
    plain = _WORD.sub(lambda word: notation.words.get(word[1], word[0]), plain).strip()
    amount = least if plain in _LEAST else _read(plain, wallet, most, notation.group_mark)
    if isinstance(amount, AmountFault):
        raise BadAmount(text, amount)
    return amount if shown is None else min(amount, shown)


def split_suggestion(text: str) -> tuple[str, Chips | None]:
    """Split `half (500)` or `half · Hälfte (500)` into its word and chips. Other text has none."""
    if match := _SUGGESTION.fullmatch(text.strip()):
        return match["typed"], int(re.sub(r"\D", "", match["shown"])) * CHIP
    return text.strip(), None


def _read(plain: str, wallet: Chips, most: Chips | None, group_mark: str) -> Chips | AmountFault:
    if plain in _SHARES:
        return _share(wallet, Fraction(_SHARES[plain]), most)
    match = _AMOUNT.fullmatch(plain)
    if not match:
        return AmountFault.UNREADABLE
    number = _number(match["digits"], group_mark, has_unit=bool(match["unit"]))
    if isinstance(number, AmountFault):
        return number
    if match["sign"] == "-" or not number:
        return AmountFault.NOT_POSITIVE
    if match["unit"] == "%":
        if number > 100:
            return AmountFault.BAD_SHARE
        return _share(wallet, number, most)
    number *= _SCALES[match["unit"]]
    if number.denominator != 1:
        return AmountFault.NOT_WHOLE
    return int(number) * CHIP


def _fold(text: str) -> str:
    """Write what any keyboard types with ASCII digits and marks, and single spaces."""
    return " ".join("".join(map(_fold_character, text)).lower().translate(_MARKS).split())


def _fold_character(character: str) -> str:
    # NFKC is applied to full-width characters only, because it would also turn 5² into 52.
    if unicodedata.east_asian_width(character) == "F":
        character = unicodedata.normalize("NFKC", character)
    if character.isdecimal():
        return str(int(character))
    # Every currency sign reads alike. Right-to-left keyboards add invisible format characters.
    return {"Sc": "$", "Cf": ""}.get(unicodedata.category(character[0]), character)


def _without_currency(text: str, currency: str) -> str:
    """The server's currency is tried first, so that the M of `500 M$` is not a million."""
    if text in _LEAST or text in _SHARES:
        return text
    for name in filter(None, (currency, "chips", "chip", "$")):
        # A name that could be part of a number needs a space: 5k is 5,000 whatever the currency.
        gap = " " if _AMOUNT.fullmatch(f"1{name}") or name[0].isdigit() else ""
        if text.endswith(gap + name) and text != name:
            return text.removesuffix(name).strip()
        if text.startswith(name) and not gap and name[0] not in "+-" and text != name:
            return text.removeprefix(name).strip()
    return text


def _share(wallet: Chips, percent: Fraction, most: Chips | None) -> Chips:
    share = wallet * percent // (100 * CHIP) * CHIP
    return share if most is None else min(share, most)


def _number(digits: str, group_mark: str, *, has_unit: bool) -> Fraction | AmountFault:
    if digits.isdigit():
        return Fraction(digits)
    if grouped := _GROUPED.fullmatch(digits):
        mark = grouped[1]
        # 1.000 is one to some and a thousand to others. So is the 1,500 of 1,500k.
        if digits.count(mark) == 1 and mark in ",." and (mark != group_mark or has_unit):
            return AmountFault.AMBIGUOUS
        return Fraction(digits.replace(mark, ""))
    decimal = _DECIMAL.fullmatch(digits)
    if not decimal or decimal["mark"] in decimal["whole"]:
        return AmountFault.UNREADABLE
    whole = decimal["whole"] or "0"
    if grouped := _GROUPED.fullmatch(whole):
        whole = whole.replace(grouped[1], "")
    elif not whole.isdigit():
        return AmountFault.UNREADABLE
    elif not has_unit and (decimal["mark"] == group_mark or len(decimal["fraction"]) > 2):
        return AmountFault.AMBIGUOUS  # 10,00 is more likely a slip for 1,000 than ten.
    return Fraction(f"{whole}.{decimal['fraction']}")
