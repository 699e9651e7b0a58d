"""Parsing JSON as bots and their databases write it."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from bot.features.imports.reader.amounts import JsonNumber
from bot.features.imports.reader.faults import BadBalanceFile, FileFault

# Space, comment lines and the fence of a chat message may surround a document.
_PADDING = re.compile(r"(?:[\s\ufeff]+|//.*|```\w*)*+")
_START = re.compile(_PADDING.pattern + r'(\{\s*(["\'}]|\w+\s*:|$)|\[\s*([\[\]{"\d]|$))')
_MONGO_TYPES = {"$numberLong", "$numberInt", "$numberDouble", "$numberDecimal", "$oid"}
_LONGEST_PATH = 90
# These are the columns of a key-value store, such as quick.db, and any that MongoDB adds.
STORE = re.compile(
    r"(?i)(?=.*\b(id|key)\b)(?=.*\b(value|json|data)\b)(?:(?:\1|\2|_id|__v|\w+edAt)(?:,|$))++"
)


def looks_like_json(text: str) -> bool:
    return _START.match(text[:4096]) is not None


def parse(text: str) -> object:
    """Return the document, or a list of them if there are several, as in JSON Lines."""
    decoder = json.JSONDecoder(
        object_pairs_hook=_to_object, parse_float=JsonNumber, parse_int=str, parse_constant=str
    )
    documents, place = [], 0
    try:
        while (gap := _PADDING.match(text, place)) and gap.end() < len(text):
            document, place = decoder.raw_decode(text, gap.end())
            documents.append(document)
    except json.JSONDecodeError as error:
        near = text[max(0, error.pos - 20) : error.pos + 20]
        raise BadBalanceFile(FileFault.BROKEN_JSON, error.lineno, near) from None
    return documents[0] if len(documents) == 1 else documents


def _to_object(pairs: list[tuple[str, object]]) -> object:
    node = dict(pairs)
    if len(node) < len(pairs):  # Both values of a key that comes twice are kept.
        return [{key: value} for key, value in pairs]
    if len(node) == 1 and pairs[0][0] in _MONGO_TYPES:
        return JsonNumber(pairs[0][1])
    store = STORE.fullmatch(",".join(node))
    return stored(node.get(store[1]), node.get(store[2])) if store else node


def stored(key: object, value: object) -> dict[str, object]:
    """Return what an entry of a key-value store stands for. Its value may be JSON in text."""
    if isinstance(value, str) and (value.startswith('"') or looks_like_json(value)):
        value = parse(value)
    return {str(key): value}


def below(path: str, key: str) -> str:
    return f"{path}.{key}".strip(".")[-_LONGEST_PATH:]


def leaves(node: object, most: int | None = None, path: str = "") -> Iterator[tuple[str, str]]:
    """Yield each value with its path, such as `loans.1.amount`. Each level gives `most` items."""
    if isinstance(node, dict | list):
        items = node.items() if isinstance(node, dict) else enumerate(node, 1)
        for key, value in islice(items, most):
            yield from leaves(value, most, below(path, str(key)))
    elif node is not None:
        yield path, node if isinstance(node, str) else str(node)
