"""What the demo's manager can do."""

import pytest

from tests.support.demo import YES

pytestmark = pytest.mark.browser

STAND = {
    "Deutsch": "Halten",
    "Español (España)": "Plantarse",
    "Français": "Rester",
    "Português (Brasil)": "Parar",
    "Русский": "Стоп",
    "English": "Stand",
}


@pytest.fixture(autouse=True)
def as_manager(visitor):
    visitor.become("Manager")


def test_the_greeting_opens_the_panel_where_a_role_is_put_on_sale(visitor):
    visitor.press("Set up", visitor.messages.first)
    visitor.choose("Rewards", menu=-1)
    visitor.press("Sell a role…")
    visitor.submit({"Price": "2k"}, picked="Champion")
    visitor.sees("Champion costs 2,000")


def test_a_hand_is_shown_in_each_of_six_languages(visitor, demo):
    demo.stack(visitor.table_id._replace(owner_id=visitor.id_of("Manager")), "10♠ 9♦ K♥ 8♣")
    for language, stand in STAND.items():
        visitor.slash("casino language", language=[language])
        visitor.slash("blackjack", solo=YES)
        visitor.sees(stand)
    visitor.finish()


def test_a_tournament_is_booked_for_each_friday_night(visitor):
    visitor.slash("casino tournament start", name="Weekly", at="Friday 8pm", repeat=["weekly"])
    visitor.become("Alice")
    visitor.sees("Weekly.*Friday.*8:00.*It is held each week")


def test_a_player_is_inspected_banned_and_reset(visitor):
    visitor.slash("casino grant", player=["Bob"], amount="4000", reason="A test")
    visitor.slash("moderate inspect", player=["Bob"])
    visitor.sees("5,000")
    visitor.slash("moderate ban", player=["Bob"])
    visitor.slash("moderate reset", player=["Bob"])
    visitor.press("Reset")
    visitor.sees("4,000")
    visitor.become("Bob")
    visitor.slash("blackjack")
    visitor.sees("banned")


def test_play_is_limited_to_a_role_and_the_log_says_so(visitor):
    visitor.slash("casino log", channel=["blackjack"])
    visitor.slash("casino access", role=["Staff"])
    visitor.become("Alice")
    visitor.sees("Manager.*Staff", visitor.message("Staff"))
    visitor.slash("blackjack")
    visitor.sees("Staff", visitor.message("Alice used"))
    visitor.become("Manager")
    visitor.slash("casino log", off=YES)


def test_house_rules_and_the_picture_style_reach_the_table(visitor):
    visitor.slash("casino rules", min_bet="25")
    visitor.slash("casino style", style=["picture"])
    visitor.slash("blackjack", private=YES)
    visitor.reach_a_move()
    visitor.sees_picture("Dealer")
    visitor.finish("Surrender")
    visitor.sees(r"12\.5")


def test_balances_are_imported_and_a_season_archives_them(visitor):
    rows = f"user_id,chips\n{visitor.id_of('Carmen')},7777\n".encode()
    visitor.slash("casino import", file={"name": "a.csv", "mimeType": "text/csv", "buffer": rows})
    visitor.press("Import")
    visitor.slash("casino season")
    visitor.press("Start a new season")
    visitor.slash("leaderboard", season="1")
    visitor.sees("Carmen · 7,777")
