import re

from bot.features.economy.screens.statements import WORDS
from storage.ledger import Kind
from storage.statements import NO_CHANGE, RESULTS
from tests.features.privacy.test_commands import choose, delete, tables_holding
from tests.support.steps import in_private, new_season, play

WIN, LOSS, PUSH = "10 10 10 9", "10 10 9 10", "10 10 10 10"


async def statement(player):
    return await player.press(await player.slash("balance"), "Statement")


def changes(message):
    """Each change's line, with the balance after it."""
    return re.findall(r"(.*)\n-# <t:\d+:f> · Balance (.*)", message.text)


def test_each_kind_of_transfer_has_words():
    assert set(Kind) - {*RESULTS, *NO_CHANGE} == WORDS.keys()


async def test_a_statement_explains_each_change_and_sums_runs_of_rounds(room):
    alice = room.alice
    for cards in (WIN, PUSH, WIN, LOSS):
        await play(room, cards)
    await alice.slash("daily")
    await room.bob.slash("give", player=alice, amount="30")
    await play(room, PUSH)
    await alice.slash("give", player=room.bob, amount="5")
    await room.manager.slash("casino take", player=alice, amount="25", reason="A *fine*")
    await new_season(room)
    await room.deal(WIN)
    shown = await statement(alice)
    assert shown.is_private
    assert changes(shown) == [
        ("**-300** · Fresh start for a new season", "1,000"),
        (r"**-25** · Taken by a manager. Reason: A \*fine\*", "1,300"),
        ("**-5** · Gift to Bob", "1,325"),
        ("**±0** · 1 round played", "1,330"),
        ("**+30** · Gift from Bob", "1,330"),
        ("**+200** · Daily payout", "1,300"),
        ("**+100** · 4 rounds played", "1,100"),
        ("**+1,000** · Starting amount", "1,000"),
    ]


async def test_its_pages_skip_nothing_even_when_reasons_are_long(room):
    for _ in range(14):
        await room.skip(2)
        await room.manager.slash("casino grant", player=room.alice, amount="1", reason="*" * 200)
    page = await statement(room.alice)
    seen = first = changes(page)
    while "Older" in page.enabled:
        seen = seen + changes(await room.alice.press(page, "Older"))
    assert [balance for _, balance in seen] == [f"{n:,}" for n in range(1014, 999, -1)]
    assert changes(await room.alice.press(page, "Newer")) == first


async def test_deletion_clears_the_other_party_of_a_gift(room):
    await room.bob.slash("give", player=room.alice, amount="30")
    await room.alice.slash("give", player=room.bob, amount="5")
    await delete(room.bob)
    assert await tables_holding(room, str(room.bob.id)) == {"leavers"}
    assert [line for line, _ in changes(await statement(room.alice))][:2] == [
        "**-5** · Gift to a former player",
        "**+30** · Gift from a former player",
    ]


async def test_my_data_comes_with_a_statement_in_chips_and_dates(room):
    await play(room, "A 9 K 7", bet="15")
    await room.manager.slash("casino grant", player=room.alice, amount="5", reason="A *prize*")
    await in_private(room.alice, "daily")
    text = (await (await choose(room.alice, "Get my data")).file("statement.txt")).decode()
    day = f"{room.env.now():%Y-%m-%d}"
    assert "Personal wallet: you have 1,200 chips.\n" in text
    assert re.sub(r" \d\d:\d\d +", " ", text).endswith(
        f"{room.bot.get_guild(room.guild.id).name}: you have 1,027.5 chips.\n"
        f"{day} +5  Granted by a manager. Reason: A *prize* · Balance 1,027.5\n"
        f"{day} +22.5  1 round played · Balance 1,022.5\n"
        f"{day} +1,000  Starting amount · Balance 1,000\n"
    )
