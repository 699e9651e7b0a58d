"""The sealed shuffle, from the table to `blackjack verify`."""

import json
import logging
import re
from functools import partial
from io import StringIO

import pytest
from sqlalchemy import Connection
from typer.testing import CliRunner

from bot.cli.app import app
from bot.features.exports.service import Exports, Sheet
from bot.features.privacy.service import Privacy
from domain.tournament import DUEL_SECONDS
from storage import tables
from storage.proofs import all_proofs
from storage.schema import rounds
from storage.tables import TableId
from tests.support.room import Player
from tests.support.steps import due, in_private, play


async def play_round(room):
    table = await room.alice.slash("blackjack")
    for label in ("No insurance", "Stand"):
        if label in table.enabled:
            await room.alice.press(table, label)
    return table


async def proof_of_last_shoe(room, **options):
    return json.loads(await (await room.alice.slash("fair", **options)).file())


def next_seal(fair):
    return re.search(r"Next\*\* `(\w{64})`", fair.text)[1]


def verify(tmp_path, proof):
    (tmp_path / "shoe.json").write_text(json.dumps(proof))
    return CliRunner().invoke(app, ["verify", "shoe.json"])


@pytest.fixture
async def proof(room):
    await play_round(room)
    await play_round(room)
    await room.skip(3600)
    await room.wait(10)
    return await proof_of_last_shoe(room)


async def test_an_idle_shoe_retires_and_its_rounds_check_out(proof, tmp_path):
    result = verify(tmp_path, proof)
    assert result.exit_code == 0
    assert "Shoes: 1. Rounds: 2." in result.output
    assert "not sealed ahead" in result.output


def other_digit(text):
    return "01"[text[0] == "0"] + text[1:]


def other_card(cards):
    first, rest = cards.split(" ", 1)
    return f"{'2♠' if first != '2♠' else '3♠'} {rest}"


async def test_verify_fails_on_a_changed_seed_hash_bet_or_card(proof, tmp_path):
    first, second = proof["rounds"]
    for change in (
        {"seed": other_digit(proof["seed"])},
        {"hash": other_digit(proof["hash"])},
        {"bet_id": str(int(proof["bet_id"]) + 1)},
        {"rounds": [first, second | {"cards": other_card(second["cards"])}]},
        {"rounds": [first | {"hands": [other_card(hand) for hand in first["hands"]]}, second]},
        {"rounds": [second]},
        {"rounds": []},
        {"rounds": [first | {"cards": f"{first['cards']} {second['cards']}"}]},
    ):
        result = verify(tmp_path, proof | change)
        assert result.exit_code == 1
        assert "FAILED" in result.output


async def test_the_next_shoe_is_sealed_before_the_bet_that_opens_it(room):
    await room.manager.slash("casino rules", penetration=0)
    await play_round(room)
    fair = await room.alice.slash("fair")
    promised = next_seal(fair)
    assert "was not available before the first bet" in fair.text
    first_proof = await proof_of_last_shoe(room)

    await room.skip(1)
    await play_round(room)

    proof = await proof_of_last_shoe(room)
    assert proof["hash"] == promised
    assert proof["sealed_ahead"]
    assert await proof_of_last_shoe(room, seal=first_proof["hash"][:8]) == first_proof


async def test_a_change_of_decks_retires_the_shoe_between_rounds(room):
    await play_round(room)
    await room.manager.slash("casino rules", decks=2)
    assert "Shuffled" in (await play_round(room)).text
    assert (await proof_of_last_shoe(room))["decks"] == 6


async def test_no_live_seed_reaches_a_message_a_log_or_an_export(room, caplog):
    caplog.set_level(logging.INFO)
    await room.manager.slash("casino log", channel=room.channel)
    await play_round(room)
    key = TableId(room.guild.id, room.channel.id)
    table = (await room.casino.database.read(tables.read, key)).table

    fair = await room.alice.slash("fair")
    (seal,) = re.findall(r"In play\*\* `(\w+)`", fair.text)
    by_seal = await room.alice.slash("fair", seal=seal)
    data = await room.alice.press(await room.alice.slash("privacy"), "Get my data")
    exported = StringIO()
    for sheet in Sheet:
        await room.casino[Exports].write(sheet, None, exported)
    shown = [message.text for message in (*room.posts(), fair, by_seal)]
    files = [(await data.file(name)).decode() for name in ("my-data.json", "statement.txt")]
    everything = " ".join([*shown, *files, exported.getvalue(), caplog.text])

    assert "keeps its seed secret" in by_seal.text
    assert seal[:16] in everything
    for seed in (table.shoe.seed, table.next_seed):
        assert seed.hex()[:16] not in everything + repr(table) + repr(table.shoe)


async def test_fair_says_which_table_it_is_about(room):
    await room.alice.slash("blackjack", solo=True)
    await room.bob.slash("blackjack")
    assert "Your own table" in (await room.alice.slash("fair")).text
    shared = (await room.alice.slash("fair", solo=False)).text
    assert "shared table" in shared
    assert shared == (await room.bob.slash("fair")).text


