"""Gathering the rows of a key-value store such as quick.db, where a key reads `money_<user id>`."""

import re
from collections.abc import Iterable

from bot.features.imports.reader.columns import BANK, MONEY, Row, find_columns, plain
from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from bot.features.imports.reader.json_rows import JsonRows, row_of
from bot.features.imports.reader.json_values import JsonObject, flattened, looks_like_json, parse

_ID = re.compile(r"\d{17,20}")
_FILLER = re.compile(r"users?|members?|guilds?|servers?|economy")


def players_in(rows: Iterable[Row], server_id: int) -> Iterable[Row]:
    """Return one row for each player, made of all the keys that hold their money."""
    stored = [(row.number, row.user, _value(row)) for row in rows]
    money = [(n, key, fields) for n, key, value in stored if (fields := _money(key, value))]
    if not money:  # The players may all be inside one value.
        return JsonRows(JsonObject(tuple(s[1] for s in stored), tuple(s[2] for s in stored)))

    # There may be one kind of key for cash and one for the bank, with as many ids in each.
    kinds = {_ID.sub("ID", key): fields.keys[0] in BANK for _, key, fields in money}
    ids = [_ID.findall(key) for _, key, _ in money]
    counts = set(map(len, ids))
    # Of two ids in a key, only this server's own can show which is the server.
    has_order = counts == {1} or (counts == {2} and any(str(server_id) in pair for pair in ids))
    if len(kinds) > len(set(kinds.values())) or not has_order:
        raise BadBalanceFile(FileFault.UNCLEAR_KEYS, value=", ".join(kinds))
    user_is_first = any(pair[1:] == [str(server_id)] for pair in ids)

    players: dict[tuple[str, str], tuple[int, JsonObject]] = {}
    for (number, key, fields), found in zip(money, ids, strict=True):
        server, user = ["", *(reversed(found) if user_is_first else found)][-2:]
        if (server, user) in players:
            first, earlier = players[server, user]
            if not set(earlier.keys).isdisjoint(fields.keys):
                raise BadBalanceFile(FileFault.UNCLEAR_KEYS, number, key)
            number = first
            fields = JsonObject(earlier.keys + fields.keys, earlier.values + fields.values)
        players[server, user] = number, fields
    return [row_of(number, *owner, fields) for owner, (number, fields) in players.items()]


def _value(row: Row) -> object:
    """A table holds its values as JSON in text."""
    place = row.columns.stored
    value = row.cells[place] if place is not None and place < len(row.cells) else None
    if isinstance(value, str) and (value.startswith('"') or looks_like_json(value)):
        return parse(value)
    return value


def _money(key: str, value: object) -> JsonObject | None:
    """Return the fields that a key holds, unless it is about something else, such as a cooldown."""
    ids, word = _ID.findall(key), plain(_ID.sub("", key))
    if not ids or (len(ids) == 1 and word.startswith(("guild", "server"))):
        return None
    word = _FILLER.sub("", word)
    if isinstance(value, JsonObject) and word not in BANK:
        fields = flattened(value)
        return fields if find_columns(fields.keys).amounts else None
    return JsonObject((word or "balance",), (value,)) if not word or word in MONEY else None
