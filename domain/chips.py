"""Chips are counted in whole tenths. Bets are whole chips, so each payout is exact."""

from decimal import Decimal, InvalidOperation
from typing import TypeAlias

Chips: TypeAlias = int

CHIP: Chips = 10
# Only winnings can take a player past this amount, and a 64-bit column has ample room for them.
CEILING: Chips = 1_000_000_000_000 * CHIP


def chips(amount: float | str) -> Chips:
    """Convert chips, such as `15` or `"22.5"`, to the tenths that a game counts in."""
    try:
        # A float is read as it was written, because 0.1 is not exactly a tenth in binary.
        tenths = Decimal(str(amount) if isinstance(amount, float) else amount) * CHIP
    except InvalidOperation:
        raise ValueError(f"{amount!r} is not a number. Use digits, as in chips(25).") from None
    if tenths != tenths.to_integral_value():
        raise ValueError(f"{amount} is not a whole number of tenths of a chip. Round it first.")
    return int(tenths)


def format_chips(amount: Chips, *, grouped: bool = True, signed: bool = False) -> str:
    """Write an amount as `1,007.5`, or as `1007.5` if it is not `grouped`."""
    whole, tenths = divmod(abs(amount), CHIP)
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    digits = f"{whole:,}" if grouped else str(whole)
    return f"{sign}{digits}.{tenths}" if tenths else sign + digits
