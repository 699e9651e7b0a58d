"""Finding the players in a JSON document, in the shapes that bots and their APIs write."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeGuard

from bot.features.imports.reader.columns import Row, cell, find_columns
from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from bot.features.imports.reader.json_values import EMPTY, JsonObject, flattened, is_map_of_ids

_DEEPEST = 8
_LISTS = {"users", "members", "players", "leaderboard", "balances", "data", "results"}
_RED_SCOPES = {"GLOBAL", "GUILD", "MEMBER", "USER"}


@dataclass
class JsonRows:
    document: object

    def __iter__(self) -> Iterator[Row]:
        for number, (server, user, entry) in enumerate(_entries(self.document), 1):
            yield row_of(number, server, user, entry)


def row_of(number: int, server: str, user: str, entry: object) -> Row:
    """`server` and `user` are the ids that the entry is filed under, or blank."""
    if not isinstance(entry, JsonObject) and not user:
        raise BadBalanceFile(FileFault.BAD_ENTRY, number, cell([entry], 0), in_json=True)
    keys, values = flattened(entry) if isinstance(entry, JsonObject) else (("balance",), (entry,))
    columns = find_columns(keys)
    if not (columns.amounts if user else columns.are_enough):
        fault = FileFault.NO_IDS if columns.amounts else FileFault.BAD_ENTRY
        raise BadBalanceFile(fault, number, ", ".join(keys), in_json=True)
    row = columns.row(number, values)
    if user or server:
        return row._replace(user=user or row.user, server=row.server or server)
    return row


def _entries(node: object, server: str = "", depth: int = 0) -> Iterator[tuple[str, str, object]]:
    """Yield each entry, after the server's and the user's id if it is filed under them."""
    if depth > _DEEPEST:
        raise BadBalanceFile(FileFault.DEEP_JSON)
    if isinstance(node, list):
        for item in node:
            if not isinstance(item, list) and not _lists_in(item):
                yield server, "", item
            elif item:
                yield from _entries(item, server, depth + 1)
    elif _is_red_bank(node):
        yield from _entries(_accounts_of_red(node), "", depth + 1)
    elif is_map_of_ids(node):
        for key, value in zip(*node, strict=True):
            is_group = isinstance(value, list) or is_map_of_ids(value) or _is_red_bank(value)
            if is_group or _lists_in(value, under_id=True):
                yield from _entries(value, key, depth + 1)
            elif value != EMPTY:
                yield server, key, value
    elif isinstance(node, JsonObject) and (lists := _lists_in(node)):
        if len(lists) > 1:
            raise BadBalanceFile(FileFault.UNCLEAR_COLUMN, value=", ".join(lists))
        keys, values = flattened(node)
        server = cell(values, find_columns(keys).server) or server
        yield from _entries(lists.popitem()[1], server, depth + 1)
    elif isinstance(node, JsonObject) and (_is_entry(node) or [] not in node.values):
        yield server, "", node


def _lists_in(node: object, *, under_id: bool = False) -> dict[str, object]:
    """Return what a wrapper such as `{"users": [...], "page": 1}` wraps, by its key."""
    if not isinstance(node, JsonObject) or {list, JsonObject}.isdisjoint(map(type, node.values)):
        return {}
    # A player's own lists, such as an inventory, are not lists of players.
    may_be_player = under_id or _is_entry(node)
    return {
        key: value
        for key, value in zip(*node, strict=True)
        if (key.lower() in _LISTS or not may_be_player) and _holds_entries(value)
    }


def _holds_entries(node: object) -> bool:
    if isinstance(node, list):
        return any(map(_is_entry, node))
    return is_map_of_ids(node) or bool(_lists_in(node))


def _is_entry(node: object) -> bool:
    return isinstance(node, JsonObject) and find_columns(flattened(node).keys).are_enough


def _is_red_bank(node: object) -> TypeGuard[JsonObject]:
    return isinstance(node, JsonObject) and node != EMPTY and _RED_SCOPES.issuperset(node.keys)


def _accounts_of_red(bank: JsonObject) -> object:
    """Red keeps a global bank under USER, and the banks of single servers under MEMBER."""
    scopes = dict(zip(*bank, strict=True))
    settings = scopes.get("GLOBAL")
    if isinstance(settings, JsonObject) and ("is_global", True) in zip(*settings, strict=True):
        return scopes.get("USER")
    return scopes["MEMBER"] if scopes.get("MEMBER", EMPTY) != EMPTY else scopes.get("USER")
