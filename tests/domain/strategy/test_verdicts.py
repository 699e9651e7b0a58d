import pytest

from domain.strategy.dealer import DealerOdds
from domain.strategy.hands import HandOdds
from domain.strategy.tally import shoe_without
from domain.strategy.verdicts import verdicts


@pytest.mark.parametrize(("decks", "upcard"), [(1, 10), (1, 4), (2, 7), (6, 1)])
def test_verdicts_change_the_worth_of_no_hand(decks, upcard):
    dealer, shoe = DealerOdds(upcard, hits_soft_17=False), shoe_without([upcard], decks)
    spared, thorough = HandOdds(dealer, verdicts=verdicts(dealer, shoe)), HandOdds(dealer)
    # An empty hand that hits leads to every other hand.
    assert spared.hit(shoe, 0, False) == thorough.hit(shoe, 0, False)
