import json

import pytest

from bot.features.economy.service.economy import Economy
from bot.features.imports.service import IN_DISCORD
from domain.chips import chips
from tests.support.balance_files import A, B, samples
from tests.support.steps import AWKWARD_NAMES, another_server, move_in

WIN = "10 10 10 9"


async def preview(room, data):
    return await room.manager.slash("casino import", file=("balances.csv", data))


async def test_nothing_changes_until_the_preview_is_confirmed(room):
    await room.alice.slash("daily")
    await room.manager.slash("daily")
    text = f"user_id,cash,bank\n{room.alice.id},70,5\n{room.bob.id},-90,40\n"
    shown = await preview(room, text.encode())
    assert shown.is_private
    assert "2 players, with balances from “cash + bank”: 1 new, 1 changed" in shown.text
    assert "1,200 -> 75" in shown.text
    assert "Debts that become 0: 1." in shown.text
    assert await room.alice.chips() == "1,200"
    await room.manager.press(shown, "Import")
    assert (shown.text, shown.enabled) == ("Imported the balances of 2 players.", [])
    left = [await player.chips() for player in (room.alice, room.bob, room.manager)]
    assert left == ["75", "0", "1,200"]
    assert "0 chips" in (await room.bob.slash("stats")).text


async def test_the_preview_says_when_names_are_left_for_discord(room):
    text = f"user_id,name,chips\n{room.bob.id},Иван,5"
    shown = await preview(room, text.encode())
    assert ("Иван" in shown.text, "Names are left out" in shown.text) == (True, False)
    shown = await preview(room, text.encode("cp1251"))
    assert f"{room.bob.id}: 5" in shown.text
    assert "Discord will supply them" in shown.text
    await room.manager.press(shown, "Import")
    assert "Bob" in (await room.manager.slash("leaderboard", by="chips")).text


async def test_a_preview_that_is_cancelled_replaced_or_lost_imports_nothing(room):
    data = f"user_id,chips\n{room.alice.id},5".encode()
    await room.manager.press(await preview(room, data), "Cancel")
    replaced, lost = await preview(room, data), await preview(room, data)
    assert "Run /casino import again" in (await room.manager.press(replaced, "Import")).text
    await room.restart()
    assert "Run /casino import again" in (await room.manager.press(lost, "Import")).text
    assert await room.alice.chips() == "1,000"


async def test_our_export_comes_back_the_same_with_a_stake_live(room):
    await room.add_player("=1+1").slash("daily")
    table = await room.deal(WIN)
    exported = await (await room.manager.slash("casino export")).file()
    for _ in range(2):
        await move_in(room, exported.decode())
        assert await (await room.manager.slash("casino export")).file() == exported
    await room.alice.press(table, "Stand")
    assert await room.alice.chips() == "1,100"


async def test_a_stake_above_the_imported_balance_calls_its_round_off(room):
    table = await room.deal(WIN)
    await move_in(room, f"user_id,chips\n{room.alice.id},99")
    assert "Stand" not in table.enabled
    await room.wait(60)
    assert await room.alice.chips() == "99"


async def test_an_import_stays_in_its_server(room):
    channel, alice_there = another_server(room, room.alice)
    await alice_there.slash("daily", channel)
    await move_in(room, f"server_id,user_id,chips\n{channel.guild.id},{room.alice.id},5")
    assert await room.alice.chips() == "5"
    assert "1,200 chips" in (await alice_there.slash("balance", channel)).text


async def test_a_spreadsheets_file_reads_as_a_clean_one(room):
    text = f"Balances\r\n\r\nUser ID;Total\r\n;\r\n{room.alice.id};1.234,5\r\n"
    await room.manager.press(await preview(room, text.encode("utf-16")), "Import")
    assert await room.alice.chips() == "1,234.5"


