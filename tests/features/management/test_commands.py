import csv
import io
from zipfile import ZipFile

from bot.core import downloads
from bot.discord_ui.commands import casino_commands
from bot.features.imports.service import Imports
from bot.features.management.settings import edits
from domain.economy.server_settings import ServerSettings
from tests.support.steps import (
    AWKWARD_NAMES,
    another_server,
    grant,
    move_in,
    new_season,
    open_log,
    play,
    without_files,
)

WIN, LOSS = "10 10 10 9", "10 10 9 10"
FILE = ("balances.csv", b"user_id,chips\n5,10")


async def export(room, what):
    reply = await room.manager.slash("casino export", what=what)
    assert reply.is_private
    return list(csv.DictReader(io.StringIO((await reply.file()).decode())))


async def test_each_command_refuses_a_player_to_whom_the_server_has_opened_it(room):
    (command,) = (found for found in await room.bot.tree.fetch_commands() if found.name == "casino")
    assert command.default_member_permissions.manage_guild
    room.guild.set_command_permissions(command.id, {room.guild.default_role: True})
    adjustment = {"player": room.alice, "amount": "5", "reason": "Mine"}
    options = {
        "rules": {"decks": 1},
        "economy": {"daily": "1m"},
        "style": {"style": "text"},
        "channels": {"add": room.channel},
        "log": {"channel": room.channel},
        "grant": adjustment,
        "take": adjustment,
        "import": {"file": FILE},
    }
    leaves = [each for each in casino_commands.walk_commands() if not hasattr(each, "commands")]
    for name in (leaf.qualified_name.removeprefix("casino ") for leaf in leaves):
        await room.skip(2)
        refusal = await room.alice.slash(f"casino {name}", **options.get(name, {}))
        assert "needs the Manage Server permission" in refusal.text
    assert await room.casino.settings(room.guild.id) == ServerSettings()
    assert (await room.casino.audit()).transfers == 0


async def test_confirmations_refuse_someone_who_is_no_longer_a_manager(room):
    season = await room.manager.slash("casino season")
    preview = await room.manager.slash("casino import", file=FILE)
    room.env.backend.remove_member_role(
        room.guild.id, room.manager.id, room.guild.roles["Staff"].id
    )
    for message, label in ((season, "Start a new season"), (preview, "Import")):
        assert "needs the Manage Server" in (await room.manager.press(message, label)).text
    assert await room.casino.settings(room.guild.id) == ServerSettings()
    assert (await room.casino.audit()).transfers == 0


async def test_rules_hold_from_the_next_round(room):
    assert "Cards can be counted" in (await room.manager.slash("casino rules")).text
    table = await room.deal("10 6 8 A 4")
    reply = await room.manager.slash(
        "casino rules", soft17="hit", min_bet="50", hints="off", penetration=0
    )
    assert "Saved, from the next round" in reply.text
    assert "counted" not in reply.text
    assert "You win" in (await room.alice.press(table, "Stand")).text
    assert "You lose" in (await play(room, "10 6 8 A 4")).text
    assert "below the minimum" in (await room.alice.slash("blackjack", bet="49")).text


async def test_the_economy_is_each_servers_own(room):
    await room.manager.slash("casino economy", starting_chips="5k", daily="50", currency="*gold*")
    await room.restart()
    daily = await room.alice.slash("daily")
    assert "You get 50 \\*gold\\*\nYou now have 5,050" in daily.text
    refusal = await room.alice.slash("give", player=room.bob, amount="6k")
    assert "You have 5,050 \\*gold\\*" in refusal.text
    channel, alice_there = another_server(room, room.alice)
    assert "1,000 chips" in (await alice_there.slash("balance", channel)).text


async def test_the_currency_can_be_an_emoji(room):
    for emoji in ("🪙", "<:gold_coin:412345678901234567>"):
        await room.manager.slash("casino economy", currency=emoji)
        assert f"1,000 {emoji}" in (await room.alice.slash("balance")).text


async def test_zero_turns_gifts_and_the_daily_off(room):
    reply = await room.manager.slash("casino economy", daily="0", gift_cap="0")
    assert {"Daily payout: **off**", "Gifts in a day: **off**"} <= set(reply.text.splitlines())
    assert "no daily payout" in (await room.alice.slash("daily")).text
    assert "gifts off" in (await room.alice.slash("give", player=room.bob, amount="1")).text


async def test_a_bad_setting_changes_nothing(room):
    for command, options, cause in (
        ("economy", {"daily": "5", "starting_chips": "0"}, "can't be “0”. Use a whole number"),
        ("economy", {"daily": "half"}, "can't be “half”. Use a whole number"),
        ("economy", {"gift_cap": "2b"}, "1,000,000,000 chips at most"),
        ("economy", {"currency": "x" * 21}, "1 to 20 characters"),
        ("rules", {"decks": 1, "min_bet": "20k"}, "above the maximum"),
        ("channels", {"remove": room.channel}, "not on the list"),
    ):
        assert cause in (await room.manager.slash(f"casino {command}", **options)).text
    assert await room.casino.settings(room.guild.id) == ServerSettings()


