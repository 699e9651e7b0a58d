"""Callers of the service, for tests that need no Discord."""

from itertools import count

from bot.core.service import Caller, Person
from domain import Stock
from storage.tables import TableId
from tests.cards import cards

SERVER = 7 << 22
ALICE, BOB = Person(11, "Alice"), Person(12, "Bob")

_request_ids = count(1 << 60)


def by(person, channel=1, server=SERVER):
    """A new request."""
    return Caller(next(_request_ids), server, channel, person)


async def deal(casino, text, bet="100", person=ALICE, channel=1, server=SERVER):
    await casino.tables.stack(TableId(server, channel), Stock(cards(text), decks=8))
    return (await casino.tables.bet(by(person, channel, server), bet)).round


async def play(casino, view, move, person=ALICE):
    caller = by(person, view.table_id.channel_id, view.table_id.server_id)
    return (await casino.tables.play(caller, view.table_id, view.id, move))[0]


async def worth(casino, person=ALICE, server=SERVER):
    return (await casino.economy.balance(server, person.id)).account.worth
