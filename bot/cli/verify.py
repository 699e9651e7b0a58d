"""`blackjack verify`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail, with_casino
from domain.errors import UnknownCard
from domain.table.proof import DealtRound, FalseProof, Gaps, Proof, check

_LARGEST_FILE = 1_000_000
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, UnknownCard)


def verify(
    file: Annotated[Path | None, typer.Argument(help="A shoe's file from /fair.")] = None,
) -> None:
    """Rebuild a shoe from its seed and check its rounds. With no file: each retired shoe."""
    from bot.features.fairness.service import Proofs

    if file is None:
        try:
            with_casino(lambda casino: casino[Proofs].with_all_proofs(_report))
        except _MALFORMED:
            fail("FAILED: the record of a shoe is damaged. Restore the database from a backup.")
        return
    try:
        proof = _read(file)
        _report([proof])
    except _MALFORMED:
        fail(f"{file} is not a whole shoe's file. Download it again from /fair.")
    print(f"Its seal is {proof.hash}. Compare that with the one that /fair gave earlier.")
    if not proof.sealed_ahead:
        print("It was not sealed ahead of its first bet, so the host could have picked its order.")
    # Anyone can make a rigged round look like an old one, by taking a field out of the file.
    if any(dealt.dealt_to is None for dealt in proof.rounds):
        fail("NOT CONFIRMED: this file cannot account for each card.")


def _read(file: Path) -> Proof:
    with file.open("rb") as stream:
        data = json.loads(stream.read(_LARGEST_FILE))
    rounds = tuple(
        DealtRound(dealt["cards"], tuple(dealt["hands"]), dealt.get("dealt_to"))
        for dealt in data["rounds"]
    )
    return Proof(**data | {"rounds": rounds})


def _report(proofs: Iterable[Proof]) -> None:
    shoes = rounds = old_rounds = in_no_hand = 0
    for proof in proofs:
        gaps = _check(proof)
        shoes, rounds = shoes + 1, rounds + len(proof.rounds)
        old_rounds, in_no_hand = old_rounds + gaps.rounds, in_no_hand + gaps.cards
    if not shoes:
        print("No shoe has retired yet, so there is nothing to check.")
        return
    print(f"Each card follows from its sealed seed. Shoes: {shoes:,}. Rounds: {rounds:,}.")
    if old_rounds:
        print(
            "This does not show that no card was skipped. Only version 1.0 dealt rounds of the "
            "older kind, so distrust any that were played later."
        )
        print(f"Rounds of the older kind, which do not say who got each card: {old_rounds:,}.")
    else:
        print("Each card went to a hand in its turn, and none was skipped.")
    if in_no_hand:
        print(
            f"Cards in no hand: {in_no_hand:,}. They may have been skipped, or be from a deleted "
            "player or a cancelled round."
        )


def _check(proof: Proof) -> Gaps:
    try:
        return check(proof)
    except FalseProof as reason:
        fail(f"FAILED: {reason}")
