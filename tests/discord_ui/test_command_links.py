"""A command that a message names can be tapped."""

import pytest

from bot.app import BlackjackBot
from bot.discord_ui.command_links import CommandLinks
from bot.ui.screen import LONGEST_TEXT, Screen
from bot.ui.text import escape
from tests.support.loopback.waiting import until


def linked(text):
    links = CommandLinks()
    links.learn({"daily": 1, "casino rules": 2, "casino tournament end": 2, "rules": 3})
    (part,) = links.add_to(Screen([text])).parts
    return part


def id_of(discord, name):
    return next(each["id"] for each in discord.syncs[-1] if each["name"] == name)


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("/daily, or (see /rules).", "</daily:1>, or (see </rules:3>)."),
        ("Use /casino tournament end now", "Use </casino tournament end:2> now"),
        ("`/casino rules` sets `a` and /daily", "</casino rules:2> sets `a` and </daily:1>"),
        (f"{escape('`')} /daily `a`", "\\` </daily:1> `a`"),
    ],
)
def test_a_command_is_linked_by_its_whole_name(text, sent):
    assert linked(text) == sent


@pytest.mark.parametrize(
    "text",
    ["/dailyish", "/casino", "https://example.org/rules", "`/daily x:1`", "`a /daily`", "3/daily"],
)
def test_what_is_no_command_or_is_there_to_be_copied_stays(text):
    assert linked(text) == text


@pytest.mark.parametrize("typed", ["/daily", "a /daily", "\\/daily", "`/daily`", "</daily:1>"])
def test_a_users_text_is_never_linked(typed):
    assert linked(f"{escape(typed)} /rules") == f"{escape(typed)} </rules:3>"


def test_a_message_that_links_would_make_too_long_has_none():
    room = LONGEST_TEXT - len("</daily:1>")
    assert linked("/daily" + "." * room).startswith("</daily:1>")
    assert linked("/daily" + "." * (room + 1)).startswith("/daily")


async def test_a_reply_has_the_id_that_discord_gave_and_a_name_stays_text(room):
    await room.restart()  # This time it finds the commands registered.
    (blackjack,) = [
        each for each in await room.bot.tree.fetch_commands() if each.name == "blackjack"
    ]
    stats = await room.alice.slash("stats", player=room.add_player("/daily"))
    assert stats.markup.startswith(f"**\\/daily** has not played here yet. {blackjack.mention} ")


async def test_another_shards_process_waits_for_the_first_to_register(discord, casino):
    async with (
        BlackjackBot(casino, shard_count=2, shard_ids=(1,)) as second,
        BlackjackBot(casino, shard_count=2, shard_ids=(0,)) as first,
    ):

        def shown():
            casino.clock.wake()
            return second.app.links.add_to(Screen(["/casino close"])).parts[0]

        calls = []
        discord.on_call = lambda method, path, body: calls.append(path)
        await second.login(discord.token)
        await until(lambda: any(path.endswith("/commands") for path in calls))
        assert shown() == "/casino close"
        await first.login(discord.token)
        casino.clock.time += 120
        await until(lambda: shown() == f"</casino close:{id_of(discord, 'casino')}>")
