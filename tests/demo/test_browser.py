"""`blackjack demo` as a newcomer meets it: a process, and a page on a phone in a real Chromium.

The tests of a class share one demo, so each leaves it fit for those that follow.
"""

import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.command_line import COMMAND

pytestmark = pytest.mark.browser

DEMO = [*COMMAND, "demo"]
YES = ["True"]
PLAY_ON = "No insurance|No thanks|Stand|Deal · 50|Play again"


@contextmanager
def running_demo(scratch):
    """The process, with what it said as it started in `welcome`. Its database is in `scratch`."""
    env = os.environ | {"TMPDIR": str(scratch), "PYTHONPATH": str(Path(__file__).parents[2])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(DEMO, env=env, **pipes) as process:
        try:
            process.welcome = ""
            while "Ctrl-C" not in process.welcome:
                line = process.stdout.readline()
                assert line, process.welcome
                process.welcome += line
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM"))


@pytest.fixture(scope="class")
def visitor(browser, tmp_path_factory):
    from tests.support.visitor import Visitor

    with running_demo(tmp_path_factory.mktemp("demo")) as demo:
        visitor = Visitor(browser, re.search(r"http://127\.0\.0\.1:\S+", demo.welcome)[0])
        yield visitor
        visitor.page.close()
        demo.terminate()
        assert demo.stdout.read() == "The demo has ended.\n"  # It logged no warning.
        assert demo.wait() == 0


def deal_alone(visitor, player, **options):
    visitor.become(player)
    visitor.slash("blackjack", private=YES, **options)


def is_on_screen(locator):
    from playwright.sync_api import expect

    expect(locator).to_be_in_viewport()


class TestPlayingTogether:
    def test_it_opens_on_a_leaderboard_and_a_greeting_that_deals(self, visitor):
        visitor.sees(r"Leaderboard(.*🤖){4}")
        is_on_screen(visitor.newest)
        visitor.press("Deal", visitor.messages.first)
        visitor.reach_a_move()
        is_on_screen(visitor.button("Hit"))
        cards = visitor.newest.locator("img.custom-emoji")
        assert cards.evaluate_all("all => all.filter(image => image.naturalWidth).length") == 4
        visitor.finish()

    def test_three_people_in_three_tabs_share_one_table(self, visitor, browser):
        from tests.support.visitor import Visitor

        bob, carmen = Visitor(browser, visitor.url), Visitor(browser, visitor.url)
        bob.become("Bob")
        carmen.become("Carmen")
        visitor.slash("blackjack")
        visitor.finish()
        # Alice is now expected, so the cards wait for her.
        bob.press("Play again")
        carmen.press("Join")
        visitor.press("Join")
        bob.sees(r"(?=.*Alice)(?=.*Bob)(?=.*Carmen).*Dealer", bob.message("Dealer"))
        bob.page.close()
        carmen.page.close()

    def test_one_person_plays_against_computers_up_to_a_podium(self, visitor):
        visitor.become("Alice")
        visitor.slash("tournament")
        visitor.sees(r"Friday Night.*🤖", visitor.message("Prize pool"))
        visitor.play(PLAY_ON, to=visitor.message("your last hand|is over"))
        visitor.sees("5 players took part", visitor.message("took part"))
        visitor.sees_picture("The podium", visitor.message("took part"))

    def test_a_managers_tournament_is_for_people_and_waits_for_them(self, visitor):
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
        assert "🤖" not in podium.inner_text()

    def test_a_computer_accepts_a_duel_and_the_shuffle_can_be_checked(self, visitor):
        visitor.become("Bob")
        visitor.slash("duel", player=["Max 🤖"], stake="50")
        visitor.press("Open my table", visitor.message("was accepted"))
        visitor.play(PLAY_ON, to=visitor.newest.get_by_text("Well played"))
        visitor.slash("fair")
        visitor.sees("None was skipped")


class TestEachPlayer:
    def test_a_private_table_is_hidden_from_others(self, visitor):
        deal_alone(visitor, "Alice", bet="77")
        visitor.finish()
        assert visitor.message("bet 77").count()
        visitor.become("Bob")
        assert not visitor.message("bet 77").count()

    def test_a_double_doubles_the_bet(self, visitor):
        deal_alone(visitor, "Alice", bet="13")
        visitor.reach_a_move()
        visitor.finish("Double")
        visitor.sees("doubled")

    def test_a_side_bet_is_settled(self, visitor):
        deal_alone(visitor, "Manager", bet="10", side="5")
        visitor.finish()
        visitor.slash("history")
        visitor.sees(r"Side bet [-−+]\d")

    def test_the_coach_gives_a_hint(self, visitor):
        deal_alone(visitor, "Bob", bet="10")
        visitor.reach_a_move()
        visitor.press("Hint")
        visitor.sees("Best move")
        visitor.slash("blackjack")
        visitor.finish()

    def test_carmen_is_answered_in_spanish(self, visitor):
        visitor.become("Carmen")
        visitor.slash("balance")
        visitor.sees("fichas")

    def test_the_daily_challenge_ends_in_a_grid_to_share(self, visitor):
        visitor.become("Alice")
        visitor.slash("challenge")
        visitor.play("Stand|No insurance|Next", to=visitor.button("Share"))
        visitor.press("Share")
        visitor.become("Bob")
        visitor.sees(r"Alice got \d+ of 10")

    def test_practice_explains_an_answer(self, visitor):
        visitor.become("Bob")
        visitor.slash("practice")
        visitor.press("Stand|No insurance")
        visitor.sees("is right|The best move is")

    def test_daily_chips_are_claimed_and_some_are_given_away(self, visitor):
        visitor.become("Bob")
        visitor.slash("daily")
        visitor.sees("200 chips")
        visitor.slash("give", player=["Alice"], amount="50")
        visitor.sees("(?=.*Alice).*50 chips")

    def test_a_role_is_on_sale(self, visitor):
        visitor.become("Bob")
        visitor.slash("shop")
        visitor.press("Buy VIP")
        visitor.sees("VIP is yours.*500")

    def test_the_board_of_skill_has_players(self, visitor):
        from tests.support.visitor import until

        def is_graded():
            visitor.slash("leaderboard", by=["Skill"])
            return visitor.newest.inner_text().count("🤖") >= 4

        visitor.become("Manager")
        until(is_graded)


class TestStaff:
    @pytest.fixture(autouse=True)
    def as_manager(self, visitor):
        visitor.become("Manager")

    def test_the_greeting_opens_the_panel_where_a_role_is_put_on_sale(self, visitor):
        visitor.press("Set up", visitor.messages.first)
        visitor.choose("Rewards", menu=-1)
        visitor.press("Sell a role…")
        visitor.submit({"Price": "2k"}, picked="Champion")
        visitor.sees("Champion costs 2,000")

    def test_a_player_is_inspected_banned_and_reset(self, visitor):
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

    def test_play_is_limited_to_a_role_and_the_log_says_so(self, visitor):
        visitor.slash("casino log", channel=["blackjack"])
        visitor.slash("casino access", role=["Staff"])
        visitor.become("Alice")
        visitor.sees("Manager.*Staff", visitor.message("Staff"))
        visitor.slash("blackjack")
        visitor.sees("Staff", visitor.message("Alice used"))
        visitor.become("Manager")
        visitor.slash("casino log", off=YES)

    def test_house_rules_and_the_picture_style_reach_the_table(self, visitor):
        visitor.slash("casino rules", min_bet="25")
        visitor.slash("casino style", style=["picture"])
        visitor.slash("blackjack", private=YES)
        visitor.reach_a_move()
        visitor.sees_picture("Dealer")
        visitor.finish("Surrender")
        visitor.sees(r"12\.5")

    def test_balances_are_imported_and_a_season_archives_them(self, visitor):
        carmen = visitor.page.locator("#viewer-picker option", has_text="Carmen")
        rows = f"user_id,chips\n{carmen.get_attribute('value')},7777\n".encode()
        visitor.slash(
            "casino import", file={"name": "a.csv", "mimeType": "text/csv", "buffer": rows}
        )
        visitor.press("Import")
        visitor.slash("casino season")
        visitor.press("Start a new season")
        visitor.slash("leaderboard", season="1")
        visitor.sees("Carmen · 7,777")


def test_the_demo_says_it_is_a_simulation_and_leaves_nothing_behind(tmp_path):
    with running_demo(tmp_path) as demo:
        assert "a simulation of Discord" in demo.welcome
        assert list(tmp_path.iterdir())
        demo.send_signal(signal.SIGINT)
        assert demo.stdout.read() == "The demo has ended.\n"
        assert demo.wait() == 0
    assert not list(tmp_path.iterdir())


def test_a_port_in_use_is_refused_in_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([*DEMO, "--port", port], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Port {port} is in use")
    assert done.stderr.count("\n") == 1
