"""Callers of the service, for tests that need no Discord."""

from itertools import count

from bot.core.caller import Caller, Person
from bot.features.economy.service.economy import Economy
from bot.features.tables.service.tables import Tables
from storage.tables import TableId
from tests.support.stacking import stack_table

SERVER = 7 << 22
ALICE, BOB = Person(11, "Alice"), Person(12, "Bob")

_request_ids = count(1 << 60)


def by(person, channel=1, server=SERVER):
    """A new request."""
    return Caller(next(_request_ids), server, channel, person)


async def deal(casino, text, bet="100", person=ALICE, channel=1, server=SERVER, side=""):
    await stack_table(casino, TableId(server, channel), text)
    return (await casino[Tables].bet(by(person, channel, server), bet, side=side)).round


async def play(casino, view, move, person=ALICE):
    caller = by(person, view.table_id.channel_id, view.table_id.server_id)
    return (await casino[Tables].play(caller, view.table_id, view.id, move))[0]


async def worth(casino, person=ALICE, server=SERVER):
    return (await casino[Economy].balance(server, person.id)).account.worth
