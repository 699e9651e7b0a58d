"""Our check and the stand-alone checker, on the same proofs."""

import json
import shutil
import subprocess
import sys
from dataclasses import asdict, replace
from operator import attrgetter
from pathlib import Path
from random import Random

import pytest

from domain.cards import spell
from domain.table.proof import DealtRound, FalseProof, Proof, check
from domain.table.shoe import Shoe, seal
from tests.domain.table.harness import ALICE, BOB, Harness, run_dry
from tests.support.command_line import run

CHECKER = Path(__file__).parents[3] / "docs" / "check.py"
WRONG_SEED, NO_ROUNDS = "has another hash", "has no rounds"
WRONG_CARDS, WRONG_DEAL = "but the seed gives", "not dealt as the rules say"


def six_decks():
    harness = Harness(penetration=15)
    while not harness.retired:
        harness.bet(ALICE, BOB)
        harness.finish()
    return harness.proof(harness.retired[0])


def ran_dry():
    harness = Harness(decks=1, penetration=85)
    return harness.proof(run_dry(harness))


def ran_dry_twice():
    shoe, rounds = Shoe.shuffled(7, 1, bytes(32)), []
    for count in (10, 60):
        shoe.start_round()
        rounds.append(DealtRound(spell(shoe.draw() for _ in range(count)), ()))
    return Proof(seal(shoe.seed), shoe.seed.hex(), "7", 1, False, tuple(rounds))


def with_a_deleted_player():
    proof = six_decks()
    first, *rest = proof.rounds
    return replace(proof, rounds=(replace(first, hands=first.hands[:-1], dealt_to=None), *rest))


def with_second_round(proof, **changes):
    first, second, *rest = proof.rounds
    return replace(proof, rounds=(first, replace(second, **changes), *rest))


def changed_card(proof):
    first, *rest = proof.rounds[1].cards.split()
    return with_second_round(proof, cards=" ".join(["K♣" if first == "A♠" else "A♠", *rest]))


def changed_hand(proof):
    return with_second_round(proof, hands=("A♠ A♠ A♠", *proof.rounds[1].hands[1:]))


def burned(proof, taker="", hand=None):
    """The last round takes in the cards of the one before it."""
    *earlier, skipped, last = proof.rounds
    cards, count = f"{skipped.cards} {last.cards}", len(skipped.cards.split())
    changed = DealtRound(
        cards, (*last.hands, *([hand] if hand else [])), taker * count + last.dealt_to
    )
    return replace(proof, rounds=(*earlier, changed))


def drawn_by(taker):
    """A hand of the second round draws the third round's cards too."""

    def tamper(proof):
        _, second, third, *_ = proof.rounds
        seats, dealer = second.dealt_to.rstrip("0"), len(second.hands[0].split()) - 2
        extra = taker * len(third.cards.split())
        dealt_to = seats.ljust(6, "0") + (extra + "0" * dealer)
        cards = f"{second.cards} {third.cards}"
        given = list(zip(cards.split(), dealt_to, strict=True))
        hands = tuple(" ".join(card for card, to in given if to == seat) for seat in "012")
        return replace(proof, rounds=(proof.rounds[0], DealtRound(cards, hands, dealt_to)))

    return tamper


def swapped_hands(proof):
    dealer, first, second = proof.rounds[1].hands
    return with_second_round(proof, hands=(first, dealer, second))


OTHER = bytes(32)
TAMPERED = {
    "seed": (lambda proof: replace(proof, seed=OTHER.hex()), WRONG_SEED),
    "hash": (lambda proof: replace(proof, hash=seal(OTHER)), WRONG_SEED),
    "both": (lambda proof: replace(proof, seed=OTHER.hex(), hash=seal(OTHER)), WRONG_CARDS),
    "bet": (lambda proof: replace(proof, bet_id="1"), WRONG_CARDS),
    "decks": (lambda proof: replace(proof, decks=5), WRONG_CARDS),
    "round left out": (lambda proof: replace(proof, rounds=proof.rounds[1:]), WRONG_CARDS),
    "card": (changed_card, WRONG_CARDS),
    "hand": (changed_hand, WRONG_CARDS),
    "no rounds": (lambda proof: replace(proof, rounds=()), NO_ROUNDS),
    "empty round": (lambda proof: replace(proof, rounds=(DealtRound("", ()),)), WRONG_DEAL),
    "burned cards": (burned, WRONG_DEAL),
    "burned into a hand": (lambda proof: burned(proof, "3", proof.rounds[-2].cards), WRONG_DEAL),
    "dealer draws on": (drawn_by("0"), WRONG_DEAL),
    "seat draws on": (drawn_by("1"), WRONG_DEAL),
    "one round passed off as old": (lambda p: with_second_round(p, dealt_to=None), WRONG_DEAL),
    "hands swapped": (swapped_hands, WRONG_DEAL),
    "hand left out": (lambda p: with_second_round(p, hands=p.rounds[1].hands[:-1]), WRONG_DEAL),
}


