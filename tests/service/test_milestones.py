from domain import Move
from domain.economy.accounts import DAY
from domain.economy.server_settings import PERSONAL
from domain.stats.milestones import Milestone
from domain.training.challenge import QUESTIONS
from tests.players import ALICE, by


async def test_a_week_of_challenges_is_announced_on_the_seventh_day(casino, clock):
    announced = []
    for _ in range(8):
        day = (await casino.challenges.resume(by(ALICE, server=PERSONAL))).day
        for number in range(QUESTIONS):
            await casino.challenges.answer(by(ALICE, server=PERSONAL), day, number, Move.STAND)
        announced.append((await casino.challenges.resume(by(ALICE, server=PERSONAL))).milestones)
        clock.time += DAY
    assert announced == [[]] * 6 + [[Milestone.CHALLENGE_WEEK], []]
