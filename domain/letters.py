"""Matching words as people type them."""

import unicodedata


def folded(text: str) -> str:
    """Drop capitals, accents and extra spaces, which people often leave out or add."""
    letters = unicodedata.normalize("NFKD", text.lower())
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())
