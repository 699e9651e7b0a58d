"""All that a user reads goes through the catalogue.

The bot speaks a made-up language here, in which each letter is replaced by its full-width form.
Any word that is still in plain letters has skipped the catalogue.
"""

import re
from gettext import NullTranslations

import pytest
from babel.messages.extract import extract_from_dir
from discord import Permissions, app_commands

from bot.features.coach.screens import strategy_chart
from bot.features.stats.screens import bankroll
from bot.features.tables.screens import table_picture
from bot.locales import ENGLISH
from bot.locales.names import OWN_NAMES
from bot.ui.art import widgets
from bot.ui.refusals import explain
from domain.errors import BadBet
from tests.locales.test_catalogue import SOURCE
from tests.support.steps import grant, join, open_log, play
from tests.ui.test_refusals import KINDS, examples_of

# These are the same in each language.
NOT_WORDS = re.compile(
    r"""
    Alice | Bob | Manager | Prize | UTC
    | \(https://\S+\)                   # a link's address
    | /[a-z]+                           # a command
    | \w+=\w*                           # a setting in the log
    | `[0-9a-f]+` | `blackjack\ verify.*?`
    | \b[DR][sp]\b                      # a cell of the strategy chart
    | \b[A-Z][a-z][a-z]\ \d             # a date, which is Babel's
    | \b(and|or)\b                      # a list, which is Babel's
    """,
    re.VERBOSE,
)


def pseudo(text):
    def widen(match):
        return match[0] if match[0].startswith("{") else chr(ord(match[0]) + 0xFEE0)

    return re.sub(r"\{\w+\}|[A-Za-z]", widen, text)


