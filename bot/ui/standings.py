"""The rows of any ranking, cut so that none wraps on a phone."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from bot.ui.numbers import format_number
from bot.ui.text import MEDALS, bold, code, escape, or_unnamed, small
from bot.ui.user_text import LONGEST_NAME, one_line

# Widths are in ems of bold text. Each reader's font differs, so they err on the wide side.
_ROW = 16.5  # This is what a message leaves for text on a screen of 390 pixels.
_NOTE = 18  # A note is indented, but its type is smaller and never bold.
_EMOJI = 1.4
_WIDTHS = {
    re.compile(letters): width
    for letters, width in (
        # A few signs are as wide as a word, such as ligatures, long dashes and cuneiform.
        ("[\u0bf5\u0bf8\u102a\u2e3a\u2e3b\ua9c1-\ua9c5\ufdf0-\ufdff\U00012000-\U0001254f]", _ROW),
        ("[\u2031\ufb50-\ufdef]", 2.6),
        (r"[ \xa0\u202fijl.,:;'!]", 0.32),
        (r"[Ifrt()\[\]/-]", 0.46),
        ("[mwMW@%…джмфшщыюДЖМФШЩЫЮ]", 1.12),
        ("[0-9a-z+±·]", 0.64),
        ("[а-я]", 0.72),
        ("[!-~α-ω\u05d0-\u05ea]", 0.84),
        ("[Α-ΩА-Я\u0620-\u0632\u0637-\u064a\u3040-\u9fff\uac00-\ud7a3\uff01-\uff5e]", 1.05),
    )
}
_OWN_MARK = " ◄"
_WIDE_SPACE = "\u00a0"  # Discord trims plain spaces from the ends of code.
_INDENT = "\N{ZERO WIDTH SPACE}\N{EM SPACE}\N{EM SPACE}"  # Discord trims a line's first spaces.


class Place(NamedTuple):
    """Its texts are plain, with no markup."""

    rank: int
    name: str
    score: str  # It is never cut, so keep it to about a dozen characters.
    notes: tuple[str, ...] = ()  # Each is a small line under the row.
    is_own: bool = False


def standings(places: Iterable[Place]) -> str:
    return "\n".join(line for place in places for line in _lines(place))


def _lines(place: Place) -> list[str]:
    # As plain text, "4." would begin a list, which Discord numbers by itself.
    number = format_number(place.rank).rjust(2, _WIDE_SPACE)
    rank = MEDALS.get(place.rank) or code(number)
    taken = 0.55 * len(number) + 0.5 + _width(f"  · {place.score}{_OWN_MARK * place.is_own}")
    name = escape(_cut(or_unnamed(one_line(place.name, LONGEST_NAME)), _ROW - taken))
    player = bold(name) if place.is_own else name
    row = f"{rank} {player} · {bold(place.score)}{_OWN_MARK * place.is_own}"
    return [row, *(small(_INDENT + escape(_cut(note, _NOTE))) for note in place.notes)]


def _cut(text: str, room: float) -> str:
    if _width(text) <= room:
        return text
    room -= _width("…")
    kept = ""
    for character in text:
        if (room := room - _width_of(character)) < 0:
            break
        kept += character
    return kept.rstrip(" \N{ZERO WIDTH JOINER}") + "…"


def _width(text: str) -> float:
    return sum(map(_width_of, text))


def _width_of(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):  # Accents and joiners take no room.
        return 0
    # A letter is as wide as it is without its accents. Ancient Greek sets those beside it.
    letter = unicodedata.normalize("NFD", character)[0] if character < "\u1f00" else character
    return next((width for letters, width in _WIDTHS.items() if letters.match(letter)), _EMOJI)
