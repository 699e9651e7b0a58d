"""The languages that the bot speaks: English, and one for each gettext catalogue in this folder."""

import logging
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from domain.economy.server_settings import DEFAULT_LANGUAGE

log = logging.getLogger(__name__)

FOLDER = Path(__file__).parent


@dataclass(eq=False)
class Language:
    code: str  # This is Discord's code, such as "pt-BR".
    file: Path | None
    locale: Locale  # Spain and Latin America share a catalogue, but write numbers differently.

    @cached_property
    def catalogue(self) -> NullTranslations:
        """It is read when it is first used, as Babel's data for the locale is."""
        return compile_catalogue(self.file) if self.file else NullTranslations()

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process is sent only the code, and reads the catalogue for itself."""
        return language_of, (self.code,)


ENGLISH = Language(DEFAULT_LANGUAGE, None, Locale("en"))


@cache
def language_of(code: str) -> Language:
    """Return the language of one of Discord's locales, or English if it has no catalogue."""
    file = file_of(code)
    return Language(code, file, Locale.parse(code, sep="-")) if file else ENGLISH


def file_of(code: str) -> Path | None:
    """A region with no catalogue of its own shares its language's, as es-419 uses es.po."""
    files = (FOLDER / f"{name}.po" for name in (code.replace("-", "_"), code.partition("-")[0]))
    return next(filter(Path.is_file, files), None)


def read_catalogue(file: Path) -> Catalog:
    with file.open("rb") as source:
        try:
            return read_po(source, abort_invalid=True)
        except PoFileError as error:
            sys.exit(f"{file}, line {error.lineno + 1} cannot be read. Check its quotes.")


def compile_catalogue(file: Path) -> GNUTranslations:
    """Compile in memory, so that neither a host nor a translator needs a build step."""
    catalogue, compiled = read_catalogue(file), BytesIO()
    for message in catalogue:
        if message.id and not _can_be_filled(message):
            log.warning("%s, line %s: a blank is wrong, so English is shown.", file, message.lineno)
            message.flags.add("fuzzy")  # Such an entry is not compiled.
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


def _can_be_filled(message: Message) -> bool:
    """A mistyped blank would raise an error each time, and so might hide a whole table."""
    try:
        return _blanks(message.string or "") <= _blanks(message.id)
    except ValueError:  # A brace has no partner.
        return False


def _blanks(forms: str | Sequence[str]) -> set[tuple[str | None, ...]]:
    texts = [forms] if isinstance(forms, str) else forms
    return {part[1:] for text in texts for part in Formatter().parse(text) if part[1] is not None}
