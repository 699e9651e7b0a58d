from enum import Enum
from pathlib import Path

import pytest

from domain import Rules, chips
from domain.economy.rewards import Offer, Rewards, Title
from domain.economy.server_settings import ServerSettings, Style
from domain.table.round import Cancelled
from domain.table.sitting import Sitting
from domain.table.table import Table
from storage.formats import UnknownFormat
from storage.server_settings import dump_settings, load_settings
from storage.tables import (
    Delivery,
    StoredTable,
    TableId,
    UnshownResult,
    dump_snapshot,
    load_snapshot,
)
from tests.domain.table.harness import ALICE, BOB, CAROL, START, Harness
from tests.support.clocks import NEW_YEAR

# What a release wrote must always load: add files and texts for a new format, and keep these.
TABLE = TableId(10, 20)
TABLE_FORMAT_1 = (Path(__file__).parent / "table-format-1.json").read_text(encoding="utf-8")
TABLE_FORMAT_2 = (Path(__file__).parent / "table-format-2.json").read_text(encoding="utf-8")
TABLE_FORMAT_3 = (Path(__file__).parent / "table-format-3.json").read_text(encoding="utf-8")
SETTINGS_FORMAT_3 = (Path(__file__).parent / "settings-format-3.json").read_text(encoding="utf-8")
SETTINGS_FORMAT_1 = (
    '{"format":1,"rules":"decks=2 soft17=stand payout=3:2 double=any das=off max_hands=4 '
    'resplit_aces=off surrender=late penetration=75","min_bet":200,"max_bet":5000,'
    '"turn_seconds":30,"hints":false,"starting_chips":500,"daily":0,"gift_cap":10,'
    '"currency":"\\ud83e\\ude99","style":"picture","channels":[5,6],"log_channel":7,"season":2}'
)
SETTINGS = ServerSettings(
    rules=Rules(decks=2, das=False),
    min_bet=chips(20),
    max_bet=chips(500),
    turn_seconds=30,
    hints=False,
    starting_chips=chips(50),
    daily=0,
    gift_cap=chips(1),
    currency="🪙",
    style=Style.PICTURE,
    channels=(5, 6),
    log_channel=7,
    season=2,
)


def state(thing):
    """Each attribute with its type, all the way down, so that a forgotten one shows."""
    if type(thing) is float and thing.is_integer():
        thing = int(thing)  # The tests' times are whole, and come back as floats.
    if thing is None or isinstance(thing, Enum | int | float | str | bytes):
        return type(thing), thing
    if isinstance(thing, dict):
        return state(list(thing.items()))
    if isinstance(thing, list | tuple):
        return type(thing), [state(item) for item in thing]
    slots = [name for kind in type(thing).__mro__ for name in getattr(kind, "__slots__", ())]
    slots += getattr(thing, "__dataclass_fields__", ())
    # Events are not stored, and a stock is the table's shoe.
    names = {*slots, *getattr(thing, "__dict__", ())} - {"events", "stock"}
    # The dealer's hand is never checked against its decks.
    names -= {"decks"} if hasattr(thing, "is_split") else set()
    return type(thing), {name: state(getattr(thing, name)) for name in names}


def test_each_attribute_of_a_table_survives_each_step():
    harness = Harness("10 8 10 A 6 8 2 7 5 3 9 10 " + "10 " * 20)
    steps = [
        lambda: harness.bet(ALICE, BOB, CAROL, computers=[CAROL]),
        lambda: harness.step(Table.ask_hint, harness.view.id, ALICE),
        lambda: harness.play(ALICE, "insurance"),
        lambda: harness.wait(20),
        lambda: harness.play(ALICE, "surrender"),
        lambda: harness.play(BOB, "split"),
        lambda: harness.play(BOB, "double"),
        lambda: harness.bet(ALICE),
        lambda: harness.wait(55),
        lambda: harness.bet(CAROL),
        lambda: harness.step(lambda table, _: table.keep_waiting(CAROL)),
        lambda: harness.wait(10),
        lambda: harness.step(Table.cancel, Cancelled.CLOSED),
        lambda: harness.wait(3600),
        lambda: harness.bet(ALICE),
        lambda: harness.finish(),
        lambda: harness.wait(3600),
    ]
    for step in steps:
        step()
        assert state(harness.table) == state(harness.live)
    assert harness.table.last_shoe_id and len(harness.ended) == 3


