"""Decoding users' files, and making their text safe to store and to show on one line."""

import logging
import re
from typing import NamedTuple

LONGEST_NAME = 32
LONGEST_REASON = 200
CUSTOM_EMOJI = re.compile(r"<a?:[A-Za-z0-9_]{2,32}:[0-9]{15,20}>")

# Where the comma is a decimal mark, spreadsheets split rows on semicolons, even within quotes.
_CELL_START = r"(^|[;\t])"
_FORMULA = r"""(?=[\s"]*[-=+@'])"""


class Decoded(NamedTuple):
    text: str
    is_unicode: bool  # If it is not, only the ASCII in the text can be trusted.


def decode(data: bytes) -> Decoded:
    """Read a file as its byte order mark says, or else as UTF-8, or else as Windows-1252."""
    from bs4.dammit import UnicodeDammit  # A bot with no file to read is spared its memory.

    logging.getLogger("bs4.dammit").disabled = True  # It warns even about an empty file.
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    is_unicode = str(read.original_encoding).startswith("utf")
    return Decoded(
        read.unicode_markup or "", is_unicode and not read.contains_replacement_characters
    )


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
