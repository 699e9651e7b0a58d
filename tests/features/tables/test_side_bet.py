"""The side bet, from placing it to its records."""

from dataclasses import replace
from functools import partial

import pytest

from bot.features.tables.screens.table import table_screen
from bot.features.tables.service.tables import Tables
from bot.features.tournaments.service.duels import Duels
from domain import Game, HumanPlayer, Move, Stock, chips
from domain.chips import CEILING
from domain.economy.server_settings import LARGEST_SETTING, ServerSettings, SideBetIsOff
from storage import history
from storage.tables import PRIVATE, TOURNAMENT, TableId
from tests.support import players
from tests.support.cards import cards
from tests.support.players import ALICE, BOB, SERVER, by
from tests.support.room import Shown
from tests.support.rounds import round_of

LOST = "10♠ K♥ 10♦ K♣ "  # The hand is a push, and the side bet loses.
FLUSH, SAME_CARD = "K♠ 9♠ 6♠ 8♣ ", "10♥ 10♥ 10♥ 8♣ "


def label(message, name):
    return message.buttons[name]["label"]


async def deal(room, text, bet="100", side="10", *, solo=False):
    await room.stack(text, owner=room.alice if solo else None)
    return await room.alice.slash("blackjack", bet=bet, side=side, solo=solo)


async def test_a_win_is_named_at_the_deal_and_paid_with_the_round(room):
    table = await deal(room, FLUSH)
    assert "**Alice** · bet 100 · side bet 10\n" in table.text
    assert "**Flush!** The side bet wins 50." in table.text
    assert "In your wallet: 890. On a table: 110." in (await room.alice.slash("balance")).text
    await room.restart()
    await room.alice.press(table, "Stand")
    assert "You lose 50." in table.text and "**950 chips** · -50 in 1 round" in table.text
    history = (await room.alice.slash("history")).text
    assert "**-50 chips** · bet 100 · side bet 10" in history
    assert "16 · -100\nSide bet +50" in history
    statement = await room.alice.press(await room.alice.slash("balance"), "Statement")
    assert "**-50** · 1 round played" in statement.text


async def test_a_win_outlasts_a_split(room):
    table = await deal(room, SAME_CARD + "9 9")
    for move in ("Split", "Stand", "Stand"):
        await room.alice.press(table, move)
    assert "You win 1,200." in table.text


@pytest.mark.parametrize("style", ["emoji", "picture", "text"])
async def test_a_big_win_is_a_heading_in_each_style(room, style):
    await room.manager.slash("casino style", style=style)
    table = await deal(room, SAME_CARD)
    assert "\n# 🎰 Three of the same card!\n**The side bet wins 1,000.**" in table.text
    assert len(table.handle.attachments) == (style == "picture")


async def test_nobody_has_one_until_they_ask(room):
    await room.alice.press(await deal(room, LOST + FLUSH), "Stand")
    assert "side" not in (await room.alice.slash("blackjack")).text.lower()
    assert "`side:10`" in (await room.bob.slash("help")).text


@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize(
    ("button", "bet", "side"), [("Play again", 100, 15), ("½", 50, 7), ("×2", 200, 30)]
)
async def test_the_bet_buttons_repeat_and_scale_it(room, solo, button, bet, side):
    table = await deal(room, LOST * 2, side="15", solo=solo)
    await room.alice.press(table, "Stand")
    assert "The side bet loses 15." in table.text
    assert label(table, "Play again") == ("Play again · 100 + 15" if solo else "Play again")
    await room.alice.press(table, button)
    assert f"**Alice** · bet {bet} · side bet {side}\n" in table.text


async def test_a_shared_table_repeats_only_the_pressers_own(room):
    table = await deal(room, LOST + "9♠ 7♥ 8♦ 10♠ K♦ 10♣")
    await room.alice.press(table, "Stand")
    await room.bob.press(table, "Play again")
    await room.alice.press(table, "Join")
    assert "**Bob** · bet 10\n" in table.text
    assert "**Alice** · bet 100 · side bet 10\n" in table.text
    assert table.text.count("🎯") == 1 and "🎯 **Straight +100**" in table.text


async def test_a_label_offers_only_what_the_player_can_afford(room):
    table = await deal(room, LOST * 2, bet="600", side="300", solo=True)
    await room.alice.press(table, "Stand")
    assert label(table, "Play again") == "Play again · 600 + 100"
    assert "½" in table.buttons and "×2" not in table.buttons


@pytest.mark.parametrize(
    ("side", "seat"), [("5", " · side bet 5"), ("max", " · side bet 20"), ("", ""), ("0", "")]
)
async def test_the_form_takes_one(room, side, seat):
    alice, table = room.alice, await deal(room, "A 9 K 7 " + LOST)
    asked = await alice.actor.click(table.handle, label="Bet…")
    answer = await alice.actor.submit_modal(asked, {"text": "20", "side": side})
    assert f"**Alice** · bet 20{seat}\n" in Shown(answer.response).text


