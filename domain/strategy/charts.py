"""The strategy chart, which gives the best first move for each total, and what that play wins."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from domain.moves import Move, Situation
from domain.rules import Rules
from domain.strategy.card_counts import ACE, POINTS, TEN, name_of
from domain.strategy.openings import Opening, openings
from domain.strategy.spots import Spot, spot_of

UPCARDS = (*range(2, TEN + 1), ACE)
UPCARD_NAMES = tuple(map(name_of, UPCARDS))

Row: TypeAlias = tuple[str, tuple[str, ...]]

_LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
_OTHERWISE = {Move.HIT: "", Move.STAND: "s", Move.SPLIT: "p"}
_MOVES = {letter: move for move, letter in _LETTERS.items()}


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
        if spot.shape == "pair":
            rows, label = self.pairs, f"{name_of(spot.total)},{name_of(spot.total)}"
        else:
            rows, label = self.soft, f"A,{name_of(spot.total - 11)}"
        return next((row for row in rows if row[0] == label), None)

    def move(self, situation: Situation) -> Move | None:
        """Return the move that a player would read here, for a hand of any length."""
        if (row := self.row(spot_of(situation))) is None:
            return None
        cell = row[1][UPCARDS.index(situation.upcard)]
        in_order = [_MOVES[letter] for letter in cell.upper() + "H"]
        return next((move for move in in_order if move in situation.moves), None)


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


def _chart(hands: Iterable[Opening]) -> Chart:
    hard, soft, pairs = defaultdict(list), defaultdict(list), defaultdict(list)
    for opening in hands:
        low, high = opening.cards
        if Move.SPLIT in opening.values:
            pairs[low].append(opening)
        elif low != ACE:
            hard[low + high].append(opening)
        elif high != TEN:
            soft[high].append(opening)
    return Chart(
        hard=_joined({total: _cells(hard[total]) for total in sorted(hard)}),
        soft=tuple((f"A,{name_of(card)}", _cells(soft[card])) for card in POINTS if card in soft),
        pairs=tuple(
            (f"{name_of(card)},{name_of(card)}", _cells(pairs[card]))
            for card in UPCARDS
            if card in pairs
        ),
    )


def _cells(row: list[Opening]) -> tuple[str, ...]:
    return tuple(_cell([hand for hand in row if hand.upcard == upcard]) for upcard in UPCARDS)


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
