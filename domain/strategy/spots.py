"""A decision as a strategy chart sees it, without the cards that make up the total."""

from typing import NamedTuple

from domain.moves import INSURANCE_MOVES, Move, Situation


class Spot(NamedTuple):
    shape: str  # "hard", "soft", "pair" or "insurance"
    total: int  # For a pair, this is the points of one card.
    upcard: int


def spot_of(situation: Situation) -> Spot:
    if situation.moves[0] in INSURANCE_MOVES:
        return Spot("insurance", 0, situation.upcard)
    if Move.SPLIT in situation.moves:
        return Spot("pair", situation.cards[0], situation.upcard)
    return Spot("soft" if situation.is_soft else "hard", situation.total, situation.upcard)
