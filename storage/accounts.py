"""Each player's account in a server."""

from typing import TypeAlias

from sqlalchemy import Connection, exists, select

from domain.economy.accounts import Account
from storage import schema
from storage.db.mapper import Mapper
from storage.db.unit_of_work import UnitOfWork

PlayerKey: TypeAlias = tuple[int, int]  # A server's id and a user's.

ref = Mapper[Account].of_fields(schema.accounts, Account).by_player


def find(unit: UnitOfWork, server_id: int, user_id: int) -> Account | None:
    return unit.get(ref(server_id, user_id))


def get(unit: UnitOfWork, server_id: int, user_id: int) -> Account:
    """Return an account that is known to be open, such as that of a seated player."""
    account = find(unit, server_id, user_id)
    assert account, f"user {user_id} has no account in server {server_id}"
    return account


def add(unit: UnitOfWork, account: Account) -> None:
    unit.put(ref(account.server_id, account.user_id), account)


def any_in(connection: Connection, server_id: int) -> bool:
    return bool(connection.scalar(select(exists().where(schema.accounts.c.server_id == server_id))))
