"""Reading the rows of a table, without the titles, gaps and totals that people put around them."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice, repeat

from bot.features.imports.reader.amounts import is_number
from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from bot.features.imports.reader.ids import looks_like_id
from bot.features.imports.reader.money import plain, purse_of
from bot.features.imports.reader.rows import Row, find_columns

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
        self._header_row, self.delimiter, header, example = self._find_header()
        # Only rows above the header are skipped. A bad row below it is refused, to be mended.
        above = islice(self._lines(), self._header_row)
        self.skipped = sum(_is_player(_cells(line, self.delimiter)) for line in above)
        # A heading that is blank or comes twice is told apart by its place.
        self.headings = [
            text if text and header.index(text) == place else f"{text}#{place + 1}"
            for place, text in enumerate(header)
        ]
        cells = zip(self.headings, chain(example, repeat("")), strict=False)
        self._columns = find_columns(dict(cells), any_name=True)
        if self._columns.user is None:
            raise BadBalanceFile(FileFault.NO_IDS)

    def __iter__(self) -> Iterator[Row]:
        number, width, notes = self._header_row, len(self.headings), 0
        lines = islice(self._lines(), number, None)
        # Without `strict`, a quote that is never closed would swallow the rows below it.
        table = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in table:
                number += 1
                if not any(cells):
                    continue
                row = self._columns.row(number, dict(zip(self.headings, cells, strict=False)))
                if not row.user.isdecimal() and _is_decoration(cells):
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

    def _find_header(self) -> tuple[int, str, list[str], list[str]]:
        """Return the likeliest header, with its place, its delimiter and a player's row."""
        lines = list(enumerate(islice(self._lines(), _MOST_TITLE_ROWS + 1), 1))
        found = []
        for delimiter in _DELIMITERS:
            example, players = list[str](), 0
            for number, line in reversed(lines):
                cells = _cells(line, delimiter)
                if _is_player(cells):
                    example, players = cells, players + 1
                elif (filled := sum(map(bool, cells))) > 1 and not any(map(looks_like_id, cells)):
                    has_user = find_columns(dict.fromkeys(cells, "")).user is not None
                    known = has_user + any(map(purse_of, filter(None, cells)))
                    odds = players > 0, known, players, len(cells) == len(example), filled, -number
                    found.append((odds, (number, delimiter, list(map(str.strip, cells)), example)))
            if players:  # The table may have no header.
                odds = True, 0, players, False, 0, 0
                found.append((odds, (0, delimiter, [""] * len(example), example)))
        if not found:
            raise BadBalanceFile(FileFault.NO_IDS if self._text.strip() else FileFault.NO_ROWS)
        return max(found)[1]


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True))


def _is_player(cells: list[str]) -> bool:
    others = [cell for cell in cells if not looks_like_id(cell)]
    return len(others) < len(cells) and any(map(is_number, others))


def _is_decoration(cells: list[str]) -> bool:
    """Tell whether the row is a note, units, a total or the header again."""
    filled = [cell for cell in cells if cell.strip()]
    if _LONG_NUMBER.search("".join(filled)):
        return False
    return not any(map(is_number, filled)) or plain(filled[0]) in _TOTALS or filled[0][:2] == "# "
