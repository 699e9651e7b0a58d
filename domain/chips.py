"""Chips are counted in whole tenths. Bets are whole chips, so each payout is exact."""

from decimal import Decimal
from typing import TypeAlias

Chips: TypeAlias = int

CHIP: Chips = 10
# Only winnings take a player past this. It leaves a 64-bit column ample room for them.
CEILING: Chips = 1_000_000_000_000 * CHIP


def chips(amount: int | str) -> Chips:
    """`chips(15)` and `chips("22.5")`, as the tenths that a game counts in."""
    tenths = Decimal(amount) * CHIP
    if tenths != tenths.to_integral_value():
        raise ValueError(f"{amount} is not a whole number of tenths of a chip")
    return int(tenths)


def format_chips(amount: Chips, *, grouped: bool = True, signed: bool = False) -> str:
    """`1,007.5`, or `1007.5` for a machine."""
    whole, tenths = divmod(abs(amount), CHIP)
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    digits = f"{whole:,}" if grouped else str(whole)
    return f"{sign}{digits}.{tenths}" if tenths else sign + digits