def test_a_table_of_format_1_plays_to_its_end():
    harness = Harness(decks=1, wallet=0)
    harness.table = load_snapshot(TABLE, TABLE_FORMAT_1).table
    harness.now = START + 2
    assert harness.view.game.dealer.cards == ("A♥", "??")
    assert harness.table.stakes() == {1: chips(250), 2: chips(100), 3: chips(100), 4: chips(25)}
    harness.finish()
    game = harness.ended[0].round.game.view()
    assert game.dealer.cards == ("A♥", "3♥", "A♣", "2♥")
    assert [hand.cards for hand in game.seats[1].hands] == [("Q♠", "3♣"), ("J♥", "7♥")]
    assert harness.wallets == {1: chips(100), 2: chips(100), 3: chips(200)}
    assert harness.table.stakes() == {4: chips(25)}


def test_a_table_of_format_2_has_its_regulars_as_sittings():
    harness = Harness(decks=1)
    harness.table = load_snapshot(TABLE, TABLE_FORMAT_2).table
    regular = Sitting(START, chips(50), is_expected=True)
    assert harness.table.sittings == {ALICE: regular, BOB: regular}
    harness.bet(BOB)
    assert harness.view.game is None
    harness.bet(ALICE)
    for player in (ALICE, BOB):  # The stored shoe has no card left for the dealer to draw.
        harness.play(player, "surrender")
    assert harness.seated == [ALICE, BOB]
    assert [each.hands for each in harness.table.sittings.values()] == [1, 1]


def test_a_table_of_format_3_keeps_its_side_bets_and_sittings():
    bob, carol = 12, 13
    harness = Harness(wallet=0)
    harness.table = load_snapshot(TABLE, TABLE_FORMAT_3).table
    harness.now = NEW_YEAR
    assert harness.table.stakes() == {bob: chips(100 + 10), carol: chips(20 + 5)}
    harness.play(bob, "hit", "stand")
    assert harness.wallets[bob] == chips(200 + 60)  # His hand wins, and a flush pays 5 to 1.
    sitting = harness.table.sittings[bob]
    assert (sitting.hands, sitting.net, sitting.side) == (2, chips(95 + 150), chips(10))


def test_house_settings_of_format_1_load():
    assert state(load_settings(SETTINGS_FORMAT_1)) == state(SETTINGS)


def test_house_settings_of_format_3_load():
    expected = ServerSettings(
        reveal=False,
        challenge=False,
        bonuses=((30, chips(50)),),
        log_channel=5,
        rewards=Rewards((Offer(20, chips(10), 0),), ((Title.WEEK, 21),)),
    )
    assert state(load_settings(SETTINGS_FORMAT_3)) == state(expected)


def test_house_settings_survive():
    assert state(load_settings(dump_settings(SETTINGS))) == state(SETTINGS)


async def test_a_server_with_no_settings_has_the_defaults(casino):
    assert await casino.settings(5) == ServerSettings()


def test_each_attribute_of_a_delivery_survives():
    harness = Harness("A 9 K 7")
    harness.bet(ALICE)
    unshown = [UnshownResult(harness.last, 5, START + 10.5, 2)]
    stored = StoredTable(TABLE, harness.table, Delivery(7, 8, unshown, True, True, 6))
    assert state(load_snapshot(TABLE, dump_snapshot(stored))) == state(stored)


def test_an_unshown_result_is_stored_once_and_outlasts_the_next_deal():
    harness = Harness("A 9 K 7  10 10 10 9")
    harness.bet(ALICE)
    delivery = Delivery(unshown=[UnshownResult(harness.last, 5, START)])
    snapshot = dump_snapshot(StoredTable(TABLE, harness.table, delivery))
    assert snapshot.count('"seats"') == 1
    stored = load_snapshot(TABLE, snapshot)
    assert stored.delivery.unshown[0].round is stored.table.last_round
    harness.bet(ALICE)
    stored = load_snapshot(TABLE, dump_snapshot(StoredTable(TABLE, harness.table, delivery)))
    assert stored.table.last_round is None
    assert state(stored.delivery) == state(delivery)


def test_a_newer_format_is_refused_rather_than_misread():
    snapshot = dump_snapshot(StoredTable(TABLE, Harness().table))
    with pytest.raises(UnknownFormat):
        load_snapshot(TABLE, snapshot.replace('"format":3', '"format":99'))
