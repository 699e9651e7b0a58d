"""People who play together in the demo: at one table, in tournaments and in duels."""

import time

import pytest

from bot.discord_ui.taps import SECOND_TAP_SECONDS
from tests.support.demo import until

pytestmark = pytest.mark.browser

PLAY_ON = "No insurance|No thanks|Stand|Deal · 50|Play again"


def test_it_opens_on_a_leaderboard_and_a_greeting_that_deals(visitor):
    visitor.sees(r"Leaderboard(.*🤖){4}")
    visitor.sees_on_screen(visitor.newest)
    visitor.press("Deal", visitor.messages.first)
    visitor.reach_a_move()
    visitor.sees_on_screen(visitor.button("Hit"))
    cards = visitor.newest.locator("img.custom-emoji")
    assert cards.evaluate_all("all => all.filter(image => image.naturalWidth).length") == 4
    visitor.finish()


def test_three_people_in_three_tabs_share_one_table(visitor, friend, new_tab):
    carmen = new_tab()
    carmen.become("Carmen")
    visitor.slash("blackjack")
    visitor.finish()
    # Alice is now expected, so the cards wait for her.
    time.sleep(SECOND_TAP_SECONDS)  # Otherwise her Join could be taken for a second tap.
    table_id = visitor.newest.get_attribute("data-message-id")
    until(lambda: friend.newest.get_attribute("data-message-id") == table_id)
    friend.press("Play again")
    for player in (carmen, visitor):
        player.sees("Place your bets")  # A tab that lags still has the last round's Join.
        player.press("Join")
    friend.sees(r"(?=.*Alice)(?=.*Bob)(?=.*Carmen).*Dealer", friend.message("Dealer"))
    carmen.page.close()


def test_one_person_plays_against_computers_with_live_standings_up_to_a_podium(visitor):
    visitor.slash("tournament")
    standings = visitor.message("Prize pool")
    visitor.sees(r"Friday Night.*🤖 · [\d,.]+\W+1 of 6 hands", standings)
    visitor.press("Deal · 50")
    visitor.finish()
    visitor.sees(r"(?=.*Alice · [\d,.]+\W+1 of 6).*🤖 · [\d,.]+\W+2 of 6", standings)
    visitor.play(PLAY_ON, to=visitor.message("your last hand|is over"))
    visitor.sees("5 players took part", visitor.message("took part"))
    visitor.sees_picture("The podium", visitor.message("took part"))


def test_a_managers_tournament_is_for_people_and_waits_for_them(visitor):
    visitor.become("Manager")
    visitor.slash("casino tournament start", name="Cup", starts_in="0", hands="1", fee="20")
    for player in ("Alice", "Bob"):
        visitor.become(player)
        visitor.press("Enter", visitor.message("Cup"))
        visitor.play(PLAY_ON, to=visitor.newest.get_by_text("your last hand"))
    visitor.become("Manager")
    visitor.slash("casino tournament end")
    podium = visitor.message("Cup.*took part")
    visitor.sees("2 players took part", podium)
    visitor.sees_picture("The podium", podium)
    assert "🤖" not in podium.inner_text()


def test_a_computer_accepts_a_duel_and_the_shuffle_can_be_checked(visitor):
    visitor.become("Bob")
    visitor.slash("duel", player=["Max 🤖"], stake="50")
    visitor.press("Open my table", visitor.message("was accepted"))
    visitor.play(PLAY_ON, to=visitor.newest.get_by_text("Well played"))
    visitor.slash("fair")
    visitor.sees("None was skipped")


def test_two_friends_play_a_duel(visitor, friend):
    visitor.become("Alice")
    visitor.slash("duel", player=["Bob"], stake="30")
    offer = friend.message("Alice challenges")
    friend.sees("You each put in 30 chips", offer)
    friend.press("Accept", offer)
    table = friend.message("Only you can see this")
    friend.play(PLAY_ON, table, to=table.get_by_text("your last hand"))
    visitor.press("Open my table", visitor.message("was accepted.*Alice"))
    visitor.play(PLAY_ON, to=visitor.newest.get_by_text("Well played"))
    friend.sees("Well played.*((Alice|Bob) wins 60 chips|a tie between)")
