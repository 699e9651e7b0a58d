"""The chips that are held like a stake, although they are on no table."""

from collections import Counter

from sqlalchemy import Connection

from domain.chips import Chips
from domain.economy.accounts import Account
from storage.accounts import PlayerKey
from storage.role_grants import held_prices
from storage.tournaments import held_fees


def held_off_tables(connection: Connection, server_id: int | None = None) -> Counter[PlayerKey]:
    return held_fees(connection, server_id) + held_prices(connection, server_id)


def held_of(connection: Connection, account: Account) -> Chips:
    """Return the part of a player's stake that is on no table."""
    if not account.staked:
        return 0
    return held_off_tables(connection, account.server_id)[account.server_id, account.user_id]
