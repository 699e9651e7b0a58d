import logging
import re
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.discord_ui import emojis
from bot.discord_ui.emojis import NAMES, EmojiDeck
from tests.support.room import Room

EMOJIS = "/applications/*/emojis"
DEAL = "K♠ 9♦ 2♥ 8♣ 3♣"
AS_TEXT = "`K♠` `2♥`"
AS_EMOJIS = re.compile(r"<:K_spades:\d+><:2_hearts:\d+>")


@pytest.fixture
def deck_uploads(monkeypatch):
    """simcord discards an emoji's image, so one that is not drawn does as well."""

    async def blank(card):
        return b"\x89PNG\r\n\x1a\n"

    monkeypatch.setattr(emojis, "draw_emoji", blank)
    return True


async def choose(room, style):
    await room.manager.slash("casino style", style=style)


def uploads(room):
    calls = room.env.http_requests
    return [call for call in calls if call.method == "POST" and call.path.endswith("/emojis")]


async def restart_with_only(room, number):
    """As if the bot had stopped after uploading so many cards."""
    backend = room.env.backend
    for emoji_id in list(backend.application_emojis)[number:]:
        backend.delete_application_emoji(emoji_id)
    backend.http_requests.clear()
    await room.restart()


def attachments(table):
    return table.handle.attachments


async def all_that_is_sent(table):
    """But for what tells one message from another: ids, links and deadlines."""
    components = re.sub(r"<t:\d+:R>", "", repr(table.handle.components))
    components = re.sub(r"'(custom_id|url|proxy_url|attachment_id)': '[^']*'", "", components)
    return components, [await attachment.read() for attachment in attachments(table)]


@pytest.mark.parametrize("style", ["emoji", "picture", "text"])
@pytest.mark.parametrize(
    ("one", "other", "presses"),
    [
        ("K♠ 9♦ 2♥ 8♣ 3♣ 4♦", "K♠ 9♦ 2♥ A♥ 3♣ J♠", ["Hit"]),
        ("K♠ A♦ 2♥ 5♣ 3♣", "K♠ A♦ 2♥ Q♥ 7♦", []),  # one dealer has blackjack
    ],
)
async def test_games_that_differ_only_in_hidden_cards_look_the_same(
    room, style, one, other, presses
):
    games = []
    # A table's version follows the time of its deal, so all three are dealt at the same moment.
    for cards in (one, other, one.replace("K♠", "K♣")):
        server = Room(room.env, room.casino)
        await choose(server, style)
        games.append((server.alice, await server.deal(cards)))
    seen = []
    for player, table in games:
        sent = [await all_that_is_sent(table)]
        for label in presses:
            await player.press(table, label)
            sent.append(await all_that_is_sent(table))
        assert len(attachments(table)) == (style == "picture")
        seen.append(sent)
    assert seen[0] == seen[1] != seen[2]


async def test_cards_are_emojis_unless_a_server_chooses_otherwise(room):
    table = await room.deal(DEAL)
    assert AS_EMOJIS.search(table.text)
    assert re.search(r"<:9_diamonds:\d+><:face_down:\d+>", table.text)
    await choose(room, "text")
    await room.alice.press(table, "Hit")
    assert AS_TEXT in table.text


async def test_a_picture_has_alt_text_and_is_replaced_with_each_move(room):
    await choose(room, "picture")
    table = await room.deal(DEAL)
    before = await table.file()
    await room.alice.press(table, "Hit")
    assert await table.file() != before
    assert Image.open(BytesIO(await table.file())).format == "JPEG"
    ((item,),) = [part["items"] for part in table.parts if "items" in part]
    assert "Alice: king of spades, 2 of hearts, 3 of clubs (15)" in item["description"]


async def test_the_deck_is_uploaded_once(room):
    assert sorted(call.json["name"] for call in uploads(room)) == sorted(NAMES.values())
    await restart_with_only(room, 53)
    assert not uploads(room)
    assert AS_EMOJIS.search((await room.deal(DEAL)).text)


async def test_an_upload_that_was_cut_short_goes_on_at_the_next_start(room):
    await restart_with_only(room, 20)
    assert len(uploads(room)) == 33
    assert AS_EMOJIS.search((await room.deal(DEAL)).text)


@pytest.mark.parametrize("status", [429, 500])
async def test_cards_are_text_until_a_failed_upload_has_picked_up(room, status):
    room.env.inject_error("POST", EMOJIS, status=status, times=2)
    await restart_with_only(room, 50)
    await room.wait(30)
    assert len(uploads(room)) == 2
    await room.wait(50)
    assert len(uploads(room)) == 2, "the second pause is longer than the first"

    table = await room.deal(DEAL)
    assert AS_TEXT in table.text
    await room.wait(10)
    await room.alice.press(table, "Hit")
    assert AS_EMOJIS.search(table.text)
    assert len(room.env.backend.application_emojis) == 53


async def test_a_process_that_does_not_upload_waits_for_the_one_that_does(room):
    class Impatient:
        async def sleep(self, seconds):
            assert not deck.is_ready
            backend.create_application_emoji(missing.name)

    backend, deck = room.env.backend, EmojiDeck()
    _, missing = backend.application_emojis.popitem()
    backend.http_requests.clear()
    await deck.install(room.bot, Impatient(), upload=False)
    assert deck.is_ready
    assert not uploads(room)


async def test_a_picture_becomes_text_where_the_bot_may_not_attach(room):
    no_files = {room.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    room.channel = room.guild.create_text_channel("plain", overwrites=no_files)
    await choose(room, "picture")
    table = await room.deal(DEAL)
    assert AS_TEXT in table.text
    # The timer has no interaction to tell it the permissions, so it learns by being refused.
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await room.wait(50)
    assert "timed out" in table.text
    assert AS_TEXT in table.text
    assert not attachments(table)


@pytest.mark.parametrize(("status", "code"), [(413, 40005), (403, 400001), (400, 200000)])
async def test_a_refused_picture_becomes_text_and_leaves_no_old_one(room, caplog, status, code):
    await choose(room, "picture")
    table = await room.deal(DEAL)
    room.env.inject_error("POST", "/interactions/*/callback", status=status, code=code)
    await room.alice.press(table, "Hit")
    assert f"{AS_TEXT} `3♣`" in table.text
    assert not attachments(table)
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


async def test_a_table_too_long_for_its_style_becomes_text(room):
    """Emojis run out of characters, and a picture runs out of alt text."""
    players = [room.add_player(letter * 32) for letter in "ABCDEFG"]
    table = await room.deal_together("2♦ " * 150, players)
    assert "<:2_diamonds:" in table.text
    for player in players:
        for label in ("Split", "Split", "Split", *["Stand"] * 3, *["Hit"] * 7):
            await player.press(table, label)
    assert table.text.count("`2♦`") == 1 + 7 * 15

    await choose(room, "picture")
    await players[0].press(table, "Hit")
    assert table.text.count("`2♦`") == 2 + 7 * 15
    assert not attachments(table)


async def test_history_shows_cards_in_the_servers_style(room):
    await room.alice.press(await room.deal(DEAL), "Stand")
    assert AS_EMOJIS.search((await room.alice.slash("history")).text)
    await choose(room, "text")
    assert AS_TEXT in (await room.alice.slash("history")).text
