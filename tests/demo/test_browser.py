"""`blackjack demo` as a newcomer meets it: a process, and a page in a real Chromium."""

import os
import re
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.command_line import COMMAND

pytestmark = pytest.mark.browser

DEMO = [*COMMAND, "demo"]
PATIENCE_MS = 90_000


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where the demo keeps its database."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    (folder := tmp_path / "scratch").mkdir()
    return folder


@pytest.fixture
def demo(scratch):
    """The process, with what it said as it started in `welcome`."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(DEMO, env=os.environ | {"TMPDIR": str(scratch)}, **pipes) as process:
        try:
            process.welcome = ""
            while "Ctrl-C" not in process.welcome:
                line = process.stdout.readline()
                assert line, process.welcome
                process.welcome += line
            yield process
        finally:
            process.kill()


@pytest.fixture
def visitor(demo):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM"))
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        page.goto(re.search(r"http://127\.0\.0\.1:\S+", demo.welcome)[0])
        yield Visitor(page)
        browser.close()


class Visitor:
    def __init__(self, page):
        self.page = page
        messages = page.locator("#channel-message-list article")
        self.newest = messages.filter(has_not_text="Turn tips off").last
        self._wait_for_the_page()

    def _wait_for_the_page(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def _act(self, action):
        """Returns when the bot has answered, and the page shows that."""
        before = self.page.evaluate("window.simcordPreview.publishedRevision")
        action()
        self.page.wait_for_function("n => window.simcordPreview.publishedRevision > n", arg=before)
        self._wait_for_the_page()

    def slash(self, command):
        self.page.locator("#channel-composer-input").press_sequentially(f"/{command}")
        self.page.get_by_role("option").filter(has_text=command).first.click()
        self._wait_for_the_page()
        self._act(self.page.get_by_role("button", name="Send", exact=True).click)

    def become(self, player):
        self._act(lambda: self.page.locator("#viewer-picker").select_option(label=player))

    def _button(self, label):
        return self.newest.get_by_role("button", name=re.compile(f"^{label}( · .*)?$"))

    def place_of(self, label):
        """How far the button is above the end of its message, where a chat is anchored."""
        message, button = self.newest.bounding_box(), self._button(label).bounding_box()
        return round(message["y"] + message["height"] - button["y"])

    def may_press(self, label):
        return self._button(label).count() == 1 and self._button(label).is_enabled()

    def press(self, label):
        self.page.wait_for_timeout(500)  # or the same button again would be a double click
        self._act(self._button(label).click)

    def sees(self, pattern):
        self.newest.filter(has_text=re.compile(pattern, re.DOTALL)).wait_for()

    def cards(self):
        """Those whose images have loaded."""
        images = self.newest.locator("img.custom-emoji")
        return images.evaluate_all("all => all.filter(image => image.naturalWidth).length")

    def reach_a_move(self):
        """A natural on either side ends a round with no move to make."""
        while not self.may_press("Hit"):
            self.press("No insurance" if self.may_press("No insurance") else "Play again")


def test_a_newcomer_plays_a_hand_and_a_second_player_finds_them_on_the_leaderboard(visitor):
    visitor.slash("blackjack")
    visitor.reach_a_move()
    assert visitor.cards() == 4
    visitor.press("Hit")
    assert visitor.cards() >= 5
    visitor.reach_a_move()
    visitor.press("Stand")
    visitor.sees(r"You now have [\d,.]+ chips.*Alice · bet 10 · ")

    visitor.become("Bob")
    visitor.slash("leaderboard")
    visitor.sees(r"Leaderboard.*Alice")


def test_on_a_phone_a_late_tap_on_stand_does_not_land_on_a_bet(visitor):
    visitor.page.set_viewport_size({"width": 390, "height": 844})
    visitor.slash("blackjack")
    visitor.reach_a_move()
    stand = visitor.place_of("Stand")
    visitor.press("Stand")
    assert visitor.place_of("Stand") == pytest.approx(stand, abs=2)
    assert visitor.place_of("Play again") == visitor.place_of("×2") < stand


def test_the_betting_window_closes_with_no_one_touching_the_page(visitor):
    visitor.slash("blackjack")
    visitor.reach_a_move()
    visitor.press("Stand")
    visitor.become("Bob")
    visitor.slash("blackjack")
    visitor.sees(r"Dealer · .*Bob · bet 10")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_demo_says_it_is_a_simulation_and_leaves_nothing_behind(demo, scratch, stop):
    assert "a simulation of Discord" in demo.welcome
    assert list(scratch.iterdir())
    demo.send_signal(stop)
    assert demo.stdout.read() == "The demo has ended.\n"
    assert demo.wait() == 0
    assert not list(scratch.iterdir())


def test_a_port_in_use_is_refused_in_one_line(scratch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([*DEMO, "--port", port], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Port {port} is in use")
    assert done.stderr.count("\n") == 1


def test_one_person_plays_a_tournament_against_computers_on_a_phone(visitor):
    visitor.page.set_viewport_size({"width": 390, "height": 844})
    visitor.slash("tournament")
    # The standings change by themselves, so a redrawn page does not show that a press was answered.
    label = re.compile("^(No insurance|Stand|Deal · 50|Play again · 50)$")
    button = visitor.page.get_by_role("button", name=label, disabled=False).last
    is_done = visitor.page.get_by_text("That was your last hand").count
    for _ in range(100):
        visitor.page.wait_for_timeout(700)
        if is_done():
            break
        button.evaluate_all("found => found.forEach(button => button.click())")
    visitor.sees("Friday Night.*Well played!")
    visitor.page.get_by_text("players took part").wait_for()
