"""Players' names, reduced to what the font can draw."""

import re
import unicodedata

_LONGEST = 40
# These are the Latin, Greek and Cyrillic letters that the font has, and common punctuation.
DRAWABLE = re.compile(r"[ -~¡-¬®-ɏΆΈ-ΊΌΎ-ΡΣ-ώЀ-ҁҊ-ӿḀ-ỹ–—‘’“”€₽]")


def drawable_name(name: str, fallback: str) -> str:
    """`name` without emojis and the like, or `fallback` if too little of it would be left."""
    spaced = " ".join(unicodedata.normalize("NFKC", name[:_LONGEST]).split())
    kept = "".join(DRAWABLE.findall(spaced))
    kept_letters = sum(map(str.isalnum, kept))
    lost_letters = sum(map(str.isalnum, spaced)) - kept_letters
    if kept_letters > lost_letters or (spaced and kept == spaced):
        return " ".join(kept.split())
    return fallback
