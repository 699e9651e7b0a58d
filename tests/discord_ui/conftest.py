import logging

import pytest

from bot.app import BlackjackBot
from bot.discord_ui import emojis
from tests.discord_ui.room import Room, SimulatedClock
from bot.discord_ui.client import BlackjackBot
from bot.discord_ui.messages import emojis
from tests.discord_ui.room import PromptEnv, Room, SimulatedClock


@pytest.fixture
def clock():
    return SimulatedClock()


@pytest.fixture
def deck_uploads():
    """Tests of the emoji style override this. The rest read cards as text."""
    return False


@pytest.fixture
async def room(casino, clock, deck_uploads, monkeypatch, caplog):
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
