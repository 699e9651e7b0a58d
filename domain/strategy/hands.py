"""What one hand pays back if it stands, hits or doubles against one upcard.

A payback includes the stake: 2 for a win, 1 for a push, 0 for a loss. It is also 0 where the
dealer has a natural. Dividing by the chance of no natural, once at the end, then accounts for the
peek exactly, even for what the peek says about the player's own draws.
"""

from domain.strategy.dealer import DealerOdds
from domain.strategy.tally import ACE, ONE, POINTS, ShoeTooThin, Tally, best_total, counts


class HandOdds:
    """A hand is its total with aces as 1, and whether it has an ace. `shoe` is without its cards.

    If not `exact`, the cards that the hand goes on to draw stay in the shoe, which is far quicker.
    """

    def __init__(self, dealer: DealerOdds, *, exact: bool = True) -> None:
        self.dealer = dealer
        self._taken = ONE if exact else dict.fromkeys(POINTS, 0)
        self._standing: dict[Tally, tuple[float, ...]] = {}
        self._best: dict[tuple[Tally, int, bool], float] = {}

    def stand(self, shoe: Tally, hard: int, has_ace: bool) -> float:
        paybacks = self._standing.get(shoe)
        if paybacks is None:
            paybacks = self._standing[shoe] = self._paybacks_from_16_up(shoe)
        total = best_total(hard, has_ace)
        return paybacks[total - 16 if total > 16 else 0]

    def hit(self, shoe: Tally, hard: int, has_ace: bool) -> float:
        """Take a card, then hit or stand as is best."""
        if not shoe:
            raise ShoeTooThin
        left, taken = counts(shoe), self._taken
        payback = 0.0
        for points, copies in enumerate(left[: 21 - hard], ACE):
            if copies:
                hand = shoe - taken[points], hard + points, has_ace or points == ACE
                best = self._best.get(hand)
                if best is None:
                    best = self._best[hand] = self._hit_or_stand(*hand)
                payback += copies * best
        return payback / sum(left)

    def double(self, shoe: Tally, hard: int, has_ace: bool) -> float:
        """Less the second stake, so that it compares with the other moves."""
        if not shoe:
            raise ShoeTooThin
        left, taken = counts(shoe), self._taken
        payback = sum(
            copies * self.stand(shoe - taken[points], hard + points, has_ace or points == ACE)
            for points, copies in enumerate(left[: 21 - hard], ACE)
            if copies
        )
        return 2 * payback / sum(left) - self.dealer.no_natural(shoe)

    def _hit_or_stand(self, shoe: Tally, hard: int, has_ace: bool) -> float:
        total = best_total(hard, has_ace)
        if hard <= 11 and total <= 16:  # a card can neither bust this hand nor weaken it
            return self.hit(shoe, hard, has_ace)
        stand = self.stand(shoe, hard, has_ace)
        if total == 21:
            return stand
        left = counts(shoe)
        if stand * sum(left) >= 2 * sum(left[: 21 - hard]):  # even if each safe card won
            return stand
        return max(stand, self.hit(shoe, hard, has_ace))

    def _paybacks_from_16_up(self, shoe: Tally) -> tuple[float, ...]:
        finals = self.dealer.final_totals(shoe)
        wins = self.dealer.no_natural(shoe) - sum(finals)
        paybacks = [2 * wins]
        for pushes in finals:
            paybacks.append(2 * wins + pushes)
            wins += pushes
        return tuple(paybacks)
