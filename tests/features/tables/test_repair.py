"""A table whose snapshot is damaged can be cleared, and its chips go back."""

import pytest
from sqlalchemy import func

from bot.features.economy.service.economy import Economy
from storage import schema
from storage.tables import TableId
from tests.support.steps import move_in, new_season, play

LIVE, WIN = "8 6 8 10 2", "10 10 10 9"
SNAPSHOT = schema.tables.c.snapshot
DAMAGE = {
    "truncated": func.substr(SNAPSHOT, 1, 200),
    "empty": "",
    "unknown rule": func.replace(SNAPSHOT, "decks=", "docks="),
}


async def damage(room, owner=None, how="truncated"):
    table_id = TableId(room.guild.id, room.channel.id, owner.id if owner else 0)
    update = schema.tables.update().filter_by(id=str(table_id)).values(snapshot=DAMAGE[how])
    await room.casino.database.write_exclusively(
        lambda unit: unit.execute(lambda connection: connection.execute(update).close())
    )


async def pockets(room, player):
    account = (await room.casino[Economy].balance(room.guild.id, player.id)).account
    return account.wallet / 10, account.staked / 10


@pytest.mark.parametrize("how", DAMAGE)
async def test_closing_refunds_all_but_the_stakes_at_readable_tables(room, how):
    elsewhere = room.guild.create_text_channel("elsewhere")
    await room.stack(WIN, channel=elsewhere)
    other = await room.alice.slash("blackjack", elsewhere, bet="30")
    await room.alice.press(await room.deal(LIVE), "Split")
    await room.bob.slash("blackjack", bet="50")
    await damage(room, how=how)

    assert "all its bets went back" in (await room.manager.slash("casino close")).text
    assert await pockets(room, room.alice) == (970, 30)
    assert await pockets(room, room.bob) == (1000, 0)
    assert "You win" in (await room.alice.press(other, "Stand")).text
    assert "Stand" in (await room.deal(WIN)).enabled


async def test_two_damaged_tables_are_refunded_once(room):
    await room.deal(LIVE)
    await room.stack(LIVE, owner=room.bob)
    await room.bob.slash("blackjack", bet="50", solo=True)
    await damage(room)
    await damage(room, room.bob)
    await room.manager.slash("casino close", player=room.bob)
    assert "No round is in play" in (await room.manager.slash("casino close")).text
    assert await pockets(room, room.alice) == await pockets(room, room.bob) == (1000, 0)


async def test_a_damaged_table_with_no_stakes_can_be_cleared(room):
    await play(room, WIN)
    await damage(room, room.alice)
    await room.manager.slash("casino close", player=room.alice)
    assert "You win" in (await play(room, WIN)).text


async def test_a_season_begins_despite_a_damaged_table(room):
    await room.deal(LIVE)
    await damage(room)
    assert "You began season 2" in (await new_season(room)).text
    assert await pockets(room, room.alice) == (1000, 0)


async def test_a_player_at_a_damaged_table_can_delete_their_data(room):
    await room.deal(LIVE)
    await damage(room)
    asked = await room.alice.press(await room.alice.slash("privacy"), "Delete my data")
    assert "Your data is deleted" in (await room.alice.press(asked, "Delete it all")).text


async def test_an_import_goes_through_despite_a_damaged_table(room):
    await room.deal(LIVE)
    await damage(room)
    await move_in(room, f"user_id,chips\n{room.alice.id},70\n")
    assert await pockets(room, room.alice) == (70, 0)