async def test_verify_answers_an_absurd_file_with_one_short_line(proof, tmp_path):
    first = proof["rounds"][0]
    for change in (
        {"bet_id": float("inf")},
        {"bet_id": float("nan")},
        {"decks": float("inf")},
        {"hash": "a" * 100_000},
        {"rounds": [first | {"cards": "AS " * 100_000}]},
        {"rounds": [first | {"cards": "AS " * 1000}]},
        {"rounds": [first | {"cards": "x" * 100_000}]},
        {"rounds": [first | {"hands": ["AS"] * 100_000}]},
    ):
        result = verify(tmp_path, proof | change)
        assert (result.exit_code, type(result.exception)) == (1, SystemExit)
        assert result.output.count("\n") == 1
        assert len(result.output) < 600


async def test_all_shoes_are_read_a_page_at_a_time(room, monkeypatch):
    def read(connection):
        return [(proof.hash, connection.in_transaction()) for proof in all_proofs(connection)]

    await room.manager.slash("casino rules", penetration=0)
    for _ in range(5):
        await play_round(room)
    monkeypatch.setattr("storage.proofs._SHOES_AT_ONCE", 2)
    hashes, in_transaction = zip(*await room.casino.database.read(read), strict=True)
    assert len(hashes) == len(set(hashes)) == 5
    assert not any(in_transaction)


@pytest.mark.parametrize("kind", ["shared", "solo", "private", "direct message"])
async def test_each_kind_of_table_gives_its_seal_before_its_first_bet(room, kind):
    slash = partial(in_private, room.alice) if kind == "direct message" else room.alice.slash
    solo = {"solo": True} if kind == "solo" else {}
    if kind == "private":
        await room.manager.slash("casino channels", private_by_default=True)
    promised = next_seal(await slash("fair", **solo))
    assert next_seal(await slash("fair", **solo)) == promised

    table = await slash("blackjack", **solo)

    assert promised[:8] not in table.text
    assert f"In play** `{promised}`" in (await slash("fair")).text
    player = Player(room, room.alice.actor.user) if kind == "direct message" else room.alice
    for label in ("No insurance", "No thanks", "Stand"):
        if label in table.enabled:
            await player.press(table, label)
    await room.skip(3600)
    await room.wait(10)
    proof = json.loads(await (await slash("fair")).file())
    assert (proof["hash"], proof["sealed_ahead"]) == (promised, True)


async def test_after_a_duel_fair_checks_its_last_hand_and_seals_the_usual_table(room):
    offer = await room.alice.slash("duel", player=room.bob, stake="0")
    own = await room.bob.press(offer, "Accept")
    assert "ready after one round" in (await room.bob.slash("fair")).text
    await room.bob.press(own, "Deal")
    await room.wait(DUEL_SECONDS + 10)

    fair = await room.bob.slash("fair")

    assert "✅ I checked your last hand in a tournament or a duel." in fair.text
    assert "This channel's shared table" in fair.text
    await room.bob.slash("blackjack")
    assert f"In play** `{next_seal(fair)}`" in (await room.bob.slash("fair")).text


async def test_fair_says_when_the_next_proof_is_ready(room):
    assert "once a shoe has been played" in (await room.alice.slash("fair")).text
    table = await play_round(room)
    dealt = 312 - int(re.search(r"(\d+) cards left", table.text)[1])
    fair = await room.alice.slash("fair")
    assert f"ready after {234 - dealt} more cards" in fair.text
    await room.skip(due(fair) - room.casino.clock.now() - 5)
    await room.wait(1)
    assert "Finished" not in (await room.alice.slash("fair")).text
    await room.wait(10)
    assert "Finished" in (await room.alice.slash("fair")).text


async def test_fair_leads_with_its_own_check_which_a_changed_record_fails(room, proof):
    fair = (await room.alice.slash("fair")).text
    assert fair.startswith("### Is the game fair?\n✅ I checked all 2 rounds")
    change = rounds.update().values(dealt_to=rounds.c.dealt_to + "0")
    await room.casino.database.write_exclusively(
        lambda unit: unit.execute(Connection.execute, change)
    )
    assert "❌ This shoe fails my check" in (await room.alice.slash("fair")).text


async def test_fair_counts_the_dealers_busts_only_in_hands_played_to_the_end(room):
    for cards in ("10 6 10 10 10", "10 6 10 10 2", "10 10 10 A", "A 6 K 10"):
        await play(room, cards)
    fair = (await room.bob.slash("fair")).text
    assert "blackjack in **1 of 4** recent rounds here.\n-# A fair game averages 0.2," in fair
    assert "busted in **1 of 2** hands played to the end.\n-# A fair game averages 0.8," in fair


async def test_a_deleted_players_hands_and_a_cancelled_rounds_stay_in_the_proof(room, tmp_path):
    await play_round(room)
    while "Play again" in (await room.alice.slash("blackjack")).enabled:
        pass
    await room.manager.slash("casino close")
    await room.skip(3600)
    await room.wait(10)
    before = await proof_of_last_shoe(room)
    await room.casino[Privacy].delete(room.alice.id)
    assert await proof_of_last_shoe(room) == before
    assert "none was skipped" in verify(tmp_path, before).output


async def test_verify_claims_less_for_an_old_proof(proof, tmp_path):
    old = [{"cards": each["cards"], "hands": each["hands"][:1]} for each in proof["rounds"]]
    result = verify(tmp_path, proof | {"rounds": old})
    assert (result.exit_code, "NOT CONFIRMED" in result.output) == (1, True)
    assert "do not say who got each card: 2.\nCards in no hand: 4." in result.output
    assert "none was skipped" not in result.output
