"""Setting a server up by taps from the greeting, on a phone's screen in a real Chromium."""

import os
import re
from datetime import UTC, datetime

import discord
import pytest

from domain.chips import chips
from domain.economy.rewards import Offer
from storage import tournaments
from tests.support.steps import join

pytestmark = pytest.mark.browser

WIDTH = 390


class Phone:
    def __init__(self, page):
        self.page = page
        self.newest = page.locator("#channel-message-list article").last
        self.form = page.get_by_role("dialog")

    async def ready(self):
        from tests.support.visitor import IS_READY

        await self.page.wait_for_function(IS_READY)

    async def tap(self, control):
        from tests.support.visitor import TAP

        while True:
            await control.wait_for()
            await self.ready()
            if await control.evaluate_all(TAP):
                break
        await self.ready()

    async def sees(self, text):
        """Waits for the text in the newest message, whose buttons must all fit the screen."""
        await self.newest.filter(has_text=text).wait_for()
        await self.ready()
        for button in await self.newest.get_by_role("button").all():
            box = await button.bounding_box()
            assert not box or box["x"] + box["width"] <= WIDTH

    async def press(self, label, within=None):
        await self.tap((within or self.newest).get_by_role("button", name=label))

    async def choose(self, place, label, within=None):
        """Picks the option with this label, in the menu at that place."""
        await (within or self.newest).get_by_role("combobox").nth(place).click()
        await self.tap(self.page.get_by_role("option", name=label).last)

    async def submit(self, lines, answer):
        for label, text in lines.items():
            await self.form.get_by_label(label).fill(text)
        await self.press("Submit", self.form)
        await self.sees(answer)

    async def slash(self, command, **options):
        """Each option has what is typed, and the suggestion that is then picked."""
        await self.page.locator("#channel-composer-input").press_sequentially(f"/{command}")
        await self._suggested(command)
        for name, (typed, suggestion) in options.items():
            await self.page.get_by_role("button", name=f"Command /{command}").click()
            await self._suggested(re.compile(f"^{name}…"))
            await self.page.locator(f"input[data-option={name}]").fill(typed)
            await self._suggested(suggestion)
        await self.press("Send", self.page)

    async def _suggested(self, text):
        await self.page.get_by_role("option").filter(has_text=text).first.click()
        await self.ready()


async def test_a_manager_sets_a_server_up_by_taps_from_the_greeting(room):
    from playwright.async_api import async_playwright

    vip = room.guild.create_role("VIP")
    allowed = discord.Permissions(manage_guild=True, manage_roles=True)
    role = room.guild.create_role("Owner", permissions=allowed)
    room.env.backend.edit_role(room.guild.id, role.id, {"position": 50})
    owner = room.add_player("Owner", roles=[role])
    await join(room.env, room.guild, room.channel)
    async with (
        async_playwright() as playwright,
        room.env.preview(room.channel, viewers=[owner.actor], layout="channel") as preview,
    ):
        browser = await playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM"))
        phone = Phone(await browser.new_page(viewport={"width": WIDTH, "height": 844}))
        await phone.page.goto(preview.url)
        await phone.ready()

        await phone.press("Set up")
        await phone.sees("Choose a section")
        await phone.choose(-1, "Look and language")
        await phone.sees("Language: English")
        await phone.choose(0, "Language: Deutsch")
        await phone.sees("Saved.")

        await phone.choose(-1, "Channels")
        await phone.sees("any channel")
        await phone.choose(0, room.channel.name)
        await phone.press("Apply", phone.page)
        await phone.sees("Saved.")

        await phone.choose(-1, "Game")
        await phone.press("Limits…")
        await phone.submit({"Minimum bet": "25", "Maximum bet": "5k"}, "Minimum bet: 25 chips")

        await phone.choose(-1, "Rewards")
        await phone.press("Sell a role…")
        await phone.choose(0, "VIP", phone.form)
        await phone.submit({"Price": "2k"}, "costs 2,000 chips, to keep")

        await phone.slash(
            "casino tournament start", at=("Friday 8pm", "(UTC)"), repeat=("we", "weekly")
        )
        await phone.sees("🏆 Turnier")
        await browser.close()

    settings = await room.casino.settings(room.guild.id)
    assert (settings.language, settings.channels) == ("de", (room.channel.id,))
    assert (settings.min_bet, settings.max_bet) == (chips(25), chips(5000))
    assert settings.rewards.offers == (Offer(vip.id, chips(2000)),)
    (booked,) = await room.casino.database.read(tournaments.live, room.guild.id)
    assert f"{datetime.fromtimestamp(booked.starts_at, UTC):%A %H:%M}" == "Friday 20:00"
    assert booked.repeat_days == 7
