import errno
import io

import pytest

from bot.core.caller import Person
from bot.core.refusal import Refused
from bot.features.economy.service.economy import Economy
from bot.features.exports.service import CannotWrite, Exports, Sheet
from bot.features.management.service import Management
from bot.features.stats.service import Statistics
from domain.chips import chips
from domain.economy.accounts import DAY, DailyClaimed, GiftCapReached, TopUpTooSoon
from domain.moves import Move
from tests.support.players import ALICE, BOB, SERVER, by, deal, play, worth
from tests.support.settings import set_settings


async def test_the_cooldowns_are_stored(casino, clock):
    await casino[Economy].daily(by(ALICE))
    await casino[Economy].give(by(ALICE), BOB, "1k")
    await casino[Management].adjust(by(BOB), ALICE, "all", "A fine", take=True)
    with pytest.raises(DailyClaimed):
        await casino[Economy].daily(by(ALICE))
    with pytest.raises(TopUpTooSoon):
        await casino[Economy].top_up(by(ALICE))
    with pytest.raises(GiftCapReached):
        await casino[Economy].give(by(Person(13, "Carol")), BOB, "1")
    clock.time += DAY
    await casino[Economy].top_up(by(ALICE))
    await casino[Economy].daily(by(ALICE))
    assert (await worth(casino), await worth(casino, BOB)) == (chips(320), chips(2000))


async def test_settings_belong_to_one_server(casino):
    await set_settings(casino, by(BOB), starting_chips=chips(5000), currency="gold")
    await set_settings(casino, by(BOB), channels=(2**62,))
    here, there = [await casino[Economy].balance(server, ALICE.id) for server in (SERVER, 5)]
    assert (here.wallet, here.settings.currency, here.settings.channels) == (
        chips(5000),
        "gold",
        (2**62,),
    )
    assert (there.wallet, there.settings.currency) == (chips(1000), "chips")


async def test_a_new_season_resets_rich_and_poor_in_its_own_server(casino):
    await casino[Management].adjust(by(BOB), ALICE, "999b", "A prize", take=False)
    await casino[Economy].daily(by(ALICE, server=5))
    await casino[Management].adjust(by(BOB), BOB, "500", "A fine", take=True)
    live = await deal(casino, "10 10 10 9", person=BOB)
    elsewhere = await deal(casino, "10 10 10 9", channel=2, server=5)
    settings, (closed,) = await casino[Management].new_season(by(BOB), ending=1)
    assert (settings.season, closed.id) == (2, live.id)
    assert await worth(casino) == await worth(casino, BOB) == chips(1000)
    await play(casino, elsewhere, Move.STAND)
    assert await worth(casino, server=5) == chips(1300)
    with pytest.raises(Refused, match="already ended"):
        await casino[Management].new_season(by(BOB), ending=1)


async def test_the_bankroll_follows_the_worth_and_ignores_stakes(casino):
    await play(casino, await deal(casino, "10 10 9 10"), Move.STAND)
    await casino[Economy].daily(by(ALICE))
    await deal(casino, "10 10 10 9")
    stats = await casino[Statistics].page(SERVER, ALICE.id)
    assert [point for _, point in stats.bankroll] == [chips(1000), chips(900), chips(1100)]
    assert (stats.results.losses, stats.results.net) == (1, chips(-100))
    assert [seat.net for seat in (await casino[Statistics].history(by(ALICE))).seats] == [
        chips(-100)
    ]


async def test_exports_hold_one_server_or_all(casino):
    await deal(casino, "A 9 K 7")
    await deal(casino, "A 9 K 7", channel=2, server=5)
    for sheet, each in {Sheet.BALANCES: 1, Sheet.HANDS: 1, Sheet.TRANSFERS: 4}.items():
        for server, rows in ((5, each), (None, 2 * each)):
            await casino[Exports].write(sheet, server, out := io.StringIO())
            assert out.getvalue().count("\n") == 1 + rows


async def test_an_export_to_a_full_disk_is_not_blamed_on_the_database(casino):
    class FullDisk(io.StringIO):
        def flush(self):
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(CannotWrite, match="No space"):
        await casino[Exports].write(Sheet.BALANCES, None, FullDisk())


async def test_an_export_holds_no_transaction_while_its_reader_is_slow(casino):
    class Pipe(io.StringIO):
        def write(self, text):
            connections_in_use.add(casino.database.engine.pool.checkedout())
            return super().write(text)

    connections_in_use = set()
    await deal(casino, "A 9 K 7")
    await casino[Exports].write(Sheet.HANDS, None, Pipe())
    assert connections_in_use == {0}
