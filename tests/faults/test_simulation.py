import pytest

pytest.importorskip("resource", reason="a full disk and SIGKILL need a POSIX system")

from storage.ledger import Kind
from tests.faults.kills import kill_under_load
from tests.faults.simulation import simulate


async def test_no_mishap_loses_a_chip_a_move_or_a_result():
    # Only an upgrade from version 1.1 writes a purchase's refund.
    wanted = [f"{kind} transfers" for kind in Kind if kind is not Kind.PURCHASE_REFUND]
    wanted += ["frames", "entries to bookings", "calls", "side bets", "ignored taps"]
    tally = await simulate(seed=1, wanted=wanted)
    assert tally["rounds"] > 30
    assert tally["crashes"]
    assert [what for what in wanted if not tally[what]] == []
    assert tally["finished tournaments"] + tally["finished duels"]


async def test_kills_under_load_lose_no_chip_and_no_answered_move(tmp_path):
    tally = await kill_under_load(tmp_path, seed=1, kills=3)
    assert tally["rounds"] > 5
    assert tally["stored moves"]
    assert tally["side bets"]
