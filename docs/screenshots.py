"""The README's pictures: the bot's real messages, as simcord's imitation of Discord draws them.

    python -m docs.screenshots                    writes docs/images
    python -m docs.screenshots --gallery FOLDER   also each scene, in each style, at two widths

It needs the dev extra, and a Chromium: Playwright's own, the one on PATH, or $CHROMIUM.
"""

import argparse
import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import simcord
from playwright.async_api import Page, async_playwright

from bot.app import BlackjackBot
from bot.core.casino import Casino
from bot.demo.page import Assets
from bot.demo.run import simulation
from docs import scenes
from domain.economy.server_settings import Style
from storage.db.database import open_database
from tests.support.room import Room, Shown, SimulatedClock

IMAGES = Path(__file__).with_name("images")
WIDTHS = {"phone": 390, "desktop": 700}
SCENES = {scene.__name__: scene for scene in (*scenes.TABLES, *scenes.OTHERS)}
README = {
    "table": (scenes.friends, Style.PICTURE, "desktop"),
    "emoji": (scenes.split_result, Style.EMOJI, "phone"),
    "leaderboard": (scenes.leaderboard, Style.EMOJI, "phone"),
    "podium": (scenes.podium, Style.EMOJI, "phone"),
}

_HEIGHT = 1500
# The preview draws each emoji at 20 pixels. Discord's grow with the text round them.
_SCALE_EMOJIS = """() => {
    const sheet = document.styleSheets[0];
    sheet.insertRule(".custom-emoji { width: 1.375em; height: 1.375em }", sheet.cssRules.length);
}"""


class Studio:
    def __init__(self, env: simcord.Env, casino: Casino, assets: Assets, page: Page) -> None:
        self._env, self._casino, self._assets, self._page = env, casino, assets, page

    async def shoot(self, scene: scenes.Scene, style: Style, files: dict[str, Path]) -> None:
        """Plays the scene in a new server, and writes a file for each width that is named."""
        room = Room(self._env, self._casino)
        await room.manager.slash("casino style", style=style.value)
        message = await scene(room)
        viewers = [room.alice.actor]
        async with self._env.preview(room.channel, viewers=viewers, assets=self._assets) as preview:
            await preview.show(message.handle)
            await self._open(preview.url, message)
            for width, file in files.items():
                await self._capture(WIDTHS[width], file)
                print(file, flush=True)
        await room.manager.slash("casino close")  # its stacked cards would not last to the end

    async def _open(self, url: str, message: Shown) -> None:
        await self._page.goto(url)
        await self._page.wait_for_function(
            "id => window.simcordPreview?.ready && window.simcordPreview.targetId === id",
            arg=str(message.id),
        )
        await self._page.evaluate(_SCALE_EMOJIS)

    async def _capture(self, width: int, file: Path) -> None:
        await self._page.set_viewport_size({"width": width, "height": _HEIGHT})
        await self._page.wait_for_function(
            "width => simcordPreview.ready && simcordPreview.presentation.viewport.width === width",
            arg=width,
        )
        await self._page.locator("#focused-content").screenshot(path=file)


@asynccontextmanager
async def _studio() -> AsyncIterator[Studio]:
    clock, seeds = SimulatedClock(), Random(21)  # the same cards and seals on each run
    with TemporaryDirectory() as folder:
        async with open_database(f"sqlite:///{folder}/casino.db") as database:
            casino = Casino(database, clock, lambda: seeds.randbytes(32))
            env = clock.env = simcord.Env(BlackjackBot(casino), shard_count=1, settle_timeout=120)
            try:
                async with async_playwright() as playwright, simulation(env) as assets:
                    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
                    browser = await playwright.chromium.launch(executable_path=chromium)
                    page = await browser.new_page(
                        viewport={"width": WIDTHS["phone"], "height": _HEIGHT},
                        device_scale_factor=1.5,
                    )
                    page.set_default_timeout(120_000)
                    yield Studio(env, casino, assets, page)
            finally:
                casino.queues.stop()


async def _readme() -> None:
    async with _studio() as studio:
        for name, (scene, style, width) in README.items():
            await studio.shoot(scene, style, {width: IMAGES / f"{name}.png"})


async def _gallery(folder: Path, names: list[str]) -> None:
    async with _studio() as studio:
        for name in names:
            for style in Style if SCENES[name] in scenes.TABLES else [Style.EMOJI]:
                files = {width: folder / f"{name}-{style}-{width}.png" for width in WIDTHS}
                await studio.shoot(SCENES[name], style, files)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make the README's pictures.")
    parser.add_argument("--gallery", type=Path, metavar="FOLDER", help="write the gallery too")
    parser.add_argument("--only", nargs="+", choices=SCENES, help="write nothing but these scenes")
    options = parser.parse_args()
    if options.only and not options.gallery:
        parser.error("--only needs --gallery")
    if not options.only:
        asyncio.run(_readme())
    if options.gallery:
        asyncio.run(_gallery(options.gallery, options.only or list(SCENES)))
