"""What one hand pays back if it stands, hits or doubles against one upcard.

A payback includes the stake: 2 for a win, 1 for a push, 0 for a loss. It is also 0 where the
dealer has a natural. Dividing by the chance of no natural, once at the end, then accounts for the
peek exactly, even for what the peek says about the player's own draws.
"""

from collections.abc import Mapping
from typing import TypeAlias

from domain.strategy.card_counts import (
    ACE,
    ONE,
    POINTS,
    CardCounts,
    ShoeTooThin,
    best_total,
    counts,
)
from domain.strategy.dealer import DealerOdds

_NONE_TAKEN = dict.fromkeys(POINTS, 0)

# A key is a hand's hard total and whether it has an ace. Its value says whether to hit, and gives
# the smallest shoe for which that choice is certain.
ClearChoices: TypeAlias = Mapping[tuple[int, bool], tuple[bool, float]]

# A hand that holds a share of the shoe's cards is taken to lose at most this many times that share
# from a clear choice's lead. Over all hands, upcards and rules, no choice needs a factor above 2.
# That holds only if no other cards have left the shoe.
_MOST_LEAD_LOST = 3


class HandOdds:
    """Works out the payback of each move.

    A hand is given as `hard`, its total with aces as 1, and `has_ace`. Its cards must already be
    out of `shoe`. Once the shoe is down to `floor` cards, the cards that the hand draws are no
    longer taken out of it. That is far quicker, but only a floor of 0 is exact. With
    `clear_choices`, a move that is clearly the worse one is not valued at all.
    """

    def __init__(
        self, dealer: DealerOdds, floor: int = 0, clear_choices: ClearChoices | None = None
    ) -> None:
        self.dealer = dealer
        self._clear_choices = clear_choices or {}
        self._floor = floor
        self._best: dict[tuple[CardCounts, int, bool], float] = {}

    def stand(self, shoe: CardCounts, hard: int, has_ace: bool) -> float:
        total = best_total(hard, has_ace)
        return self.dealer.paybacks(shoe)[total - 16 if total > 16 else 0]

    def hit(self, shoe: CardCounts, hard: int, has_ace: bool) -> float:
        """Take a card, then hit or stand as is best."""
        left = counts(shoe)
        size = sum(left)
        taken, size_after = self.taken(size), max(size - 1, self._floor)
        payback = 0.0
        for points, copies in enumerate(left[: 21 - hard], ACE):
            if copies:
                hand = shoe - taken[points], hard + points, has_ace or points == ACE
                best = self._best.get(hand)
                if best is None:
                    best = self._best[hand] = self._hit_or_stand(*hand, size_after)
                payback += copies * best
        return payback / size

    def double(self, shoe: CardCounts, hard: int, has_ace: bool) -> float:
        """The second stake is subtracted, so that this compares with the other paybacks."""
        left = counts(shoe)
        size = sum(left)
        taken = self.taken(size)
        payback = sum(
            copies * self.stand(shoe - taken[points], hard + points, has_ace or points == ACE)
            for points, copies in enumerate(left[: 21 - hard], ACE)
            if copies
        )
        return 2 * payback / size - self.dealer.no_natural(shoe)

    def taken(self, size: int) -> dict[int, CardCounts]:
        """Return what drawing each card takes out of a shoe of `size` cards."""
        if not size:
            raise ShoeTooThin
        return ONE if size > self._floor else _NONE_TAKEN

    def _hit_or_stand(self, shoe: CardCounts, hard: int, has_ace: bool, size: int) -> float:
        total = best_total(hard, has_ace)
        if total == 21:
            return self.stand(shoe, hard, has_ace)
        if hard <= 11 and total <= 16:  # A card can neither bust this hand nor weaken it.
            return self.hit(shoe, hard, has_ace)
        if choice := self._clear_choices.get((hard, has_ace)):
            hits, smallest_shoe = choice
            if size >= smallest_shoe:
                return self.hit(shoe, hard, has_ace) if hits else self.stand(shoe, hard, has_ace)
        stand = self.stand(shoe, hard, has_ace)
        left = counts(shoe)
        # A hit cannot be better if it falls short even when each card that does not bust wins.
        if stand * sum(left) >= 2 * sum(left[: 21 - hard]):
            return stand
        return max(stand, self.hit(shoe, hard, has_ace))


def clear_choices(dealer: DealerOdds, full_shoe: CardCounts) -> ClearChoices:
    """Find where the choice to hit or stand is too clear for a hand's own cards to change it.

    Most of a hint's work would go on hands far down the line, only to find that 14 stands against a
    five. The lead of one move over the other is quick to find for a full shoe, and each card that
    leaves the shoe changes that lead only a little.
    """
    size = sum(counts(full_shoe))
    odds = HandOdds(dealer, floor=size)
    found = {}
    for hard in range(2, 21):
        for has_ace in (False, True):
            lead = odds.hit(full_shoe, hard, has_ace) - odds.stand(full_shoe, hard, has_ace)
            found[hard, has_ace] = lead > 0, size * (1 - abs(lead) / _MOST_LEAD_LOST)
    return found
