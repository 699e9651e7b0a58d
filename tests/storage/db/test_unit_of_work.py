import pytest
from sqlalchemy import select

from bot.core.accounts import open_account
from bot.features.economy.service.economy import Economy
from domain import chips
from domain.errors import NotEnoughChips
from storage import accounts, ledger, notes, schema
from storage.db.writer import Scope
from storage.ledger import Kind
from tests.support.players import ALICE, SERVER, by, worth


def grant(unit, account, amount):
    ledger.transfer(unit, account, chips(amount), Kind.GRANT)


def stored_wallet(connection):
    return connection.scalar(select(schema.accounts.c.wallet))


def rename(connection):
    connection.execute(schema.accounts.update().values(name="Renamed"))


async def test_what_is_changed_after_a_flush_is_stored_too(casino):
    def change(unit):
        account = open_account(unit, SERVER, ALICE)
        unit.flush()
        assert unit.read(stored_wallet) == chips(1000)
        grant(unit, account, 5)
        unit.put(notes.ref("late"), "kept")

    await casino.database.write_exclusively(change, Scope((SERVER,)))
    assert (await worth(casino), await casino.recall("late")) == (chips(1005), "kept")


async def test_a_row_is_read_again_after_sql_of_ones_own(casino):
    def change(unit):
        open_account(unit, SERVER, ALICE)
        unit.execute(rename)
        grant(unit, accounts.get(unit, SERVER, ALICE.id), 5)

    await casino.database.write_exclusively(change, Scope((SERVER,)))
    account = (await casino[Economy].balance(SERVER, ALICE.id)).account
    assert (account.name, account.wallet) == ("Renamed", chips(1005))


async def test_a_refusal_after_a_flush_leaves_nothing(casino):
    def change(unit):
        grant(unit, accounts.get(unit, SERVER, ALICE.id), 5)
        unit.execute(rename)
        grant(unit, accounts.get(unit, SERVER, ALICE.id), -5000)

    await casino[Economy].daily(by(ALICE))
    with pytest.raises(NotEnoughChips):
        await casino.database.write_exclusively(change, Scope((SERVER,)))
    account = (await casino[Economy].balance(SERVER, ALICE.id)).account
    assert (account.name, account.wallet) == ("Alice", chips(1200))


async def test_a_change_to_an_expired_object_fails_and_is_not_silently_lost(casino):
    def change(unit):
        account = open_account(unit, SERVER, ALICE)
        unit.execute(rename)
        grant(unit, account, 5)

    with pytest.raises(RuntimeError, match="expired"):
        await casino.database.write_exclusively(change, Scope((SERVER,)))
    assert (await casino.audit()).accounts == 0
