"""Our check and the stand-alone one of the manual, on the same proofs."""

import json
import re
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from domain.cards import spell
from domain.table.proof import DealtRound, Proof, WrongCards, WrongSeed, check
from domain.table.shoe import Shoe, seal
from tests.domain.table.harness import ALICE, BOB, Harness, run_dry

MANUAL = Path(__file__).parents[3] / "docs" / "fairness.md"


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
    return with_second_round(proof, hands=proof.rounds[1].hands[:-1])


def with_second_round(proof, **changes):
    first, second, *rest = proof.rounds
    return replace(proof, rounds=(first, replace(second, **changes), *rest))


def changed_card(proof):
    first, *rest = proof.rounds[1].cards.split()
    return with_second_round(proof, cards=" ".join(["K♣" if first == "A♠" else "A♠", *rest]))


def changed_hand(proof):
    return with_second_round(proof, hands=("A♠ A♠ A♠", *proof.rounds[1].hands[1:]))


OTHER = bytes(32)
TAMPERED = {
    "seed": (lambda proof: replace(proof, seed=OTHER.hex()), WrongSeed),
    "hash": (lambda proof: replace(proof, hash=seal(OTHER)), WrongSeed),
    "both": (lambda proof: replace(proof, seed=OTHER.hex(), hash=seal(OTHER)), WrongCards),
    "bet": (lambda proof: replace(proof, bet_id="1"), WrongCards),
    "decks": (lambda proof: replace(proof, decks=5), WrongCards),
    "round left out": (lambda proof: replace(proof, rounds=proof.rounds[1:]), WrongCards),
    "card": (changed_card, WrongCards),
    "hand": (changed_hand, WrongCards),
}


@pytest.fixture
def manuals_checker(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    script, file = tmp_path / "check.py", tmp_path / "proof.json"
    script.write_text(code, encoding="utf-8")

    def run(proof):
        file.write_text(json.dumps(asdict(proof)), encoding="utf-8")
        # With -I and -S, it can import nothing but the standard library.
        command = [sys.executable, "-I", "-S", script, file]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return run


@pytest.mark.parametrize("make", [six_decks, ran_dry, ran_dry_twice, with_a_deleted_player])
def test_an_honest_proof_passes(make, manuals_checker):
    proof = make()
    check(proof)
    result = manuals_checker(proof)
    assert result.returncode == 0 and proof.hash in result.stdout


@pytest.mark.parametrize(("tamper", "error"), TAMPERED.values(), ids=TAMPERED)
def test_a_changed_proof_fails(tamper, error, manuals_checker):
    proof = tamper(six_decks())
    with pytest.raises(error):
        check(proof)
    result = manuals_checker(proof)
    assert result.returncode == 1 and result.stderr.startswith("FAILED")


def test_a_wrong_card_is_reported_with_its_round_and_the_true_cards():
    proof = six_decks()
    with pytest.raises(WrongCards) as raised:
        check(changed_card(proof))
    assert (raised.value.round, raised.value.expected) == (2, proof.rounds[1].cards)


@pytest.mark.parametrize("field", [{"decks": 0}, {"decks": 9}, {"bet_id": "-1"}, {"seed": "xyz"}])
def test_a_field_that_no_proof_could_hold_is_a_value_error(field):
    with pytest.raises(ValueError):
        check(replace(six_decks(), **field))
