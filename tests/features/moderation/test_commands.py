import re

import discord
import pytest

from bot.features.coach.service.coach import Coach
from bot.features.leaderboards.service import BoardQuery, Leaderboards
from domain.economy.accounts import DAY
from storage import player_stats
from storage.shards import Shards
from tests.features.privacy.test_commands import choose, delete, tables_holding
from tests.features.training.test_challenge import finish
from tests.support.room import Player
from tests.support.steps import another_server, grant, lines, new_season, open_log, play

WIN, LOSS = "10 10 10 9", "10 10 9 10"
BANNED = "You are banned from this server's casino"


@pytest.fixture
def moderator(room):
    role = room.guild.create_role("Mods", permissions=discord.Permissions(moderate_members=True))
    return room.add_player("Moderator", roles=[role])


async def boards_with(room, name):
    found = []
    for by in ("chips", "net", "biggest_win", "streak"):
        await room.skip(2)
        if name in (await room.manager.slash("leaderboard", by=by)).text:
            found.append(by)
    return found


async def reset(moderator, player):
    return await moderator.press(await moderator.slash("moderate reset", player=player), "Reset")


async def test_a_cheater_with_seven_accounts_is_found_banned_and_off_the_boards(room, moderator):
    read_log, cheater = await open_log(room), room.add_player("Mallory")
    await room.manager.slash("casino economy", gift_cap="10k")
    await play(room, WIN)
    givers = [room.add_player(f"Fresh{number}") for number in range(7)]
    for giver in givers:
        await giver.slash("daily")
        await giver.slash("give", player=cheater, amount="all")
    assert await cheater.chips() == "9,400"
    board = (await room.alice.slash("leaderboard", by="chips")).text
    assert board.index("Mallory") < board.index("Alice")

    assert sum("gave 1,200 chips to **Mallory**" in line for line in await read_log()) == 7
    found = await moderator.slash("moderate inspect", player=cheater)
    assert found.is_private
    assert "Got as gifts or won in duels: 8,400" in found.text
    assert "Given away" not in found.text
    assert "No hand played." in found.text
    for number, giver in enumerate(givers):
        assert f"1,200 from **Fresh{number}**\n-# <@{giver.id}>" in found.text
    of_a_giver = await moderator.slash("moderate inspect", player=givers[0])
    assert "**Given away or lost in duels: 1,200**\n1,200 to **Mallory**" in of_a_giver.text

    table = await play(room, WIN, bet="5k", player=cheater)
    assert len(await boards_with(room, "Mallory")) == 4
    await moderator.slash("moderate ban", player=cheater, reason="Seven *accounts*")
    assert await boards_with(room, "Mallory") == []
    assert (
        await room.casino[Leaderboards].page(room.guild.id, room.alice.id, BoardQuery())
    ).own.rank == 1
    for refusal in (
        await cheater.slash("daily"),
        await cheater.slash("blackjack"),
        await cheater.press(table, "Play again"),
        await cheater.slash("give", player=givers[0], amount="5"),
        await cheater.slash("balance"),
    ):
        assert BANNED in refusal.text
        assert r"“Seven \*accounts\*”" in refusal.text
    assert "is banned" in (await room.alice.slash("give", player=cheater, amount="5")).text
    assert "lost 13,400 chips and now has 1,000" in (await reset(moderator, cheater)).text
    assert (await read_log())[-2:] == [
        r"**Moderator** permanently banned **Mallory** from the casino. Reason: Seven \*accounts\*",
        "**Moderator** reset **Mallory**, who lost 13,400 chips and now has 1,000.",
    ]


async def test_each_use_needs_a_moderator_or_a_manager(room, moderator):
    (command,) = (each for each in await room.bot.tree.fetch_commands() if each.name == "moderate")
    assert command.default_member_permissions == discord.Permissions(moderate_members=True)
    room.guild.set_command_permissions(command.id, {room.guild.default_role: True})
    await room.bob.slash("daily")
    for name in ("ban", "unban", "reset", "inspect"):
        refusal = await room.alice.slash(f"moderate {name}", player=room.bob)
        assert "needs the Moderate Members" in refusal.text
    assert "has 1,200" in (await room.manager.slash("moderate inspect", player=room.bob)).text

    asked = await moderator.slash("moderate reset", player=room.bob)
    found = await moderator.slash("moderate inspect", player=room.bob)
    room.env.backend.remove_member_role(room.guild.id, moderator.id, room.guild.roles["Mods"].id)
    for message, label in ((asked, "Reset"), (found, "Statement")):
        assert "needs the Moderate Members" in (await moderator.press(message, label)).text
    assert await room.bob.chips() == "1,200"


