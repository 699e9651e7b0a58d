"""The totals on which the choice to hit or stand is too clear for a hand's own cards to change it.

Most of a hint's work would go on hands far down the line, only to find that 14 stands against a
five. The lead of one move over the other is quick to find for a full shoe, and each card that
leaves the shoe changes that lead only a little.
"""

from domain.strategy.card_counts import CardCounts, counts
from domain.strategy.dealer import DealerOdds
from domain.strategy.hands import ClearChoices, HandOdds

# A hand that holds a share of the shoe's cards is taken to lose at most this many times that share
# from the lead. Over all hands, upcards and rules, no choice needs a factor above 2. That holds
# only if no other cards have left the shoe.
_MOST_LEAD_LOST = 3


def clear_choices(dealer: DealerOdds, full_shoe: CardCounts) -> ClearChoices:
    size = sum(counts(full_shoe))
    odds = HandOdds(dealer, floor=size)
    found = {}
    for hard in range(2, 21):
        for has_ace in (False, True):
            lead = odds.hit(full_shoe, hard, has_ace) - odds.stand(full_shoe, hard, has_ace)
            found[hard, has_ace] = lead > 0, size * (1 - abs(lead) / _MOST_LEAD_LOST)
    return found
