import re

from domain.economy.accounts import DAY, HOUR
from tests.support.steps import (
    AWKWARD_NAMES,
    another_server,
    grant,
    lines,
    move_in,
    new_season,
    play,
)

WIN, PUSH, LOSS = "10 10 10 9", "10 10 10 10", "10 10 9 10"


async def board(player, where=None, **options):
    return lines(await player.slash("leaderboard", where, **options))[2:]


def rows(message):
    return [line for line in lines(message) if " · **" in line]


async def crowd(room, worths):
    rows = [f"{number},{worth},P{number}" for number, worth in enumerate(worths, 1)]
    await move_in(room, "\n".join(["user_id,chips,name", *rows]))


async def test_an_empty_board_says_how_to_get_on_it(room):
    assert await board(room.alice) == [
        "Nobody is here yet.",
        "-# Play /blackjack to be ranked.",
        "-# The menu also ranks the chips of everyone.",
    ]


async def test_the_first_board_has_those_who_played_in_the_last_30_days(room):
    await crowd(room, [9000])
    await play(room, WIN, player=room.bob)
    await room.skip(30 * DAY - 60)
    await play(room, LOSS)
    bob = ["🥇 Bob · **1,100**", "-# +100 in 1 round"]
    alice = ["🥈 **Alice** · **900** ◄", "-# -100 in 1 round", "-# 200 behind Bob"]
    assert await board(room.alice) == bob + alice
    await room.skip(60)
    await room.bob.slash("daily")
    message = await room.alice.slash("leaderboard")
    assert lines(message)[2:] == ["🥇 **Alice** · **900** ◄", "-# -100 in 1 round"]
    assert (message.chosen, message.buttons) == (["Chips"], {})
    await room.alice.choose(message, "Chips: everyone")
    assert [line.split()[1] for line in rows(message)] == ["P1", "Bob", "**Alice**"]


async def test_only_a_board_with_periods_has_their_menu(room):
    await play(room, WIN)
    await room.skip(DAY)
    message = await room.alice.slash("leaderboard")
    assert len(message.menus) == 1
    await room.alice.choose(message, "Winnings")
    await room.alice.choose(message, "Today")
    assert (message.chosen, rows(message)) == (["Winnings", "Today"], [])
    await room.alice.choose(message, "Yesterday")
    assert rows(message) == ["🥇 **Alice** · **+100** ◄"]


async def test_a_long_name_is_cut_and_a_huge_score_is_short(room):
    await move_in(room, f"user_id,chips,name\n1,1250000000,{'W' * 32}\n2,9999999.5,Bo")
    first, second = rows(await room.alice.slash("leaderboard", by="chips"))
    assert re.fullmatch(r"🥇 W{5,15}… · \*\*1.25B\*\*", first)
    assert second == "🥈 Bo · **9,999,999.5**"


async def test_ties_share_a_rank_and_stakes_count(room):
    await crowd(room, [2000, 1000, 500])
    await room.deal(WIN)
    message = await room.alice.slash("leaderboard", by="chips")
    assert rows(message) == [
        "🥇 P1 · **2,000**",
        "🥈 **Alice** · **1,000** ◄",
        "🥈 P2 · **1,000**",
        "`4` P3 · **500**",
    ]
    assert lines(message).count("-# no rounds") == 4


async def test_each_board_ranks_by_its_own_score(room):
    for cards, bet in ((WIN, "10"), (PUSH, "10"), (WIN, "50"), (LOSS, "100"), (WIN, "10")):
        await play(room, cards, bet)
    message = await room.alice.slash("leaderboard")
    assert not message.is_private
    scores = {"Winnings": "-30", "Biggest win": "50", "Streak": "2", "Chips": "970"}
    for label, score in scores.items():
        await room.alice.choose(message, label)
        assert lines(message)[0] == f"### Leaderboard · {label}"
        record = ["-# -30 in 5 rounds"] if label == "Chips" else []
        assert lines(message)[2:] == [f"🥇 **Alice** · **{score}** ◄", *record]


async def test_gifts_grants_and_dailies_are_not_winnings(room):
    await play(room, WIN)
    await room.alice.slash("daily")
    await grant(room, room.alice, "500")
    await room.alice.slash("give", player=room.bob, amount="300")
    assert await board(room.bob, by="net") == [
        "🥇 Alice · **+100**",
        "-# Play /blackjack to be ranked.",
    ]


