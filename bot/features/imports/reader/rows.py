"""The one step that turns any file into rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from bot.features.imports.reader.columns import Row
from bot.features.imports.reader.csv_rows import CsvRows
from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from bot.features.imports.reader.json_rows import JsonRows
from bot.features.imports.reader.json_values import looks_like_json, parse
from bot.features.imports.reader.key_value_rows import players_in
from bot.ui.user_text import Decoded, decode

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_BINARIES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"SQLite format")
# An empty list takes three bytes in a file and over sixty in memory.
MOST_BRACKETS = 20_000_000
FIRST_ROWS = 100


@dataclass
class Rows:
    """Rows that can be read more than once, but never past the limit."""

    source: Iterable[Row]
    limit: int
    is_unicode: bool
    delimiter: str | None = None  # JSON has none.

    def __iter__(self) -> Iterator[Row]:
        rows = iter(self.source)
        yield from islice(rows, self.limit)
        if next(rows, None):
            raise BadBalanceFile(FileFault.TOO_MANY_ROWS, limit=self.limit)


def read_rows(data: bytes, server_id: int, max_rows: int) -> Rows:
    text, is_unicode = _text(data)
    if looks_like_json(text):
        rows = Rows(JsonRows(parse(text)), max_rows, is_unicode)
    else:
        table = CsvRows(text, max_rows)
        rows = Rows(table, max_rows, is_unicode, table.delimiter)
    first = list(islice(rows, FIRST_ROWS))
    if len(first) < FIRST_ROWS:  # A few rows among millions of blank lines are read only once.
        rows.source = first
    if first and first[0].columns.stored is not None:
        return Rows(players_in(rows, server_id), max_rows, is_unicode, rows.delimiter)
    return rows


def _text(data: bytes) -> Decoded:
    if data.startswith(_WORKBOOKS):
        raise BadBalanceFile(FileFault.WORKBOOK)
    if data.count(b"[") + data.count(b"{") > MOST_BRACKETS:
        raise BadBalanceFile(FileFault.TOO_MANY_LISTS, limit=MOST_BRACKETS)
    decoded = decode(data)
    if data.startswith(_OTHER_BINARIES) or "\0" in decoded.text[:4096]:
        raise BadBalanceFile(FileFault.NOT_TEXT)
    return decoded
