"""Taps that are slow to reach the demo, while Bob plays the same hand in another tab."""

from contextlib import contextmanager

import pytest

from tests.support.demo import YES, until

pytestmark = pytest.mark.browser

ACTIONS = "**/api/action"


@pytest.fixture(autouse=True)
def hand(demo, visitor, friend):
    """Bob has 5 against a 9, and a hit makes it 9."""
    visitor.become("Bob")
    demo.stack(visitor.table_id._replace(owner_id=visitor.id_of("Bob")), "2♠ 9♦ 3♥ 8♣ 4♦")
    visitor.slash("blackjack", solo=YES)
    friend.button("Surrender").wait_for()
    yield
    visitor.finish()


@contextmanager
def slowly_pressing(visitor, label):
    """The tap arrives when the block ends."""
    from tests.support.visitor import TAP

    page, held = visitor.page, []
    page.route(ACTIONS, lambda route: held.append(route))
    until(lambda: visitor.button(label).evaluate_all(TAP))
    until(lambda: page.title() and held)  # Playwright hears of the request only during a call.
    try:
        yield
    finally:
        held[0].continue_()
        page.unroute(ACTIONS)


def test_a_tap_follows_its_button_to_a_new_place(visitor, friend):
    with slowly_pressing(visitor, "Stand"):
        friend.press("Hit")
    visitor.sees("beats your 9")


def test_a_tap_does_not_land_on_the_button_that_took_its_place(visitor, friend):
    with slowly_pressing(visitor, "Surrender"):
        friend.press("Hit")
    assert visitor.receipt()["rejected"]
    assert "Best move" not in visitor.newest.inner_text()


def test_taps_that_arrive_together_both_count(visitor, friend):
    with slowly_pressing(visitor, "Hit"), slowly_pressing(friend, "Hint"):
        pass
    for tab in (visitor, friend):
        assert not tab.receipt()["rejected"]
    visitor.sees(r"bet 10\s*9")
