"""What each bet button stakes, and where a refused bet leads."""

import pytest

from storage.tables import PRIVATE, TableId
from tests.support.room import Shown
from tests.support.stacking import stack_table

TIES, LOSS = "10 " * 60, "10 10 9 10 "


def label(message, name):
    return message.buttons[name]["label"]


async def test_a_label_with_an_amount_stakes_it_whoever_presses(room):
    table = await room.deal(TIES, bet="50")
    await room.alice.press(table, "Stand")
    assert label(table, "Play again") == "Play again · 50"
    await room.bob.press(table, "Play again")
    assert "**Bob** · bet 50\n" in table.text


async def test_a_label_with_none_repeats_the_pressers_own_bet_after_a_missed_round(room):
    alice, bob, carol = room.alice, room.bob, room.add_player("Carol")
    table = await room.deal_together(TIES, [alice, bob, carol], bet="40")
    for player in (alice, bob, carol):
        await player.press(table, "Stand")
    await alice.press(table, "×2")
    await bob.press(table, "½")
    await room.wait(10)
    for player in (alice, bob):
        await player.press(table, "Stand")
    assert label(table, "Play again") == "Play again"

    await carol.press(table, "Play again")
    for player in (room.add_player("Dan"), alice, bob):
        await player.press(table, "Join")

    for name, bet in {"Alice": 80, "Bob": 20, "Carol": 40, "Dan": 10}.items():
        assert f"**{name}** · bet {bet}\n" in table.text


async def test_a_bet_of_an_earlier_sitting_is_not_repeated(room):
    table = await room.deal_together(TIES, [room.alice, room.bob], bet="500")
    for player in (room.alice, room.bob):
        await player.press(table, "Stand")
    table = await room.bob.press(table, "Play again", after=1800)
    assert "**Bob** · bet 10\n" in table.text


async def test_a_seated_players_join_asks_before_it_stakes(room):
    table = await room.deal_together(TIES, [room.alice, room.bob])
    await room.alice.press(table, "Stand")
    asked = await room.alice.press(table, "Join")
    assert asked.is_private and label(asked, "Play again") == "Play again · 100"
    assert "On a table: 100." in (await room.alice.slash("balance")).text
    await room.alice.press(asked, "Play again")
    assert "On a table: 200." in (await room.alice.slash("balance")).text


async def test_the_form_shows_the_balance_and_the_limits(room):
    table = await room.deal("A 9 K 7")
    asked = await room.alice.actor.click(table.handle, label="Bet…")
    field, side = asked.modal["components"]
    assert field["component"]["required"] and not side["component"]["required"]
    assert field["description"] == "You have 1,150. Bets are from 10 to 10,000."


@pytest.mark.parametrize(("button", "amount"), [("Top up", 100), ("Daily chips", 200)])
@pytest.mark.parametrize("solo", [False, True])
async def test_claimed_chips_redraw_the_table_with_a_bet_that_they_cover(
    room, button, amount, solo
):
    await room.stack(LOSS + TIES, owner=room.alice if solo else None)
    table = await room.alice.slash("blackjack", bet="all", solo=solo)
    await room.alice.press(table, "Stand")
    assert "Play again" not in table.buttons

    assert (await room.alice.press(table, button)).id == table.id

    assert f"**Alice** gets {amount} chips." in table.text
    assert f"**{amount} chips** · -1,000 in 1 round" in table.text
    assert button not in table.buttons and "×2" not in table.buttons
    assert label(table, "Play again") == f"Play again · {amount}"
    await room.alice.press(table, "Play again")
    assert f"bet {amount}\n" in table.text


async def test_a_top_up_in_company_lowers_the_bet_that_play_again_repeats(room):
    table = await room.deal_together("10 10 10 9 10 10 " + TIES, [room.alice, room.bob], "all")
    for player in (room.alice, room.bob):
        await player.press(table, "Stand")
    await room.alice.press(table, "Top up")
    await room.alice.press(table, "Play again")
    assert "**Alice** · bet 100\n" in table.text


async def test_a_bystanders_daily_chips_leave_the_table_alone(room):
    table = await room.deal("A 9 K 7")
    before = table.text
    answer = await room.bob.press(table, "Daily chips")
    assert answer.is_private and "You get 200" in answer.text
    assert table.text == before


async def test_no_top_up_is_offered_that_cannot_reach_the_minimum_bet(room):
    await room.manager.slash("casino economy", top_up="5")
    table = await room.deal(LOSS, bet="all")
    await room.alice.press(table, "Stand")
    refusal = await room.alice.slash("blackjack", bet="10")
    assert "Top up" not in table.buttons
    assert refusal.enabled == ["Daily chips"]


@pytest.mark.parametrize("bet", ["lots", "5", "20k", "2k"])
@pytest.mark.parametrize("in_form", [False, True])
async def test_a_refused_amount_offers_the_smallest_bet(room, bet, in_form):
    alice, table = room.alice, await room.deal("A 9 K 7 " + TIES)
    if in_form:
        asked = await alice.actor.click(table.handle, label="Bet…")
        refusal = Shown((await alice.actor.submit_modal(asked, {"text": bet})).response)
    else:
        refusal = await alice.slash("blackjack", bet=bet)
    assert refusal.is_private and label(refusal, "Deal") == "Deal · 10"
    assert "**Alice** · bet 10\n" in (await alice.press(refusal, "Deal")).text


@pytest.mark.parametrize(("button", "amount"), [("Top up", 100), ("Daily chips", 200)])
async def test_a_broke_players_refusal_leads_to_chips_and_then_to_cards(room, button, amount):
    await room.alice.press(await room.deal(LOSS + TIES, bet="all"), "Stand")
    paid = await room.alice.press(await room.alice.slash("blackjack"), button)
    assert f"bet {amount}\n" in (await room.alice.press(paid, "Deal")).text


async def test_a_second_waiting_bet_offers_to_take_back_the_first(room):
    await room.deal(TIES)
    await room.bob.slash("blackjack", bet="50")
    refusal = await room.bob.slash("blackjack", bet="70")
    assert "50 is back" in (await room.bob.press(refusal, "Take back")).text


@pytest.mark.parametrize("private", [True, False])
async def test_a_change_of_privacy_during_a_hand_starts_with_the_next(room, private):
    alice = room.alice
    await room.stack(TIES)
    await stack_table(room.casino, TableId(room.guild.id, room.channel.id, alice.id, PRIVATE), TIES)
    await alice.slash("blackjack", bet="50", private=not private)
    answer = await alice.actor.slash(room.channel, "blackjack", private=private)
    table, told = Shown(answer.response), Shown(answer.followups[-1])
    assert f"Your next one will be {'private' if private else 'public'}" in told.text
    assert table.is_private is not private
    await alice.press(table, "Stand")
    following = await alice.press(table, "Play again")
    assert following.is_private is private
    assert "**Alice** · bet 50\n" in following.text
