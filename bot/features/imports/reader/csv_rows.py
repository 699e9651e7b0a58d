"""Reading the rows of a table, without the titles, gaps and totals that people put around them."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from bot.features.imports.reader.columns import Columns, Row, find_columns, plain
from bot.features.imports.reader.faults import BadBalanceFile, FileFault

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 100
_LONGEST_HEADER = 10_000
MOST_LINES = 10_000_000  # This counts blank lines, which the limit on rows does not.
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|.+")
_LONG_NUMBER = re.compile(r"\d{15}")
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum"}


class CsvRows:
    def __init__(self, text: str, max_rows: int) -> None:
        if max(text.count("\n"), text.count("\r")) > MOST_LINES:
            raise BadBalanceFile(FileFault.TOO_MANY_ROWS, limit=max_rows)
        self._text, self._max_rows = text, max_rows
        self._header_row, self.delimiter, self._columns = self._find_header()

    def __iter__(self) -> Iterator[Row]:
        number, width, notes = self._header_row, len(self._columns.headings), 0
        lines = islice(self._lines(), number, None)
        # Without `strict`, a quote that is never closed would swallow the rows below it.
        table = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in table:
                number += 1
                if not any(cells):
                    continue
                row = self._columns.row(number, cells)
                if not row.user.isdecimal() and self._is_decoration(row, cells):
                    if (notes := notes + 1) > self._max_rows + _MOST_TITLE_ROWS:
                        raise BadBalanceFile(FileFault.TOO_MANY_ROWS, limit=self._max_rows)
                elif len(cells) > width and "".join(cells[width:]).strip():
                    raise BadBalanceFile(FileFault.EXTRA_CELLS, number, self.delimiter.join(cells))
                else:
                    yield row
        except csv.Error:
            raise BadBalanceFile(FileFault.BROKEN_CSV, number + 1) from None

    def _lines(self) -> Iterator[str]:
        return map(re.Match.group, _LINE.finditer(self._text))

    def _find_header(self) -> tuple[int, str, Columns]:
        first = without_ids = ""
        for number, whole_line in enumerate(islice(self._lines(), _MOST_TITLE_ROWS), 1):
            line = whole_line[:_LONGEST_HEADER]
            first = first or line.strip()
            for delimiter in _DELIMITERS:
                header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                columns = find_columns(tuple(header))
                if columns.are_enough:
                    return number, delimiter, columns
                if columns.amounts and len(header) > 1:
                    without_ids = without_ids or line
        if without_ids:
            raise BadBalanceFile(FileFault.NO_IDS, value=without_ids)
        raise BadBalanceFile(FileFault.NO_HEADER if first else FileFault.NO_ROWS, value=first)

    def _is_decoration(self, row: Row, cells: list[str]) -> bool:
        """Tell whether the row is a note, units, a total or the header again."""
        if not row.user and not any(map(str.isdecimal, "".join(row.amounts))):
            return not _LONG_NUMBER.search("".join(cells))
        if _LONG_NUMBER.search(row.user):
            return False
        filled = [cell.strip() for cell in cells if cell.strip()]
        # A row in another delimiter is a lone cell too, but it has an id in it.
        is_note = len(filled) == 1 and not filled[0][0].isdecimal()
        return (
            (is_note and not _LONG_NUMBER.search(filled[0]))
            or cells[0].startswith("# ")
            or plain(filled[0]) in _TOTALS
            or all(plain(a) == plain(b) for a, b in zip(cells, row.columns.headings, strict=False))
        )
