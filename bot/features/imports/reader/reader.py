"""Turning the rows of a file into the worth of each player."""

import re
from dataclasses import dataclass, field
from itertools import islice

from bot.features.imports.reader.amounts import Amounts
from bot.features.imports.reader.columns import Row, cell, find_columns
from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from bot.features.imports.reader.ids import SHORTEST_SNOWFLAKE, first_rounded, is_zeroed, read_id
from bot.features.imports.reader.rows import FIRST_ROWS, Rows, read_rows
from bot.ui.user_text import unguard_formulas
from domain.chips import CEILING, Chips

_SNOWFLAKE = re.compile(r"\d{17,19}")


@dataclass
class BalanceFile:
    worths: dict[int, Chips] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    source: str = ""  # These columns gave the worths, such as "cash + bank".
    unread_ids: list[str] = field(default_factory=list)  # These columns hold ids, but went unused.
    capped: list[int] = field(default_factory=list)  # These players were cut to the ceiling.
    debts: int = 0  # This many balances were negative and became 0.
    rounded: int = 0  # This many were rounded down to one decimal place.
    other_servers: int = 0  # This many rows were skipped as another server's.
    from_server: str = ""  # This is the id in a file that holds only some other server.
    lists_bot: bool = False
    names_left_out: bool = False  # The file has names, but it is not in Unicode.


def read_balances(
    data: bytes, server_id: int, *, max_rows: int, bot_id: int | None = None
) -> BalanceFile:
    """Read all of the file but the bot's own balance, or raise `BadBalanceFile`."""
    rows = None
    try:
        rows = read_rows(data, server_id, max_rows)
        return _tally(rows, server_id, bot_id)
    except BadBalanceFile as error:
        error.in_json |= rows is not None and rows.delimiter is None
        raise
    except RecursionError:
        fault = FileFault.DEEP_JSON
    except MemoryError:
        fault, rows = FileFault.OUT_OF_MEMORY, None
    finally:
        find_columns.cache_clear()  # The cache would keep parts of the file in memory.
    raise BadBalanceFile(fault)


def _tally(rows: Rows, server_id: int, bot_id: int | None) -> BalanceFile:
    amounts = Amounts(rows, comma_separated=rows.delimiter == ",")
    has_several_servers = _has_several_servers(rows)
    file = BalanceFile(unread_ids=_unread_ids(rows))
    sources = set()

    def is_ours(row: Row) -> bool:
        return not has_several_servers or _server_of(row) == server_id

    def first_row_of(user_id: int) -> int:
        return next(r.number for r in rows if is_ours(r) and _user_of(r) == user_id)

    for row in rows:
        if not is_ours(row):
            file.other_servers += 1
            continue
        if (user_id := _user_of(row)) == bot_id:
            file.lists_bot = True
            continue
        exact = amounts.tenths(row)
        worth = min(max(0, int(exact)), CEILING)
        if user_id in file.worths:
            if file.worths[user_id] == worth:
                continue
            fault = FileFault.ROUNDED_ID if is_zeroed(user_id) else FileFault.LISTED_TWICE
            raise BadBalanceFile(fault, row.number, row.user, first_row_of(user_id))
        file.worths[user_id] = worth
        file.debts += exact < 0
        file.rounded += worth < exact < CEILING
        if exact > CEILING:
            file.capped.append(user_id)
        sources.add(row.columns.source)
        if row.name and rows.is_unicode:
            file.names[user_id] = unguard_formulas(row.name)
        elif row.name:
            file.names_left_out = True

    if not file.worths and file.other_servers and not file.lists_bot:
        raise BadBalanceFile(FileFault.OTHER_SERVERS_ONLY, value=str(server_id))
    if not file.worths:
        raise BadBalanceFile(FileFault.NO_ROWS)
    if suspect := first_rounded(file.worths):
        raise BadBalanceFile(FileFault.ROUNDED_ID, first_row_of(suspect), str(suspect))
    server = next(iter(rows)).server
    if not has_several_servers and _SNOWFLAKE.fullmatch(server) and int(server) != server_id:
        file.from_server = server
    file.source = ", ".join(sorted(sources))
    return file


def _user_of(row: Row) -> int:
    user_id = read_id(row.user, row.number)
    # In a dump of a database, `id` may only count the rows while `user` holds Discord's id.
    if user_id < SHORTEST_SNOWFLAKE and _SNOWFLAKE.fullmatch(row.name):
        raise BadBalanceFile(FileFault.UNCLEAR_COLUMN, row.number, f"{row.user}, {row.name}")
    return user_id


def _server_of(row: Row) -> int:
    return read_id(row.server, row.number, least=0)


def _has_several_servers(rows: Rows) -> bool:
    first = None
    for row in rows:
        if row.server:
            first = first or row
            if row.server != first.server and _server_of(row) != _server_of(first):
                return True
    return False


def _unread_ids(rows: Rows) -> list[str]:
    """Find the columns that were not understood, but may say whose a balance is."""
    found = {}
    for row in islice(rows, FIRST_ROWS):
        read = {row.columns.user, row.columns.server, *row.columns.figures}
        for place, heading in enumerate(row.columns.headings[: len(row.cells)]):
            text = cell(row.cells, place).strip()
            if place not in read and text != row.user and _SNOWFLAKE.fullmatch(text):
                found[heading] = True
    return list(found)
