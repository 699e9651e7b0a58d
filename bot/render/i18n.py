"""The catalogue that all text for Discord users passes through.

Each entry is one whole sentence or label with named blanks: `_("You win {amount}.").format(...)`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

ENGLISH = NullTranslations()  # The source's own text is the English catalogue.

_catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=ENGLISH)


@contextmanager
def using(catalogue: NullTranslations) -> Iterator[None]:
    """Translate with this catalogue, in the current task only."""
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def current_catalogue() -> NullTranslations:
    """A cache of anything that contains words needs this in its key."""
    return _catalogue.get()


def _(message: str) -> str:
    return _catalogue.get().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.get().ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word with several meanings, such as "Double" on a button and in a chart."""
    return _catalogue.get().pgettext(context, message)


def N_(message: str) -> str:
    """Mark text in a constant for extraction. Pass it through `_` when it is shown."""
    return message