async def test_today_and_the_week_start_afresh_in_utc(room, clock):
    monday = (clock.now() // DAY + 3) // 7 * 7 * DAY + 4 * DAY
    await room.skip(monday - 60 - clock.now())
    await play(room, WIN, "400")
    await room.skip(60)
    await play(room, WIN, "20")
    await room.skip(DAY)
    await play(room, WIN, "10")
    for period, net, best in (("today", 10, 10), ("week", 30, 20), ("season", 430, 400)):
        assert f"**+{net}**" in (await board(room.alice, by="net", period=period))[0]
        assert f"**{best}**" in (await board(room.alice, by="biggest_win", period=period))[0]
    assert "**+20**" in (await board(room.alice, period="yesterday"))[0]
    assert "**+400**" in (await board(room.alice, period="last_week"))[0]
    assert "Winnings" in (await room.alice.slash("leaderboard", period="today")).text


async def test_pages_outlive_a_restart_and_always_show_the_callers_rank(room):
    await crowd(room, [9000] * 8 + [8000] * 4 + [7000] * 10)
    await room.alice.slash("daily")
    message = await room.alice.slash("leaderboard", by="chips")
    own = ["`23` **Alice** · **1,200** ◄", "-# no rounds", "-# 5,800 behind P13"]
    assert lines(message)[-3:] == own
    assert message.enabled == ["▶"]
    await room.restart()
    await room.alice.press(message, "▶")
    assert [row.split()[0] for row in rows(message)] == ["`9`"] * 2 + ["`13`"] * 8 + ["`23`"]
    await room.alice.press(message, "▶")
    assert message.enabled == ["◀"]
    assert message.text.count("Alice") == 1
    assert lines(message)[-3:] == own
    await room.alice.press(message, "◀")
    assert lines(message)[2].startswith("`9`")


async def test_another_players_press_gets_a_private_copy(room):
    await play(room, WIN, player=room.bob)
    message = await room.alice.slash("leaderboard")
    before = message.text
    copy = await room.bob.choose(message, "Winnings")
    assert copy.is_private
    assert "**Bob** · **+100** ◄" in copy.text
    assert message.text == before


async def test_names_stay_text_and_are_never_mentions(room):
    for typed in AWKWARD_NAMES:
        await room.add_player(typed).slash("daily")
    shown = rows(await room.alice.slash("leaderboard", by="chips"))
    names = (sent.replace("Ｗ" * 32, "Ｗ" * 8 + "…") for sent in AWKWARD_NAMES.values())
    assert sorted(shown) == sorted(f"🥇 {name} · **1,200**" for name in names)


async def test_a_player_imported_without_a_name_never_shows_as_an_id(room):
    await move_in(room, f"user_id,total\n{room.bob.id},20\n412345678901234567,10")
    assert rows(await room.alice.slash("leaderboard", by="chips")) == [
        "🥇 Bob · **20**",
        "🥈 Unnamed player · **10**",
    ]
    room.env.inject_error("GET", "/users/*", status=403)
    assert (await board(room.alice, by="chips"))[0] == "🥇 Bob · **20**"


async def test_a_past_season_stays_viewable(room):
    await play(room, WIN)
    await new_season(room)
    await play(room, LOSS, "10")
    past = await room.alice.slash("leaderboard", season=1)
    assert "season 1, ended\n🥇 **Alice** · **1,100**" in past.text
    assert (
        "season 1, ended\n🥇 **Alice** · **+100**"
        in (await room.alice.choose(past, "Winnings")).text
    )
    assert (
        "season 2\n🥇 **Alice** · **-10**"
        in (await room.alice.slash("leaderboard", by="net", season=2)).text
    )
    assert "This is season 2" in (await room.alice.slash("leaderboard", season=3)).text


async def test_a_board_shows_only_its_own_server(room):
    await play(room, WIN)
    channel, alice_there = another_server(room, room.alice)
    for by in ("recent", "chips", "net", "biggest_win", "streak"):
        assert (await board(alice_there, channel, by=by))[0] == "Nobody is here yet."


async def test_a_board_that_has_no_periods_does_not_lose_the_one_asked_for(room):
    message = await room.alice.slash("leaderboard", by="net", period="today")
    for label in ("Chips", "Winnings"):
        await room.alice.choose(message, label)
    assert "today" in message.text


async def test_a_board_says_when_it_cannot_show_the_period_or_season_asked_for(room):
    async def board(**options):
        return (await room.alice.slash("leaderboard", **options)).text

    await new_season(room)
    assert "This board has no day or week" in await board(by="chips", period="week")
    assert "Skill covers all time" in await board(by="skill", season=1)
    assert "only as a whole" in await board(by="net", period="today", season=1)
    assert "day or week" not in await board(by="net", period="week")


async def test_days_follow_the_servers_time_zone(room, clock):
    await room.manager.slash("casino economy", timezone="tokyo")
    await room.skip((clock.now() // DAY + 1) * DAY + 15 * HOUR - 60 - clock.now())
    await play(room, WIN, "400")
    await room.skip(60)
    await play(room, WIN, "20")
    assert (
        "today (Tokyo)\n🥇 **Alice** · **+20**"
        in (await room.alice.slash("leaderboard", period="today")).text
    )
    assert "**+400**" in (await board(room.alice, period="yesterday"))[0]