@pytest.mark.parametrize("ending", ["time", "unban"])
async def test_the_end_of_a_ban_restores_play_and_ranks(room, moderator, ending):
    await play(room, WIN)
    await moderator.slash("moderate ban", player=room.alice, duration="2 hours")
    await room.restart()
    await room.skip(7100)
    assert "The ban ends <t:" in (await room.alice.slash("daily")).text
    assert await boards_with(room, "Alice") == []
    first = (await room.alice.slash("leaderboard")).text
    assert "to be ranked" not in first and "Alice" not in first
    if ending == "time":
        await room.skip(100)
    else:
        await moderator.slash("moderate unban", player=room.alice)
    assert len(await boards_with(room, "Alice")) == 4
    assert "You get" in (await room.alice.slash("daily")).text
    assert "not banned" in (await moderator.slash("moderate unban", player=room.alice)).text
    await room.skip(300)
    await room.wait(5)
    assert "bans" not in await tables_holding(room, str(room.alice.id))


async def test_a_ban_hides_past_seasons_but_stays_in_its_server(room, moderator):
    await play(room, WIN)
    await new_season(room)
    await moderator.slash("moderate ban", player=room.alice)
    assert "Alice" not in (await room.bob.slash("leaderboard", season=1)).text
    channel, alice_there = another_server(room, room.alice)
    await alice_there.slash("daily", channel)
    assert "Alice" in (await alice_there.slash("leaderboard", channel, by="chips")).text


async def test_a_dealt_hand_is_played_out_and_a_waiting_bet_goes_back(room, moderator):
    table = await room.deal(WIN)
    await room.bob.slash("blackjack", bet="50")
    for player in (room.alice, room.bob):
        await moderator.slash("moderate ban", player=player)
    assert "You win" in (await room.alice.press(table, "Stand")).text
    await room.wait(60)
    assert "No hand played" in (await moderator.slash("moderate inspect", player=room.bob)).text
    assert (await room.alice.chips(), await room.bob.chips()) == ("1,100", "1,000")


async def test_a_ban_stops_a_top_up_button_that_was_shown_before_it(room, moderator):
    await play(room, LOSS, bet="all")
    balance = await room.alice.slash("balance")
    await moderator.slash("moderate ban", player=room.alice)
    assert BANNED in (await room.alice.press(balance, "Top up")).text


async def test_deleting_ones_data_does_not_lift_a_ban(room, moderator):
    await room.alice.slash("daily")
    await moderator.slash("moderate ban", player=room.alice, reason="Farming")
    assert "a ban runs to its end" in (await delete(room.alice)).text
    await room.skip(40 * DAY)
    await room.wait(5)
    assert BANNED in (await room.alice.slash("daily")).text
    assert b"Farming" in await (await choose(room.alice, "Get my data")).file("my-data.json")


@pytest.mark.parametrize("typed", ["7", "1M"])
async def test_a_duration_that_cannot_be_read_bans_nobody(room, moderator, typed):
    refusal = await moderator.slash("moderate ban", player=room.alice, duration=typed)
    assert f"can't use “{typed}” as a length of time" in refusal.text
    assert "You get" in (await room.alice.slash("daily")).text


async def test_a_reset_asks_first_and_reaches_chips_on_a_table(room, moderator):
    await play(room, WIN, bet="900")
    table = await room.deal(WIN, bet="all")
    asked = await moderator.slash("moderate reset", player=room.alice)
    assert "goes from 1,900 chips back to 1,000" in asked.text
    await moderator.press(asked, "Cancel")
    assert await room.alice.chips() == "1,900"
    await reset(moderator, room.alice)
    assert "Stand" not in table.enabled
    assert await room.alice.chips() == "1,000"
    assert await boards_with(room, "Alice") == ["chips"]


async def test_a_reset_asks_again_if_it_would_take_more_than_it_showed(room, moderator):
    await play(room, LOSS, bet="600")
    asked = await moderator.slash("moderate reset", player=room.alice)
    assert "keeps 400 chips" in asked.text
    await grant(room, room.alice, "50k")
    await moderator.press(asked, "Reset")
    assert "nothing was reset yet" in asked.text
    assert "goes from 50,400 chips back to 1,000" in asked.text
    assert await room.alice.chips() == "50,400"
    assert "lost 49,400 chips" in (await moderator.press(asked, "Reset")).text


