"""Finding the players in a JSON document by their Discord ids, wherever they are nested."""

import re
from collections.abc import Iterator

from bot.features.imports.reader.amounts import is_number
from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from bot.features.imports.reader.ids import LONG_ID, looks_like_id
from bot.features.imports.reader.json_values import below, leaves
from bot.features.imports.reader.rows import Row, find_columns

_DEEPEST = 12
_GLANCE = 100  # This many items of each list or object are enough to tell what it is.
_JOINED_IDS = re.compile(r"\d{34}")
_NUMBERED = re.compile(r"(?:^|\.)\d+\.")
_PLAYERS = re.compile(r"(?i)(?:user|member|player|account|leaderboard|balance|row)s?\.\d")
_SERVERS = re.compile(r"(?:.*\.)?(?:guild|server)s?", re.IGNORECASE)


class JsonRows:
    def __init__(self, document: object, server_id: int) -> None:
        self.skipped = 0  # This many entries stood among the players, and had no id.
        self._here = str(server_id)
        self._rows: list[Row] = []
        if not self._walk(document, "", None, 0):
            raise BadBalanceFile(FileFault.NO_IDS)
        # Of two ids, the server's is the first, unless this server's own shows otherwise.
        turned = {row.part for row in self._rows if row.user == self._here}
        for place, row in enumerate(self._rows):
            if row.server and row.part in turned:
                self._rows[place] = row._replace(server=row.user, user=row.server)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def _walk(
        self, node: object, part: str, server: str | None, depth: int, *, listed: bool = False
    ) -> bool:
        """Gather the players in `node`, and tell whether there were any."""
        if depth > _DEEPEST:
            raise RecursionError
        before = len(self._rows)
        if isinstance(node, list):
            found = sum(self._walk(item, part, server, depth + 1, listed=True) for item in node)
            self.skipped += len(node) - found if found else 0
        elif isinstance(node, dict) and LONG_ID.search(self._parted(" ".join(node))):
            self._walk_ids(node, part, server, depth + 1)
        elif isinstance(node, dict):
            cells = dict(leaves(node, _GLANCE))
            columns = find_columns(cells, any_name=listed)
            row = columns.row(0, cells, part, server)
            owner = row.user if looks_like_id(row.user) else None
            if owner and not self._is_server(owner, node):
                self._rows.append(columns.row(before + 1, dict(leaves(node)), part, server))
            else:
                for key, value in node.items():
                    self._walk(value, below(part, key), row.server or owner, depth + 1)
        return len(self._rows) > before

    def _walk_ids(self, node: dict[str, object], part: str, server: str | None, depth: int) -> None:
        """A key may be an id alone, or have a word and a second id, as `money_<id>_<id>` does."""
        entries = [
            (below(part, LONG_ID.sub("", key).strip("_-.:/<@!> ")), LONG_ID.findall(key), value)
            for key, value in zip(map(self._parted, node), node.values(), strict=True)
        ]
        of_servers = {
            place
            for place, ids, value in entries
            if not server and len(ids) == 1
            if _SERVERS.fullmatch(place) or self._is_server(ids[0], value)
        }
        for place, ids, value in entries:
            if not ids and part in of_servers:  # A key such as `global` counts as another server.
                self._walk(value, part, "0", depth)
            elif not ids:
                self.skipped += not self._walk(value, place, server, depth)
            elif len(ids) == 1 and place in of_servers:
                self._walk(value, place, ids[0], depth)
            else:
                cells, within = dict(leaves(value)), ids[-2] if ids[1:] else server
                row = find_columns(cells).row(len(self._rows) + 1, cells, place, within)
                self._rows.append(row._replace(user=ids[-1]))

    def _parted(self, key: str) -> str:
        """Two ids may be joined with nothing between them. Only this server's shows the seam."""
        return key.replace(self._here, f"_{self._here}_") if _JOINED_IDS.search(key) else key

    def _is_server(self, owner: str, node: object) -> bool:
        """A player may also hold others' ids, as of friends, but has numbers of their own too."""
        others, own = [], []
        for path, text in leaves(node, _GLANCE):
            if LONG_ID.search(path) or (_NUMBERED.search(path) and looks_like_id(text)):
                others.append(path)
            elif not _NUMBERED.search(path):
                own.append(text)
        if owner == self._here or any(map(_PLAYERS.match, others)):
            return True
        return bool(others) and not any(is_number(text) and not looks_like_id(text) for text in own)
