"""Making users' text safe to store and to show on one line."""

import re

LONGEST_NAME = 32


def one_line(text: str, longest: int) -> str:
    """Without what could break a line, a row or the order of the text around it."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c == "\u200d" else " " for c in text[: longest * 4])
    return " ".join(text.split())[:longest]


CUSTOM_EMOJI = re.compile(r"<a?:[A-Za-z0-9_]{2,32}:[0-9]{15,20}>")
