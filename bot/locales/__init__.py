"""The languages that the bot speaks: English, and one for each gettext catalogue in this folder."""

from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from domain.economy.server_settings import DEFAULT_LANGUAGE

FOLDER = Path(__file__).parent


@dataclass(eq=False)
class Language:
    code: str  # This is Discord's code, such as "pt-BR".
    catalogue: NullTranslations
    locale: Locale  # Spain and Latin America share a catalogue, but write numbers differently.

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process is sent only the code, and reads the catalogue for itself."""
        return language_of, (self.code,)


ENGLISH = Language(DEFAULT_LANGUAGE, NullTranslations(), Locale("en"))


@cache
def language_of(code: str) -> Language:
    """Return the language of one of Discord's locales, or English if it has no catalogue."""
    for name in (code.replace("-", "_"), code.partition("-")[0]):
        if (file := FOLDER / f"{name}.po").is_file():
            return Language(code, _compile(file), Locale.parse(code, sep="-"))
    return ENGLISH


def read_catalogue(file: Path) -> Catalog:
    with file.open("rb") as source:
        return read_po(source, abort_invalid=True)


@cache
def _compile(file: Path) -> GNUTranslations:
    """Compile in memory, so that neither a host nor a translator needs a build step."""
    compiled = BytesIO()
    write_mo(compiled, read_catalogue(file))
    compiled.seek(0)
    return GNUTranslations(compiled)
