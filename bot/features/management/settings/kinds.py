"""The kinds of value that a setting can have.

A value arrives as text, whether it was typed, picked or filled in, and its kind checks it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bot.core.amounts import read_fixed_amount
from bot.core.refusal import Refused, unknown_button
from bot.ui.i18n import N_, _, current_language
from bot.ui.numbers import counted, format_number, notation_of
from bot.ui.screen import Pick
from bot.ui.text import channel, excerpt, listed, money, role, unit
from bot.ui.user_text import CUSTOM_EMOJI, one_line
from domain.chips import CHIP, Chips
from domain.economy.server_settings import NO_CHANNEL, ServerSettings

T = TypeVar("T")

LONGEST_CURRENCY = 20


class Kind(Generic[T]):
    def read(self, text: str, currency: str) -> T:
        """Return the value, or refuse it."""
        raise NotImplementedError

    def write(self, value: T) -> str:
        """Return the text that `read` turns back into the value."""
        return str(value)

    def show(self, value: T, settings: ServerSettings) -> str:
        """Return the value in plain words."""
        raise NotImplementedError


@dataclass(frozen=True)
class Switch(Kind[bool]):
    choices: ClassVar[Mapping[str, str]] = {"on": N_("on"), "off": N_("off")}
    is_worded: bool = False  # Its typed option takes on or off, in place of true or false.

    def read(self, text: str, currency: str) -> bool:
        return text == "on"

    def write(self, value: bool) -> str:
        return "on" if value else "off"

    def show(self, value: bool, settings: ServerSettings) -> str:
        return _(self.choices[self.write(value)])


@dataclass(frozen=True)
class OneOf(Kind[str]):
    choices: Mapping[str, str]  # Each value has its words.

    def read(self, text: str, currency: str) -> str:
        for value in self.choices:
            if value == text:
                return value
        raise Refused(unknown_button())

    def show(self, value: str, settings: ServerSettings) -> str:
        words = self.choices.get(value, value)
        return _(words)


@dataclass(frozen=True)
class Number(Kind[int]):
    least: int
    most: int

    def read(self, text: str, currency: str) -> int:
        if text.strip().isdecimal() and self.least <= int(text) <= self.most:
            return int(text)
        words = _("That setting can't be {typed}. Use a whole number from {least} to {most}.")
        raise Refused(words.format(typed=excerpt(text), least=self.least, most=self.most))

    def show(self, value: int, settings: ServerSettings) -> str:
        return format_number(value)


@dataclass(frozen=True)
class Amount(Kind[Chips | None]):
    may_be_off: bool = False
    auto: Callable[[ServerSettings], Chips] | None = None  # It gives what "auto" comes to.

    def read(self, text: str, currency: str) -> Chips | None:
        word = text.strip().lower()
        if self.auto and word == "auto":
            return None
        if self.may_be_off and word in ("0", "off"):
            return 0
        return read_fixed_amount(text, currency, notation_of(current_language()))

    def write(self, value: Chips | None) -> str:
        return "auto" if value is None else str(value // CHIP)

    def show(self, value: Chips | None, settings: ServerSettings) -> str:
        if value is None and self.auto:
            amount = money(self.auto(settings), settings.currency)
            return _("{amount} (auto)").format(amount=amount)
        return money(value, settings.currency) if value else _("off")


class Currency(Kind[str]):
    def read(self, text: str, currency: str) -> str:
        name = one_line(text, 100)
        if CUSTOM_EMOJI.fullmatch(name) or 0 < len(name) <= LONGEST_CURRENCY:
            return name
        words = counted(
            "The currency must be one emoji, or a name of {count} character.",
            "The currency must be one emoji, or a name of 1 to {count} characters.",
            LONGEST_CURRENCY,
        )
        raise Refused(words)

    def show(self, value: str, settings: ServerSettings) -> str:
        return unit(value)


@dataclass(frozen=True)
class Picked(Kind[int | None]):
    """The id of a role or a channel, or None if nothing is picked."""

    pick: Pick
    among: Callable[[ServerSettings], list[int]] | None = None  # The panel offers only these roles.
    everyone_is_none: bool = False

    def read(self, text: str, currency: str) -> int | None:
        return int(text) if text else None

    def write(self, value: int | None) -> str:
        return str(value or "")

    def show(self, value: int | None, settings: ServerSettings) -> str:
        mention = role if self.pick is Pick.ROLE else channel
        return mention(value) if value else _("none")


class Channels(Kind[tuple[int, ...]]):
    """The list of allowed channels, which its picker adds to and takes from."""

    def show(self, value: tuple[int, ...], settings: ServerSettings) -> str:
        if NO_CHANNEL in value:
            return _("none")
        return listed(map(channel, value)) if value else _("any channel")


@dataclass(frozen=True)
class Entries(Kind[tuple[Any, ...]]):
    """A list that other options add to and take from."""

    line: Callable[[Any, str], str]  # It takes an entry and the currency.

    def show(self, value: tuple[Any, ...], settings: ServerSettings) -> str:
        # A Markdown list would take in the line that follows it.
        lines = [f"\n• {self.line(entry, settings.currency)}" for entry in value]
        return "".join(lines) or _("none")


ROLE = Picked(Pick.ROLE)
CHANNEL = Picked(Pick.CHANNEL)
CHANNEL_TO_POST_IN = Picked(Pick.TEXT_CHANNEL)
