import csv
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from domain import Move, Rules
from domain.moves import INSURANCE_MOVES, Situation
from domain.strategy.card_counts import ShoeTooThin, TooManyCopies
from domain.strategy.move_odds import MoveOdds, move_values, situation_of
from tests.domain.strategy.plain import plain_values

LINES = Path(__file__).with_name("hand_values.csv").read_text().splitlines()
PUBLISHED = list(csv.DictReader(line for line in LINES if not line.startswith("#")))
# The published values assume that the player always splits again, which is a mistake with these.
POOR_RESPLITS = {("2 2", "T"), ("4 4", "9"), ("5 5", "4"), ("6 6", "9"), ("9 9", "7"), ("T T", "A")}
ONE_DECK = "A 2 3 4 5 6 7 8 9 T T T T " * 4


def points(text):
    return tuple({"A": 1, "T": 10}.get(word) or int(word) for word in text.split())


def values(hand, upcard, seen="", **rules):
    table = Rules(**rules)
    return move_values(situation_of(points(hand), *points(upcard), table), table, points(seen))


def all_but(text):
    """Return the cards of one deck that are not in `text`."""
    cards = ONE_DECK.split()
    for card in text.split():
        cards.remove(card)
    return " ".join(cards)


@pytest.mark.parametrize("row", PUBLISHED, ids=lambda row: f"{row['hand']} v {row['up']}")
def test_values_match_the_published_ones(row):
    found = values(row["hand"], row["up"], surrender="off")
    legal = ["stand"] if row["hand"] == "A T" else ["stand", "hit", "double", "split"]
    if (row["hand"], row["up"]) in POOR_RESPLITS:
        once = values(row["hand"], row["up"], max_hands=2)[Move.SPLIT]
        assert once > float(row["split"])
        row = row | {"split": once}
    assert found == {
        move: pytest.approx(float(row[move]), abs=5e-4 if move == "split" else 1e-8)
        for move in legal
        if row[move]
    }


@pytest.mark.parametrize(
    ("hand", "upcard", "seen", "decks", "soft17"),
    [
        ("T 3", "A", "", 1, "hit"),
        ("A 7", "T", "", 1, "stand"),
        ("2 4", "T", "", 1, "stand"),
        ("T 2", "7", "", 2, "stand"),
        ("T 4", "6", "", 8, "hit"),
        ("A 2 4 6", "9", "", 3, "hit"),
        ("7 4", "T", "5 5 5 5 6 6 6 6 4 4 4 A A", 1, "stand"),
        ("T 2", "5", "T T T T T T T T T T T T T T 9 9 9 9 8 8 8 8", 1, "hit"),
    ],
)
def test_other_shoes_and_rules_match_a_plain_recursion(hand, upcard, seen, decks, soft17):
    plain = plain_values(points(hand), *points(upcard), decks, soft17 == "hit", points(seen))
    if len(points(hand)) > 2:
        del plain["double"]
    found = values(hand, upcard, seen, decks=decks, soft17=soft17, surrender="off")
    assert found == pytest.approx(plain, abs=1e-12)


@pytest.mark.parametrize(("payout", "value"), [("3:2", 1.5), ("6:5", 1.2), ("1:1", 1)])
def test_a_natural_is_worth_its_payout(payout, value):
    assert values("A T", "A", payout=payout) == {Move.STAND: value}


def test_ace_and_ten_after_a_split_is_only_21():
    found = move_values(Situation((1, 10), 6, (Move.STAND,), hands=2), Rules())
    assert 0.8 < found[Move.STAND] < 1


def test_surrender_costs_half_the_bet():
    assert values("T 6", "T")[Move.SURRENDER] == -0.5


def test_insurance_is_half_a_bet_at_two_to_one_on_the_tens_left():
    found = move_values(Situation((9, 10), 1, INSURANCE_MOVES), Rules(decks=1))
    assert found == {Move.INSURANCE: pytest.approx(15 / 49 - 0.5 * 34 / 49), Move.NO_INSURANCE: 0}


@pytest.mark.parametrize(
    ("pair", "rule"),
    [("8 8", {"das": False}), ("8 8", {"max_hands": 3}), ("7 7", {"double": "10-11"})],
)
def test_a_stricter_rule_lowers_the_worth_of_a_split(pair, rule):
    assert values(pair, "6", **rule)[Move.SPLIT] < values(pair, "6")[Move.SPLIT] - 1e-4


def test_a_split_of_tens_is_worth_two_hands_that_are_not_split_again():
    one_hand = plain_values((10,), 10, decks=6, seen=(10,))["hit"]
    assert values("T T", "T")[Move.SPLIT] == pytest.approx(2 * one_hand, abs=1e-12)


@pytest.mark.parametrize("pair", range(1, 11))
def test_more_allowed_hands_never_lower_the_worth_of_a_split(pair):
    rng = Random(pair)
    for _ in range(4):
        rules = Rules(
            decks=rng.choice([1, 2, 6, 8]),
            soft17=rng.choice(["stand", "hit"]),
            double=rng.choice(["any", "9-11", "10-11", "off"]),
            das=rng.choice([True, False]),
            resplit_aces=rng.choice([True, False]),
        )
        upcard, seen = rng.randint(1, 10), tuple(rng.sample(range(1, 11), rng.choice([0, 5])))
        situation = Situation((pair, pair), upcard, (Move.SPLIT,))
        two, three, four = (
            move_values(situation, replace(rules, max_hands=hands), seen)[Move.SPLIT]
            for hands in (2, 3, 4)
        )
        assert two - 1e-12 <= three <= four + 1e-12, (rules, upcard, seen)


def test_resplitting_aces_adds_to_their_worth():
    assert values("A A", "6", resplit_aces=True)[Move.SPLIT] > values("A A", "6")[Move.SPLIT] + 0.05


def test_the_last_split_of_a_seat_counts_on_no_more():
    last = move_values(Situation((8, 8), 6, (Move.SPLIT,), hands=3), Rules())
    assert last[Move.SPLIT] == values("8 8", "6", max_hands=2)[Move.SPLIT]


def test_a_split_into_nothing_but_tens_wins_both_hands():
    seen = all_but("8 8 7" + " T" * 16)
    assert values("8 8", "7", seen, decks=1)[Move.SPLIT] == pytest.approx(2)


def test_more_copies_than_the_shoe_holds_are_refused():
    with pytest.raises(TooManyCopies, match="holds only 4 cards worth 5"):
        values("5 5", "5", "5 5", decks=1)


@pytest.mark.parametrize(("upcard", "left"), [("2", ""), ("2", "3 4"), ("A", "T T T T T")])
def test_a_shoe_that_cannot_finish_the_round_is_refused(upcard, left):
    with pytest.raises(ShoeTooThin):
        values("9 7", upcard, all_but(f"9 7 {upcard} {left}"), decks=1)


def test_a_busted_hand_is_refused():
    with pytest.raises(ValueError, match="busted"):
        values("T T 5", "6")


def test_values_do_not_depend_on_what_was_asked_before():
    odds = MoveOdds(Rules(), 9)
    for hand in ("3 3", "A 4", "T T"):
        odds.values(situation_of(points(hand), 9, Rules()))
        odds.release()
    assert odds.values(situation_of((4, 4), 9, Rules())) == values("4 4", "9")
