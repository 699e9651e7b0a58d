"""`blackjack play`, with moves from a pipe."""

import os
import re
import signal
import subprocess
import sys

import pytest

from tests.support.command_line import COMMAND, blackjack


@pytest.fixture
def seeded(monkeypatch):
    """Each new shoe starts 10♠ 10♥ 6♦ 9♣, and goes on with fives."""
    from domain.cards import pack
    from tests.support.cards import cards

    order = pack(cards("10 10 6 9" + " 5" * 300))
    monkeypatch.setattr(
        "domain.table.shoe.Shoe._shuffle_in", lambda s, _: setattr(s, "order", order)
    )


@pytest.mark.parametrize(
    ("cards", "rules", "typed", "chips"),
    [
        ("AS 9H KD 7C", "", "", "1,150"),
        ("AS 9H KD 7C", "payout=6:5", "", "1,120"),
        ("AS 9H AD 8C TH 9d", "", "hit\nH\n", "1,100"),
        ("10S AH 8D 6C 4S", "", "no insurance\nstand\n", "1,100"),
        ("10S AH 8D 6C 4S", "soft17=hit", "n\ns\n", "900"),
        ("10S AH 9D 7C", "", "insurance\nstand\n", "1,050"),
        ("6S 6H 5D 10C 9S KH", "", "double\n", "1,200"),
        ("8S 6H 8D 10C 3S 9H 2D 4C 10H", "", "p\nd\nh\ns\n", "1,300"),
        ("10S 10H 6D 9C", "", "surrender\n", "950"),
        ("10S 10H 6D 9C", "surrender=off", "surrender\nstand\n", "900"),
        ("10S 10H 10D 9C", "", "", "1,100"),
    ],
)
def test_practice_plays_one_round_and_saves_nothing(tmp_path, cards, rules, typed, chips):
    options = ["--rule", rules] if rules else []
    code, output = blackjack("play", "--cards", cards, "--bet", "100", *options, typed=typed)
    assert (code, output.splitlines()[-1]) == (0, f"Chips: {chips}")
    assert not list(tmp_path.rglob("*.db"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--cards", "AS 9H"], "needs more than these 2 cards"),
        (["--cards", "AS 9X KD 7C"], '"9X" is not a card'),
        (["--cards", "AS 9H KD 7C", "--bet", "-5"], "not more than zero"),
        (["--cards", "AS 9H KD 7C", "--bet", "5k"], "4,000 short"),
        (["--rule", "decks=9"], 'decks can be 1 to 8, not "9"'),
        (["--rule", "payout=2:1"], "payout can be 3:2, 6:5, or 1:1"),
        (["--rule", "jokers=on"], 'no rule called "jokers"'),
    ],
)
def test_bad_options_are_explained(options, cause):
    code, output = blackjack("play", *options)
    assert code == 1
    assert cause in output


def test_a_typo_asks_again_and_a_hint_names_the_best_move():
    _, output = blackjack("play", "--cards", "6S 6H 5D 10C 9S KH", typed="dubble\n?\nd\n")
    assert "Type hit, stand, double, or surrender" in output
    assert "Best move: Double" in output
    assert output.endswith("Chips: 1,020\n")


def test_the_hand_and_the_balance_are_there_next_time(seeded):
    code, output = blackjack("play", typed="100\n")
    assert code == 0
    assert "Your hand stays on the table" in output

    _, output = blackjack("play", typed="h\nleaderboard\n")

    assert "You: 10♠ 6♦ (16, bet 100)" in output
    assert "Your 21 beats the dealer's 19. You win 100." in output
    assert " 1.      1,100  You" in output
    assert blackjack("audit")[0] == 0


def test_computers_draw_to_seventeen_with_chips_of_their_own(seeded):
    _, output = blackjack("play", "--computers", "2", typed="10\ns\nl\n")
    assert "Computer 1: 10♥ 5♥ 5♠ (20, bet 10, wins, +10)" in output
    assert "1,010  Computer 1" in output


def test_a_player_who_runs_dry_is_topped_up(seeded):
    _, output = blackjack("play", typed="all\ns\n10\n")
    assert "the house gives you 100" in output


def test_with_no_token_the_bare_command_says_how_to_connect_and_plays():
    code, output = blackjack()
    assert code == 0
    assert "DISCORD_TOKEN" in output.splitlines()[0]
    assert output.endswith("Chips: 1,000\n")


def test_a_pipe_gets_plain_text():
    _, output = blackjack("play", "--cards", "AS 9H KD 7C")
    assert "You: A♠ K♦ (blackjack" in output
    assert "\x1b" not in output


def test_a_terminal_gets_coloured_cards_unless_colour_is_off(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in blackjack("play", "--cards", "AS 9H KD 7C")[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in blackjack("play", "--cards", "AS 9H KD 7C")[1]


def start(*arguments, **environment):
    return subprocess.Popen(
        [*COMMAND, *arguments],
        env=os.environ | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def test_a_console_with_no_suits_gets_letters():
    output, _ = start("play", "--cards", "AS 9H KD 7C", PYTHONIOENCODING="ascii").communicate()
    assert b"You: AS KD (blackjack" in output


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_cleanly():
    with start("play") as process:
        while process.stdout.read(1) not in (b">", b""):
            pass
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().strip() == b"Chips: 1,000"
        assert process.wait() == 0


def test_the_leaderboard_shows_your_rank_outside_the_top_ten(seeded, tmp_path):
    rich = "".join(f"{10**17 + n},5000\n" for n in range(12))
    (tmp_path / "rich.csv").write_text(f"user_id,chips\n{rich}")
    blackjack("import", "rich.csv", "--server", "1", "--yes")
    _, output = blackjack("play", typed="10\nh\nleaderboard\n")
    assert "13.      1,010  You" in output


def test_a_side_bet_is_named_before_the_first_move():
    code, output = blackjack("play", "--cards", "9H 7H 8H KC", "--bet", "100", "--side", "10")
    before, _ = output.split("[h]it")
    assert "Straight flush! The side bet wins 400." in before
    assert (code, output.splitlines()[-1]) == (0, "Chips: 1,400")


def test_a_side_bet_that_cannot_be_read_is_refused_at_once(seeded):
    _, output = blackjack("play", typed="side 5\nside lots\n")
    assert 'I can\'t read "lots"' in output
    assert "Side bet lots" not in output and output.count("Side bet 5") == 2


def test_a_side_bet_goes_with_each_bet_until_it_is_ended(seeded):
    typed = "stand\n\nstand\nside 0\n\nstand\nrules\n"
    _, output = blackjack("play", "--bet", "20", "--side", "5", typed=typed)
    assert re.findall(r"(The side bet .*)\n.*(You (?:win|lose) .*)", output) == [
        ("The side bet loses 5.", "You lose 25."),
        ("The side bet wins 150.", "You win 130."),
    ]
    assert "You lose 20." in output
    assert "Its house edge is 4.62%" in output
