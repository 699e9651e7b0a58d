"""One player at a table."""

import logging
import re

import pytest

from bot.discord_ui.rate_limiter import MOST_ACTIONS
from tests.support.room import Player


async def test_hit_and_stand_edit_the_one_message(room):
    table = await room.deal("A 9 6 10 3")
    assert "`A♠` `6♦` 7 or 17" in table.text
    assert "`9♥` `??`" in table.text
    assert not table.is_private

    await room.alice.press(table, "Hit")
    assert "10 or 20" in table.text
    await room.alice.press(table, "Stand")

    assert table.text.startswith("### You win 100.\nYour 20 beats the dealer's 19.\n")
    assert table.enabled == ["Bet…", "Daily chips", "Play again", "½", "×2"]
    assert len(room.posts()) == 1


@pytest.mark.parametrize(
    ("cards", "presses", "result", "chips"),
    [
        ("A 9 A 8 10 9", "Hit,Hit", "Your 21 beats the dealer's 17. You win 100.", "1,100"),
        ("6 K 5 A", "", "Dealer has blackjack. You lose 100.", "900"),
        ("A 6 K 10 10", "", "Blackjack! You win 150.", "1,150"),
        ("A K K A", "", "You both have blackjack. Push: your bet comes back.", "1,000"),
        ("10 10 9 9", "Stand", "You both have 19. Push: your bet comes back.", "1,000"),
        ("10 6 6 10 10 10", "Hit", "You bust with 26. You lose 100.", "900"),
        ("10 6 6 10 8", "Stand", "Dealer busts with 24. You win 100.", "1,100"),
        ("10 10 8 10", "Stand", "Dealer's 20 beats your 18. You lose 100.", "900"),
        ("6 6 5 10 9 K", "Double", "Dealer busts with 26. You win 200.", "1,200"),
        ("A 9 A 10 K 5", "Split", "Dealer has 19. You break even.", "1,000"),
        ("6 A 5 K", "No insurance", "Dealer has blackjack. You lose 100.", "900"),
        ("10 A 9 K", "Insurance", "Dealer has blackjack. Insurance pays. You break even.", "1,000"),
        ("10 A 9 7", "Insurance,Stand", "Insurance is lost. You win 50.", "1,050"),
        ("A A K 9", "Even money", "Even money. You win 100.", "1,100"),
        ("A A K 9", "No thanks", "Blackjack! You win 150.", "1,150"),
        ("10 10 6 9", "Surrender", "You surrender. You lose 50.", "950"),
    ],
)
async def test_the_result_says_what_happened_and_why(room, cards, presses, result, chips):
    table = await room.deal(cards)
    for label in filter(None, presses.split(",")):
        await room.alice.press(table, label)
    headline = " ".join(table.text.splitlines()[:2])
    assert all(sentence in headline for sentence in re.split(r"(?<=[.!]) ", result)), headline
    assert f"**{chips} chips**" in table.text
    assert await room.alice.chips() == chips


@pytest.mark.parametrize(("answer", "is_told"), [("Insurance", True), ("No insurance", False)])
async def test_a_player_hears_at_once_that_their_insurance_is_lost(room, answer, is_told):
    table = await room.deal("10 A 9 7")
    assert "insurance is lost" not in table.text
    await room.alice.press(table, answer)
    assert ("no blackjack, so insurance is lost" in table.text) is is_told


async def test_the_message_the_balance_the_leaderboard_and_the_history_agree(room):
    table = await room.deal("10 10 10 9")
    await room.alice.press(table, "Stand")
    assert "bet 100 · **+100**" in table.text
    assert "**1,100 chips** · +100 in 1 round" in table.text
    assert "**Alice** · **1,100**" in (await room.alice.slash("leaderboard")).text
    assert "**Alice** · **+100**" in (await room.alice.slash("leaderboard", by="net")).text
    assert "**+100 chips** · bet 100" in (await room.alice.slash("history")).text


