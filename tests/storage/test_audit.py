import pytest

from bot.features.economy.service.economy import Economy
from domain import Move
from storage.audit import audit
from tests.support.players import ALICE, BOB, by, deal, play


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE accounts SET wallet = wallet + 5, worth = worth + 5", "wallet is +0.5 off"),
        ("UPDATE accounts SET worth = worth + 5", "worth is not the wallet plus the stakes"),
        ("UPDATE accounts SET played_at = NULL", "user 11: the time of the last play"),
        ("DELETE FROM transfers WHERE kind = 'win'", "wallet is +100 off"),
        ("DELETE FROM accounts WHERE user_id = 12", "user 12: the wallet is -1,050 off"),
        ("UPDATE seats SET side = 10, side_net = 20", "is off the pay table"),
        ("DELETE FROM tables", "100 chips are staked, but live rounds hold 0"),
        ("UPDATE tables SET deadline = NULL", "not those of a live round"),
        ("UPDATE tables SET snapshot = '{}'", "cannot be read"),
        ("UPDATE transfers SET kind = 'gift' WHERE kind = 'win'", "gifts received are +100 off"),
        ("UPDATE transfers SET other_id = 5 WHERE other_id = 11", "user 11: gifts to user 12 are"),
        ("UPDATE transfers SET kind = 'reset' WHERE kind = 'win'", "a reset raised the balance"),
    ],
)
async def test_the_audit_finds_damage(casino, damage, fault):
    def audit_damaged(connection):
        connection.exec_driver_sql(damage)  # a read is always rolled back
        return audit(connection)

    await play(casino, await deal(casino, "10 10 10 9"), Move.STAND)
    await casino[Economy].give(by(ALICE), BOB, "50")
    await deal(casino, "10 10 10 9")

    assert fault in " ".join((await casino.database.read(audit_damaged)).faults)