async def test_only_the_listed_channels_may_play(room, monkeypatch):
    monkeypatch.setattr(edits, "MOST_CHANNELS", 1)
    lounge = room.guild.create_text_channel("lounge")
    await room.manager.slash("casino channels", add=lounge)
    assert f"is played in <#{lounge.id}>" in (await room.alice.slash("blackjack")).text
    assert "You win" in (await play(room, WIN, where=lounge)).text
    assert "At most 1" in (await room.manager.slash("casino channels", add=room.channel)).text
    assert "any channel" in (await room.manager.slash("casino channels", remove=lounge)).text
    await room.manager.slash("casino channels", add=lounge)
    await room.manager.slash("casino channels", everywhere=True)
    assert "You win" in (await play(room, WIN)).text


async def test_a_take_reaches_the_wallet_but_not_the_stakes(room):
    async def take(amount):
        reply = await room.manager.slash(
            "casino take", player=room.alice, amount=amount, reason="x"
        )
        return reply.text

    await room.deal(WIN)
    assert "wallet holds only 900 chips" in await take("901")
    assert "not more than zero" in await take("-5")
    taken = await take("all")
    assert "took 900 chips from **Alice**, who now has 100" in taken
    assert "They have 100 on a table" in taken
    assert "wallet is empty. They have 100 on a table" in await take("all")
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))
    assert "Bots hold no chips" in (await grant(room, robot, "5")).text


async def test_a_takes_advice_frees_the_chips_wherever_they_are(room):
    lounge, options = room.guild.create_text_channel("lounge"), {"amount": "all", "reason": "x"}
    await room.stack(WIN, channel=lounge)
    await room.alice.slash("blackjack", lounge, bet="100")
    await room.alice.slash("duel", player=room.bob, stake="50")
    taken = await room.manager.slash("casino take", player=room.alice, **options)
    assert "100 on a table" in taken.text and "50 held for a duel" in taken.text
    closed = await room.manager.slash("casino close", player=room.alice)
    assert f"closed a table in <#{lounge.id}>" in closed.text
    taken = await room.manager.slash("casino take", player=room.alice, **options)
    assert "took 100 chips" in taken.text and "/casino close" not in taken.text
    assert "in no round" in (await room.manager.slash("casino close", player=room.alice)).text
    refusal = await room.alice.slash("blackjack")
    assert "The rest is held for a bet, an entry or a role" in refusal.text


async def test_taking_all_leaves_no_half_chip(room):
    await play(room, "A 9 K 7", bet="15")
    for amount, words in (
        ("half", "took 511 chips"),
        ("100%", "took 511.5 chips from **Alice**, who now has 0."),
        ("all", "nothing to take"),
    ):
        reply = await room.manager.slash(
            "casino take", player=room.alice, amount=amount, reason="x"
        )
        assert words in reply.text


async def test_a_grant_cannot_be_a_share_of_the_wallet(room):
    for share in ("max", "all", "half", "10%"):
        assert "A grant needs a number" in (await grant(room, room.alice, share)).text
    assert (await room.casino.audit()).transfers == 0


async def test_closing_a_table_gives_each_stake_back(room):
    assert "No round is in play" in (await room.manager.slash("casino close")).text
    table = await room.deal("8 6 8 10 2")
    await room.alice.press(table, "Split")
    await room.bob.slash("blackjack", bet="50")
    await room.stack(LOSS, owner=room.manager)
    own = await room.manager.slash("blackjack", solo=True)
    assert "all its bets went back" in (await room.manager.slash("casino close")).text
    assert ("Stand" in table.enabled, "Stand" in own.enabled) == (False, True)
    await room.manager.slash("casino close", player=room.manager)
    for player in (room.alice, room.bob, room.manager):
        assert (await player.slash("balance")).text == "### You have 1,000 chips"


async def test_the_log_has_each_managers_action_and_no_round(room):
    read_log = await open_log(room)
    await play(room, WIN)
    await room.manager.slash("casino rules")
    await room.manager.slash("casino rules", decks=2, max_bet="500")
    await room.manager.slash("casino style", style="text")
    await room.manager.slash("casino grant", player=room.bob, amount="5", reason="@everyone\n# hi")
    await room.deal(WIN)
    await room.manager.slash("casino close")
    await room.manager.slash("casino export")
    await room.manager.press(await room.manager.slash("casino import", file=FILE), "Import")
    await new_season(room)
    await room.manager.slash("casino log")  # this only shows it
    await room.manager.slash("casino log", off=True)
    await grant(room, room.bob, "7")
    opened, *rest = await read_log()  # Actions wait for the timer.
    assert opened.startswith("**Manager** changed the settings. Log of gifts and the staff's")
    assert [line.removeprefix("**Manager** ") for line in rest] == [
        "changed the settings. Maximum bet: **500 chips** · Decks: **2**",
        "changed the settings. Cards: **text**",
        r"granted 5 chips to **Bob**, who now has 1,005. Reason: \@everyone \# hi",
        f"closed a table in <#{room.channel.id}>, and all its bets went back.",
        "exported the balances.",
        "imported the balances of 1 player.",
        "began season 2. /leaderboard season:1 shows the last.",
        "changed the settings. Log of gifts and the staff's actions: **none**",
    ]