async def test_half_a_chip_of_a_natural_is_paid(room):
    table = await room.deal("A 9 K 7", bet="25")
    assert "**1,037.5 chips**" in table.text


async def test_a_round_that_ends_at_the_deal_leaves_the_player_free(room):
    await room.deal("A 9 K 7 5 6 7 8")
    table = await room.alice.slash("blackjack")
    assert "`5♠` `7♦` 12" in table.text


async def test_no_bet_means_the_minimum_and_then_the_last_opening_bet(room):
    await room.stack("10 10 10 10  6 6 5 10 9 K  2 3 4 5")
    table = await room.alice.slash("blackjack")
    assert "bet 10\n" in table.text
    await room.alice.press(table, "Stand")
    table = await room.alice.slash("blackjack", bet="half")
    await room.alice.press(table, "Double")

    again = await room.alice.slash("blackjack")

    assert "bet 500\n" in again.text
    assert "You win 1,000." in table.text


@pytest.mark.parametrize(
    ("bet", "cause"),
    [
        ("1.000", "could mean two amounts"),
        ("-5", "not more than zero"),
        ("0", "not more than zero"),
        ("10.5", "not a whole number"),
        ("nan", "can't read"),
        ("1e99", "can't read"),
        ("²", "can't read"),
        ("9" * 5000, "too long"),
        ("@everyone **x**", r"“\@everyone \*\*x\*\*”"),
        ("5", "Bets here are from 10 to 10,000 chips"),
        ("2k", "You have 1,000 chips, and that bet needs 2,000"),
    ],
    ids=lambda value: value[:20],
)
async def test_a_bad_bet_is_refused_in_private_and_moves_nothing(room, bet, cause):
    answer = await room.alice.slash("blackjack", bet=bet)
    assert answer.is_private
    assert cause in answer.text
    assert room.posts() == []
    assert await room.alice.chips() == "1,000"


async def test_a_share_stops_at_the_limit(room):
    await room.manager.slash("casino rules", max_bet="300")
    assert "bet 300\n" in (await room.deal("5 9 4 K", bet="all")).text


async def test_suggestions_are_bets_that_the_player_can_make(room):
    async def suggested(typed):
        choices = await room.alice.actor.autocomplete(room.channel, "blackjack", "bet", typed)
        return {choice["name"]: choice["value"] for choice in choices}

    assert await suggested("5") == {"50": "50", "500": "500", "5% (50)": "5% (50)"}
    assert await suggested("h") == {"half (500)": "half (500)"}
    assert (await suggested(""))["all (1,000)"] == "all (1,000)"
    assert await suggested("nonsense") == {}


async def test_a_move_that_cannot_be_afforded_names_what_is_missing(room):
    await room.manager.slash("casino economy", starting_chips="150")
    table = await room.deal_together("8 8 6 8 8 10", [room.alice, room.bob])
    before = table.text
    for label in ("Double", "Split"):
        answer = await room.alice.press(table, label)
        assert answer.is_private
        assert "You have 50 chips" in answer.text
        assert "you are 50 short" in answer.text
    assert table.text == before


async def test_a_player_alone_is_not_offered_a_move_that_they_cannot_afford(room):
    await room.manager.slash("casino economy", starting_chips="140")
    table = await room.deal("8 A 8 9")
    assert list(table.buttons) == ["Hint", "Join", "No insurance"]
    await room.alice.press(table, "No insurance")
    assert list(table.buttons) == ["Surrender", "Hint", "Join", "Hit", "Stand"]


async def test_a_strangers_press_gets_a_private_reply(room):
    table = await room.deal("5 9 4 K 2")
    before = table.text
    answer = await room.bob.press(table, "Hit")
    assert answer.is_private
    assert "You have no hand in this round" in answer.text
    assert table.text == before