def run_checker(*arguments):
    """It runs as a download would, in the test's own folder and with only the standard library."""
    command = [sys.executable, "-I", "-S", shutil.copy(CHECKER, "."), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def stand_alone(proof):
    text = json.dumps(asdict(proof), ensure_ascii=False)
    Path("proof.json").write_text(text, encoding="utf-8")
    return run_checker("proof.json")


@pytest.mark.parametrize("make", [six_decks, ran_dry])
def test_an_honest_proof_passes(make):
    proof = make()
    check(proof)
    result = stand_alone(proof)
    assert result.returncode == 0 and proof.hash in result.stdout


def rigged_and_passed_off_as_old():
    proof = burned(six_decks())
    return replace(proof, rounds=tuple(replace(each, dealt_to=None) for each in proof.rounds))


@pytest.mark.parametrize(
    "make", [ran_dry_twice, with_a_deleted_player, rigged_and_passed_off_as_old]
)
def test_a_file_that_cannot_account_for_each_card_is_not_confirmed(make):
    proof = make()
    assert check(proof).rounds
    for status, output, error in (
        attrgetter("returncode", "stdout", "stderr")(stand_alone(proof)),
        run("verify", "proof.json"),
    ):
        assert (status, proof.hash in output, "OK" in output) == (1, True, False)
        assert error.startswith("NOT CONFIRMED")


@pytest.mark.parametrize(("tamper", "error"), TAMPERED.values(), ids=TAMPERED)
def test_a_changed_proof_fails(tamper, error):
    proof = tamper(six_decks())
    with pytest.raises(FalseProof, match=error):
        check(proof)
    result = stand_alone(proof)
    assert result.returncode == 1 and result.stderr.startswith("FAILED")


def one_round(bet_id, points, dealt_to, *hands):
    """The shoe of `bet_id` begins with `points`. A hand is the places of its cards among them."""
    shoe = Shoe.shuffled(bet_id, 1, bytes(32))
    cards = [shoe.draw() for _ in dealt_to]
    assert " ".join(str(card.rank_value) for card in cards) == points
    held = tuple(spell(cards[int(place)] for place in hand) for hand in hands)
    dealt = DealtRound(spell(cards), held, dealt_to)
    return Proof(seal(shoe.seed), shoe.seed.hex(), str(bet_id), 1, True, (dealt,))


RIGGED = {
    "the dealer stops short": (20, "2 6 4 4 5", "10100", "134", "02"),
    "the dealer draws against a bust": (2, "10 6 10 10 3 2", "101010", "135", "024"),
    "the dealer draws against a blackjack": (71, "10 7 1 9 10", "10100", "134", "02"),
    "a seat draws against a blackjack": (1, "9 1 10 10 2", "10101", "13", "024"),
    "split hands swap their draws": (2, "10 6 10 10 3 2", "101011", "13", "05", "24"),
    "the second split hand draws first": (2, "10 6 10 10 3", "10101", "13", "0", "24"),
}
HONEST = {
    "split": (2, "10 6 10 10 3 2", "101011", "13", "04", "25"),
    "cancelled": (2, "10 6 10 10 3", "10101", "13", "04", "2"),
    "split again": (7, "10 9 10 3 10 9 2 3", "10101111", "13", "05", "46", "27"),
}


@pytest.mark.parametrize("deal", RIGGED.values(), ids=RIGGED)
def test_the_right_cards_dealt_against_the_rules_fail(deal):
    with pytest.raises(FalseProof, match=WRONG_DEAL):
        check(one_round(*deal))
    assert stand_alone(one_round(*deal)).stderr.startswith("FAILED")


@pytest.mark.parametrize("deal", HONEST.values(), ids=HONEST)
def test_a_split_passes_even_in_a_cancelled_round(deal):
    assert check(one_round(*deal)) == (0, 0)
    assert stand_alone(one_round(*deal)).returncode == 0


def test_an_old_proof_says_how_many_cards_are_in_no_hand():
    assert check(six_decks()) == (0, 0)
    assert "no hand" not in stand_alone(six_decks()).stdout
    assert check(with_a_deleted_player()) == (1, 2)
    assert "Cards in no hand: 2." in stand_alone(with_a_deleted_player()).stdout


def test_each_card_of_random_play_in_any_order_is_accounted_for():
    harness, random = Harness(decks=8, soft17="hit", resplit_aces=True), Random(2)
    while len(harness.retired) < 3:
        harness.bet(*range(1, 8), amount=10)
        while harness.table.round:
            seat = random.choice([seat for seat in harness.view.game.seats if seat.moves])
            move = "split" if "split" in seat.moves else random.choice(seat.moves)
            harness.play(seat.player_id, move)
    for proof in map(harness.proof, harness.retired):
        assert check(proof) == (0, 0)
        assert stand_alone(proof).returncode == 0


def test_a_wrong_card_is_reported_with_its_round_and_the_true_cards():
    proof = six_decks()
    with pytest.raises(FalseProof, match=f"^round 2 .* gives {proof.rounds[1].cards}.$"):
        check(changed_card(proof))


@pytest.mark.parametrize(
    "field",
    [{"decks": 0}, {"decks": 9}, {"bet_id": "-1"}, {"seed": "xyz"}, {"sealed_ahead": "false"}],
)
def test_a_field_that_no_proof_could_hold_is_a_value_error(field):
    with pytest.raises(ValueError):
        check(replace(six_decks(), **field))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "python check.py FILE"),
        (["missing.json"], "FAILED: cannot open missing.json"),
        (["check.py"], "FAILED: check.py is not a proof"),
        (["other.json"], "FAILED: other.json is not a proof"),
    ],
)
def test_the_checker_says_what_is_wrong_with_its_file(arguments, words):
    Path("other.json").write_text('{"balance": 5}')
    result = run_checker(*arguments)
    assert result.returncode == 1 and words in result.stderr and "Traceback" not in result.stderr
