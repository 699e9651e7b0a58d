"""Who reads which language. Only the loopback server can give users and servers a locale."""

from gettext import GNUTranslations

import pytest
from discord import Locale
from discord.http import HTTPClient

from bot.discord_ui.taps import SECOND_TAP_SECONDS
from bot.locales import file_of, language_of
from tests.support.loopback.in_process import running
from tests.support.loopback.tables import deal, stack, worth
from tests.support.loopback.world import ids_dated_by

TIES = "10 " * 200


def board_title(locale, board):
    return said(locale, "Leaderboard · {board}").format(board=said(locale, board))


@pytest.fixture(autouse=True)
def messages_age_by_the_tests_clock(clock):
    with ids_dated_by(clock.now):
        yield


@pytest.fixture
def speaker(discord):
    def speaker(name, locale, **permissions):
        user = discord.add_user(name, **permissions)
        user.locale = locale
        return user

    return speaker


@pytest.fixture
def german(channel):
    channel.guild.locale = "de"
    return channel


def said(locale, english, context=None):
    """The translation up to its first blank. It must differ from the English."""
    catalogue = language_of(locale).catalogue
    text = catalogue.pgettext(context, english) if context else catalogue.gettext(english)
    assert text != english
    return max((part.rpartition("}")[2] for part in text.split("{")), key=len)


def move(locale, english):
    return said(locale, english, "move")


async def test_a_brazilian_and_a_russian_share_a_german_table_through_a_timeout_and_a_restart(
    discord, casino, german, speaker
):
    ana, ivan = speaker("Ana", "pt-BR"), speaker("Иван", "ru")
    await stack(casino, german, TIES)
    async with running(discord, casino) as bot:
        table = await deal(discord, ana, german, "1.000")
        assert "1.000" in table.text
        notice = await deal(discord, ivan, german, "0,5k")
        assert said("ru", "Keep waiting") in notice.buttons
        await discord.press(ana, table, move("de", "Stand")).result()
        await bot.pass_time(SECOND_TAP_SECONDS)
        table = german.messages[-1]
        await discord.press(ana, table, said("de", "Join")).result()
        await bot.pass_time(SECOND_TAP_SECONDS)
        assert {"Ana", "Иван"} <= set(table.text.split("**"))
        for player, locale in ((ana, "pt-BR"), (ivan, "ru")):
            hint = await discord.press(player, table, said("de", "Hint")).result()
            assert hint.ephemeral and said(locale, "Best move: {move}") in hint.text
        await discord.press(ana, table, move("de", "Stand")).result()
        assert move("de", "Hit") in table.buttons
    async with running(discord, casino) as bot:
        await bot.pass_time(120)
        assert said("de", "timed out") in table.text
        assert said("de", "Play again") in table.buttons
        balance = await discord.slash(ana, german, "balance").result()
        assert "1.000 fichas" in balance.text
        balance = await discord.slash(ivan, german, "balance").result()
        assert "1\N{NO-BREAK SPACE}000 фишек" in balance.text


async def test_a_server_that_already_plays_stays_in_english_until_its_manager_chooses(
    discord, bot, casino, alice, channel, speaker
):
    await discord.slash(alice, channel, "daily").result()
    channel.guild.locale = "de"
    assert "Leaderboard" in (await discord.slash(alice, channel, "leaderboard").result()).text
    manager = speaker("Manager", "ru", manage_guild=True)
    answer = await discord.slash(manager, channel, "casino language", language="fr").result()
    assert said("ru", "Look and language") in answer.text
    assert "Français" in answer.text
    board = await discord.slash(alice, channel, "leaderboard").result()
    assert board_title("fr", "Chips") in board.text
    await discord.choose(alice, board, said("fr", "Winnings")).result()
    assert board_title("fr", "Winnings") in board.live.text
    copy = (await discord.choose(manager, board.live, said("fr", "Streak")).result()).live
    assert copy.ephemeral and board_title("ru", "Streak") in copy.text
    await discord.choose(manager, copy, said("ru", "Winnings")).result()
    assert board_title("ru", "Winnings") in copy.text


async def test_a_new_server_speaks_its_language_from_its_first_message(discord, bot, alice, german):
    board = await discord.slash(alice, german, "leaderboard").result()
    assert said("de", "Leaderboard · {board}").format(board="Chips") in board.text


