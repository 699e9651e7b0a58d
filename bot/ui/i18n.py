"""The catalogue that all text for Discord users passes through.

Each entry is one whole sentence or label with named blanks: `_("You win {amount}.").format(...)`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TypeVar

from bot.locales import ENGLISH, Language

T = TypeVar("T")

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


def in_current_language(job: Callable[[], T]) -> Callable[[], T]:
    """Return the job in a form that takes this language along to a worker process."""
    return partial(_run_using, current_language(), job)


def _run_using(language: Language, job: Callable[[], T]) -> T:
    with using(language):
        return job()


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
