import pytest

from domain.strategy.card_counts import shoe_without
from domain.strategy.dealer import DealerOdds
from domain.strategy.hands import HandOdds, clear_choices


@pytest.mark.parametrize(("decks", "upcard"), [(1, 10), (1, 4), (2, 7), (6, 1)])
def test_clear_choices_change_the_worth_of_no_hand(decks, upcard):
    dealer, shoe = DealerOdds(upcard, hits_soft_17=False), shoe_without([upcard], decks)
    spared, thorough = HandOdds(dealer, clear_choices=clear_choices(dealer, shoe)), HandOdds(dealer)
    # An empty hand that hits leads to every other hand.
    assert spared.hit(shoe, 0, False) == thorough.hit(shoe, 0, False)
