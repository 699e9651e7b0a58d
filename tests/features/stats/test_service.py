from bot.features.training.service.challenge import Challenges
from domain import Move
from domain.economy.accounts import DAY
from domain.economy.server_settings import PERSONAL
from domain.stats.milestones import Milestone
from domain.training.challenge import QUESTIONS
from tests.features.coach.test_service import damage
from tests.support.players import ALICE, by, deal


async def test_a_week_of_challenges_is_announced_on_the_seventh_day(casino, clock):
    announced = []
    for _ in range(8):
        day = (await casino[Challenges].resume(by(ALICE, server=PERSONAL))).day
        for number in range(QUESTIONS):
            await casino[Challenges].answer(by(ALICE, server=PERSONAL), day, number, Move.STAND)
        announced.append((await casino[Challenges].resume(by(ALICE, server=PERSONAL))).milestones)
        clock.time += DAY
    assert announced == [[]] * 6 + [[Milestone.CHALLENGE_WEEK], []]


async def test_damaged_training_stops_no_round_and_the_audit_names_it(casino):
    await deal(casino, "A 9 K 7")
    await casino[Challenges].resume(by(ALICE))
    await damage(casino, "UPDATE milestones SET reached = 'bl'")
    await damage(casino, "UPDATE challenge_attempts SET answers = '['")
    assert (await deal(casino, "A 9 K 7")).game.seats[0].net > 0
    (fault,) = (await casino.audit()).faults
    assert "challenge_attempts cannot be read" in fault
    await damage(casino, "DELETE FROM challenge_attempts")
