"""Reading balances as programs and people write them, in any country."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from domain.chips import CEILING, CHIP

_LONGEST = 60
_UNIT = re.compile(r"[$€£¥₹₽₩🪙]|\b(?:chips?|coins?|usd|eur|gbp)\b|^'|^=(?=\")|\"", re.IGNORECASE)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_SIGNED = re.compile(r"[-−–](.+)|(.+)-|\((.+)\)")
_SCIENTIFIC = re.compile(r"(\d+(?:[.,]\d+)?)[eE]([-+]?\d{1,3})")
# Digits go in threes, or in twos as in India, and the first group is not 0.
_NUMBER = r"(\d*|[1-9]\d{0,2}(?:[G\s'’]\d{3})+|[1-9]\d?(?:G\d\d)+G\d{3})(?:[M](\d*))?"
_BY_DECIMAL_MARK = {
    ".": re.compile(_NUMBER.replace("G", ",").replace("M", ".")),
    ",": re.compile(_NUMBER.replace("G", r"\.").replace("M", ",")),
}
_NOT_DIGIT = re.compile(r"\D")
_HUGE = re.compile(r"inf(?:inity)?|∞|[1-9]\d{40}.*", re.IGNORECASE)
_INFINITY = 10**1100  # This is above any other number that can be read.
_BLANKS = {"", "null", "NULL", "\\N"}
# From here up, a spreadsheet shortens a number to six digits on its own.
_SHORTENED_FROM = 10**11 * CHIP


class JsonNumber(str):
    """A number that was not in quotation marks, so that its point is a decimal point."""

    __slots__ = ()


class Amounts:
    """Reads one file's balances. To understand `1,234`, it looks at how the others are written."""

    def __init__(self, figures: Iterable[str], *, comma_separated: bool) -> None:
        self._figures = figures
        self._comma_separated = comma_separated

    def tenths(self, texts: list[str], row: int) -> int | Fraction:
        filled = [text for text in texts if text.strip() not in _BLANKS]
        if not filled:
            raise BadBalanceFile(FileFault.BAD_AMOUNT, row)
        return sum(self._read(text, row) for text in filled)

    def _read(self, text: str, row: int) -> int | Fraction:
        if len(text) < 20 and text.isdecimal():
            return int(text) * CHIP
        if len(text) < 20 and text[-2:-1] == "." and (digits := text[:-2] + text[-1]).isdecimal():
            return int(digits)
        sign, bare = _sign_and_digits(text.strip()[: _LONGEST * 2])
        if _HUGE.fullmatch(bare):
            return sign * _INFINITY
        if len(text.strip()) > _LONGEST:
            raise BadBalanceFile(FileFault.BAD_AMOUNT, row, text)
        if match := _SCIENTIFIC.fullmatch(bare):
            amount = sign * Fraction(f"{match[1].replace(',', '.')}e{match[2]}") * CHIP
            if _SHORTENED_FROM <= amount <= CEILING and not isinstance(text, JsonNumber):
                raise BadBalanceFile(FileFault.ROUNDED_AMOUNT, row, text)
            return amount
        readings = _readings(bare)
        if not readings:
            raise BadBalanceFile(FileFault.BAD_AMOUNT, row, text)
        if len(set(readings.values())) == 1:
            return sign * readings.popitem()[1]
        mark = "." if isinstance(text, JsonNumber) else self._decimal_mark
        if mark is None:
            raise BadBalanceFile(FileFault.AMBIGUOUS_AMOUNT, row, text)
        return sign * readings[mark]

    @cached_property
    def _decimal_mark(self) -> str | None:
        proven: set[str] = set()
        doubtful: set[str] = set()
        has_whole = has_final_zero = False
        for text in self._figures:
            if isinstance(text, JsonNumber) or len(text) > _LONGEST:
                continue
            bare = text if text.isdecimal() else _sign_and_digits(text)[1]
            if bare.isdecimal():
                has_whole = has_whole or len(bare) <= 3
            elif len(readings := _readings(bare)) == 1:
                proven.update(readings)
            elif len(set(readings.values())) == 2:
                doubtful.add(bare[-4])
                has_final_zero = has_final_zero or bare.endswith("0")
        if proven:
            return proven.pop() if len(proven) == 1 else None
        if len(doubtful) != 1:
            return None
        # No number format writes 1.250 for one and a quarter, and also 950 with no decimals.
        if (has_final_zero and has_whole) or (self._comma_separated and doubtful == {","}):
            return "." if doubtful == {","} else ","
        return None


def is_number(text: str) -> bool:
    bare = _sign_and_digits(text.strip()[:_LONGEST])[1]
    return bool(_readings(bare) or _SCIENTIFIC.fullmatch(bare) or _HUGE.fullmatch(bare))


def _sign_and_digits(text: str) -> tuple[int, str]:
    """Return the sign, and the digits without their currency."""
    bare = _UNIT.sub("", text.translate(_FULL_WIDTH)).strip()
    if bare == "-" and bare != text.strip():  # Accountants write zero as a dash.
        return 1, "0"
    if match := _SIGNED.fullmatch(bare):
        return -1, (match[1] or match[2] or match[3]).strip()
    return 1, bare.removeprefix("+")


def _readings(bare: str) -> dict[str, int | Fraction]:
    """Return the tenths that the text means, under each decimal mark that fits it."""
    readings: dict[str, int | Fraction] = {}
    for mark, pattern in _BY_DECIMAL_MARK.items():
        if (match := pattern.fullmatch(bare)) and (match[1] or match[2]):
            decimals = (match[2] or "").rstrip("0")
            tenths = int(_NOT_DIGIT.sub("", match[1]) + decimals or "0") * CHIP
            scale = 10 ** len(decimals)
            readings[mark] = Fraction(tenths, scale) if tenths % scale else tenths // scale
    return readings
