"""List the text that has no translation yet. With a language's code, also update or start its file.

python -m bot.locales [CODE]
"""

import sys
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

from bot import __version__
from bot.locales import FOLDER, file_of, read_catalogue

_SOURCE = FOLDER.parent
KEYWORDS = {**DEFAULT_KEYWORDS, "counted": (1, 2)}


def english() -> Catalog:
    """Return each entry that the source asks for, with any comment for its translators."""
    template = Catalog(project="discord-blackjack", version=__version__, fuzzy=False)
    found = extract_from_dir(
        _SOURCE, keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for _file, _line, message, comments, context in found:
        template.add(message, auto_comments=comments, context=context)
    return template


def untranslated(catalogue: Catalog, template: Catalog) -> list[Message]:
    def is_translated(wanted: Message) -> bool:
        found = catalogue.get(wanted.id, wanted.context)
        if found is None or found.fuzzy or not found.string:
            return False
        return isinstance(found.string, str) or all(found.string)

    return [wanted for wanted in template if wanted.id and not is_translated(wanted)]


def update(file: Path, template: Catalog) -> None:
    """Add the new entries to a catalogue, and drop those that the source no longer has."""
    if file.exists():
        catalogue = read_catalogue(file)
    else:
        catalogue = Catalog(Locale.parse(file.stem), header_comment="# Glossary:", fuzzy=False)
        catalogue.project, catalogue.version = template.project, template.version
        # Babel would fill these with placeholders.
        catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
        catalogue.revision_date = catalogue.creation_date
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as out:
        write_po(out, catalogue, width=0, ignore_obsolete=True)


def _file_for(code: str) -> Path:
    """An existing file comes first, since an empty es_ES.po would hide es.po from Spain."""
    name = code.replace("-", "_")
    existing = file_of(code.replace("_", "-")) or min(FOLDER.glob(f"{name}_*.po"), default=None)
    return existing or FOLDER / f"{name}.po"


def main(codes: list[str]) -> None:
    template = english()
    files = [_file_for(code) for code in codes]
    for file in files:
        try:
            update(file, template)
        except (UnknownLocaleError, ValueError):
            sys.exit(f"{file.stem} is not a language's code. Use one such as it or zh-TW.")
    for file in files or sorted(FOLDER.glob("*.po")):
        missing = untranslated(read_catalogue(file), template)
        print(f"{file.name}: {len(template) - len(missing)} of {len(template)} are translated.")
        for message in missing:
            print(f"  {message.id[0] if message.pluralizable else message.id}")


if __name__ == "__main__":
    main(sys.argv[1:])
