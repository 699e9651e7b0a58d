"""The strategy chart, which gives the best first move for each total, and what that play wins."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement, groupby
from typing import NamedTuple, TypeAlias

from domain.moves import INSURANCE_MOVES, Move, Situation
from domain.rules import Rules
from domain.strategy.card_counts import ACE, ONE, POINTS, TEN, chance, name_of, shoe_without
from domain.strategy.move_odds import MoveOdds, situation_of

UPCARDS = (*range(2, TEN + 1), ACE)
UPCARD_NAMES = tuple(map(name_of, UPCARDS))

Row: TypeAlias = tuple[str, tuple[str, ...]]

_LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
_OTHERWISE = {Move.HIT: "", Move.STAND: "s", Move.SPLIT: "p"}
_MOVES = {letter: move for move, letter in _LETTERS.items()}


class Spot(NamedTuple):
    """A decision as the chart sees it, without the cards that make up the total."""

    shape: str  # "hard", "soft", "pair" or "insurance"
    total: int  # For a pair, this is the points of one card.
    upcard: int


def spot_of(situation: Situation) -> Spot:
    if situation.moves[0] in INSURANCE_MOVES:
        return Spot("insurance", 0, situation.upcard)
    if Move.SPLIT in situation.moves:
        return Spot("pair", situation.cards[0], situation.upcard)
    return Spot("soft" if situation.is_soft else "hard", situation.total, situation.upcard)


@dataclass(frozen=True)
class Chart:
    """Each row is a label and a cell for each of `UPCARDS`.

    A cell is H for hit, S for stand, P for split, D for double or R for surrender. Where D or R is
    not allowed, the player should hit, unless a small s (stand) or p (split) follows.
    """

    hard: tuple[Row, ...]
    soft: tuple[Row, ...]
    pairs: tuple[Row, ...]

    def row(self, spot: Spot) -> Row | None:
        """Insurance has no row, and nor have two aces that cannot be split."""
        if spot.shape == "hard":
            reached = [row for row in self.hard if _lowest_total(row) <= spot.total]
            return reached[-1] if reached else self.hard[0]
        rows = self.pairs if spot.shape == "pair" else self.soft
        label = _label(spot.shape, spot.total)
        return next((row for row in rows if row[0] == label), None)

    def move(self, situation: Situation) -> Move | None:
        """Return the move that a player would read here, for a hand of any length."""
        if (row := self.row(spot_of(situation))) is None:
            return None
        cell = row[1][UPCARDS.index(situation.upcard)]
        in_order = [_MOVES[letter] for letter in cell.upper() + "H"]
        return next((move for move in in_order if move in situation.moves), None)


class Opening(NamedTuple):
    """One way in which a round can open from a full shoe."""

    situation: Situation
    chance: float  # This is the chance that these three cards are dealt.
    dealer_natural: float  # This is the chance of a dealer's natural, given these three cards.
    values: dict[Move, float]

    @property
    def net(self) -> float:
        """What best play wins for each chip bet, with the dealer's naturals counted in."""
        against_natural = 0 if self.situation.cards == (ACE, TEN) else -1
        played = max(self.values.values())
        return self.dealer_natural * against_natural + (1 - self.dealer_natural) * played


class BestPlay(NamedTuple):
    expected_return: float  # This is the net for each chip bet, on the first round of a full shoe.
    chart: Chart


def chart(rules: Rules) -> Chart:
    return best_play(replace(rules, penetration=0)).chart


def expected_return(rules: Rules) -> float:
    return best_play(replace(rules, penetration=0)).expected_return


@lru_cache(maxsize=64)
def best_play(rules: Rules) -> BestPlay:
    """This takes seconds."""
    hands = openings(rules)
    return BestPlay(sum(hand.chance * hand.net for hand in hands), _chart(hands))


@lru_cache(maxsize=1)  # The daily challenge asks for them again, with their chart.
def openings(rules: Rules) -> tuple[Opening, ...]:
    found = []
    full = shoe_without((), rules.decks)
    for upcard in POINTS:
        odds = MoveOdds(rules, upcard)
        for cards in combinations_with_replacement(POINTS, 2):
            shoe, likelihood = full, 1.0 if cards[0] == cards[1] else 2.0
            for points in (upcard, *cards):
                likelihood *= chance(points, shoe)
                shoe -= ONE[points]
            natural = chance(ACE + TEN - upcard, shoe) if upcard in (ACE, TEN) else 0.0
            situation = situation_of(cards, upcard, rules)
            found.append(Opening(situation, likelihood, natural, odds.values(situation)))
            odds.release()  # Keeping all the sums would save a fifth of the time, for 35 MB.
    return tuple(found)


def _chart(hands: Iterable[Opening]) -> Chart:
    alike = defaultdict(list)
    for hand in hands:
        alike[spot_of(hand.situation)].append(hand)

    def rows(shape: str, totals: Iterable[int]) -> dict[int, tuple[str, ...]]:
        return {
            total: tuple(_cell(alike[Spot(shape, total, upcard)]) for upcard in UPCARDS)
            for total in totals
            if Spot(shape, total, ACE) in alike
        }

    soft, pairs = rows("soft", range(21)), rows("pair", UPCARDS)
    return Chart(
        hard=_joined(rows("hard", range(21))),
        soft=tuple((_label("soft", total), cells) for total, cells in soft.items()),
        pairs=tuple((_label("pair", total), cells) for total, cells in pairs.items()),
    )


def _label(shape: str, total: int) -> str:
    """Name the row of a pair or a soft total by its two cards."""
    return ",".join(map(name_of, (total, total) if shape == "pair" else (ACE, total - 11)))


def _cell(hands: list[Opening]) -> str:
    """Find the best move for one total, weighting each hand by how often it is played."""
    worth = {
        move: sum(hand.chance * (1 - hand.dealer_natural) * hand.values[move] for hand in hands)
        for move in hands[0].values
    }
    best, *others = sorted(worth, key=worth.__getitem__, reverse=True)
    if best in _OTHERWISE:
        return _LETTERS[best]
    fallbacks = _OTHERWISE if best is Move.SURRENDER else (Move.HIT, Move.STAND)
    return _LETTERS[best] + _OTHERWISE[next(move for move in others if move in fallbacks)]


def _joined(rows: dict[int, tuple[str, ...]]) -> tuple[Row, ...]:
    """Neighbouring totals that are played alike share a row."""
    joined = []
    for cells, alike in groupby(rows, rows.__getitem__):
        totals = list(alike)
        low, high = totals[0], totals[-1]
        label = f"{low}+" if high == max(rows) else f"{low}-{high}" if low < high else str(low)
        joined.append((label, cells))
    return tuple(joined)


def _lowest_total(row: Row) -> int:
    return int(re.split("[-+]", row[0])[0])