async def test_a_bad_file_is_refused_whole_with_its_cause(room):
    for data, cause in (
        (b"user_id,chips\n5,5\n1.23457E+17,5", "Row 3: The id “1.23457E+17” has lost its last"),
        (b"user_id,chips\n5,@everyone", "Row 2: The balance “\\@everyone” is not a number"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (b"", "holds no balances"),
        (b" " * (IN_DISCORD.size + 1), "larger than 4 MB"),
        (b"user_id,chips\n" + b"5,5\n" * (IN_DISCORD.rows + 1), "more than 25,000 rows"),
    ):
        refusal = await preview(room, data)
        assert cause in refusal.text
        assert not refusal.buttons
    assert (await room.casino.audit()).accounts == 0


async def test_names_in_a_preview_stay_text(room):
    for typed, sent in AWKWARD_NAMES.items():
        shown = await preview(room, f"user_id,chips,name\n5,5,{typed}".encode())
        assert f"“{sent}”: 5" in shown.text


async def test_a_preview_names_known_players_first_and_leaves_out_the_bot(room):
    await room.alice.slash("daily")
    strangers = "".join(f"{412345678901234561 + i},5\n" for i in range(6))
    text = f"user_id,chips\n{room.bot.user.id},5\n{strangers}{room.alice.id},1000000"
    shown = await preview(room, text.encode())
    assert "“Alice”: 1,200 -> 1,000,000" in shown.text
    assert "My own balance is left out." in shown.text
    assert "Warning" not in shown.text
    await room.manager.press(shown, "Import")
    assert (await room.casino.audit()).accounts == 7


async def test_a_preview_warns_of_huge_balances_and_of_ids_that_it_did_not_use(room):
    await room.alice.slash("daily")
    rows = f"{room.alice.id},Infinity,912345678901234567\n{room.bob.id},1000000.1,"
    shown = await preview(room, f"user_id,chips,@realm\n{rows}".encode())
    assert "too much, and are cut to 1,000,000,000,000: “Alice”." in shown.text
    assert "2 balances are over 100 times the maximum bet of 10,000" in shown.text
    assert "The column “\\@realm” holds Discord ids" in shown.text


async def test_a_preview_warns_of_a_file_that_holds_only_another_server(room):
    elsewhere, here = (f"{id},{room.alice.id},5\n" for id in (912345678901234567, room.guild.id))
    shown = await preview(room, f"Guild,User,Wallet\n{elsewhere}".encode())
    assert "from another server, whose id is 912345678901234567" in shown.text
    for rows in (here, elsewhere + here):
        assert "Warning" not in (await preview(room, f"Guild,User,Wallet\n{rows}".encode())).text


@pytest.mark.parametrize("shape", samples(0))
async def test_other_bots_files_import_whole_or_ask_one_question(room, shape):
    sample = samples(room.guild.id)[shape]
    shown = await preview(room, sample.data)
    if sample.fields:
        assert "Which numbers are the money?" in shown.text
        assert (shown.enabled, shown.chosen) == (["Cancel"], [])
        await room.manager.choose(shown, *sample.fields)
    assert sample.says in shown.text
    await room.manager.press(shown, "Import")
    found = [await room.casino[Economy].balance(room.guild.id, user) for user in (A, B)]
    assert [balance.wallet for balance in found] == list(map(chips, sample.balances))


async def test_a_preview_names_what_it_leaves_out_and_the_choice_can_change(room):
    shown = await preview(room, f"user_id,cash,xp\n{room.alice.id},70,5".encode())
    assert ("Not counted: “xp” (5)." in shown.text, shown.chosen) == (True, ["cash"])
    await room.manager.choose(shown, "cash", "xp")
    assert "Not counted" not in shown.text
    await room.manager.press(shown, "Import")
    assert await room.alice.chips() == "75"


async def test_the_menu_of_a_replaced_file_has_expired(room):
    data = f"user_id,cash,gold\n{room.alice.id},70,5".encode()
    replaced, _ = await preview(room, data), await preview(room, data)
    assert "Run /casino import again" in (await room.manager.choose(replaced, "gold")).text


async def test_many_awkward_fields_fit_and_those_that_could_be_money_come_first(room):
    record = {f"xp_{n}_@everyone" + "*" * 60: 1 for n in range(60)} | {"cash": 2, "gold": 3}
    shown = await preview(room, json.dumps({A: record}).encode())
    assert (len(shown.choices), list(shown.choices)[:2]) == (25, ["cash", "gold"])
    await room.manager.choose(shown, *shown.choices)
    assert f"{A}: 28" in shown.text
    assert "_@everyone" not in shown.text


@pytest.mark.parametrize(
    ("balances", "usual"),
    [((0, 0, 2 * 10**6), "2,000,000"), ((9, 9, 900), "9"), ((500, 900, 10**6), None)],
)
async def test_the_result_names_the_settings_that_are_out_of_scale(room, balances, usual):
    rows = "".join(f"{A + place},{balance}\n" for place, balance in enumerate(balances))
    shown = await preview(room, f"user_id,chips\n{rows}".encode())
    await room.manager.press(shown, "Import")
    named = "the starting chips are 1,000, the daily payout 200, the top-up 100 and the gift cap"
    assert (named in shown.text) == (f"now has {usual}," in shown.text) == bool(usual)
    assert shown.enabled == (["Set up"] if usual else [])
    if usual:
        assert "### Economy" in (await room.manager.press(shown, "Set up")).text
