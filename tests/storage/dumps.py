"""Opening the frozen dump of a release's database."""

import sqlite3
from contextlib import aclosing, asynccontextmanager, closing
from pathlib import Path

from storage.db import backup, upgrade, urls
from storage.db.runners import InLoop
from tests.conftest import POSTGRES, new_postgres_database
from tests.support.players import by


def load_dump(name, folder):
    """Return the URL of a new database that holds the dump."""
    dump = Path(__file__).with_name(name).read_text(encoding="utf-8")
    with closing(sqlite3.connect(folder / "released.db")) as connection:
        connection.executescript(dump)
    return f"sqlite:///{folder / 'released.db'}"


@asynccontextmanager
async def on_the_engine_under_test(sqlite_url):
    """Yield that URL, or that of a copy on PostgreSQL which has yet to be migrated."""
    if POSTGRES:
        async with new_postgres_database() as url:
            await copy_without_migrating(sqlite_url, url)
            yield url
    else:
        yield sqlite_url


async def copy_without_migrating(source_url, target_url):
    source, target = (InLoop(urls.read_url(url)) for url in (source_url, target_url))
    async with aclosing(source), aclosing(target):
        revision = await source.run(upgrade.stored_revision)
        await target.run(lambda connection: upgrade.upgrade(connection, revision))
        await backup.copy(source, target)


def later(person):
    """A request whose id the dump has no receipt for."""
    caller = by(person)
    return caller._replace(request_id=caller.request_id * 2)
