"""Balances as programs and people write them, in any country."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from bot.balance_file.columns import Row
from bot.balance_file.faults import BadBalanceFile, FileFault
from domain.chips import CHIP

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
# From here up, a spreadsheet shortens a number to six digits on its own.
_SHORTENED_FROM = 10**11


class JsonNumber(str):
    """Not a string in the file, so its point is a decimal point."""

    __slots__ = ()


class Amounts:
    """Reads one file's balances. `1,234` sends it through all the rows for the decimal mark."""

    def __init__(self, rows: Iterable[Row], *, comma_separated: bool) -> None:
        self._rows = rows
        self._comma_separated = comma_separated

    def tenths(self, row: Row) -> int | Fraction:
        total: int | Fraction = 0
        is_blank = True
        for cell in row.amounts:
            if text := cell.strip():
                total += self._read(cell if type(cell) is JsonNumber else text, row.number)
                is_blank = False
        if is_blank:
            raise BadBalanceFile(FileFault.NO_AMOUNT, row.number, row.user)
        return total

    def _read(self, text: str, row: int) -> int | Fraction:
        if len(text) > _LONGEST:
            raise BadBalanceFile(FileFault.BAD_AMOUNT, row, text)
        if text.isdecimal():
            return int(text) * CHIP
        if text[-2:-1] == "." and (digits := text[:-2] + text[-1]).isdecimal():
            return int(digits)
        sign, bare = _undress(text)
        if match := _SCIENTIFIC.fullmatch(bare):
            amount = Fraction(f"{match[1].replace(',', '.')}e{match[2]}")
            if amount >= _SHORTENED_FROM and not isinstance(text, JsonNumber):
                raise BadBalanceFile(FileFault.ROUNDED_AMOUNT, row, text)
            return sign * amount * CHIP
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
        for row in self._rows:
            for cell in (row.cells[place] for place in row.columns.figures):
                if isinstance(cell, JsonNumber) or len(cell) > _LONGEST:
                    continue
                bare = cell if cell.isdecimal() else _undress(cell)[1]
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


def _undress(text: str) -> tuple[int, str]:
    """The sign, and the digits without their currency."""
    bare = _UNIT.sub("", text.translate(_FULL_WIDTH)).strip()
    if bare == "-" and bare != text.strip():  # an accountant's zero
        return 1, "0"
    if match := _SIGNED.fullmatch(bare):
        return -1, (match[1] or match[2] or match[3]).strip()
    return 1, bare.removeprefix("+")


def _readings(bare: str) -> dict[str, int | Fraction]:
    """The tenths that the text means, under each decimal mark that fits it."""
    readings: dict[str, int | Fraction] = {}
    for mark, pattern in _BY_DECIMAL_MARK.items():
        if (match := pattern.fullmatch(bare)) and (match[1] or match[2]):
            decimals = (match[2] or "").rstrip("0")
            tenths = int(_NOT_DIGIT.sub("", match[1]) + decimals or "0") * CHIP
            scale = 10 ** len(decimals)
            readings[mark] = Fraction(tenths, scale) if tenths % scale else tenths // scale
    return readings
