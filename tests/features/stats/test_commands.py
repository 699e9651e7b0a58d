import pytest

from bot.features.stats.screens import bankroll
from bot.features.stats.screens.history import history_screen
from bot.features.stats.service import HISTORY_PAGE, HistoryPage
from domain.chips import CEILING
from domain.economy.server_settings import ServerSettings
from domain.moves import Move, Situation
from domain.rules import Rules
from domain.seats import Outcome
from domain.stats.history import PlayedHand, PlayedSeat
from domain.strategy.grading import Mistake
from domain.table.round import Decision
from tests.support.steps import (
    AWKWARD_NAMES,
    another_server,
    grant,
    in_private,
    play,
    without_files,
)

WIN, PUSH, LOSS, NATURAL = "10 10 10 9", "10 10 10 10", "10 10 9 10", "A 9 K 7"


async def test_stats_count_each_kind_of_hand_and_chart_the_bankroll(room):
    for cards in (WIN, PUSH, LOSS, LOSS, NATURAL):
        await play(room, cards)
    await room.alice.slash("daily")
    stats = await room.bob.slash("stats", player=room.alice)
    assert (
        "### Stats for Alice\n**Balance** 1,250 chips\n**+50 chips** from playing 5 hands"
        in stats.text
    )
    assert "5 hands\n2 wins + 1 tie + 2 losses\n-# 1 of these hands was a blackjack." in stats.text
    assert (await stats.file()).startswith(b"\x89PNG")
    (chart,) = (item for part in stats.parts for item in part.get("items", ()))
    assert "from 1,000 to 1,250, with a low of 900 and a high of 1,250" in chart["description"]


async def test_stats_come_without_the_chart_where_files_are_not_allowed(room):
    await play(room, WIN)
    stats = await room.alice.slash("stats", without_files(room))
    assert "**+100 chips** from playing" in stats.text
    assert not stats.handle.attachments


async def test_a_newcomer_has_no_stats_and_no_history(room):
    assert (
        "**Bob** has not played here yet" in (await room.alice.slash("stats", player=room.bob)).text
    )
    assert "no finished rounds" in (await room.alice.slash("history")).text


async def test_records_stay_in_their_server(room):
    await play(room, WIN)
    channel, alice_there = another_server(room, room.alice)
    assert "has not played here" in (await alice_there.slash("stats", channel)).text
    assert "no finished rounds" in (await alice_there.slash("history", channel)).text


async def test_nobody_else_can_see_a_personal_wallet(room):
    await in_private(room.alice, "daily")
    assert "1,200 chips" in (await in_private(room.alice, "stats")).text
    refusal = await in_private(room.bob, "stats", player=room.alice.actor.user)
    assert "only in a server" in refusal.text


async def test_names_in_stats_stay_text(room):
    for typed in ("**x**", "Ｗ" * 32, "$\\frac{$"):
        player = room.add_player(typed)
        await player.slash("daily")
        stats = await player.slash("stats")
        assert stats.text.startswith(f"### Stats for {AWKWARD_NAMES.get(typed, '$')}")
        assert stats.handle.attachments


async def test_history_shows_a_round_card_by_card(room):
    table = await room.deal("5S AD 6H 7C KS")
    await room.alice.press(table, "Insurance")
    await room.alice.press(table, "Double")
    history = await room.alice.slash("history")
    assert history.is_private
    assert "**+150 chips** · bet 100" in history.text
    assert "+200\nInsurance -50" in history.text
    assert "Dealer `A♦` `7♣` 18\nYou `5♠` `6♥` `K♠` 21 · doubled" in history.text


async def test_history_pages_go_back_in_time_after_a_restart(room):
    for bet in range(10, 16):
        await play(room, NATURAL, str(bet))
    history = await room.alice.slash("history")
    assert history.text.index("bet 15") < history.text.index("bet 11")
    assert history.enabled == ["Older"]
    await room.restart()
    await room.alice.press(history, "Older")
    assert ("bet 10" in history.text, "bet 11" in history.text) == (True, False)
    assert history.enabled == ["Newer"]
    assert "bet 15" in (await room.alice.press(history, "Newer")).text


def test_the_longest_page_of_history_fits_in_a_message():
    hand = PlayedHand(" ".join(["A♠"] * 20 + ["10♠"]), 2 * CEILING, Outcome.BUST, -2 * CEILING)
    decision = Decision(Situation((10, 10), 1, (Move.SPLIT, Move.SURRENDER), 1), Move.SURRENDER)
    seat = PlayedSeat(
        *(1, 1, 1, 1, 1, 2e9, CEILING, CEILING // 2, -9 * CEILING, [hand] * 4),
        *(" ".join(["A♠"] * 12 + ["10♠"]), Rules(), [decision], False),
        mistakes=[Mistake(0, Move.STAND, 1.5)] * 80,
    )
    screen = history_screen(HistoryPage(ServerSettings(), 1, [seat] * HISTORY_PAGE, has_more=True))
    assert screen.fits
    assert screen.parts[-1].endswith("80 mistakes.")


@pytest.mark.parametrize(
    ("currency", "worth"), [("gems", "1,600 gems"), ("💎", "1,600"), ("chips", "1,600 chips")]
)
async def test_the_chart_has_the_currency_and_the_gain_of_the_text(
    room, monkeypatch, currency, worth
):
    drawn, draw = [], bankroll.text
    monkeypatch.setattr(bankroll, "text", lambda *args: drawn.append(args[0]) or draw(*args))
    await room.manager.slash("casino economy", currency=currency)
    await play(room, WIN)
    await grant(room, room.alice, "500")
    assert f"**+100 {currency}** from playing" in (await room.alice.slash("stats")).text
    assert {worth, "+100 from playing"} <= set(drawn)
