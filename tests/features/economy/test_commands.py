from domain.economy.accounts import DAY, HOUR
from tests.support.room import Player
from tests.support.steps import (
    AWKWARD_NAMES,
    another_server,
    due,
    grant,
    in_private,
    play,
)

WIN, LOSS = "10 10 10 9", "10 10 9 10"


async def test_the_balance_tells_the_wallet_from_the_stakes(room):
    assert "You start with 1,000 chips" in (await room.alice.slash("balance")).text
    await room.deal(WIN)
    balance = await room.alice.slash("balance")
    assert balance.is_private
    assert "You have 1,000 chips\nIn your wallet: 900. On a table: 100." in balance.text
    assert "Daily chips" in balance.buttons


async def test_the_daily_payout_grows_with_a_streak_up_to_340(room):
    for amount in (200, 220, 240, 260, 280, 300, 320, 340, 340):
        assert f"You get {amount} chips" in (await room.alice.slash("daily")).text
        await room.skip(DAY)
    await room.skip(DAY)
    assert "You get 200 chips" in (await room.alice.slash("daily")).text


async def test_the_next_daily_is_due_at_midnight_even_after_a_restart(room, clock):
    midnight = (clock.now() // DAY + 1) * DAY
    assert due(await room.alice.slash("daily")) == midnight
    await room.restart()
    again = await room.alice.slash("daily")
    assert "You have had today's payout" in again.text
    assert due(again) == due(await room.alice.slash("balance")) == midnight
    await room.skip(midnight - clock.now() + 1)
    await room.alice.slash("daily")
    assert await room.alice.chips() == "1,420"


async def test_a_player_who_runs_dry_is_offered_a_top_up_once_an_hour(room):
    table = await play(room, LOSS, bet="all")
    offer = await room.alice.slash("balance")
    await room.alice.press(table, "Top up")
    assert "**Alice** gets 100 chips" in table.text
    assert "Top up" not in table.buttons and "Play again" in table.enabled
    assert "You have 100 chips" in (await room.alice.press(offer, "Top up")).text
    await play(room, LOSS, bet="all")
    assert "no top-up twice in an hour" in (await room.alice.press(offer, "Top up")).text
    await room.skip(HOUR)
    await room.alice.press(await room.alice.slash("blackjack"), "Top up")
    assert await room.alice.chips() == "100"


async def test_a_stake_is_no_reason_for_a_top_up(room):
    dry = await play(room, LOSS, bet="all", player=room.bob)
    await room.deal(WIN, bet="all")
    assert "can't meet the minimum" in (await room.alice.press(dry, "Top up")).text


async def test_there_is_no_top_up_for_a_day_after_a_gift(room):
    offer = await play(room, LOSS, bet="all")
    await room.alice.slash("daily")
    await room.alice.slash("give", player=room.bob, amount="all")
    assert "Top up" not in (await room.alice.slash("balance")).buttons
    assert "for a day after a gift" in (await room.alice.press(offer, "Top up")).text
    assert "**Alice** gets 100" in (await room.alice.press(offer, "Top up", after=DAY)).text


async def test_a_gift_moves_chips_in_public(room):
    gift = await room.alice.slash("give", player=room.bob, amount="1")
    assert (gift.text, gift.is_private) == ("**Alice** gives 1 chip to **Bob**.", False)
    assert (await room.alice.chips(), await room.bob.chips()) == ("999", "1,001")


async def test_a_gift_that_is_refused_moves_nothing(room):
    robot = Player(room, room.guild.add_member(room.env.create_user("Robot", bot=True)))
    cases = [
        (room.alice, "5", "can't give to yourself"),
        (robot, "5", "Bots hold no chips"),
        (room.bob, "1001", "you are 1 short"),
        (room.bob, "0.01%", "less than 1"),
        (room.bob, "10.5", "not a whole number"),
        (room.bob, "9" * 5000, "too long"),
        *((room.bob, text, "not more than zero") for text in ("-5", "-1k", "0")),
        *((room.bob, text, "can't read") for text in ("-5x", "nan", "inf", "²")),
    ]
    for player, amount, cause in cases:
        refusal = await room.alice.slash("give", player=player, amount=amount)
        assert refusal.is_private
        assert cause in refusal.text
    assert (await room.casino.audit()).transfers == 0


async def test_a_stake_cannot_be_given_away_or_bet_again(room):
    await room.deal(LOSS, bet="all")
    assert "You have 0 chips" in (await room.alice.slash("give", player=room.bob, amount="1")).text
    other = room.guild.create_text_channel("other")
    assert "You have 0 chips" in (await room.alice.slash("blackjack", other, bet="10")).text


async def test_the_gift_cap_counts_all_senders_and_ends_with_the_day(room):
    await room.alice.slash("give", player=room.bob, amount="700")
    refusal = await room.manager.slash("give", player=room.bob, amount="301")
    assert "can receive 1,000 chips in gifts a day. Give 300 or less." in refusal.text
    await room.manager.slash("give", player=room.bob, amount="300")
    assert "tomorrow" in (await room.manager.slash("give", player=room.bob, amount="1")).text
    await room.skip(DAY)
    await room.manager.slash("give", player=room.bob, amount="1")
    assert await room.bob.chips() == "2,001"


async def test_shorthand_reads_the_same_in_grants_gifts_and_bets(room):
    await room.manager.slash("casino economy", gift_cap="1m")
    for text, number in (("1k", "1,000"), ("1.5K", "1,500")):
        assert f"granted {number} chips" in (await grant(room, room.alice, text)).text
        gift = await room.alice.slash("give", player=room.bob, amount=text)
        assert f"gives {number} chips" in gift.text
        assert f"You win {number}." in (await play(room, WIN, bet=text)).text


async def test_the_ceiling_refuses_gifts_and_grants_whole_but_a_win_settles(room):
    await grant(room, room.alice, "999,999,998,999")
    for refusal in (
        await room.bob.slash("give", player=room.alice, amount="2"),
        await grant(room, room.alice, "2"),
        await room.alice.slash("daily"),
    ):
        assert "past 1,000,000,000,000 chips, so nothing moved" in refusal.text
    await play(room, WIN)
    assert (await room.alice.chips(), await room.bob.chips()) == ("1,000,000,000,099", "1,000")


async def test_names_in_a_gift_stay_text(room):
    for typed, sent in (AWKWARD_NAMES | {"a\u202eb": "a b"}).items():
        sender, receiver = room.add_player(typed), room.add_player("Friend", nick=typed)
        gift = await sender.slash("give", player=receiver, amount="5")
        assert gift.text == f"**{sent}** gives 5 chips to **{sent}**."
    assert room.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_each_server_and_the_direct_messages_have_chips_of_their_own(room):
    channel, alice_there = another_server(room, room.alice)
    await room.alice.slash("daily")
    await play(room, WIN)
    assert "start with 1,000" in (await alice_there.slash("balance", channel)).text
    assert "You now have 1,200" in (await alice_there.slash("daily", channel)).text
    assert "You now have 1,200" in (await in_private(room.alice, "daily")).text
    assert await room.alice.chips() == "1,300"


async def test_min_is_the_minimum_bet_in_gifts_and_grants_too(room):
    assert "gives 10 chips" in (await room.alice.slash("give", player=room.bob, amount="min")).text
    granted = await room.manager.slash("casino grant", player=room.bob, amount="min", reason="x")
    assert "granted 10 chips" in granted.text


async def test_managers_see_set_and_stop_the_top_up(room):
    async def economy(**options):
        return (await room.manager.slash("casino economy", **options)).text

    assert "Top-up: **100 chips (auto)**" in await economy()
    assert "less than the minimum bet of 10" in await economy(top_up="5")
    assert "Top-up: **100 chips (auto)**" in await economy(top_up="auto")
    assert "Top-up: **off**" in await economy(top_up="0")
    lost = await play(room, "10 10 9 10", "all")
    refusal = await room.alice.slash("blackjack")
    assert "no top-up for you" in refusal.text
    for message in (lost, refusal, await room.alice.slash("balance")):
        assert "Top up" not in message.buttons


async def test_a_manager_is_warned_of_settings_that_break_the_economy(room):
    async def rules(**options):
        return (await room.manager.slash("casino rules", **options)).text

    assert "⚠️" not in await rules(min_bet="1k")
    assert "A new player can't play" in await rules(min_bet="2k")
    assert "These rules favour the player" in await rules(min_bet="10", decks=1)
    assert "These rules favour the player" in (await room.manager.slash("casino economy")).text


async def test_a_time_zone_is_named_as_people_type_it(room):
    for typed in ("America/New_York", " new york", "AMERICA/new_york"):
        assert "New York**" in (await room.manager.slash("casino economy", timezone=typed)).text
    for typed in ("EST", "GMT+5", "../etc/passwd", "America"):
        refusal = await room.manager.slash("casino economy", timezone=typed)
        assert "Type a large city" in refusal.text
    assert "Paulo**" in (await room.manager.slash("casino economy", timezone="São Paulo")).text
    assert "UTC**" in (await room.manager.slash("casino economy", timezone="utc")).text


async def test_the_largest_bonus_of_a_players_roles_is_added_to_the_daily(room):
    roles = [room.guild.create_role(f"Level {number}") for number in range(6)]
    for role, bonus in zip(roles, ("50", "300", "1k", "5", "5"), strict=False):
        await room.skip(2)
        await room.manager.slash("casino economy", bonus_role=role, bonus=bonus)
    sixth = await room.manager.slash("casino economy", bonus_role=roles[5], bonus="5")
    assert "Remove one first" in sixth.text
    assert "both a role and" in (await room.manager.slash("casino economy", bonus="5")).text
    booster = room.add_player("Booster", roles=roles[:2])
    daily = await booster.slash("daily")
    assert "You get 500 chips\nThat includes 300 for your role." in daily.text
    assert "520 if you keep the streak" in daily.text
    assert "had today's payout" in (await booster.slash("daily")).text
    assert "You get 200 chips\nYou now" in (await room.alice.slash("daily")).text
    await room.manager.slash("casino economy", bonus_role=roles[1], bonus="0")
    await room.skip(24 * 3600)
    assert "You get 270 chips" in (await booster.slash("daily")).text


async def test_the_balance_has_the_rank_and_a_button_for_each_thing_that_is_ready(room):
    home = await room.alice.slash("balance")
    assert home.enabled == ["Deal", "Daily chips", "Daily challenge"]
    assert "You get 200" in (await room.alice.press(home, "Daily chips")).text
    assert "1 of 10" in (await room.alice.press(home, "Daily challenge")).text
    await play(room, "10 10 9 10", "all")
    await room.wait(600)
    await play(room, "A 9 K 7", player=room.bob)
    home = await room.alice.slash("balance")
    assert "You are number 2 on the leaderboard." in home.text
    assert home.enabled == ["Top up", "Daily challenge", "Statement"]
    await room.manager.slash("casino economy", top_up="0")
    assert "Top up" not in (await room.alice.slash("balance")).buttons


async def test_the_balance_leads_to_a_tournament_once_it_is_open_and_takes_no_fee_unseen(room):
    await room.manager.slash("casino tournament start", at="Friday 8pm")
    await room.alice.slash("duel", player=room.bob, stake="0")
    assert "Tournament" not in (await room.bob.slash("balance")).buttons
    await room.manager.slash("casino tournament start", fee="50")
    invitation = await room.bob.press(await room.bob.slash("balance"), "Tournament")
    assert "It costs 50 chips" in invitation.text
    assert "Held" not in (await room.bob.slash("balance")).text
    await room.bob.press(invitation, "Enter")
    assert "Held" in (await room.bob.slash("balance")).text


async def test_a_held_stake_is_not_said_to_be_on_a_table(room):
    await room.alice.slash("duel", player=room.bob, stake="50")
    text = (await room.alice.slash("balance")).text
    assert "In your wallet: 950. Held for a duel, a tournament or a role: 50." in text
