"""A casino with rows in each table, for the commands that must cover them all."""

from sqlalchemy import select

from bot.core.caller import Person
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.tips import Tips
from bot.features.economy.service.economy import Economy
from bot.features.management.service import Management
from bot.features.moderation.service import Moderation
from bot.features.privacy.service import Privacy
from bot.features.rewards.service.shop import Shop
from bot.features.tables.service.tables import Tables
from bot.features.training.service.challenge import Challenges
from bot.features.training.service.practice import Practice
from bot.hosting.service import Hosting
from domain import Move, chips
from domain.economy.accounts import DAY
from domain.training.challenge import QUESTIONS
from storage import schema
from storage.shards import Shards
from tests.features.tournaments.test_service import WIN, start
from tests.hosting.test_restoring import finish
from tests.support.players import ALICE, BOB, by, deal, play
from tests.support.settings import set_settings

LEAVER, BANNED = Person(14, "Leaver"), Person(15, "Banned")


def all_rows(connection):
    tables = [table for table in schema.metadata.sorted_tables if table is not schema.notes]
    return {table.name: set(connection.execute(select(table))) for table in tables}


async def fill_each_table(casino, player=ALICE):
    """Return the tournament that the player and Bob are in. A new table fails here until used."""
    await set_settings(casino, by(BOB), log_channel=5)
    rewards = {"week_role": 21, "role": 20, "price": chips(10)}
    settings = await casino[Management].set_rewards(by(BOB), rewards, set(), [], None)
    await casino[Shop].buy(by(player), settings.rewards.offers[0])
    await casino[Moderation].ban(by(BOB), BANNED, reason="Spam")
    await casino[Economy].daily(by(LEAVER))
    await casino[Privacy].delete(LEAVER.id)

    await finish(casino, (await casino[Tables].bet(by(BOB, 2), "10")).round, BOB)
    await play(casino, await deal(casino, WIN, person=player), Move.STAND, player)
    await casino[Coach].grade_waiting(Shards(1, ()))
    game = await start(casino, player, BOB)
    await game.play(player, WIN)

    await casino[Tips].switch(player.id, off=True)
    await casino[Practice].answer(
        by(player), 0, (await casino[Practice].deal(by(player))).puzzle, Move.STAND
    )
    for number in range(QUESTIONS):
        step = await casino[Challenges].resume(by(player))
        move = next(iter(step.question.advice.values))
        await casino[Challenges].answer(by(player), step.day, number, move)
    await casino[Privacy].take_break(player.id, 30 * DAY)
    await casino[Hosting].abandon_seeds_of_a_copy()  # This retires each shoe.

    empty = [name for name, rows in (await casino.database.read(all_rows)).items() if not rows]
    assert not empty, f"Nothing fills {empty}"
    return game
