"""A quick second tap lands on whatever has taken the first one's place, and must do nothing."""

from random import Random

import pytest

from storage import tables
from storage.tables import TableId, dump_snapshot
from tests.support.steps import grant

RANKS = ["A", "A", "2", "5", "8", "8", "8", "10", "10"]  # Pairs and aces come often.
BETS = ("Play again", "½", "×2")
ENDS_A_HAND = ("Stand", "Double", "Surrender")
INSURANCE = ("Insurance", "No insurance", "Even money", "No thanks")


async def stored(room, owner):
    """The whole table, with each card and stake, but for what it notes of its messages."""
    table_id = TableId(room.guild.id, room.channel.id, owner.id if owner else 0)
    table = (await room.casino.database.read(tables.read, table_id)).table
    return dump_snapshot(tables.StoredTable(table_id, table))


def hands_ended(table):
    """Count the hands before the one in play. It is None once there is none."""
    if "Stand" not in table.enabled:
        return None
    return table.text.partition("◄")[0].count("\n") if "◄" in table.text else 0


@pytest.mark.parametrize(("seed", "solo"), [(1, True), (2, False)])
async def test_no_second_tap_after_a_guarded_press_draws_stakes_or_surrenders(room, seed, solo):
    random, alice, guarded = Random(seed), room.alice, set()
    owner = alice if solo else None
    await grant(room, alice, "1m")  # A run of ×2 must not leave her with nothing to press.
    await room.stack(" ".join(random.choices(RANKS, k=400)), owner=owner)
    table = await alice.slash("blackjack", bet="20", solo=solo)
    for _ in range(60):
        offered = [each for each in table.enabled if each in (*BETS, *ENDS_A_HAND, *INSURANCE)]
        offered += [each for each in table.enabled if each in ("Hit", "Split")] * 2
        label, ended = random.choice(offered), hands_ended(table)
        await alice.tap(table, label)
        has_moved_on = hands_ended(table) is None or (label == "Hit" and hands_ended(table) > ended)
        if label not in ("Hit", "Split") or has_moved_on:
            guarded.add(label)
            before, seen = await stored(room, owner), table.text
            for second in random.sample(table.enabled, len(table.enabled)):
                answer = await alice.tap(table, second, after=random.uniform(0, 0.12))
                assert not (answer and answer.is_private), (label, second)
            assert (await stored(room, owner), table.text) == (before, seen), label
        await room.wait(1)
    assert guarded >= {*BETS, *ENDS_A_HAND, "Hit", "Insurance", "No insurance"}


async def test_the_guard_lasts_a_second_and_only_for_that_player(room):
    table = await room.deal("10 " * 20)
    await room.alice.tap(table, "Stand")
    await room.alice.tap(table, "Play again", after=0.95)
    assert "Push" in table.text
    await room.bob.tap(table, "Play again", after=0)
    assert "Place your bets" in table.text
    await room.alice.tap(table, "Join", after=0.06)
    assert "2 players to act" in table.text


async def test_a_typed_command_ends_the_guard(room):
    table = await room.deal("10 " * 20)
    await room.alice.tap(table, "Stand")
    table = await room.alice.slash("blackjack")
    await room.alice.tap(table, "Stand", after=0)
    assert "in 2 rounds" in table.text


async def test_a_hit_that_ends_no_hand_holds_up_no_other_move(room):
    table = await room.deal("10 10 5 9 5")
    await room.alice.tap(table, "Hit")
    await room.alice.tap(table, "Stand", after=0)
    assert "You win 100." in table.text


async def test_the_dealers_frame_counts_towards_the_guard(room):
    table = await room.deal("10 6 10 10 5  10 10 9 9")
    await room.alice.press(table, "Stand")
    await room.alice.tap(table, "Play again", after=0.01)
    assert "Stand" in table.enabled


async def test_a_second_tap_on_top_up_does_not_stake_the_new_chips(room):
    table = await room.deal("10 10 9 10 " * 2, bet="all")
    await room.alice.press(table, "Stand")
    await room.alice.tap(table, "Top up")
    await room.alice.tap(table, "Play again", after=0.5)
    assert "Stand" not in table.enabled


async def test_a_second_tap_on_play_solo_now_does_not_play_the_new_hand(room):
    await room.deal("10 10 10 9")
    await room.stack("5 9 6 8 10", owner=room.bob)
    own = await room.bob.tap(await room.bob.slash("blackjack"), "Play solo now")
    await room.bob.tap(own, "Double", after=0.5)
    assert "Double" in own.enabled


async def test_a_second_tap_on_daily_chips_does_not_stake_them(room):
    table = await room.deal("10 10 9 10 " * 2)
    await room.alice.press(table, "Stand")
    await room.alice.tap(table, "Daily chips")
    await room.alice.tap(table, "×2", after=0.5)
    assert "Stand" not in table.enabled


async def test_a_second_tap_on_keep_waiting_does_not_deal_the_bet_alone(room):
    await room.deal("10 10 10 9")
    notice = await room.bob.slash("blackjack")
    await room.bob.tap(notice, "Keep waiting")
    posts = len(room.posts())
    await room.bob.tap(notice, "Play solo now", after=0.5)
    assert len(room.posts()) == posts
    assert "back in your wallet" in (await room.bob.tap(notice, "Take back")).text
