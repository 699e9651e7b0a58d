"""A player's statement, and the wider view of a player that moderators get."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple, TypeAlias

from bot.core.downloads import pack
from bot.core.service import Service
from bot.ui.screen import Download
from domain.economy.accounts import Account
from domain.economy.server_settings import ServerSettings
from domain.stats.history import PlayedSeat
from storage import accounts, bans, history, privacy, server_settings, statements
from storage.bans import Ban
from storage.db.database import Connection
from storage.statements import Change, Exchanges

STATEMENT_PAGE = 10
_RECENT_ROUNDS = 5


class Statement(NamedTuple):
    settings: ServerSettings
    account: Account  # It is empty if the player has none.
    skipped: int  # This many newer changes are left out.
    changes: list[Change]  # There is one more than a page holds, unless this is the last page.


class WholeStatement(NamedTuple):
    settings: ServerSettings
    account: Account
    changes: Iterator[Change]


WriteStatement: TypeAlias = Callable[[Iterable[WholeStatement]], Iterable[str]]


class Inspection(NamedTuple):
    statement: Statement
    ban: Ban | None
    exchanges: Exchanges
    seats: list[PlayedSeat]


class Statements(Service):
    """These can be long reads, because one line may sum up any number of rounds."""

    async def page(self, server_id: int, user_id: int, skip: int = 0) -> Statement:
        return await self._read_in_worker(
            self.queues.charts, server_id or user_id, _page, server_id, user_id, skip
        )

    async def inspect(self, server_id: int, user_id: int) -> Inspection:
        return await self._read_in_worker(
            self.queues.charts, server_id, _inspect, server_id, user_id, self.clock.now()
        )


def pack_statement(connection: Connection, user_id: int, write: WriteStatement) -> Download:
    """Return a person's statements from each server, in the words that `write` gives them."""
    wholes = (
        WholeStatement(
            server_settings.read(connection, server_id),
            account,
            statements.changes(connection, account),
        )
        for server_id in privacy.servers_of(connection, user_id)
        if (account := accounts.ref(server_id, user_id).read(connection))
    )
    return pack("statement.txt", write(wholes))


def _page(connection: Connection, server_id: int, user_id: int, skip: int) -> Statement:
    account = accounts.ref(server_id, user_id).read(connection) or Account(server_id, user_id)
    settings = server_settings.read(connection, server_id)
    with closing(statements.changes(connection, account)) as changes:
        shown = list(islice(changes, skip, skip + STATEMENT_PAGE + 1))
    return Statement(settings, account, skip, shown)


def _inspect(connection: Connection, server_id: int, user_id: int, now: float) -> Inspection:
    statement = _page(connection, server_id, user_id, 0)
    return Inspection(
        statement,
        bans.in_force(connection, server_id, user_id, now),
        statements.exchanges(connection, statement.account),
        history.recent_seats(connection, server_id, user_id, skip=0, limit=_RECENT_ROUNDS),
    )
