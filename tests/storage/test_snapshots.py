from enum import Enum
from pathlib import Path

import pytest

from domain import Rules, chips
from domain.economy.server_settings import House, Style
from domain.table.round import Cancelled
from domain.table.table import Table
from storage.snapshots import UnknownFormat, dump_house, dump_table, load_house, load_table
from tests.domain.table.harness import ALICE, BOB, CAROL, START, Sitting

# What a release wrote must always load: add files and texts for a new format, and keep these.
TABLE_FORMAT_1 = (Path(__file__).parent / "table-format-1.json").read_text(encoding="utf-8")
HOUSE_FORMAT_1 = (
    '{"format":1,"rules":"decks=2 soft17=stand payout=3:2 double=any das=off max_hands=4 '
    'resplit_aces=off surrender=late penetration=75","min_bet":200,"max_bet":5000,'
    '"turn_seconds":30,"hints":false,"starting_chips":500,"daily":0,"gift_cap":10,'
    '"currency":"\\ud83e\\ude99","style":"picture","channels":[5,6],"log_channel":7,"season":2}'
)
HOUSE = House(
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
    if thing is None or isinstance(thing, Enum | int | float | str | bytes):
        return type(thing), thing
    if isinstance(thing, dict):
        return state(list(thing.items()))
    if isinstance(thing, list | tuple):
        return type(thing), [state(item) for item in thing]
    slots = [name for kind in type(thing).__mro__ for name in getattr(kind, "__slots__", ())]
    # Events are not stored, and a stock is the table's shoe.
    names = {*slots, *getattr(thing, "__dict__", ())} - {"events", "stock"}
    # The dealer's hand is never checked against its decks.
    names -= {"decks"} if hasattr(thing, "is_split") else set()
    return type(thing), {name: state(getattr(thing, name)) for name in names}


def test_each_attribute_of_a_table_survives_each_step():
    sitting = Sitting("10 8 10 A 6 8 2 7 5 3 9 10 " + "10 " * 20)
    steps = [
        lambda: sitting.bet(ALICE, BOB, CAROL, computers=[CAROL]),
        lambda: sitting.step(Table.ask_hint, sitting.view.id, ALICE),
        lambda: sitting.play(ALICE, "insurance"),
        lambda: sitting.wait(20),
        lambda: sitting.play(ALICE, "surrender"),
        lambda: sitting.play(BOB, "split"),
        lambda: sitting.play(BOB, "double"),
        lambda: sitting.bet(ALICE),
        lambda: sitting.wait(45),
        lambda: sitting.bet(CAROL),
        lambda: sitting.wait(10),
        lambda: sitting.step(Table.cancel, Cancelled.CLOSED),
        lambda: sitting.wait(3600),
        lambda: sitting.bet(ALICE),
        lambda: sitting.finish(),
        lambda: sitting.wait(3600),
    ]
    for step in steps:
        step()
        assert state(sitting.table) == state(sitting.live)
    assert sitting.table.last_shoe_id and len(sitting.ended) == 3


def test_a_table_of_format_1_plays_to_its_end():
    sitting = Sitting(decks=1, wallet=0)
    sitting.table = load_table(sitting.table.key, TABLE_FORMAT_1)
    sitting.now = START + 2
    assert sitting.view.game.dealer.cards == ("A♥", "??")
    assert sitting.table.stakes() == {1: chips(250), 2: chips(100), 3: chips(100), 4: chips(25)}
    sitting.finish()
    game = sitting.ended[0].round.game.view()
    assert game.dealer.cards == ("A♥", "3♥", "A♣", "2♥")
    assert [hand.cards for hand in game.seats[1].hands] == [("Q♠", "3♣"), ("J♥", "7♥")]
    assert sitting.wallets == {1: chips(100), 2: chips(100), 3: chips(200)}
    assert sitting.table.stakes() == {4: chips(25)}


def test_house_settings_of_format_1_load():
    assert state(load_house(HOUSE_FORMAT_1)) == state(HOUSE)


def test_house_settings_survive():
    assert state(load_house(dump_house(HOUSE))) == state(HOUSE)


def test_a_server_with_no_settings_has_the_defaults():
    assert load_house(None) == House()


def test_a_newer_format_is_refused_rather_than_misread():
    table = Sitting().table
    with pytest.raises(UnknownFormat):
        load_table(table.key, dump_table(table).replace('"format":1', '"format":99'))
