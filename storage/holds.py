"""The chips that are held like a stake, although they are on no table."""

from collections import Counter

from sqlalchemy import Connection, select, union_all

from domain.chips import Chips
from domain.economy.accounts import Account
from domain.tournament import LIVE
from storage.accounts import PlayerKey
from storage.role_grants import GrantStage
from storage.schema import entrants, role_grants, tournaments


def held_off_tables(connection: Connection, server_id: int | None = None) -> Counter[PlayerKey]:
    """Return each player's fees in games that are not over, plus the prices of roles on the way."""
    entrant, tournament, grant = entrants.c, tournaments.c, role_grants.c
    fees = select(entrant.server_id, entrant.user_id, tournament.fee).where(
        entrant.tournament_id == tournament.id, tournament.stage.in_(LIVE), tournament.fee > 0
    )
    prices = select(grant.server_id, grant.user_id, grant.price).filter_by(stage=GrantStage.GIVING)
    if server_id is not None:
        fees = fees.where(tournament.server_id == server_id)
        prices = prices.where(grant.server_id == server_id)
    held: Counter[PlayerKey] = Counter()
    for server, user, amount in connection.execute(union_all(fees, prices)):
        held[server, user] += amount
    return held


def held_of(connection: Connection, account: Account) -> Chips:
    """Return the part of a player's stake that is on no table."""
    if not account.staked:
        return 0
    return held_off_tables(connection, account.server_id)[account.server_id, account.user_id]
