"""A casino's records as CSV. Scripts rely on the leading columns."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from shutil import copyfileobj
from tempfile import TemporaryFile, gettempdir
from typing import TextIO, TypeAlias

from bot.core import server_log
from bot.core.caller import Caller
from bot.core.downloads import pack
from bot.core.server_log import Event
from bot.core.service import Service
from bot.ui.screen import Download
from bot.ui.user_text import guard_formulas
from domain.chips import Chips, format_chips
from storage import balances, history, ledger, tournaments
from storage.db.database import Connection
from storage.db.unit_of_work import UnitOfWork

Rows: TypeAlias = Iterator[tuple[object, ...]]  # The first is the header.


class Sheet(StrEnum):
    BALANCES = "balances"
    HANDS = "hands"
    TRANSFERS = "transfers"
    TOURNAMENTS = "tournaments"


class CannotWrite(Exception):
    """This is not an `OSError`, because one of those would be blamed on the database."""


class Exports(Service):
    async def file(self, sheet: Sheet, server_id: int) -> Download:
        """Return a server's sheet as a file that Discord accepts."""
        return await self._read_in_worker(
            self.queues.files, server_id, _pack_sheet, sheet, server_id
        )

    async def log(self, caller: Caller, sheet: Sheet) -> None:
        def change(unit: UnitOfWork) -> None:
            server_log.record_action(unit, caller, Event.EXPORT, sheet=sheet)

        await self.database.write(change, caller.scope())

    async def write(self, sheet: Sheet, server_id: int | None, out: TextIO) -> None:
        """The sheet goes through a temporary file, so that a slow reader holds no transaction open.

        While one is open, SQLite cannot empty its write-ahead log.
        """

        def fill(connection: Connection) -> None:
            try:
                spool.writelines(_lines(connection, sheet, server_id))
                spool.seek(0)
            except OSError as error:
                with suppress(OSError):
                    spool.close()  # Closing it later would try to write the rest again.
                raise CannotWrite(f"{error.strerror} in {gettempdir()} (TMPDIR)") from error

        try:
            with TemporaryFile("w+", encoding="utf-8", newline="") as spool:
                await self.database.read(fill)
                copyfileobj(spool, out)
                out.flush()
        except OSError as error:
            raise CannotWrite(error.strerror) from error


class _Echo:
    """With this as its file, a CSV writer returns each line."""

    def write(self, line: str) -> str:
        return line


def _pack_sheet(connection: Connection, sheet: Sheet, server_id: int) -> Download:
    return pack(f"{sheet}.csv", _lines(connection, sheet, server_id))


def _lines(connection: Connection, sheet: Sheet, server_id: int | None) -> Iterator[str]:
    rows = _ROWS[sheet](connection, server_id)
    return map(csv.writer(_Echo(), lineterminator="\n").writerow, rows)


def _balances(connection: Connection, server_id: int | None) -> Rows:
    yield "server_id", "user_id", "chips", "name"
    for server, user, worth, name in balances.all_balances(connection, server_id):
        yield server, user, _plain(worth), guard_formulas(name)


def _hands(connection: Connection, server_id: int | None) -> Rows:
    yield (
        *("round", "server_id", "channel_id", "user_id", "cards", "dealer_cards", "bet"),
        *("outcome", "net", "insurance", "time", "side", "side_net"),
    )
    for seat in history.all_seats(connection, server_id):
        time = _time(seat.at)
        insurance, insurance_net = seat.insurance, seat.insurance_net
        side, side_net = seat.side, seat.side_net
        for hand in seat.hands:
            yield (
                *(seat.round_id, seat.server_id, seat.channel_id, seat.user_id),
                *(hand.cards, seat.dealer_cards, _plain(hand.stake), hand.outcome),
                *(_plain(hand.net + insurance_net + side_net), _plain(insurance), time),
                *(_plain(side), _plain(side_net)),
            )
            insurance = insurance_net = side = side_net = 0


def _transfers(connection: Connection, server_id: int | None) -> Rows:
    yield (
        *("id", "server_id", "user_id", "kind", "source", "target"),
        *("amount", "other_id", "round", "note", "time"),
    )
    for row in ledger.all_transfers(connection, server_id):
        yield (
            *(row.id, row.server_id, row.user_id, row.kind, row.source, row.target),
            *(_plain(row.amount), row.other_id, row.round_id),
            *(guard_formulas(row.note or ""), _time(row.at)),
        )


def _tournaments(connection: Connection, server_id: int | None) -> Rows:
    yield (
        *("tournament", "server_id", "user_id", "place"),
        *("stack", "hands", "prize", "fee", "title", "time"),
    )
    for tournament, entrant in tournaments.results(connection, server_id):
        yield (
            *(tournament.id, tournament.server_id, entrant.user_id, entrant.place),
            *(_plain(entrant.stack), entrant.hands, _plain(entrant.prize), _plain(tournament.fee)),
            *(guard_formulas(tournament.name), _time(tournament.ends_at)),
        )


_ROWS = {
    Sheet.BALANCES: _balances,
    Sheet.HANDS: _hands,
    Sheet.TRANSFERS: _transfers,
    Sheet.TOURNAMENTS: _tournaments,
}


def _time(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _plain(amount: Chips) -> str:
    return format_chips(amount, grouped=False)
