import pytest

from storage import history, schema
from tests.conftest import POSTGRES
from tests.support.players import ALICE, SERVER, deal


@pytest.mark.skipif(bool(POSTGRES), reason="It counts the steps of SQLite's engine.")
@pytest.mark.parametrize("user_id", [None, ALICE.id])
async def test_the_latest_seats_cost_no_more_in_a_long_history(casino, user_id):
    async def steps_with(more_seats):
        steps = []
        async with casino.database.engine.connect() as connection:
            seat = (await connection.execute(schema.seats.select().limit(1))).mappings().one()
            others = [{**seat, "id": None, "user_id": user} for user in range(more_seats)]
            await connection.execute(schema.seats.insert(), others)
            driver = (await connection.get_raw_connection()).driver_connection
            await driver.set_progress_handler(lambda: steps.append(1), 1)
            assert await connection.run_sync(
                lambda sync: list(history.latest_seats(sync, SERVER, user_id, 5))
            )
            await driver.set_progress_handler(None, 1)
        return len(steps)

    await deal(casino, "A 10 K 9")
    short = await steps_with(20)
    assert await steps_with(2000) < 2 * short
