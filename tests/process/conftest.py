import pytest

from tests.loopback.in_process import WatchedClock, running
from tests.loopback.server import Loopback
from tests.loopback.tables import add_deck


@pytest.fixture
def clock():
    return WatchedClock()


@pytest.fixture
async def discord():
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