async def test_any_other_locale_gets_english(discord, bot, casino, channel, speaker):
    channel.guild.locale = next(each.value for each in reversed(Locale) if not file_of(each.value))
    player = speaker("Marco", channel.guild.locale)
    await stack(casino, channel, TIES)
    assert "could mean two amounts" in (await deal(discord, player, channel, "1.000")).text
    assert "bet 1,000" in (await deal(discord, player, channel, "1,000")).text


async def test_a_private_table_is_in_its_players_language_even_after_a_timeout(
    discord, bot, casino, german, speaker
):
    player = speaker("Inés", "es-419")
    table = (await discord.slash(player, german, "blackjack", private=True).result()).live
    await bot.pass_time(1300)
    assert table.ephemeral and said("es-419", "Play again") in table.buttons


async def test_a_table_in_a_direct_message_keeps_its_players_language_after_a_restart(
    discord, casino, speaker
):
    player, channel = speaker("Zoé", "fr"), discord.add_channel(None)
    async with running(discord, casino) as bot:
        table = await deal(discord, player, channel)
        while move("fr", "Stand") not in table.buttons:  # A natural, or an offer of insurance.
            await bot.pass_time(700)
            table = await deal(discord, player, channel)
    async with running(discord, casino) as bot:
        await bot.pass_time(1300)
    assert said("fr", "timed out") in table.text


async def test_the_log_and_a_tournament_are_in_the_servers_language(discord, bot, german, speaker):
    manager, log = speaker("Manager", "ru", manage_guild=True), discord.add_channel(german.guild)
    await discord.slash(manager, german, "casino log", channel=log).result()
    started = await discord.slash(manager, german, "casino tournament start", starts_in=1).result()
    entered = await discord.press(manager, started.live, said("de", "Enter")).result()
    assert said("ru", "Deal") in entered.buttons
    await bot.pass_time(70)
    assert said("de", "Play ends {when}.") in started.live.text
    assert said("de", "{actor} changed the settings.") in log.messages[0].text


async def test_the_audit_log_is_in_the_servers_language_whoever_buys_a_role(
    discord, casino, german, speaker, monkeypatch
):
    reasons, request = [], HTTPClient.request

    def spy(self, route, **options):
        if "/roles/" in route.url:
            reasons.append(options["reason"])
        return request(self, route, **options)

    monkeypatch.setattr(HTTPClient, "request", spy)
    manager, vip = (
        speaker("Иван", "ru", manage_guild=True),
        discord.add_role(german.guild, "VIP", 1),
    )
    discord.add_role(german.guild, "Staff", 3, manager, manage_roles=True)
    discord.add_role(german.guild, "Bot", 5, discord.bot, manage_roles=True, managed=True)
    async with running(discord, casino) as bot:
        await discord.slash(manager, german, "casino rewards", role=vip, price="5", days=1).result()
        shop = await discord.slash(manager, german, "shop").result()
        await discord.press(manager, shop, next(iter(shop.buttons))).result()
        casino.clock.time += 2 * 86_400
        await bot.pass_time(1)
    assert reasons == [said("de", "Casino reward"), said("de", "Casino reward ended")]


async def test_a_suggestion_explains_its_word_and_stakes_what_it_shows(
    discord, bot, casino, german, speaker
):
    player = speaker("Jürgen", "de")
    await stack(casino, german, "10 10 10 9")
    meaning = said("de", "all", "what a word for a bet means")
    (choice,) = (await discord.autocomplete(player, german, "blackjack", bet=meaning)).choices
    assert choice["name"] == f"all · {meaning} (1.000)"
    table = await deal(discord, player, german, choice["name"])
    await discord.press(player, table, move("de", "Stand")).result()
    assert await worth(casino, german, player) == 2000


async def test_descriptions_are_registered_in_each_language_and_again_when_one_changes(
    discord, casino, monkeypatch
):
    for _ in range(2):
        async with running(discord, casino):
            (commands,) = discord.syncs
    blackjack = next(command for command in commands if command["name"] == "blackjack")
    locales = {"de", "es-419", "es-ES", "fr", "pt-BR", "ru"}
    assert blackjack["description_localizations"].keys() >= locales
    assert blackjack["options"][0]["description_localizations"].keys() >= locales
    assert not blackjack.get("name_localizations")
    monkeypatch.setattr(GNUTranslations, "gettext", lambda _, text: text[:50] + "!")
    async with running(discord, casino):
        assert len(discord.syncs) == 2