class PseudoLanguage(NullTranslations):
    def gettext(self, message):
        return pseudo(message)

    def ngettext(self, singular, plural, count):
        return pseudo(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return pseudo(message)


def english_in(text):
    return re.findall(r"[A-Za-z]{2,}", NOT_WORDS.sub("", text))


def check(message):
    """Checks the text, the buttons and the alt text, and gives the message back."""
    pictures = [item for part in message.parts for item in part.get("items", ())]
    described = [each.get("description") or "" for each in (*pictures, *message.choices.values())]
    text = "\n".join([message.text, *message.buttons, *message.choices, *described])
    assert not text.isascii()
    assert not english_in(text), text
    return message


@pytest.fixture(autouse=True)
def pseudo_language(monkeypatch):
    monkeypatch.setattr(ENGLISH, "catalogue", PseudoLanguage())


@pytest.fixture
def drawn(monkeypatch):
    """The words that are drawn in pictures."""
    words = []

    def spy(module, function, place):
        real = getattr(module, function)
        monkeypatch.setattr(
            module, function, lambda *args: words.append(args[place]) or real(*args)
        )

    for module in (bankroll, table_picture, strategy_chart):
        spy(module, "text", 0)
    spy(widgets, "_badge", 0)
    spy(table_picture, "cloth", 1)
    return words


async def press(player, message, label):
    return check(await player.press(message, pseudo(label)))


@pytest.mark.parametrize("style", ["text", "picture"])
@pytest.mark.parametrize(
    ("cards", "presses"),
    [
        ("10 10 9 8", ["Stand"]),
        ("10 10 6 9 10", ["Hit"]),
        ("A 10 6 6 2 10", ["Double"]),
        ("8 10 8 8 10 9", ["Split", "Stand", "Stand"]),
        ("10 10 6 9", ["Surrender"]),
        ("10 A 9 10", ["Insurance"]),
        ("10 A 9 10", ["No insurance"]),
        ("A A 10 9", ["Even money"]),
        ("A A 10 9", ["No thanks"]),
    ],
)
async def test_a_round(room, drawn, style, cards, presses):
    check(await room.manager.slash("casino style", style=style))
    table = check(await room.deal(cards))
    for label in presses:
        table = await press(room.alice, table, label)
    check(await room.alice.slash("history"))
    assert bool(drawn) == (style == "picture")
    assert not english_in(" ".join(drawn))


async def test_a_shared_table_and_its_timeout(room):
    await room.stack("10 10 10 10 10 10 10 9 8 7")
    first = await room.alice.slash("blackjack", bet="100")
    await press(room.alice, first, "Hint")
    await press(room.bob, first, "Hit")
    await press(room.bob, check(await room.bob.slash("blackjack", bet="100")), "Take back")
    await press(room.alice, first, "Stand")
    table = check(await room.bob.slash("blackjack", bet="100"))
    check(await room.alice.slash("blackjack", bet="100"))
    await press(room.bob, table, "Stand")
    await room.wait(90)
    assert pseudo("timed out") in check(table).text


async def test_the_commands_of_players(room, drawn):
    alice = room.alice
    for has_played in (False, True):
        if has_played:
            await room.stack("10 10 2 9", owner=alice)
            await press(alice, await alice.slash("blackjack", bet="100", solo=True), "Stand")
            await room.wait(10)
        for command in ("help", "rules", "balance", "stats", "history", "fair", "daily", "shop"):
            await room.skip(2)
            check(await alice.slash(command))
    for by in ("recent", "chips", "net", "biggest_win", "streak", "skill"):
        await room.skip(2)
        check(await alice.slash("leaderboard", by=by))
    for amount in ("10", "0", "9000"):
        await room.skip(2)
        check(await alice.slash("give", player=room.bob, amount=amount))
    assert pseudo("The best move") in drawn
    assert not english_in(" ".join(drawn))


async def test_a_tournament_and_a_duel(room):
    alice, bob = room.alice, room.bob
    plan = {"starts_in": 1, "hands": 1, "fee": "10", "repeat": "daily"}
    message = check(await room.manager.slash("casino tournament start", **plan))
    tables = {player: await press(player, message, "Enter") for player in (alice, bob)}
    await room.wait(65)
    for player, table in tables.items():
        await press(player, table, "Deal")
    check(message)
    check(await room.manager.slash("casino tournament end"))
    await room.wait(10)
    await press(bob, check(await alice.slash("duel", player=bob, stake="10")), "Accept")
    await room.wait(5)
    check(await room.manager.slash("casino tournament start", starts_in=600))
    for post in room.posts():
        check(post)


async def test_privacy(room):
    alice = room.alice
    privacy = check(await alice.slash("privacy"))
    await press(alice, privacy, "Get my data")
    await press(alice, await press(alice, privacy, "Take a break"), "1 hour")
    check(await alice.slash("blackjack"))
    await press(alice, await press(alice, privacy, "Delete my data"), "Cancel")
    await press(alice, await press(alice, privacy, "Delete my data"), "Delete it all")


async def test_the_commands_of_managers_and_their_log(room):
    manager, read_log = room.manager, await open_log(room)
    await play(room, "A 10 K 9")
    check(await grant(room, room.bob, "50"))
    await room.deal("10 10 9 8")
    for command, options in [
        ("close", {}),
        ("take", {"player": room.bob, "amount": "5", "reason": "Prize"}),
        ("rules", {"decks": 2, "hints": "off"}),
        ("economy", {"daily": "0"}),
        ("channels", {"add": room.channel}),
        ("channels", {"everywhere": True}),
        ("rewards", {"channel": room.channel}),
        ("export", {}),
        ("log", {}),
    ]:
        await room.skip(2)
        check(await manager.slash(f"casino {command}", **options))
    file = ("balances.csv", f"user_id,balance\n{room.bob.id},70".encode())
    preview = await manager.slash("casino import", file=file)
    assert english_in(preview.text) == ["balance"]  # It quotes the file's own column.
    await press(manager, preview, "Import")
    await press(manager, check(await manager.slash("casino season")), "Start a new season")
    log = await read_log()
    assert len(log) >= 12
    assert not english_in("\n".join(log))


async def test_moderation_and_statements(room):
    admins = room.guild.create_role("Admins", permissions=Permissions(administrator=True))
    alice, manager = room.alice, room.add_player("Manager", roles=[admins])
    read_log = await open_log(room)
    await play(room, "A 10 K 9")
    await room.bob.slash("give", player=alice, amount="5")
    await press(alice, await alice.slash("balance"), "Statement")
    check(await manager.slash("casino access", account_days=1, member_days=2))
    check(await alice.slash("give", player=room.bob, amount="5"))
    check(await manager.slash("moderate ban", player=alice, duration="1d", reason="Prize"))
    check(await alice.slash("balance"))
    check(await manager.slash("moderate inspect", player=alice))
    await press(manager, check(await manager.slash("moderate reset", player=alice)), "Reset")
    check(await manager.slash("moderate unban", player=alice))
    assert not english_in("\n".join(await read_log()))


async def test_the_greeting_and_the_panel(room):
    await join(room.env, room.guild, room.channel)
    panel = await press(room.manager, check(room.posts()[0]), "Set up")
    for section in list(panel.choices):
        await room.manager.choose(panel, section)
        assert not english_in(panel.text), panel.text


def test_each_refusal():
    kinds = set(KINDS) - {BadBet}  # Only a program that uses the library can meet it.
    said = {explain(refusal) for kind in kinds for refusal in examples_of(kind)}
    quoted = {"text", "on", "off"}  # The examples give these as a user's text and a rule's values.
    assert {word for words in said for word in english_in(words)} == quoted


async def test_descriptions_and_choices_are_in_the_catalogue(room):
    texts = set()
    for command in room.bot.tree.walk_commands():
        texts.add(command.description)
        for option in command.parameters if isinstance(command, app_commands.Command) else ():
            texts |= {option.description, *(choice.name for choice in option.choices)}
    extracted = {entry[2] for entry in extract_from_dir(SOURCE)}
    assert "Give chips to another player" in texts
    texts -= set(OWN_NAMES.values())
    assert not {text for text in texts - extracted if english_in(text)}


async def test_the_challenge_practice_and_tips(room, drawn):
    alice = room.alice
    tip = await press(alice, await room.deal("10 6 10 10 10"), "Hit")
    await room.env.settle()
    await press(alice, await press(alice, check(tip), "Turn tips off"), "Turn tips on")
    for command in ("practice", "challenge"):
        message = check(await alice.slash(command))
        for _ in range(10):
            await room.skip(2)
            check(await alice.press(message, message.enabled[-1]))
            await press(alice, message, "Next")
    await press(alice, message, "Share")
    message = await alice.slash("practice")
    await press(alice, await alice.press(message, message.enabled[0]), "My chart")
    assert pseudo("Not tried yet") in drawn
