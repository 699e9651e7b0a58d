import pytest

from bot.core.refusal import Refused
from bot.features.economy.service.economy import Economy
from bot.features.tables.service.delivery import REDRAW_SECONDS
from bot.features.tables.service.tables import Tables
from domain import Move, Stock, chips
from domain.table.round import Downtime
from storage import tables
from storage.tables import TableId
from tests.support.cards import cards
from tests.support.players import ALICE, BOB, SERVER, by, deal, play

TWOS = "2 " * 20


async def hit(casino, view, person=ALICE):
    """A press on a message that shows this view."""
    return (await casino[Tables].play(by(person), view.table_id, view.id, Move.HIT, view.version))[
        0
    ]


async def wait(casino, view, seconds):
    casino.clock.time += seconds
    return [each.id for each in await casino[Tables].tick(view.table_id, Downtime(0))]


def sizes(view):
    return [len(seat.hands[0].cards) for seat in view.game.seats]


async def test_a_press_on_a_message_that_lacks_the_seats_latest_card_is_stale(casino, clock):
    await play(casino, await deal(casino, "10 10 10 10"), Move.STAND)
    await casino[Tables].stack(TableId(SERVER, 1), Stock(cards(TWOS), decks=8))
    betting = (await casino[Tables].bet(by(BOB))).round
    await casino[Tables].posted(betting.table_id, betting.id, 5)
    shown = (await casino[Tables].bet(by(ALICE))).round
    await hit(casino, shown)
    clock.time += 1
    with pytest.raises(Refused, match="had already moved on"):
        await hit(casino, shown)
    assert sizes(await hit(casino, shown, BOB)) == [3, 3]


async def test_the_newest_message_is_the_table(casino):
    view = await deal(casino, TWOS)
    for message_id in (5, 9, 7):
        await casino[Tables].posted(view.table_id, view.id, message_id)
    assert (await casino[Tables].look(view.table_id)).message_id == 9


async def test_a_result_that_is_not_shown_is_tried_again_and_at_last_given_up(casino):
    view = await deal(casino, "A 9 K 7")
    for pause in REDRAW_SECONDS:
        assert await wait(casino, view, pause - 1) == []
        assert await wait(casino, view, 1) == [view.id]
    assert await wait(casino, view, REDRAW_SECONDS[-1]) == []
    assert (await casino.database.read(tables.read, view.table_id)).delivery.unshown == []


async def test_a_result_that_was_shown_is_not_drawn_again(casino):
    view = await deal(casino, "A 9 K 7")
    casino[Tables].shown(view.id)
    assert await wait(casino, view, 10) == []


async def test_a_tables_version_rises_across_rounds(casino):
    result = await play(casino, await deal(casino, "10 10 10 9"), Move.STAND)
    assert (await deal(casino, TWOS)).version > result.version


async def test_one_players_tables_in_a_channel_are_kept_apart(casino):
    first, second = TableId(SERVER, 1, ALICE.id), TableId(SERVER, 1, ALICE.id, "other")
    await casino[Tables].stack(first, Stock(cards("10 10 10 9")))
    await casino[Tables].stack(second, Stock(cards(TWOS), decks=8))
    view = (await casino[Tables].bet(by(ALICE), solo=True)).round
    assert view.game.seats[0].hands[0].total == 20
    assert await casino[Tables].look(second) is None
    assert [TableId.parse(str(each)) for each in (first, second)] == [first, second]


async def test_a_result_that_is_drawn_again_keeps_the_chips_that_were_claimed_on_it(casino, clock):
    result = await play(casino, await deal(casino, "10 10 10 10"), Move.STAND)
    await casino[Economy].daily(by(ALICE))
    claimed = await casino[Tables].refresh_balance(result.table_id, ALICE.id)
    clock.time += REDRAW_SECONDS[0]
    (again,) = await casino[Tables].tick(result.table_id, Downtime(0))
    assert again.version == claimed.version > result.version
    assert again.seat_states[ALICE.id].balance == chips(1200)
