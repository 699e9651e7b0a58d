"""Decoding users' files, and making their text safe to store and to show on one line."""

import re

from charset_normalizer import from_bytes

LONGEST_NAME = 32
CUSTOM_EMOJI = re.compile(r"<a?:[A-Za-z0-9_]{2,32}:[0-9]{15,20}>")

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Where the comma is a decimal mark, spreadsheets split rows on semicolons, even within quotes.
_CELL_START = r"(^|[;\t])"
_FORMULA = r"""(?=[\s"]*[-=+@'])"""


def decode(data: bytes) -> str:
    """Return the text of a file in Unicode or Windows-1252, or raise `UnicodeError`."""
    # Only the first 32 bytes are scored, though all must decode. They hold a header or a
    # setting's name, while players' names further on can make correct UTF-8 look like noise.
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=1.0,
        steps=1,
        chunk_size=32,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise UnicodeError("The file is neither Unicode nor Windows-1252.")
    return str(match)


def one_line(text: str, longest: int) -> str:
    """Remove whatever could break a line, a row or the order of the text around it."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c == "\u200d" else " " for c in text[: longest * 4])
    return " ".join(text.split())[:longest]


def guard_formulas(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet could begin to run the text as a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def unguard_formulas(text: str) -> str:
    return re.sub(_CELL_START + "'" + _FORMULA, r"\1", text)