async def test_a_double_click_draws_one_card(room):
    table = await room.deal("2 9 3 K 2 2")
    await room.alice.press(table, "Hit")
    await room.alice.press(table, "Hit", after=0.29)
    assert "`2♠` `3♦` `2♠` 7" in table.text
    await room.alice.press(table, "Hit", after=0.02)
    assert "`2♠` `3♦` `2♠` `2♥` 9" in table.text


async def test_a_double_click_on_play_again_bets_once(room):
    table = await room.deal("A 9 K 7  A 9 K 7  A 9 K 7")
    await room.alice.press(table, "Play again")
    await room.alice.press(table, "Play again", after=0.1)
    assert await room.alice.chips() == "1,300"


def fail_next_edits(room):
    room.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062)
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046)
    room.env.inject_error("PATCH", "/webhooks/*/*/messages/*", status=400, code=30046)


async def test_a_press_on_cards_that_are_out_of_date_only_redraws(room):
    table = await room.deal("2 9 3 K 4 5")
    fail_next_edits(room)
    await room.alice.actor.click(table.handle, label="Hit")
    assert "`2♠` `3♦` 5" in table.text

    answer = await room.alice.press(table, "Hit")

    assert answer.is_private
    assert "did nothing" in answer.text
    assert "`2♠` `3♦` `4♠` 9" in table.text


async def test_an_old_rounds_button_does_not_touch_the_new_round(room):
    old = await room.deal("10 10 10 9  2 9 3 K 4")
    fail_next_edits(room)
    await room.alice.actor.click(old.handle, label="Stand")
    new = await room.alice.slash("blackjack")

    answer = await room.alice.press(old, "Hit")

    assert answer.is_private
    assert "That round is over" in answer.text
    assert "You win 100." in old.text
    assert "`2♠` `3♦` 5" in new.text


async def test_an_idle_hand_stands_at_its_deadline(room):
    table = await room.deal("10 10 10 9")
    assert f"<t:{round(room.casino.clock.now()) + 45}:R>" in table.text
    await room.wait(44)
    assert "Stand" in table.enabled
    await room.wait(1)
    assert "timed out · **+100**" in table.text


async def test_the_buttons_go_on_with_the_same_hand_after_a_restart(room):
    table = await room.deal("10 10 5 9 5")
    await room.alice.press(table, "Hit")
    await room.restart()
    await room.alice.press(table, "Stand")
    assert "**1,100 chips**" in table.text


async def test_a_hand_that_ran_out_during_downtime_gets_a_fresh_interval(room):
    table = await room.deal("10 10 10 9")
    await room.skip(600)
    await room.restart()
    await room.wait(40)
    assert "Stand" in table.enabled
    await room.wait(10)
    assert "timed out" in table.text


async def test_blackjack_with_a_live_hand_moves_the_table_down_and_takes_no_bet(room):
    old = await room.deal("10 10 10 9")
    assert "no bet was taken" in (await room.alice.slash("blackjack", bet="500")).text
    new = room.posts()[-1]
    assert "moved further down" in old.text
    assert "bet 100\n" in new.text
    await room.alice.press(new, "Stand")
    assert await room.alice.chips() == "1,100"


async def test_an_old_message_that_kept_its_buttons_loses_them_after_a_restart(room):
    old = await room.deal("2 10 3 9 4")
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    new = await room.alice.slash("blackjack")
    assert "Stand" in old.enabled
    await room.restart()
    await room.alice.press(new, "Hit")
    assert "moved further down" in old.text and not old.enabled
    assert "Stand" in new.enabled


async def test_deleting_the_message_is_no_way_out_of_a_bad_hand(room):
    table = await room.deal("10 10 6 10")
    await table.handle.message.delete()
    await room.wait(45)
    assert await room.alice.chips() == "900"


async def test_a_dm_has_a_wallet_of_its_own(room):
    user = Player(room, room.alice.actor.user)
    dm = user.actor.dm_channel
    await room.stack("A 9 K 7", owner=user, channel=dm)
    table = await user.actor.slash("blackjack", bet="100")
    assert "**1,150 chips**" in str(table.response.components)
    assert await room.alice.chips() == "1,000"


