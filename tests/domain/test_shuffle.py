"""The figures are those of Bayer and Diaconis (1992), for the Gilbert-Shannon-Reeds model."""

import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations
from math import comb, factorial
from statistics import fmean
from types import SimpleNamespace

import pytest

from domain import Stock
from domain.shuffle import riffle
from domain.table.shoe import RIFFLES, Shoe

TRIALS = 400
# The mean and the standard deviation of a deck's rising sequences, after so many riffles.
MODEL = {3: (7.949, 0.222), 4: (14.099, 1.081), 5: (19.605, 1.766), 7: (24.710, 2.079)}


def rising_sequences(order):
    places = sorted(range(len(order)), key=order.__getitem__)
    return 1 + sum(later < earlier for earlier, later in pairwise(places))


def chance(cards, riffles, rising):
    return Fraction(comb(2**riffles + cards - rising, cards), 2 ** (riffles * cards))


def fits_the_model(shuffle_once, riffles):
    counts = []
    for _ in range(TRIALS):
        order = list(range(52))
        for _ in range(riffles):
            order = shuffle_once(order)
        counts.append(rising_sequences(order))
    mean, deviation = MODEL[riffles]
    return abs(fmean(counts) - mean) < 4 * deviation / TRIALS**0.5


def test_one_riffle_gives_each_order_exactly_the_models_chance():
    each_draw = [SimpleNamespace(getrandbits=lambda _, bits=bits: bits) for bits in range(2**6)]
    counts = Counter(tuple(riffle(list(range(6)), rng)) for rng in each_draw)
    for order in permutations(range(6)):
        assert Fraction(counts[order], 2**6) == chance(6, 1, rising_sequences(order))


@pytest.mark.parametrize("riffles", MODEL)
@pytest.mark.parametrize(
    "source", [lambda: random.Random(1), lambda: Shoe(1, 1, bytes(32), False)], ids=["rng", "keyed"]
)
def test_riffles_leave_the_models_number_of_rising_sequences(source, riffles):
    rng = source()
    assert fits_the_model(lambda order: riffle(order, rng), riffles)


def test_a_uniform_shuffle_does_not_fit_the_model():
    rng = random.Random(1)
    assert not fits_the_model(lambda order: rng.sample(order, 52), 7)


def test_a_biased_cut_does_not_fit_the_model():
    rng = random.Random(1)
    biased = SimpleNamespace(
        getrandbits=lambda count: sum((rng.random() < 0.6) << bit for bit in range(count))
    )
    assert not fits_the_model(lambda order: riffle(order, biased), 5)


def test_a_stock_is_riffled_seven_times_as_one_pile():
    stock, rng = Stock(decks=2), random.Random(1)
    expected = list(stock)
    for _ in range(7):
        expected = riffle(expected, rng)
    stock.shuffle(random.Random(1))
    assert list(stock) == expected and stock.is_complete


def distance_from_uniform(cards, riffles):
    orders = [1]  # Eulerian numbers: how many orders have 1, 2, ... rising sequences
    for size in range(2, cards + 1):
        pairs = enumerate(pairwise([0, *orders, 0]))
        orders = [(size - k) * fewer + (k + 1) * same for k, (fewer, same) in pairs]
    all_orders, all_draws = factorial(cards), 2 ** (riffles * cards)
    gaps = (
        count * abs(comb(2**riffles + cards - rising, cards) * all_orders - all_draws)
        for rising, count in enumerate(orders, 1)
    )
    return sum(gaps) / (2 * all_orders * all_draws)


def test_a_table_riffles_enough_to_mix_eight_decks():
    assert distance_from_uniform(52, 7) == pytest.approx(0.334, abs=0.0005)
    assert distance_from_uniform(8 * 52, RIFFLES) < 0.0001
