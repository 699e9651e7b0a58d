"""A person who uses the demo's page on a phone, in a real Chromium."""

import re
import time
from contextlib import suppress

from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

WIDTH = 390
PATIENCE_MS = 60_000

_RETYPE_MS = 3000
_LIVE_BUTTON = ".component-button:enabled:not([aria-disabled=true])"
IS_READY = "() => window.simcordPreview?.ready && !simcordPreview.awaitingRevision"
# The page drops a tap while it is busy, so the check and the tap must be one step.
TAP = f"(found) => ({IS_READY})() && found.length && !found[0].disabled && !found[0].click()"
# A suggestion that arrives late would take the place of the list of options.
_ADD_OPTION = """name => {
    document.querySelector(".command-ghost").click();
    const labels = [...document.querySelectorAll(".command-suggestion-label")];
    labels.find(label => label.textContent === name).click();
}"""
_LAST_ACTION = "() => simcordPreview.lastAction"


def until(is_done):
    """Each check asks the browser, which sets the pace."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not is_done():
        assert time.monotonic() < deadline, "The page never showed it."


class Visitor:
    def __init__(self, browser, url):
        self.url = url
        self.page = page = browser.new_page(viewport={"width": WIDTH, "height": 844})
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        page.goto(url)
        self.messages = page.locator("#channel-message-list article")
        self.newest = self.messages.last
        self.form = page.get_by_role("dialog")
        self._wait_for_the_page()

    def message(self, pattern):
        """The newest one that has this text."""
        return self.messages.filter(has_text=re.compile(pattern, re.DOTALL)).last

    def sees(self, pattern, message=None):
        """Waits for the text, in a message whose buttons must all fit the screen."""
        message = message or self.newest
        expect(message).to_contain_text(re.compile(pattern, re.DOTALL))
        edges = "all => all.map(button => button.getBoundingClientRect().right)"
        assert all(edge <= WIDTH for edge in message.get_by_role("button").evaluate_all(edges))

    def become(self, name):
        picker = self.page.locator("#viewer-picker")
        if picker.locator("option:checked").text_content() == name:
            return
        (id,) = picker.select_option(label=name)
        self.page.wait_for_function("id => simcordPreview.viewerId === id", arg=id)
        self._wait_for_the_page()

    def slash(self, command, /, **options):
        page = self.page
        page.locator("#channel-composer-input").fill(f"/{command}")
        page.locator(".command-entry").get_by_text(f"/{command}", exact=True).click()
        for name, value in options.items():
            self._give_option(name, value)
        self._tap(page.locator("#send-message"))
        expect(self.newest).to_be_in_viewport()

    def _give_option(self, name, value):
        pill = self.page.locator(f".command-pill[data-option={name}]")
        if not pill.count():
            self.page.evaluate(_ADD_OPTION, name)
        if isinstance(value, dict):
            pill.locator("input").set_input_files(value)
        elif isinstance(value, list):  # A list of one is picked from the suggestions.
            until(lambda: self._pick(pill.locator("input"), *value))
        else:
            pill.locator("input").fill(value)

    def _pick(self, field, label):
        """A redraw can spoil the search for suggestions, which then finds none."""
        field.fill("")
        field.fill(label)
        found = self.page.locator(".command-popup").get_by_text(label, exact=True).first
        with suppress(TimedOut):
            found.wait_for(timeout=_RETYPE_MS)
        self._wait_for_the_page()
        return found.evaluate_all(TAP)

    def button(self, label, message=None):
        """`label` is a pattern, and leaves out any amount."""
        name = re.compile(f"^({label})( · .*)?$")
        return (message or self.newest).locator(_LIVE_BUTTON).filter(has_text=name)

    def press(self, label, message=None):
        self._tap(self.button(label, message))

    def choose(self, label, message=None, menu=0):
        def pick():
            self._wait_for_the_page()
            (message or self.newest).get_by_role("combobox").nth(menu).click()
            self.page.get_by_role("option", name=label).last.click()
            return True

        until(lambda: self._was_served(pick))

    def submit(self, lines, *, picked):
        """`picked` is the label to choose in the form's first menu."""
        self.form.get_by_role("combobox").first.click()
        option = self.page.get_by_role("option", name=picked)
        option.wait_for()
        self._wait_for_the_page()  # A choice is lost if the options are still loading.
        until(lambda: option.evaluate_all(TAP))
        self._wait_for_the_page()
        for label, text in lines.items():
            self.form.get_by_label(label).fill(text)
        self._tap(self.form.get_by_role("button", name="Submit"))

    def sees_picture(self, alt, message=None):
        image = (message or self.newest).get_by_alt_text(alt)
        expect(image).not_to_have_js_property("naturalWidth", 0)

    def play(self, labels, *, to):
        """Presses whichever of these buttons is live, until the page shows `to`.

        The cards are random, and the bot ignores a tap that comes too soon after another.
        """
        button = self.button(labels)
        while True:
            to.or_(button).first.wait_for(state="attached")
            if to.count():
                return
            self._was_served(lambda: button.evaluate_all(TAP))

    def reach_a_move(self):
        """A natural on either side ends a round with no move to make."""
        self.play("No insurance|No thanks|Play again", to=self.button("Hit"))

    def finish(self, move="Stand"):
        self.play(f"No insurance|No thanks|{move}", to=self.button("Play again"))

    def _tap(self, button):
        button.first.wait_for(state="attached")
        until(lambda: self._was_served(lambda: button.evaluate_all(TAP)))

    def _was_served(self, act):
        """simcord turns an action down if the page was redrawn while it was on its way."""
        before = self.page.evaluate(_LAST_ACTION)
        if not act():
            self._wait_for_the_page()
            return False
        self._wait_for_the_page()
        after = self.page.evaluate(_LAST_ACTION)
        is_new = after and after["requestId"] != (before or {}).get("requestId")
        return is_new and after["dispatched"]

    def _wait_for_the_page(self):
        self.page.wait_for_function(IS_READY)
        self.page.locator("[role=listbox][aria-busy=true]").wait_for(state="hidden")
