import os
from collections import Counter
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from domain import Move
from domain.economy.accounts import DAY
from domain.training.challenge import CALENDAR, CLEAR_LEAD, RULES, Attempt, challenge_of
from tests.domain.strategy.plain import plain_values

FIRST_DAY = (date(2027, 1, 1) - date(1970, 1, 1)).days


@pytest.fixture(scope="module")
def year():
    return [challenge_of(day) for day in range(FIRST_DAY, FIRST_DAY + 365)]


def test_each_day_has_ten_different_decisions_with_one_clearly_best_move(year):
    days = [tuple(question.advice.situation for question in challenge) for challenge in year]
    assert len(set(days)) == 365
    assert {len(set(situations)) for situations in days} == {10}
    for puzzle, advice in (question for challenge in year for question in challenge):
        best, second, *_ = advice.values.values()
        assert best - second >= CLEAR_LEAD
        assert puzzle.situation(RULES) == advice.situation


def test_no_move_is_a_safe_guess_for_any_question(year):
    for questions in zip(*year, strict=True):
        assert max(Counter(each.advice.best for each in questions).values()) < 0.8 * 365


def test_the_plain_recursion_confirms_the_best_moves(year):
    """It is slow on low hands, so it checks them all only if EACH_CHALLENGE is set."""
    advices = {each.advice.situation: each.advice for challenge in year for each in challenge}
    quick = [each for each in advices if sum(each.cards) >= 12 and each.upcard >= 7]
    assert len(quick) > 50
    for situation in advices if os.environ.get("EACH_CHALLENGE") else quick:
        advice = advices[situation]
        # The plain recursion cannot split, so a split keeps its own value.
        plain = advice.values | plain_values(situation.cards, situation.upcard, RULES.decks)
        lead = min(plain[advice.best] - plain[move] for move in plain if move != advice.best)
        assert lead >= CLEAR_LEAD, situation


def test_a_streak_counts_the_days_finished_in_a_row():
    attempt, streaks = Attempt(), []
    for day, answers in ((1, 10), (2, 10), (2, 10), (3, 9), (4, 10)):
        attempt.start(day)
        for number in range(answers):
            attempt.answer(number, Move.HIT, day * DAY)
        streaks.append(attempt.streak)
    assert streaks == [1, 2, 2, 2, 1]


def test_evenings_in_a_row_keep_a_streak_though_they_skip_a_day_in_utc():
    attempt, streaks = Attempt(), []
    for day, hour in ((4, 18), (5, 19), (7, 20)):
        now = datetime(2027, 1, day, hour, 30, tzinfo=ZoneInfo("America/New_York")).timestamp()
        attempt.start(CALENDAR.day(now))
        for number in range(10):
            attempt.answer(number, Move.HIT, now)
        streaks.append(attempt.streak)
    assert streaks == [1, 2, 1]
