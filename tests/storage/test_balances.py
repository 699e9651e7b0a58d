import pytest

from bot.core.accounts import open_account
from bot.features.management.service import Management
from domain import chips
from storage import accounts
from tests.support.players import ALICE, BOB, SERVER, by


@pytest.mark.parametrize("field", ["win_streak", "last_bet"])
async def test_a_new_season_also_resets_a_player_who_broke_even(casino, field):
    def break_even(unit):
        setattr(open_account(unit, SERVER, ALICE), field, 50)

    await casino.database.write(break_even, by(ALICE).scope())
    await casino[Management].new_season(by(BOB), ending=1)
    account = await casino.database.read(accounts.ref(SERVER, ALICE.id).read)
    assert (account.wallet, getattr(account, field)) == (chips(1000), 0)
