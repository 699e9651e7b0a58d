"""The entries of a JSON file, in the shapes that bots and their APIs write."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bot.balance_file.amounts import JsonNumber
from bot.balance_file.columns import Row, find_columns
from bot.balance_file.faults import BadBalanceFile, FileFault

# Around a document: space, comment lines, and the fence of a chat message.
_PADDING = re.compile(r"(?:[\s\ufeff]+|//.*|```\w*)*+")
_START = re.compile(r'(\{\s*(["\'}]|\w+\s*:|$)|\[\s*([\[\]{"\d]|$))')
_DEEPEST = 8
_LISTS = {"users", "members", "players", "leaderboard", "balances", "data", "results"}
_GROUPS = {"user", "member", "player", "guild", "server", "balance", "money", "economy"}


class _Object(NamedTuple):
    """Leaner than a dict, and it keeps a key that comes twice."""

    keys: tuple[str, ...]
    values: tuple[object, ...]


_NESTED = {list, _Object}


def looks_like_json(start: str) -> bool:
    return _START.match(start, _past_padding(start, 0)) is not None


def _past_padding(text: str, place: int) -> int:
    padding = _PADDING.match(text, place)
    return padding.end() if padding else place


class JsonRows:
    def __init__(self, text: str) -> None:
        self._columns = cache(find_columns)
        self._documents = _parse(text)

    def __iter__(self) -> Iterator[Row]:
        documents = self._documents
        entries = self._entries(documents[0] if len(documents) == 1 else documents)
        for number, (server, user, entry) in enumerate(entries, 1):
            if not isinstance(entry, _Object):
                if not user:
                    raise BadBalanceFile(FileFault.BAD_ENTRY, number, _text(entry))
                keys, values = _Object(("balance",), (entry,))
            else:
                keys, values = _flattened(entry)
            columns = self._columns(keys)
            if not columns.amounts or (columns.user is None and not user):
                raise BadBalanceFile(FileFault.BAD_ENTRY, number, ", ".join(keys))
            row = columns.row(number, [_text(value) for value in values])
            if user or server:
                row = row._replace(user=user or row.user, server=row.server or server)
            yield row

    def _entries(
        self, node: object, server: str = "", depth: int = 0
    ) -> Iterator[tuple[str, str, object]]:
        """Each entry, after the server's and the user's id if it is filed under them."""
        if depth > _DEEPEST:
            raise BadBalanceFile(FileFault.DEEP_JSON)
        if isinstance(node, list):
            for item in node:
                if isinstance(item, list) or self._lists_in(item):
                    yield from self._entries(item, server, depth + 1)
                else:
                    yield server, "", item
        elif _is_map_of_ids(node) and isinstance(node, _Object):
            for key, value in zip(*node, strict=True):
                if (
                    isinstance(value, list)
                    or _is_map_of_ids(value)
                    or self._lists_in(value, under_id=True)
                ):
                    yield from self._entries(value, key, depth + 1)
                elif value != ((), ()):
                    yield server, key, value
        elif isinstance(node, _Object) and (lists := self._lists_in(node)):
            if len(lists) > 1:
                raise BadBalanceFile(FileFault.UNCLEAR_COLUMN, value=", ".join(lists))
            keys, values = _flattened(node)
            if (place := self._columns(keys).server) is not None:
                server = _text(values[place])
            yield from self._entries(lists.popitem()[1], server, depth + 1)
        elif isinstance(node, _Object) and (self._is_entry(node) or [] not in node.values):
            yield server, "", node

    def _is_entry(self, node: object) -> bool:
        return isinstance(node, _Object) and self._columns(_flattened(node).keys).are_enough

    def _lists_in(self, node: object, *, under_id: bool = False) -> dict[str, object]:
        """What a wrapper such as `{"users": [...], "page": 1}` wraps, by its key."""
        if not isinstance(node, _Object) or _NESTED.isdisjoint(map(type, node.values)):
            return {}
        # A player's own lists, such as an inventory, are not lists of players.
        may_be_player = under_id or self._is_entry(node)
        return {
            key: value
            for key, value in zip(*node, strict=True)
            if (key.lower() in _LISTS or not may_be_player) and self._holds_entries(value)
        }

    def _holds_entries(self, node: object) -> bool:
        if isinstance(node, list):
            return any(map(self._is_entry, node))
        return _is_map_of_ids(node) or bool(self._lists_in(node))


def _parse(text: str) -> list[object]:
    """One document, or several as in JSON lines."""
    shared_keys = cache(lambda keys: keys)

    def to_object(pairs: list[tuple[str, object]]) -> _Object:
        keys, values = zip(*pairs, strict=True) if pairs else ((), ())
        return _Object(shared_keys(keys), values)

    decoder = json.JSONDecoder(
        object_pairs_hook=to_object, parse_float=JsonNumber, parse_constant=str
    )
    documents, place = [], 0
    try:
        while (place := _past_padding(text, place)) < len(text):
            document, place = decoder.raw_decode(text, place)
            documents.append(document)
    except json.JSONDecodeError as error:
        near = text[max(0, error.pos - 20) : error.pos + 20]
        raise BadBalanceFile(FileFault.BROKEN_JSON, error.lineno, near) from None
    except ValueError:  # a number of thousands of digits
        raise BadBalanceFile(FileFault.BROKEN_JSON) from None
    return documents


def _is_map_of_ids(node: object) -> bool:
    return isinstance(node, _Object) and any(key.strip()[:1].isdecimal() for key in node.keys)


def _flattened(entry: _Object) -> _Object:
    """Opens `"user": {"id": ...}` and `"balance": {"cash": ..., "bank": ...}`."""
    if _Object not in map(type, entry.values):
        return entry
    pairs: list[tuple[str, object]] = []
    for key, value in zip(*entry, strict=True):
        if isinstance(value, _Object) and key in _GROUPS:
            inner = zip(*value, strict=True)
            pairs += [(f"{key}_id" if name == "id" else name, item) for name, item in inner]
        else:
            pairs.append((key, value))
    return _Object(tuple(key for key, _ in pairs), tuple(value for _, value in pairs))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | _Object):
        return "[…]" if isinstance(value, list) else "{…}"
    return "" if value is None else str(value)
