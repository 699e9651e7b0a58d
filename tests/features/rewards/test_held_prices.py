"""A price is held like a stake until its role is given."""

import pytest

from bot.features.economy.service.economy import Economy
from bot.features.imports.service import Imports
from bot.features.privacy.service import Privacy
from storage import schema
from tests.features.rewards.steps import on_role_calls
from tests.support.loopback.errors import Fault
from tests.support.loopback.tables import deal, stack


@pytest.fixture
def pockets(bot, place, alice):
    async def pockets():
        account = (await bot.casino[Economy].balance(place.guild.id, alice.id)).account
        return account.wallet / 10, account.staked / 10

    return pockets


async def buy_in_an_outage(discord, place, price, *, arrives=False):
    await place.set_up(role=place.vip, price=price)
    on_role_calls(discord, Fault(status=503, after=arrives))
    assert "I am holding your" in await place.buy()


async def end_outage(discord, bot, *, refuses):
    on_role_calls(discord, Fault(code=50013) if refuses else None)
    await bot.pass_time(20)


async def import_balance(bot, place, player, balance):
    data, imports = f"user_id,chips\n{player.id},{balance}".encode(), bot.casino[Imports]
    preview = await imports.preview(place.guild.id, data)
    await imports.apply(place.guild.id, preview.file)


async def execute(bot, statement):
    await bot.casino.database.write_exclusively(
        lambda unit: unit.execute(lambda connection: connection.execute(statement).close())
    )


async def test_a_buyer_who_waits_is_not_broke(discord, bot, place, alice, pockets):
    await buy_in_an_outage(discord, place, "1000")
    assert await pockets() == (0, 1000)
    assert "Top up" not in (await place.say(alice, "balance")).buttons
    await end_outage(discord, bot, refuses=True)
    assert await pockets() == (1000, 0)


@pytest.mark.parametrize(("refuses", "left"), [(True, 700), (False, 300)])
async def test_a_held_price_counts_towards_an_import(
    discord, bot, place, alice, pockets, refuses, left
):
    await buy_in_an_outage(discord, place, "400")
    await import_balance(bot, place, alice, 700)
    assert await pockets() == (300, 400)
    await end_outage(discord, bot, refuses=refuses)
    assert (await pockets(), bool(place.vip.holders)) == ((left, 0), not refuses)


@pytest.mark.parametrize("cause", ["import", "season", "reset", "deletion"])
async def test_a_purchase_that_is_called_off_leaves_no_role(
    discord, bot, place, alice, pockets, cause
):
    await buy_in_an_outage(discord, place, "400", arrives=True)
    assert place.vip.holders == {alice}
    await {
        "import": lambda: import_balance(bot, place, alice, 50),
        "season": lambda: place.confirm("casino season"),
        "reset": lambda: place.confirm("moderate reset", player=alice),
        "deletion": lambda: bot.casino[Privacy].delete(alice.id),
    }[cause]()
    await end_outage(discord, bot, refuses=False)
    assert not place.vip.holders
    await bot.pass_time(10)
    if cause == "deletion":
        assert "You start with 1,000" in (await place.say(alice, "balance")).text
    else:
        assert await pockets() == (50 if cause == "import" else 1000, 0)


async def test_clearing_a_damaged_table_leaves_a_price_held(
    discord, bot, place, alice, channel, pockets
):
    await buy_in_an_outage(discord, place, "400")
    await stack(bot.casino, channel, "5 9 6 7")
    await deal(discord, alice, channel, "100")
    assert await pockets() == (500, 500)
    await execute(bot, schema.tables.update().values(snapshot="{"))
    await place.say(place.manager, "casino close")
    assert await pockets() == (600, 400)


async def test_the_audit_finds_a_price_that_is_not_held(discord, bot, place):
    await buy_in_an_outage(discord, place, "400")
    await execute(bot, schema.role_grants.update().values(price=5000))
    (fault,) = (await bot.casino.audit()).faults
    assert "400 chips are staked, but" in fault
    await execute(bot, schema.role_grants.update().values(price=4000))
