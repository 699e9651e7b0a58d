"""A rank without counting each player ahead.

A mark is a score on a large board, with the number of players who have reached it. Triggers keep
that number exact as scores change. Marks only save time, so they may be dropped at any moment.
"""

from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, func, select

from storage.schema import marks

SPACING = 20_000  # players from one mark to the next


class Marks(NamedTuple):
    """Those of one board, whose rows are the ones in `scope`."""

    server_id: int
    period: int  # 0 if the score's table has no periods
    score: Column[int]
    scope: ColumnElement[bool]

    def ahead_of(self, connection: Connection, score: int) -> tuple[int, bool]:
        """How many have more, and whether the nearest mark was too far away."""
        beyond, below_mark = self._nearest_above(connection, score)
        counted = _count(connection, below_mark & (self.score > score))
        return beyond + counted, counted > 2 * SPACING

    def lay_toward(self, connection: Connection, score: int) -> bool:
        """Add the next mark on the way down to `score`, if one fits. The server must be locked."""
        beyond, below_mark = self._nearest_above(connection, score)
        between = select(self.score).where(below_mark, self.score > score)
        found = connection.scalar(between.order_by(self.score.desc()).offset(SPACING - 1).limit(1))
        if found is None:
            return False
        reached_by = beyond + _count(connection, below_mark & (self.score >= found))
        connection.execute(marks.insert(), self._key | {"score": found, "reached_by": reached_by})
        return True

    def _nearest_above(self, connection: Connection, score: int) -> tuple[int, ColumnElement[bool]]:
        """How many have reached that mark, and the rows that have not."""
        above = select(marks).filter_by(**self._key).where(marks.c.score > score)
        mark = connection.execute(above.order_by(marks.c.score).limit(1)).first()
        return (
            (mark.reached_by, self.scope & (self.score < mark.score)) if mark else (0, self.scope)
        )

    @property
    def _key(self) -> dict[str, int | str]:
        board = f"{self.score.table.name}.{self.score.name}"
        return {"server_id": self.server_id, "board": board, "period": self.period}


class Gap(NamedTuple):
    """A score with too many players between it and the nearest mark above."""

    marks: Marks
    score: int


def drop_marks(connection: Connection, server_id: int) -> None:
    """Before many scores change at once, since each would move them."""
    connection.execute(marks.delete().filter_by(server_id=server_id))


def _count(connection: Connection, rows: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).where(rows)).scalar_one()
