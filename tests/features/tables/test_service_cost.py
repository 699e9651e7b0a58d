"""What a press costs in SQL. A change that raises a count should be meant."""

from collections import Counter

from sqlalchemy import event

from bot.features.tables.service.tables import Tables
from domain.moves import Move
from storage.tables import TableId
from tests.support.players import ALICE, SERVER, by, play
from tests.support.stacking import stack_table


async def test_a_deal_a_hit_and_a_stand_take_these_statements(casino):
    def note(_connection, _cursor, statement, *_):
        if "pg_try_advisory" not in statement and statement != "BEGIN IMMEDIATE":
            statements[statement.split()[0]] += 1

    def taken():
        counts = dict(statements)
        statements.clear()
        return counts

    statements = Counter()
    await stack_table(casino, TableId(SERVER, 1), "10 10 10 9  10 10 2 9 8")
    await play(casino, (await casino[Tables].bet(by(ALICE), "10")).round, Move.STAND)
    for engine in {casino.database.engine.sync_engine, casino.database.writer.engine}:
        event.listen(engine, "before_cursor_execute", note)
    view = (await casino[Tables].bet(by(ALICE), "10")).round
    assert taken() == {"SELECT": 6, "INSERT": 4}
    await play(casino, view, Move.HIT)
    assert taken() == {"SELECT": 5, "INSERT": 2}
    await play(casino, view, Move.STAND)
    assert taken() == {"SELECT": 5, "INSERT": 7}
