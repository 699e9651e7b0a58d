"""The rows of a table, without the titles, gaps and totals that people put around them."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from bot.balance_file.columns import Columns, Row, find_columns, plain
from bot.balance_file.faults import BadBalanceFile, FileFault

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 100
_LONGEST_HEADER = 10_000
_LONG_NUMBER = re.compile(r"\d{15}")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|.+")
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum"}


class CsvRows:
    def __init__(self, text: str) -> None:
        self._text = text
        self._header_row, self.delimiter, self._header, self._columns = self._find_header()

    def __iter__(self) -> Iterator[Row]:
        number, width = self._header_row, len(self._header)
        lines = islice(_lines(self._text), number, None)
        try:
            # Strict, or a quote that is never closed would swallow the rows below it.
            for cells in csv.reader(
                lines, delimiter=self.delimiter, skipinitialspace=True, strict=True
            ):
                number += 1
                if len(cells) < width:
                    cells += [""] * (width - len(cells))
                row = self._columns.row(number, cells)
                if not row.user.isdecimal() and self._is_decoration(row, cells):
                    continue
                if len(cells) > width and "".join(cells[width:]).strip():
                    raise BadBalanceFile(FileFault.EXTRA_CELLS, number, self.delimiter.join(cells))
                yield row
        except csv.Error:
            raise BadBalanceFile(FileFault.BROKEN_CSV, number + 1) from None

    def _find_header(self) -> tuple[int, str, list[str], Columns]:
        first = ""
        lines = islice(_lines(self._text), _MOST_TITLE_ROWS)
        for number, whole_line in enumerate(lines, 1):
            line = whole_line[:_LONGEST_HEADER]
            first = first or line.strip()
            for delimiter in _DELIMITERS:
                header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                columns = find_columns(header)
                if columns.are_enough:
                    return number, delimiter, header, columns
        raise BadBalanceFile(FileFault.NO_HEADER if first else FileFault.NO_ROWS, value=first)

    def _is_decoration(self, row: Row, cells: list[str]) -> bool:
        """A blank row, a note, units, a total or the header again."""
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
            or list(map(plain, cells)) == list(map(plain, self._header))
        )


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))
