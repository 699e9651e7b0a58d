"""The catalogue that all text for Discord users passes through.

Each entry is one whole sentence or label with named blanks: `_("You win {amount}.").format(...)`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.locales import ENGLISH, Language

_language: ContextVar[Language] = ContextVar("language", default=ENGLISH)


@contextmanager
def using(language: Language) -> Iterator[None]:
    """Write in this language, in the current task and in those that it starts."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> Language:
    """A cache of anything that contains words or numbers needs this in its key."""
    return _language.get()


def _(message: str) -> str:
    return _language.get().catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _language.get().catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word with several meanings, such as "Double" on a button and in a chart."""
    return _language.get().catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark text in a constant for extraction. Pass it through `_` when it is shown."""
    return message
