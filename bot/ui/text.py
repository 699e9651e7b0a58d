"""Small pieces of text, and the markup that keeps users' words plain."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from babel.dates import get_timezone_location
from babel.lists import format_list

from bot.ui.i18n import N_, _, current_language, ngettext
from bot.ui.numbers import counted, format_amount
from bot.ui.user_text import CUSTOM_EMOJI, LONGEST_NAME, one_line
from domain.chips import CHIP, Chips
from domain.economy.server_settings import DEFAULT_CURRENCY, ServerSettings
from domain.views import HIDDEN

Cards = Callable[[Iterable[str]], str]  # A function that writes a hand's cards.

# This is stored as the name of a player whom Discord does not know.
UNNAMED = N_("Unnamed player")

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_LONGEST_EXCERPT = 40
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_AS_TEXT = "\ufe0e"
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]:@]|/(?=[a-z])")  # A slash could begin a command.


def heading(title: str, *lines: str) -> str:
    """A title in large type, with any lines that go under it."""
    return "\n".join([f"### {title}", *lines])


def small(text: str) -> str:
    return f"-# {text}"


def bold(text: str) -> str:
    return f"**{text}**"


def code(text: str) -> str:
    return f"`{text}`"


def labelled(label: str, value: str) -> str:
    return f"{bold(label)} {value}"


def bullets(sentences: list[str]) -> str:
    return "\n".join(f"- {sentence}" for sentence in sentences)


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def escape(text: str) -> str:
    """Make a user's text show as it was typed. The result must not begin a line."""
    return isolate(_MARKUP.sub(r"\\\g<0>", text))


def unescape(text: str) -> str:
    """Undo `escape`, for a file or a terminal."""
    return re.sub(r"\\(.)", r"\1", text)


def isolate(text: str) -> str:
    """Keep right-to-left text from changing places with the names and numbers around it."""
    if text.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def quote(text: str) -> str:
    return _("“{text}”").format(text=escape(text))


def excerpt(typed: str) -> str:
    """Quote what a user typed, cut short if it is long."""
    return quote(one_line(typed, _LONGEST_EXCERPT) + ("…" if len(typed) > _LONGEST_EXCERPT else ""))


def or_unnamed(text: str | None) -> str:
    return text if text and text != UNNAMED else _(UNNAMED)


def name(text: str) -> str:
    return bold(escape(or_unnamed(one_line(text, LONGEST_NAME))))


def unit(currency: str) -> str:
    """Only the default currency is translated. A server's own is shown as its manager wrote it."""
    if currency == DEFAULT_CURRENCY:
        return _("chips")
    return currency if CUSTOM_EMOJI.fullmatch(currency) else escape(currency)


def money(amount: Chips, currency: str) -> str:
    if currency == DEFAULT_CURRENCY:
        return in_chips(amount, format_amount(amount))
    return f"{format_amount(amount)} {unit(currency)}"


def in_chips(amount: Chips, digits: str) -> str:
    """Add the word for chips to `digits`, which is the amount as it should be written."""
    number = amount // CHIP
    if amount % CHIP:  # gettext needs a whole number. French has "1,5 jeton", as it has "1 jeton".
        number = 1 if current_language().locale.plural_form(amount / CHIP) == "one" else 2
    return ngettext("{amount} chip", "{amount} chips", number).format(amount=digits)


def signed(amount: Chips) -> str:
    return format_amount(amount, signed=True) if amount else "±0"


def signed_money(amount: Chips, currency: str) -> str:
    if currency == DEFAULT_CURRENCY:
        return in_chips(abs(amount), signed(amount))
    return f"{signed(amount)} {unit(currency)}"


def when(time: float) -> str:
    """Discord shows this as a countdown, such as "in 45 seconds"."""
    return f"<t:{round(time)}:R>"


def time_zone(settings: ServerSettings) -> str:
    """The zone's city, such as "New York"."""
    if "/" not in str(settings.timezone):
        return str(settings.timezone)
    return get_timezone_location(settings.timezone, current_language().locale, return_city=True)


def date(time: float) -> str:
    """Discord shows this as a date and time in the reader's own zone."""
    return f"<t:{round(time)}:f>"


def day_and_date(time: float) -> str:
    return f"<t:{round(time)}:F>"


def listed(words: Iterable[str]) -> str:
    return format_list(list(words), locale=current_language().locale)


def some_of(names: Sequence[str], total: int) -> str:
    """List these names, and count the rest of the `total`."""
    rest = total - len(names)
    return listed([*names, counted("{count} other", "{count} others", rest)] if rest > 0 else names)


def and_more(count: int) -> list[str]:
    """Return the line that ends a list which was cut short, or no line if it is whole."""
    return [counted("And {count} more.", "And {count} more.", count)] if count > 0 else []


def either(words: Iterable[str]) -> str:
    return format_list(list(words), "or", current_language().locale)


def text_cards(cards: Iterable[str]) -> str:
    """Write the cards as code, each with a request not to turn its suit into an emoji."""
    return " ".join(["`??`" if card == HIDDEN else f"`{card}{_AS_TEXT}`" for card in cards])


def tight_cards(cards: Iterable[str]) -> str:
    """Write the cards in as few characters as can be, for a table that would not fit otherwise."""
    return code(" ".join(cards))
