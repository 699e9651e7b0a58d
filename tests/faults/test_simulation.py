import pytest

pytest.importorskip("resource", reason="a full disk and SIGKILL need a POSIX system")

from storage.ledger import Kind
from tests.faults.kills import kill_under_load
from tests.faults.simulation import simulate


async def test_no_mishap_loses_a_chip_a_move_or_a_result():
    tally = await simulate(seed=1)
    assert tally["rounds"] > 30
    assert tally["crashes"]
    assert tally["frames"]
    assert tally["entries to bookings"]
    assert tally["calls"]
    assert tally["side bets"]
    assert tally["ignored taps"]
    unused = [kind for kind in Kind if not tally[f"{kind} transfers"]]
    assert unused == [Kind.PURCHASE_REFUND]  # Only an upgrade from version 1.1 writes one.
    assert tally["finished tournaments"] + tally["finished duels"]


async def test_kills_under_load_lose_no_chip_and_no_answered_move(tmp_path):
    tally = await kill_under_load(tmp_path, seed=1, kills=3)
    assert tally["rounds"] > 5
    assert tally["stored moves"]
    assert tally["side bets"]
