"""The rows of a file into the worth of each player."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from bot.balance_file.amounts import Amounts
from bot.balance_file.columns import Row
from bot.balance_file.csv_rows import CsvRows
from bot.balance_file.encoding import text_of
from bot.balance_file.faults import BadBalanceFile, FileFault
from bot.balance_file.ids import SHORTEST_SNOWFLAKE, first_rounded, is_zeroed, read_id
from bot.balance_file.json_rows import JsonRows, looks_like_json
from domain.chips import CEILING, Chips

# Our export puts an apostrophe before these, so that a spreadsheet runs no name as a formula.
_GUARDED_STARTS = tuple(f"'{start}" for start in "=+-@\t\r'")


@dataclass(frozen=True)
class BalanceFile:
    worths: dict[int, Chips]
    names: dict[int, str]
    source: str  # the columns that gave the worths, such as "cash + bank"
    debts: int  # rows that were negative and became 0
    rounded: int  # rows cut down to a tenth
    other_servers: int  # rows skipped


def read_balances(data: bytes, server_id: int, *, max_rows: int) -> BalanceFile:
    """All of the file, or `BadBalanceFile`."""
    text = text_of(data)
    if not looks_like_json(text[:4096]):
        table = CsvRows(text)
        return _tally(_Limited(table, max_rows), server_id, table.delimiter == ",")
    try:
        entries = JsonRows(text)
        return _tally(_Limited(entries, max_rows), server_id, comma_separated=False)
    except RecursionError:
        raise BadBalanceFile(FileFault.DEEP_JSON, in_json=True) from None
    except BadBalanceFile as error:
        error.in_json = True
        raise


@dataclass
class _Limited:
    """Rows that can be gone through again, but never past the limit."""

    rows: Iterable[Row]
    limit: int

    def __iter__(self) -> Iterator[Row]:
        rows = iter(self.rows)
        yield from islice(rows, self.limit)
        if next(rows, None):
            raise BadBalanceFile(FileFault.TOO_MANY_ROWS, limit=self.limit)


def _tally(rows: Iterable[Row], server_id: int, comma_separated: bool) -> BalanceFile:
    amounts = Amounts(rows, comma_separated=comma_separated)
    has_several_servers = _has_several_servers(rows)
    worths: dict[int, Chips] = {}
    names: dict[int, str] = {}
    sources = set()
    debts = rounded = other_servers = 0

    def is_ours(row: Row) -> bool:
        return not has_several_servers or _server_of(row) == server_id

    def first_row_of(user_id: int) -> int:
        return next(r.number for r in rows if is_ours(r) and _user_of(r) == user_id)

    for row in rows:
        if not is_ours(row):
            other_servers += 1
            continue
        user_id, exact = _user_of(row), amounts.tenths(row)
        worth = max(0, int(exact))
        if worth > CEILING:
            raise BadBalanceFile(FileFault.TOO_RICH, row.number, " + ".join(row.amounts))
        if user_id in worths:
            if worths[user_id] == worth:
                continue
            fault = FileFault.ROUNDED_ID if is_zeroed(user_id) else FileFault.LISTED_TWICE
            raise BadBalanceFile(fault, row.number, row.user, first_row_of(user_id))
        worths[user_id] = worth
        debts += exact < 0
        rounded += exact > worth
        sources.add(row.columns.source)
        if row.name:
            names[user_id] = row.name[1:] if row.name.startswith(_GUARDED_STARTS) else row.name

    if not worths and other_servers:
        raise BadBalanceFile(FileFault.OTHER_SERVERS_ONLY, value=str(server_id))
    if not worths:
        raise BadBalanceFile(FileFault.NO_ROWS)
    if suspect := first_rounded(worths):
        raise BadBalanceFile(FileFault.ROUNDED_ID, first_row_of(suspect), str(suspect))
    return BalanceFile(worths, names, ", ".join(sorted(sources)), debts, rounded, other_servers)


def _user_of(row: Row) -> int:
    user_id = read_id(row.user, row.number)
    # In a dump of a database, `id` may only count the rows while `user` holds Discord's id.
    if user_id < SHORTEST_SNOWFLAKE and row.name.isdecimal() and len(row.name) >= 17:
        raise BadBalanceFile(FileFault.UNCLEAR_COLUMN, row.number, f"{row.user}, {row.name}")
    return user_id


def _server_of(row: Row) -> int:
    return read_id(row.server, row.number, least=0)


def _has_several_servers(rows: Iterable[Row]) -> bool:
    servers: dict[str, int] = {}
    for row in rows:
        if row.server and row.server not in servers:
            servers[row.server] = _server_of(row)
            if len(set(servers.values())) > 1:
                return True
    return False
