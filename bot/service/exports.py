"""The books as CSV. Scripts rely on the leading columns."""

import csv
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from enum import StrEnum
from itertools import chain
from typing import TextIO

from bot.service.base import Service
from domain.chips import Chips, format_chips
from domain.stats.history import PlayedSeat
from storage import balances, history
from storage.db.database import Connection

_BALANCES = "server_id,user_id,chips,name"
_HANDS = "round,server_id,channel_id,user_id,cards,dealer_cards,bet,outcome,net,insurance,time"
_FORMULA_STARTS = tuple("=+-@\t\r'")


class Sheet(StrEnum):
    BALANCES = "balances"
    HANDS = "hands"


class CannotWrite(Exception):
    """Not an `OSError`, which would pass for the database's."""


class Exports(Service):
    async def write(self, sheet: Sheet, server_id: int | None, out: TextIO) -> None:
        def write(connection: Connection) -> None:
            if sheet is Sheet.BALANCES:
                header, rows = (
                    _BALANCES,
                    _balance_rows(balances.all_balances(connection, server_id)),
                )
            else:
                header, rows = _HANDS, _hand_rows(history.all_seats(connection, server_id))
            try:
                csv.writer(out, lineterminator="\n").writerows(chain([header.split(",")], rows))
                out.flush()
            except OSError as error:
                raise CannotWrite(error.strerror) from error

        await self.database.read(write)


def _balance_rows(rows: Iterable[tuple[int, int, Chips, str]]) -> Iterator[tuple[object, ...]]:
    for server_id, user_id, worth, name in rows:
        yield server_id, user_id, _plain(worth), _as_text(name)


def _hand_rows(seats: Iterable[PlayedSeat]) -> Iterator[tuple[object, ...]]:
    for seat in seats:
        time = datetime.fromtimestamp(seat.at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        insurance, insurance_net = seat.insurance, seat.insurance_net
        for hand in seat.hands:
            yield (
                *(seat.round_id, seat.server_id, seat.channel_id, seat.user_id),
                *(hand.cards, seat.dealer_cards, _plain(hand.stake), hand.outcome),
                *(_plain(hand.net + insurance_net), _plain(insurance), time),
            )
            insurance = insurance_net = 0


def _plain(amount: Chips) -> str:
    return format_chips(amount, grouped=False)


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.startswith(_FORMULA_STARTS) else name
