import json

from sqlalchemy import select

from domain.economy.accounts import DAY, HOUR
from storage.schema import metadata
from tests.support.steps import another_server, due, in_private, new_season, play, without_files

WIN, LOSS = "10 10 10 9", "10 10 9 10"


async def choose(player, *labels, where=None):
    message = await player.slash("privacy", where)
    for label in labels:
        message = await player.press(message, label)
    return message


async def delete(player):
    return await choose(player, "Delete my data", "Delete it all")


async def tables_holding(room, text):
    def search(connection):
        rows = {table.name: connection.execute(select(table)) for table in metadata.sorted_tables}
        return {name for name, found in rows.items() if text in repr(found.all())}

    return await room.casino.database.read(search)


async def test_the_policy_says_what_is_kept_and_whom_to_ask(room):
    policy = await choose(room.alice)
    assert policy.is_private
    assert "kept for 30 days" in policy.text
    assert "this bot's host" in policy.text
    room.bot.app.contact = "host@example.org"
    assert (await in_private(room.alice, "privacy")).text.endswith("host@example.org")


async def test_my_data_has_my_rows_from_each_server_and_nobody_elses(room):
    channel, alice_there = another_server(room, room.alice)
    await play(room, WIN)
    await alice_there.slash("daily", channel)
    await room.bob.slash("give", player=room.alice, amount="5")
    reply = await choose(room.alice, "Get my data")
    assert reply.is_private
    text = (await reply.file("my-data.json")).decode()
    data = json.loads(text)
    assert sorted(account["worth"] for account in data["accounts"]) == [11_050, 12_000]
    assert [seat["net"] for seat in data["seats"]] == [1000]
    assert [(each["hands"], each["net"]) for each in data["sittings"]] == [(1, 1000)]
    assert str(room.bob.id) not in text


async def test_my_data_needs_leave_to_attach_files(room):
    refusal = await choose(room.alice, "Get my data", where=without_files(room))
    assert "may not attach files" in refusal.text


async def test_nothing_is_deleted_without_the_confirmation(room):
    await room.alice.slash("daily")
    assert "Nothing changed" in (await choose(room.alice, "Delete my data", "Cancel")).text
    assert await room.alice.chips() == "1,200"


async def test_deletion_leaves_only_what_the_policy_names_and_only_for_a_time(room):
    alice, id = room.alice, str(room.alice.id)
    channel, alice_there = another_server(room, alice)
    await play(room, WIN)
    await new_season(room)
    await play(room, WIN, player=alice_there, where=channel)
    await in_private(alice, "daily")
    await room.manager.slash("casino grant", player=alice, amount="5", reason="Alice's birthday")
    table = await room.deal_together("10 10 10 10 10 9", [alice, room.bob])
    await alice.press(table, "Stand")
    await room.bob.press(table, "Stand")
    await room.wait(10)
    await choose(alice, "Take a break", "1 day")
    assert await tables_holding(room, id) >= {"tables", "seats", "standings", "reports"}

    assert "Your data is deleted" in (await delete(alice)).text
    assert await tables_holding(room, "Alice") == set()
    assert await tables_holding(room, id) == {"leavers", "breaks"}
    assert await room.bob.chips() == "1,100"
    await room.skip(30 * DAY)
    await room.wait(5)
    assert await tables_holding(room, id) == set()


async def test_deletion_is_no_way_out_of_a_hand(room):
    table = await room.deal(LOSS)
    assert "You have chips on a table" in (await delete(room.alice)).text
    await room.alice.press(table, "Stand")
    assert await room.alice.chips() == "900"


async def test_deletion_is_no_way_to_new_chips_or_a_second_daily(room):
    await room.alice.slash("daily")
    await room.alice.slash("give", player=room.bob, amount="1000")
    await play(room, LOSS, bet="195")
    for _ in range(2):
        await delete(room.alice)
        assert "You start with 5 chips" in (await room.alice.slash("balance")).text
        assert "had today's payout" in (await room.alice.slash("daily")).text
        assert "Your next top-up is due" in (await room.alice.slash("blackjack")).text
    await room.skip(30 * DAY)
    assert await room.alice.chips() == "1,000"


async def test_deletion_does_not_reset_the_gift_cap(room):
    await room.alice.slash("give", player=room.bob, amount="1000")
    await delete(room.bob)
    assert "tomorrow" in (await room.manager.slash("give", player=room.bob, amount="1")).text
    assert await room.bob.chips() == "1,000"


async def test_a_break_stops_bets_everywhere_but_not_the_hand_in_play(room, clock):
    channel, alice_there = another_server(room, room.alice)
    table = await room.deal(LOSS)
    end = due(await choose(room.alice, "Take a break", "1 hour"))
    assert abs(end - clock.now() - HOUR) < 5
    await room.alice.press(table, "Stand")
    assert await room.alice.chips() == "900"
    for refusal in (
        await room.alice.press(table, "Play again"),
        await alice_there.slash("blackjack", channel),
        await in_private(room.alice, "blackjack"),
    ):
        assert "on a break" in refusal.text
    await room.skip(HOUR)
    assert "You win" in (await play(room, WIN)).text


async def test_nothing_shortens_a_break(room):
    await room.alice.slash("daily")
    end = due(await choose(room.alice, "Take a break", "1 week", "Start the break"))
    assert due(await choose(room.alice, "Take a break", "1 hour")) == end
    await delete(room.alice)
    await room.restart()
    assert due(await room.alice.slash("blackjack")) == end


async def test_a_long_break_is_confirmed_first_and_shows_until_it_ends(room):
    async def shown():
        return ["on a break" in (await room.alice.slash(c)).text for c in ("privacy", "balance")]

    lengths = await room.alice.press(await room.alice.slash("privacy"), "Take a break")
    question = await room.alice.press(lengths, "1 week")
    assert await shown() == [False, False]
    assert question.buttons["Start the break"]["custom_id"] == "bj1:break:604800"  # As released.
    await room.alice.press(question, "Start the break")
    assert await shown() == [True, True]
    await room.skip(604800)
    assert await shown() == [False, False]
