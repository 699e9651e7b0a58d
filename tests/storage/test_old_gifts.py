"""The first release stored a gift as two rows that did not name each other's player."""

import sqlite3
from contextlib import closing
from pathlib import Path

from storage.db.database import open_database

# These are a server, a player, and the pocket that the chips left. Two servers' gifts overlap.
GIFTS = [(1, 21, "wallet"), (2, 31, "wallet"), (1, 22, "house"), (2, 32, "house")]
GIFTS += [(1, 22, "wallet"), (1, 23, "house"), (1, 23, "wallet"), (1, 0, "house")]


async def test_an_upgrade_links_old_gifts_unless_one_party_has_deleted_their_data(tmp_path):
    file, dump = tmp_path / "released.db", Path(__file__).with_name("database-0001.sql")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
        connection.executemany(
            "INSERT INTO transfers (server_id, user_id, source, target, at, amount, kind) "
            "VALUES (?, ?, ?, ?, 0, 10, 'gift')",
            [(*gift, "house" if gift[2] == "wallet" else "wallet") for gift in GIFTS],
        )
    async with open_database(f"sqlite:///{file}"):
        pass
    with closing(sqlite3.connect(file)) as connection:
        rows = connection.execute("SELECT other_id FROM transfers WHERE kind = 'gift' ORDER BY id")
        assert [id for (id,) in rows] == [None, None, 22, 32, 21, 31, 23, 22, None, None]
