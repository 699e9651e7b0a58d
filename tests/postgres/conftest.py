import pytest

from tests.conftest import POSTGRES
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import add_deck


@pytest.fixture(autouse=True)
def needs_postgres():
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL names no server")


@pytest.fixture
async def discord():
    async with Loopback(shard_count=2) as discord:
        add_deck(discord)
        yield discord
