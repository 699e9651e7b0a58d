import pytest

from domain import Move, Rules
from domain.strategy.advice import advise
from domain.strategy.move_odds import situation_of


def advice_for(cards, upcard):
    return advise(situation_of(cards, upcard, Rules()), Rules())


@pytest.mark.parametrize(("cards", "upcard"), [((5, 6), 6), ((1, 7), 10), ((10, 4), 1)])
def test_the_chances_agree_with_the_values_of_the_moves(cards, upcard):
    _, values, chances = advice_for(cards, upcard)
    assert 2 * (chances.card_wins - chances.card_loses) == pytest.approx(values[Move.DOUBLE])


def test_the_chances_of_a_low_hand_can_be_counted_by_hand():
    _, values, chances = advice_for((10, 4), 6)
    assert chances.card_busts == pytest.approx((24 + 24 + 95) / 309)
    assert chances.card_improves == pytest.approx(1 - chances.card_busts)
    assert chances.stand_wins == chances.dealer_busts
    assert 2 * chances.dealer_busts - 1 == pytest.approx(values[Move.STAND])