async def test_a_reset_never_raises_a_balance_and_serves_for_someone_who_left(room, moderator):
    assert "nothing to reset" in (await moderator.slash("moderate reset", player=room.bob)).text
    await play(room, LOSS)
    room.guild.remove_member(room.alice.actor)
    assert "lost 0 chips and now has 900" in (await reset(moderator, room.alice.actor.user)).text
    assert await boards_with(room, "Alice") == ["chips"]


async def test_a_reset_clears_skill_even_if_hands_are_graded_again(room, moderator, monkeypatch):
    async def is_ranked():
        await room.casino[Coach].grade_waiting(Shards())
        return "Alice" in (await room.bob.slash("leaderboard", by="skill")).text

    monkeypatch.setattr("domain.stats.player_stats.RANKED_DECISIONS", 1)
    await play(room, WIN)
    assert await is_ranked()
    await reset(moderator, room.alice)
    assert not await is_ranked()
    await room.casino.database.write_exclusively(
        lambda unit: unit.execute(player_stats.grade_again, room.guild.id, room.alice.id)
    )
    assert not await is_ranked()
    await play(room, WIN)
    assert await is_ranked()


async def test_a_reset_clears_the_days_challenge_score(room, moderator):
    await room.alice.slash("daily")
    await finish(room, room.alice)
    await reset(moderator, room.alice)
    await room.alice.slash("challenge")
    assert "🥈 Alice · **0/10**" in lines(await finish(room, room.bob, wrong=(0,)))


@pytest.mark.parametrize(("fee", "left"), [("5k", "5,000"), ("500", "1,000")])
async def test_a_reset_says_when_a_tournaments_fee_is_out_of_reach(room, moderator, fee, left):
    await grant(room, room.alice, "9k")
    await room.alice.press(await room.manager.slash("casino tournament start", fee=fee), "Enter")
    done = await reset(moderator, room.alice)
    assert f"now has {left}." in done.text
    assert ("entry fee for a tournament" in done.text) == (left != "1,000")


async def test_a_moderator_cannot_lift_their_own_ban_or_clear_their_own_losses(room, moderator):
    await play(room, LOSS, player=moderator)
    other = room.add_player("Other", roles=[room.guild.roles["Mods"]])
    await other.slash("moderate ban", player=moderator)
    for name, options in (("unban", {}), ("ban", {"duration": "1m"}), ("reset", {})):
        refusal = await moderator.slash(f"moderate {name}", player=moderator, **options)
        assert "Manage Server" in refusal.text
    await room.skip(120)
    assert BANNED in (await moderator.slash("daily")).text


async def test_an_inspection_fits_however_long_the_names_and_reasons(room, moderator):
    await play(room, WIN)
    for _ in range(12):
        await room.add_player("*" * 32).slash("give", player=room.alice, amount="5")
    for _ in range(5):
        await room.manager.slash("casino grant", player=room.alice, amount="5", reason="*" * 200)
    await moderator.slash("moderate ban", player=room.alice, duration="1d", reason="*" * 200)
    found = await moderator.slash("moderate inspect", player=room.alice)
    assert re.search(r"\nAnd \d+ more\.", found.text)
    assert re.search(r"\*\*\+100\*\* · bet 100 · <t:\d+:R>\n`10", found.text)
    assert "Statement of Alice" in (await moderator.press(found, "Statement")).text


async def test_a_role_can_be_needed_to_play(room):
    assert "Role needed to play: **none**" in (await room.manager.slash("casino access")).text
    role = room.guild.create_role("Gambler")
    table = await play(room, WIN)
    await room.manager.slash("casino access", role=role)
    for refusal in (await room.alice.slash("daily"), await room.alice.press(table, "Play again")):
        assert f"members with the <@&{role.id}> role" in refusal.text
    assert "You win" in (await play(room, WIN, player=room.add_player("Carol", roles=[role]))).text
    await room.manager.slash("casino access", role=room.guild.default_role)
    assert "You get" in (await room.alice.slash("daily")).text


async def test_new_accounts_and_new_members_may_play_but_not_send_gifts(room):
    async def give(player):
        return (await player.slash("give", player=room.bob, amount="5")).text

    await room.manager.slash("casino access", account_days=7, member_days=2)
    assert "account must be 7 days old" in await give(room.alice)
    assert "You win" in (await play(room, WIN)).text
    user = room.env.create_user("Carol")
    await room.skip(7 * DAY)
    assert "gives 5" in await give(room.alice)
    carol = Player(room, room.guild.add_member(user))
    assert "in this server for 2 days" in await give(carol)
    await room.skip(2 * DAY)
    assert "gives 5" in await give(carol)
