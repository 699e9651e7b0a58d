"""Amounts as people type them: `50`, `1,000`, `2.5K`, `$50`, `half`, `25%`, `all`."""

import re
from fractions import Fraction

from domain.chips import CHIP, Chips
from domain.errors import AmountFault, BadAmount

MAX_LENGTH = 60

_SHARES = {"half": 50, "all": 100, "allin": 100, "all in": 100, "all-in": 100}
_SHARES |= {"max": 100, "maximum": 100}
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_AMOUNT = re.compile(r"(?P<sign>[-−+]?)[$€£]? ?(?P<digits>[0-9.,][0-9.,' ]*?) ?(?P<unit>[kmb%]?)")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\1[0-9]{3})*")
_DECIMAL = re.compile(r"(?P<whole>.*)(?P<mark>[.,])(?P<fraction>[0-9]+)")


def read_amount(
    text: str,
    *,
    wallet: Chips = 0,
    least: Chips = CHIP,
    most: Chips | None = None,
    currency: str = "chips",
) -> Chips:
    """Whole chips. A share of the `wallet` rounds down, stops at `most`, and may come to 0."""
    if len(text) > MAX_LENGTH:
        raise BadAmount(text, AmountFault.TOO_LONG)
    plain = _without_currency(" ".join(text.lower().replace("’", "'").split()), currency.lower())
    if plain in ("min", "minimum"):
        return least
    if plain in _SHARES:
        return _share(wallet, Fraction(_SHARES[plain]), most)
    match = _AMOUNT.fullmatch(plain)
    if not match:
        raise BadAmount(text, AmountFault.UNREADABLE)
    number = _number(match["digits"], has_unit=bool(match["unit"]))
    if isinstance(number, AmountFault):
        raise BadAmount(text, number)
    if match["sign"] in ("-", "−") or not number:
        raise BadAmount(text, AmountFault.NOT_POSITIVE)
    if match["unit"] == "%":
        if number > 100:
            raise BadAmount(text, AmountFault.BAD_SHARE)
        return _share(wallet, number, most)
    number *= _SCALES[match["unit"]]
    if number.denominator != 1:
        raise BadAmount(text, AmountFault.NOT_WHOLE)
    return int(number) * CHIP


def _without_currency(text: str, currency: str) -> str:
    # A currency called "k" must not turn 5k into 5.
    names = ["chips", "chip", "$", "€", "£"] + [currency] * (currency not in _SCALES)
    for name in names:
        rest = text.removesuffix(name)
        if rest not in (text, "") and not (name[0].isdigit() and rest[-1] != " "):
            return rest.strip()
    return text


def _share(wallet: Chips, percent: Fraction, most: Chips | None) -> Chips:
    share = wallet * percent // (100 * CHIP) * CHIP
    return share if most is None else min(share, most)


def _number(digits: str, *, has_unit: bool) -> Fraction | AmountFault:
    if digits.isdigit():
        return Fraction(digits)
    if grouped := _GROUPED.fullmatch(digits):
        mark = grouped[1]
        # 1.000 is one to some and a thousand to others. So is the 1,500 of 1,500k.
        if digits.count(mark) == 1 and (mark == "." or (mark == "," and has_unit)):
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
    elif not has_unit and (decimal["mark"] == "," or len(decimal["fraction"]) > 2):
        return AmountFault.AMBIGUOUS  # 10,00 is more likely a slip for 1,000 than it is ten
    return Fraction(f"{whole}.{decimal['fraction']}")
