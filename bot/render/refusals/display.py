"""What differs between a refusal in Discord and the same refusal in a terminal."""

from collections.abc import Callable
from typing import NamedTuple

from bot.ui import text
from bot.user_text import one_line
from domain.chips import Chips

_LONGEST_EXCERPT = 40


class Display(NamedTuple):
    """How one kind of display shows users' text, a time and the currency."""

    quote: Callable[[str], str]
    when: Callable[[float], str]
    unit: Callable[[str], str]

    def excerpt(self, typed: str) -> str:
        """Quote what a user typed, cut short if it is long."""
        ellipsis = "…" if len(typed) > _LONGEST_EXCERPT else ""
        return self.quote(one_line(typed, _LONGEST_EXCERPT) + ellipsis)

    def money(self, amount: Chips, currency: str) -> str:
        return text.money(amount, currency, self.unit)


IN_DISCORD = Display(text.quote, text.when, text.unit)
