"""The leaderboard on a phone, in a real Chromium."""

import os

import pytest

from bot.core.caller import Person
from bot.discord_ui import channels
from bot.features.leaderboards.screens import leaderboard_screen
from bot.features.leaderboards.service import BoardQuery, Leaderboard
from bot.locales import FOLDER, language_of
from bot.ui.i18n import using
from bot.ui.screen import Screen
from domain.chips import CEILING, chips
from domain.economy.server_settings import ServerSettings
from domain.stats.leaderboards import Board, BoardRow, PlayRecord, Rival

pytestmark = pytest.mark.browser

LANGUAGES = ["en-US", *(file.stem.replace("_", "-") for file in sorted(FOLDER.glob("*.po")))]
LETTERS = [
    "W",
    "m",
    "O",
    "n",
    "i",
    "t",
    "Щ",
    "ж",
    "Ю",
    "Ω",
    "Œ",
    "Ｗ",
    "龍",
    "🃏",
    "👩‍👩‍👧",
    "@",
    "*_",
]
LETTERS += ["ش", "ﵞ", "Ἧ", "ư", "ц", "Μ", "ם", "औ", "﷽", "⸻", "Farah the Magnificent "]
NAMES = [(letter * 32)[:32] for letter in LETTERS]
# The longest figure that is written whole is just under ten million.
WIDEST = -chips("9888888.5")
CASES = [(Board.RECENT, CEILING), (Board.CHIPS, 10), (Board.NET, WIDEST), (Board.SKILL, -(10**6))]

# A block is as high as it would be with wrapping turned off, unless a line of it wraps.
WRAPPED = """blocks => blocks.filter(block => {
    const height = block.offsetHeight;
    for (const each of [block, ...block.querySelectorAll("*")]) each.style.textWrapMode = "nowrap";
    return block.offsetHeight !== height;
}).map(block => block.innerText)"""


def rows_of(kind, score, name):
    """The blocks of a board that hold rows: a page, and a caller who is far below it."""
    ranks = [1, 2, 3, *range(4, 10**6, 10**6 // len(NAMES))]
    rows = [BoardRow(rank, rank, name, score) for rank, name in zip(ranks, NAMES, strict=False)]
    own, query = BoardRow(8_888_888, 0, name, score), BoardQuery(kind)
    records = {row.user_id: PlayRecord(8_888_888, WIDEST) for row in [*rows, own]}
    rival = Rival(name, score - WIDEST)
    board = Leaderboard(query, query, ServerSettings(), rows, True, own, records, False, rival)
    _title, _line, page, _line, callers = leaderboard_screen(board, Person(0, name)).parts
    return page, callers


async def test_no_row_wraps_at_390_pixels_with_any_name_or_score_in_any_language(room):
    from playwright.async_api import async_playwright

    async def wrapped(blocks):
        await channels.send(room.bot, room.channel.id, Screen(blocks))
        message = room.posts()[-1]
        async with room.env.preview(room.channel, viewers=[room.alice.actor]) as preview:
            await preview.show(message.handle)
            await page.goto(preview.url)
            await page.wait_for_function(
                "() => window.simcordPreview?.ready"
                " && simcordPreview.presentation.viewport.width === 390"
            )
            shown = page.locator("#focused-content .text-display")
            assert await shown.count() == len(blocks)
            await page.evaluate("document.fonts.ready")
            return await shown.evaluate_all(WRAPPED)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM"))
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        assert await wrapped(["W" * 10, "W" * 20]) == ["W" * 20]
        # The caller's row is the widest, since it is bold and has a mark.
        assert await wrapped([rows_of(Board.STREAK, 1, name)[1] for name in NAMES]) == []
        for code in LANGUAGES:
            with using(language_of(code)):
                pages = [rows_of(*case, NAMES[0])[0] for case in CASES]
                callers = [rows_of(*case, name)[1] for case in CASES for name in NAMES[:14:2]]
            for blocks in (pages[:2], pages[2:], callers):
                assert await wrapped(blocks) == [], code
