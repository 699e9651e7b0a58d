"""Parsing JSON as bots and their databases write it."""

import json
import re
from functools import cache
from typing import NamedTuple, TypeGuard

from bot.features.imports.reader.amounts import JsonNumber
from bot.features.imports.reader.columns import find_columns
from bot.features.imports.reader.faults import BadBalanceFile, FileFault

# Space, comment lines and the fence of a chat message may surround a document.
_PADDING = re.compile(r"(?:[\s\ufeff]+|//.*|```\w*)*+")
_START = re.compile(_PADDING.pattern + r'(\{\s*(["\'}]|\w+\s*:|$)|\[\s*([\[\]{"\d]|$))')
_MONGO_TYPES = {"$numberLong", "$numberInt", "$numberDouble", "$numberDecimal", "$oid"}
_GROUPS = {
    "user",
    "member",
    "player",
    "guild",
    "server",
    "_id",
    "balance",
    "wallet",
    "money",
    "economy",
}


class JsonObject(NamedTuple):
    """This takes less memory than a dict, and it keeps a key that comes twice."""

    keys: tuple[str, ...]
    values: tuple[object, ...]


EMPTY = JsonObject((), ())


def looks_like_json(text: str) -> bool:
    return _START.match(text[:4096]) is not None


def parse(text: str) -> object:
    """Return the document, or a list of them if there are several, as in JSON Lines."""
    shared_keys = cache(lambda keys: keys)

    def to_object(pairs: list[tuple[str, object]]) -> object:
        if not pairs:
            return EMPTY
        keys, values = zip(*pairs, strict=True)
        if len(keys) == 1 and keys[0] in _MONGO_TYPES:
            return JsonNumber(values[0])
        return JsonObject(shared_keys(keys), values)

    decoder = json.JSONDecoder(
        object_pairs_hook=to_object,
        parse_float=JsonNumber,
        parse_int=lambda digits: int(digits) if len(digits) < 20 else digits,
        parse_constant=str,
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


def is_map_of_ids(node: object) -> TypeGuard[JsonObject]:
    return isinstance(node, JsonObject) and any(key.strip()[:1].isdecimal() for key in node.keys)


def flattened(entry: JsonObject) -> JsonObject:
    """Lift the fields of `"user": {"id": ...}`, and of an object that holds the player's money."""
    if JsonObject not in map(type, entry.values):
        return entry
    pairs = list(zip(*entry, strict=True))
    nested = {key: value for key, value in pairs if isinstance(value, JsonObject)}
    fields = [(key, value) for key, value in pairs if key not in nested or key not in _GROUPS]
    for key in filter(_GROUPS.__contains__, nested):
        inner = zip(*nested[key], strict=True)
        fields += [(f"{key}_id" if name == "id" else name, value) for name, value in inner]
    columns = find_columns(tuple(key for key, _ in fields))
    is_wrapper = columns.stored is not None or any(map(is_map_of_ids, (entry, *nested.values())))
    if not columns.amounts and not is_wrapper:
        # A lone `total` is more likely to count pages or rows than money.
        purses = [v for v in nested.values() if find_columns(v.keys).source not in ("", "total")]
        if len(purses) == 1:
            fields += [field for field in zip(*purses[0], strict=True) if field[0] != "id"]
    return JsonObject(tuple(key for key, _ in fields), tuple(value for _, value in fields))
