"""Opening the frozen dump of a release's database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.players import by


def load_dump(name, folder):
    """Return the URL of a new database that holds the dump."""
    dump = Path(__file__).with_name(name).read_text(encoding="utf-8")
    with closing(sqlite3.connect(folder / "released.db")) as connection:
        connection.executescript(dump)
    return f"sqlite:///{folder / 'released.db'}"


def later(person):
    """A request whose id the dump has no receipt for."""
    caller = by(person)
    return caller._replace(request_id=caller.request_id * 2)