async def test_a_rule_change_waits_for_the_next_round(room):
    table = await room.deal("10 6 8 A  10 6 8 A 4")
    await room.manager.slash("casino rules", soft17="hit", surrender="off")
    assert "Surrender" in table.enabled
    await room.alice.press(table, "Stand")
    assert "Your 18 beats the dealer's 17" in table.text

    table = await room.alice.press(table, "Play again")
    assert "Surrender" not in table.buttons
    await room.alice.press(table, "Stand")
    assert "Dealer's 21 beats your 18" in table.text
    assert "soft 17: **hit**" in (await room.manager.slash("casino rules")).text


async def test_help_says_that_chips_are_play_money(room):
    assert "cannot be bought or cashed out" in (await room.alice.slash("help")).text


async def test_help_and_rules_teach_a_push_and_3_to_2_and_help_says_what_a_double_wins(room):
    help, rules = [(await room.alice.slash(command)).text for command in ("help", "rules")]
    for text in (help, rules):
        assert text.count("A tie is called a push") == 1
        assert text.count("pays 3 to 2: a bet of 10 wins 15") == 1
    assert "doubles your bet, and so your win" in help


async def test_a_bug_is_logged_and_the_player_hears_that_their_chips_are_safe(
    room, monkeypatch, caplog
):
    def broken(*_):
        raise ZeroDivisionError

    table = await room.deal("10 10 10 9")
    with monkeypatch.context() as patch:
        patch.setattr("storage.leaderboards.score_round", broken)
        answer = await room.alice.press(table, "Stand")

    assert answer.is_private
    assert "Your chips are safe" in answer.text
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert record.exc_info[0] is ZeroDivisionError
    caplog.clear()
    await room.alice.press(table, "Stand")
    assert await room.alice.chips() == "1,100"


async def test_a_player_far_above_human_speed_is_asked_to_wait(room):
    for _ in range(MOST_ACTIONS):
        assert "1,000" in (await room.alice.slash("balance")).text
    assert "wait a few seconds" in (await room.alice.slash("balance")).text
    assert await room.bob.chips() == "1,000"
    await room.skip(5)
    assert await room.alice.chips() == "1,000"


async def test_the_ids_that_messages_carry_keep_their_form(room):
    table = await room.deal("10 A 10 7")
    ids = table.ids
    await room.alice.press(table, "No insurance")
    where = f"{room.guild.id:x}.{room.channel.id:x}.0."
    ids = [id.replace(where, "TABLE") for id in ids + table.ids]
    assert [re.sub(r"\d{15,}", "ROUND", id) for id in ids] == [
        "bj1:advice:TABLE:ROUND",
        "bj1:bet:TABLE:ROUND:100:join",
        *(f"bj1:do:TABLE:ROUND:{move}" for move in ("insurance", "no insurance")),
        *(f"bj1:do:TABLE:ROUND:{move}" for move in ("split", "surrender")),
        "bj1:advice:TABLE:ROUND",
        "bj1:bet:TABLE:ROUND:100:join",
        *(f"bj1:do:TABLE:ROUND:{move}" for move in ("hit", "stand", "double")),
    ]


async def test_a_result_that_was_shown_causes_no_more_calls(room):
    table = await room.deal("10 10 10 9")
    await room.alice.press(table, "Stand")
    calls = len(room.env.http_requests)
    await room.wait(60)
    assert not room.env.http_requests[calls:]


@pytest.mark.parametrize(("cards", "presses"), [("A 9 K 8", []), ("10 10 10 9", ["Stand"])])
async def test_a_restart_does_not_post_a_result_again(room, cards, presses):
    table = await room.deal(cards)
    for label in presses:
        await room.alice.press(table, label)
    await room.restart()
    await room.wait(30)
    assert len(room.posts()) == 1
