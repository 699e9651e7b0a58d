"""A person who uses the demo's page on a phone, in a real Chromium."""

import re

from playwright.sync_api import expect

from storage.tables import TableId
from tests.support.demo import PATIENCE_MS, YES, until

WIDTH = 390

_LIVE_BUTTON = ".component-button:enabled"
# A menu that has just opened is about to ask for its options, which makes the page busy.
IS_READY = """() => window.simcordPreview?.ready && !simcordPreview.awaitingRevision
    && !document.querySelector(".is-open [role=listbox][aria-busy=true]")"""
# The page takes no tap while it is busy, so the check and the tap must be one step.
TAP = f"(found) => ({IS_READY})() && found.length && !found[0].disabled && !found[0].click()"
# A suggestion that arrives late would take the place of the list of options.
_ADD_OPTION = """name => {
    document.querySelector(".command-ghost").click();
    const labels = [...document.querySelectorAll(".command-suggestion-label")];
    labels.find(label => label.textContent === name).click();
}"""


class Visitor:
    def __init__(self, browser, url):
        self.page = page = browser.new_page(viewport={"width": WIDTH, "height": 844})
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        with page.expect_response("**/api/pages") as opening:
            page.goto(url)
        self._channel = opening.value.json()["channel"]
        self.messages = page.locator("#channel-message-list article")
        self.newest = self.messages.last
        self.form = page.get_by_role("dialog")
        self._wait_for_the_page()

    @property
    def table_id(self):
        """The shared table of the channel."""
        return TableId(int(self._channel["guildId"]), int(self._channel["id"]))

    def id_of(self, name):
        return int(self.page.locator("#viewer-picker option", has_text=name).get_attribute("value"))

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
        self.sees_on_screen(self.newest)

    def _give_option(self, name, value):
        pill = self.page.locator(f".command-pill[data-option={name}]")
        if not pill.count():
            self.page.evaluate(_ADD_OPTION, name)
        if isinstance(value, dict):
            pill.locator("input").set_input_files(value)
        elif isinstance(value, list):  # A list of one is picked from the suggestions.
            (label,) = value
            pill.locator("input").fill(label)
            self._tap(self.page.locator(".command-popup").get_by_text(label, exact=True))
        else:
            pill.locator("input").fill(value)

    def button(self, label, message=None):
        """`label` is a pattern, and leaves out any amount."""
        name = re.compile(f"^({label})( · .*)?$")
        return (message or self.newest).locator(_LIVE_BUTTON).filter(has_text=name)

    def press(self, label, message=None):
        self._tap(self.button(label, message))

    def choose(self, label, within=None, menu=0):
        trigger = (within or self.newest).get_by_role("combobox").nth(menu)
        trigger.scroll_into_view_if_needed()  # The page closes a menu that is off the screen.
        self._tap(trigger)
        self._tap(self.page.get_by_role("option", name=label).last)

    def submit(self, lines, *, picked):
        """`picked` is the label to choose in the form's first menu."""
        self.choose(picked, self.form)
        for label, text in lines.items():
            self.form.get_by_label(label).fill(text)
        self._tap(self.form.get_by_role("button", name="Submit"))

    def sees_on_screen(self, locator):
        expect(locator).to_be_in_viewport()

    def sees_picture(self, alt, message=None):
        image = (message or self.newest).get_by_alt_text(alt)
        expect(image).not_to_have_js_property("naturalWidth", 0)

    def play(self, labels, message=None, *, to):
        """Presses whichever of these buttons is live, until the page shows `to`.

        The cards are random, and the bot ignores a tap that comes too soon after another.
        """
        button = self.button(labels, message)
        while True:
            to.or_(button).first.wait_for(state="attached")
            if to.count():
                return
            self._try_to_tap(button)

    def deal_alone(self, player, **options):
        self.become(player)
        self.slash("blackjack", private=YES, **options)

    def reach_a_move(self):
        """A natural on either side ends a round with no move to make."""
        self.play("No insurance|No thanks|Play again", to=self.button("Hit"))

    def finish(self, move="Stand"):
        self.play(f"No insurance|No thanks|{move}", to=self.button("Play again"))

    def _try_to_tap(self, control):
        was_tapped = control.evaluate_all(TAP)
        self._wait_for_the_page()
        return was_tapped

    def _tap(self, control):
        """It taps only once, as a person expects to."""
        control.first.wait_for(state="attached")
        until(lambda: self._try_to_tap(control))
        receipt = self.receipt()
        assert not (receipt and receipt["rejected"]), receipt["diagnostics"]

    def receipt(self):
        """What simcord made of this tab's last action."""
        self._wait_for_the_page()
        return self.page.evaluate("simcordPreview.lastAction")

    def _wait_for_the_page(self):
        self.page.wait_for_function(IS_READY)
