"""The fixtures: a real database, and the real bot in either of two simulations of Discord.

The database is SQLite, or PostgreSQL if TEST_POSTGRES_URL names a server.
"""

import asyncio
import gc
import logging
import os
import shutil
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import event
from xdist import is_xdist_worker

from bot.app import BlackjackBot
from bot.core.casino import Casino
from bot.discord_ui import emojis
from storage.db.database import open_database
from tests.support.clocks import ManualClock
from tests.support.loopback.in_process import WatchedClock, running
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import add_deck
from tests.support.room import PromptEnv, Room, SimulatedClock
from tests.support.shared_odds import odds_shared_in

ROOT = Path(__file__).parents[1]
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def pytest_configure():
    # In a shell's background SIGINT is ignored, and each process that a test starts inherits that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Without cached bytecode, each of those processes spends seconds on compiling.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    # What is loaded by now stays to the end, so the garbage collector need not keep searching it.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def shared_odds(request, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp()
    # The folder of each of xdist's workers lies in that of the whole run.
    with odds_shared_in(folder.parent if is_xdist_worker(request) else folder):
        yield


@pytest.fixture(autouse=True)
def no_settings_of_the_developer(monkeypatch, tmp_path):
    for name in ("DISCORD_TOKEN", "SHARD_COUNT", "SHARD_IDS", "CONTACT", "METRICS_PORT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("BACKUP_FOLDER", raising=False)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'casino.db'}")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))  # A process that a test starts runs this checkout.
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    async def migrate():
        async with open_database(f"sqlite:///{file}"):
            pass

    file = tmp_path_factory.mktemp("template") / "casino.db"
    with ThreadPoolExecutor() as thread:  # The test's own loop must stay as it is.
        thread.submit(asyncio.run, migrate()).result()
    return file


@asynccontextmanager
async def new_postgres_database():
    import asyncpg

    name, admin = f"test_{uuid.uuid4().hex}", await asyncpg.connect(POSTGRES)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{POSTGRES.rpartition('/')[0]}/{name}"
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()


@pytest.fixture
async def database_url(migrated_file, tmp_path):
    if POSTGRES:
        async with new_postgres_database() as url:
            yield url
    else:
        yield f"sqlite:///{shutil.copy(migrated_file, tmp_path / 'casino.db')}"


@pytest.fixture
def clock(request):
    """Each simulation of Discord needs its own kind."""
    if "room" in request.fixturenames:
        return SimulatedClock()
    return WatchedClock() if "discord" in request.fixturenames else ManualClock()


def skip_syncing(connection, _record):
    """A throwaway database need not outlast a power cut."""
    connection.cursor().execute("PRAGMA synchronous=OFF")


@pytest.fixture
async def casino(database_url, clock):
    """Its shuffles are seeded, and its books are audited when the test ends."""
    seeds = Random(1)
    async with open_database(database_url) as database:
        if database.file:
            event.listen(database.writer.engine, "connect", skip_syncing)
        # Threads stand in for processes, so that all tests share the odds worked out so far.
        casino = Casino(database, clock, lambda: seeds.randbytes(32), lambda: ThreadPoolExecutor(1))
        yield casino
        casino.queues.stop()
        assert (await casino.audit()).faults == []


@pytest.fixture
def deck_uploads():
    """Tests of the emoji style override this. The rest read cards as text."""
    return False


@pytest.fixture
async def room(casino, clock, deck_uploads, monkeypatch, caplog):
    """The bot in simcord, which is quick and knows most of Discord."""
    if not deck_uploads:
        monkeypatch.setattr(emojis, "NAMES", {})
    # On PostgreSQL a write may wait for its turn, and simcord holds up every timed sleep.
    monkeypatch.setattr("storage.db.writer._RETRY_SECONDS", 0)
    env = clock.env = PromptEnv(BlackjackBot(casino), shard_count=1, settle_timeout=120)
    await env.start()
    yield Room(env, casino)
    await env.shutdown()
    assert not env.errors
    crashes = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR and r.exc_info]
    assert not crashes


@pytest.fixture
async def discord():
    """A server on this machine that can add Discord's limits, latency and failures."""
    async with Loopback() as discord:
        add_deck(discord)
        yield discord


@pytest.fixture
def alice(discord):
    return discord.add_user("Alice")


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


@pytest.fixture
async def bot(discord, casino):
    async with running(discord, casino) as bot:
        yield bot


@pytest.fixture
def no_defer(monkeypatch):
    """On a busy machine a defer would come first, and be taken for the answer or take its fault."""
    monkeypatch.setattr("bot.discord_ui.reply.DEFER_AFTER_SECONDS", 3600)