async def test_a_log_channel_that_refuses_the_bot_stops_nothing(room):
    await open_log(room)
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await room.wait(10)
    assert "who now has 1,005" in (await grant(room, room.alice, "5")).text
    assert "You win" in (await play(room, WIN)).text


async def test_names_stay_text_in_the_log_and_the_export(room):
    read_log = await open_log(room)
    for typed in AWKWARD_NAMES:
        await play(room, "A 9 K 7", player=(player := room.add_player(typed)))
        await grant(room, player, "5")
    log = "\n".join(await read_log())
    assert [log.count(sent) for sent in AWKWARD_NAMES.values()] == [1] * len(AWKWARD_NAMES)
    guarded = {"@everyone": "'@everyone", "=1+1": "'=1+1"}
    names = {row["name"] for row in await export(room, "balances")}
    assert names == {guarded.get(typed, typed) for typed in AWKWARD_NAMES}


async def test_no_cell_is_a_formula_where_rows_are_split_on_semicolons(room):
    names = ["a;=1+1;", 'b;"=1+1', "c; @x;-2", "d;'=1", "e;f", "'g"]
    for typed in names:
        await room.manager.slash(
            "casino grant", player=room.add_player(typed), amount="5", reason=typed
        )
    for sheet in ("transfers", "balances"):
        text = (await (await room.manager.slash("casino export", what=sheet)).file()).decode()
        cells = [cell.lstrip(' "') for line in text.splitlines() for cell in line.split(";")]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    preview = await room.casino[Imports].preview(room.guild.id, text.encode())
    assert sorted(preview.file.names.values()) == sorted(names)


async def test_the_transfers_export_adds_up_and_links_each_gift(room):
    await play(room, "A 9 K 7", bet="15")
    await room.alice.slash("give", player=room.bob, amount="20")
    channel, alice_there = another_server(room, room.alice)
    await alice_there.slash("daily", channel)
    rows = await export(room, "transfers")
    alice, bob = str(room.alice.id), str(room.bob.id)
    columns = ("user_id", "kind", "source", "target", "amount", "other_id")
    assert [tuple(map(row.get, columns)) for row in rows] == [
        (alice, "opening", "house", "wallet", "1000", ""),
        (alice, "stake", "wallet", "table", "15", ""),
        (alice, "return", "table", "wallet", "15", ""),
        (alice, "win", "house", "wallet", "22.5", ""),
        (bob, "opening", "house", "wallet", "1000", ""),
        (alice, "gift", "wallet", "house", "20", bob),
        (bob, "gift", "house", "wallet", "20", alice),
    ]


async def test_an_export_holds_only_this_server(room):
    channel, alice_there = another_server(room, room.alice)
    await play(room, LOSS, player=alice_there, where=channel)
    await play(room, "AS 9H KD 7C", bet="15")
    (balance,), (hand,) = await export(room, "balances"), await export(room, "hands")
    assert list(balance.values()) == [str(room.guild.id), str(room.alice.id), "1022.5", "Alice"]
    assert (hand["cards"], hand["outcome"], hand["net"]) == ("A♠ K♦", "blackjack", "22.5")


async def test_a_large_export_is_zipped_or_else_refused(room, monkeypatch):
    rows = "user_id,chips\n" + "".join(f"{number},10\n" for number in range(1, 200))
    await move_in(room, rows)
    monkeypatch.setattr(downloads, "LARGEST_FILE", 2000)
    archive = ZipFile(io.BytesIO(await (await room.manager.slash("casino export")).file()))
    assert archive.read("balances.csv").count(b"\n") == 200
    monkeypatch.setattr(downloads, "LARGEST_FILE", 200)
    assert "too large for Discord" in (await room.manager.slash("casino export")).text
    assert "may not attach" in (await room.manager.slash("casino export", without_files(room))).text


async def test_a_season_ends_only_when_confirmed_and_only_once(room):
    await room.alice.slash("daily")
    first, second, third = [await room.manager.slash("casino season") for _ in range(3)]
    await room.manager.press(first, "Cancel")
    assert await room.alice.chips() == "1,200"
    await room.restart()
    assert "You began season 2" in (await room.manager.press(second, "Start a new season")).text
    await play(room, WIN)
    assert "already ended" in (await room.manager.press(third, "Start a new season")).text
    assert await room.alice.chips() == "1,100"


async def test_a_new_season_counts_a_live_stake_once(room):
    await room.alice.slash("daily")
    table = await room.deal(WIN, bet="700")
    await new_season(room)
    assert "Stand" not in table.enabled
    await room.wait(60)
    assert await room.alice.chips() == "1,000"
    assert "**1,200**" in (await room.alice.slash("leaderboard", season=1)).text
