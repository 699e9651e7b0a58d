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
                # A zero says little about a field, so it gives way to a later example.
                if text and examples.get(key, "0") == "0" and (is_number(text) or purse_of(field)):
                    examples[key] = text

        self.servers = list(filter(None, first_rows))
        self.ours = set(first_rows)
        if len(self.servers) > 1:
            self.ours = {
                server
                for server, number in first_rows.items()
                if server is None or read_id(server, number, least=0) == server_id
            }
            if not self.ours:
                raise BadBalanceFile(FileFault.OTHER_SERVERS_ONLY, value=str(server_id))

        found = {key[1:]: text for key, text in examples.items() if key[0] in self.ours}
        ids = {
            key
            for key, text in found.items()
            if looks_like_id(text) and key[1] and not purse_of(key[1])
        }
        self.unread_ids = sorted({field for _, field in ids if "." not in field})
        has_parts = len({part for part, _ in found.keys() - ids}) > 1
        self._names = {
            (part, field): below(part if has_parts or not field else "", field) or "balance"
            for part, field in found
            if (part, field) not in ids
        }
        likeliest = sorted(self._names, key=lambda key: not could_be_money(self._names[key]))
        self.fields = {self._names[key]: found[key] for key in likeliest}

    def texts(self, row: Row, names: Collection[str]) -> list[str]:
        """Return what the row has in the fields of these names."""
        return [
            text for key, text in row.values.items() if self._names.get((row.part, key)) in names
        ]