@pytest.mark.parametrize(
    ("bet", "side", "words"),
    [
        ("50", "51", "Make it 50 or less."),
        ("all", "10", "with the side bet you need 1,010: you are 10 short."),
        ("50", "lots", "I can't read"),
        ("50", "-5", "not more than zero"),
    ],
)
async def test_a_bad_one_is_refused_and_stakes_nothing(room, bet, side, words):
    refusal = await deal(room, LOST, bet, side)
    assert refusal.is_private and words in refusal.text and "Deal" in refusal.buttons
    assert "On a table" not in (await room.alice.slash("balance")).text


async def test_a_waiting_one_goes_back_with_its_bet_or_moves_with_it(room):
    await room.deal(LOST)
    notice = await room.bob.slash("blackjack", bet="50", side="5")
    assert "Your bet of 55 is back" in (await room.bob.press(notice, "Take back")).text
    await room.stack(FLUSH, owner=room.bob)
    notice = await room.bob.slash("blackjack", bet="50", side="5")
    assert "The side bet wins 25" in (await room.bob.press(notice, "Play solo now")).text


@pytest.mark.parametrize(
    ("settings", "seat", "staked"),
    [({"side_bet": False}, "bet 50", 50), ({"max_bet": "20"}, "bet 20 · side bet 20", 20 + 20)],
)
async def test_what_is_no_longer_allowed_goes_back_at_the_deal(room, settings, seat, staked):
    await room.alice.press(await room.deal(LOST * 2), "Stand")
    table = await room.bob.slash("blackjack", bet="50", side="30")
    assert "**Bob** · bet 50 · side bet 30" in table.text
    await room.manager.slash("casino rules", **settings)
    await room.wait(10)
    assert f"**Bob** · {seat}\n" in table.text
    assert f"On a table: {staked}." in (await room.bob.slash("balance")).text


async def test_a_manager_turns_it_off(room):
    table = await deal(room, FLUSH + LOST)
    await room.manager.slash("casino rules", side_bet=False)
    await room.alice.press(table, "Stand")
    assert "You lose 50." in table.text  # A bet that was dealt is still paid.
    await room.alice.press(table, "×2")
    assert "**Alice** · bet 200\n" in table.text
    assert "no side bet here" in (await room.bob.slash("blackjack", side="5")).text
    for command in ("help", "rules"):
        assert "side bet" not in (await room.bob.slash(command)).text.lower()


async def test_a_duel_has_none(casino):
    duel = (await casino[Duels].offer(by(ALICE), BOB, "100")).tournament.id
    await casino[Duels].accept(by(BOB), duel)
    table_id = TableId(SERVER, duel, BOB.id, TOURNAMENT)
    assert not (await casino[Tables].means(by(BOB), table_id)).settings.side_bet
    with pytest.raises(SideBetIsOff):
        await casino[Tables].bet_by_press(by(BOB), table_id, "100", None, side="10")


@pytest.mark.parametrize(("decks", "wins", "edge"), [(6, "9.7%", "4.62%"), (1, "8.7%", "18.21%")])
async def test_the_rules_give_its_odds_for_the_servers_decks(room, decks, wins, edge):
    await room.manager.slash("casino rules", decks=decks)
    rules = (await room.alice.slash("rules")).text
    assert "Three of the same card: 100 to 1" in rules and "Flush: 5 to 1" in rules
    assert f"It wins {wins} of the time. Its house edge is {edge}," in rules
    assert "worse bet than the hand" in rules


def test_the_largest_side_bet_fits_a_buttons_id():
    most, game = LARGEST_SETTING, Game(Stock(cards("A♠ 9♦ K♥ 8♣")))
    game.bet(HumanPlayer("Alice", id=1), most, most)
    game.deal()
    snowflake = 2**63 - 1
    view = replace(
        round_of(game, balance=CEILING // chips(1), id=snowflake, left_shared_table=True),
        table_id=TableId(snowflake, snowflake, snowflake, PRIVATE),
        settings=ServerSettings(max_bet=most),
    )
    ids = [button.id for row in table_screen(view).rows for button in row]
    assert sum(f"{most}+{most}" in id for id in ids) == 3
    assert max(map(len, ids)) <= 100


async def test_it_changes_no_hint_and_no_grade(casino):
    seen = []
    for person, side in ((ALICE, ""), (BOB, "50")):
        view = await players.deal(casino, SAME_CARD, person=person, channel=person.id, side=side)
        question, _ = await casino[Tables].ask_hint(by(person, person.id), view.table_id, view.id)
        await players.play(casino, view, Move.SURRENDER, person)
        (seat,) = await casino.database.read(
            partial(history.recent_seats, server_id=SERVER, user_id=person.id, skip=0, limit=1)
        )
        seen.append((question, seat.bet, seat.rules, seat.decisions))
    assert seen[0] == seen[1]
