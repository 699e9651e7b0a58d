"""What differs between a refusal in Discord and the same refusal in a terminal."""

from collections.abc import Callable
from typing import NamedTuple

from bot.ui import text
from domain.chips import Chips


class Display(NamedTuple):
    """How one kind of display shows users' text, a time and the currency."""

    quote: Callable[[str], str]
    when: Callable[[float], str]
    unit: Callable[[str], str]

    def excerpt(self, typed: str) -> str:
        return text.excerpt(typed, self.quote)

    def money(self, amount: Chips, currency: str) -> str:
        return text.money(amount, currency, self.unit)


IN_DISCORD = Display(text.quote, text.when, text.unit)
