import os

import pytest

from tests.faults.tournament import play_through_kills


@pytest.mark.skipif(os.name != "posix", reason="SIGKILL needs a POSIX system")
async def test_a_booked_tournament_outlives_kills_and_calls_and_pays_once(tmp_path):
    outcome = await play_through_kills(tmp_path, entrants=12, hands=3, pause=(1.05, 1.2))
    assert (outcome.follow_ups, outcome.refused) == (0, 0)
