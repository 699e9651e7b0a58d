"""Who may not use a server's casino, and until when."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, or_, select

from storage.db.mapper import Mapper
from storage.schema import bans


class Ban(NamedTuple):
    until: float | None  # None is for good.
    reason: str = ""

    def holds(self, now: float) -> bool:
        return self.until is None or self.until > now


ref = Mapper[Ban].of_fields(bans, Ban).by_player


def in_force(connection: Connection, server_id: int, user_id: int, now: float) -> Ban | None:
    ban = ref(server_id, user_id).read(connection)
    return ban if ban and ban.holds(now) else None


def lift(connection: Connection, server_id: int, user_id: int) -> None:
    connection.execute(bans.delete().filter_by(server_id=server_id, user_id=user_id))


def banned(server_id: int, now: float) -> Select[int]:
    holds = or_(bans.c.until.is_(None), bans.c.until > now)
    return select(bans.c.user_id).where(bans.c.server_id == server_id, holds)


def not_banned(server_id: int, user_id: ColumnElement[int], now: float) -> ColumnElement[bool]:
    """A condition that leaves banned players out of a query. Their scores are kept as they are."""
    return user_id.not_in(banned(server_id, now))
