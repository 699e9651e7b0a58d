"""Players' names, reduced to what the font can draw."""

import unicodedata

_LONGEST = 40
# Letters and marks that Unicode does not decompose.
_STAND_INS = str.maketrans(
    dict(zip("ØøŁłĐđÐðıĦħ’‘“”–—", "OoLlDdDdiHh''\"\"--", strict=True))
    | {"ß": "ss", "Æ": "AE", "æ": "ae", "Œ": "OE", "œ": "oe", "Þ": "Th", "þ": "th"}
)


def drawable_name(name: str, fallback: str) -> str:
    """`name` without accents and emojis, or `fallback` if too little of it would be left."""
    folded = unicodedata.normalize("NFKD", name[:_LONGEST]).translate(_STAND_INS)
    spaced = " ".join(folded.split())
    kept = "".join(character for character in spaced if " " <= character <= "~")
    kept_letters = sum(map(str.isalnum, kept))
    lost_letters = sum(map(str.isalnum, spaced)) - kept_letters
    if kept_letters > lost_letters or (spaced and kept == spaced):
        return " ".join(kept.split())
    return fallback
