"""A first look at the rows: which are this server's, and which numbers they have."""

from collections.abc import Collection, Iterable

from bot.features.imports.reader.amounts import is_number
from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from bot.features.imports.reader.ids import looks_like_id, read_id
from bot.features.imports.reader.json_values import below
from bot.features.imports.reader.money import could_be_money, purse_of
from bot.features.imports.reader.rows import Row


class Survey:
    def __init__(self, rows: Iterable[Row], server_id: int, max_rows: int) -> None:
        first_rows: dict[str | None, int] = {}
        examples: dict[tuple[str | None, str, str], str] = {}
        for count, row in enumerate(rows):
            if count == max_rows:
                raise BadBalanceFile(FileFault.TOO_MANY_ROWS, limit=max_rows)
            first_rows.setdefault(row.server, row.number)
            for field, text in row.values.items():
                key = row.server, row.part, field
                # A zero says little, and a huge number may be an id, so a later example is better.
                known = examples.get(key, "0")
                is_wanted = known == "0" or (text != "0" and looks_like_id(known))
                if is_wanted and text and (is_number(text) or purse_of(field)):
                    examples[key] = text

        servers, self.ours = list(filter(None, first_rows)), set(first_rows)
        if len(servers) > 1:
            ids = {s: read_id(s, row, least=0) for s, row in first_rows.items() if s is not None}
            self.ours = {None, *(server for server in ids if ids[server] == server_id)}
            if self.ours == {None}:
                raise BadBalanceFile(FileFault.OTHER_SERVERS_ONLY, value=str(server_id))
        is_foreign = (
            len(servers) == 1 and looks_like_id(servers[0]) and str(server_id) not in servers[0]
        )
        self.from_server = servers[0] if is_foreign else ""

        found = {key[1:]: text for key, text in examples.items() if key[0] in self.ours}
        numbers = [key for key in found if not _holds_ids(key[1], found[key])]
        self.unread_ids = sorted({key for _, key in found.keys() - numbers if "." not in key})
        if not numbers:
            raise BadBalanceFile(FileFault.NO_ROWS)
        has_parts = len({part for part, _ in numbers}) > 1
        self._names = {
            (part, field): below(part if has_parts or not field else "", field) or "balance"
            for part, field in numbers
        }
        numbers.sort(key=lambda key: not could_be_money(self._names[key]))
        self.fields = {self._names[key]: found[key] for key in numbers}

    def texts(self, row: Row, names: Collection[str]) -> list[str]:
        """Return what the row has in the fields of these names."""
        values = row.values.items()
        return [text for field, text in values if self._names.get((row.part, field)) in names]


def _holds_ids(field: str, example: str) -> bool:
    return looks_like_id(example) and bool(field) and not purse_of(field)
