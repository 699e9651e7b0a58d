"""The seals of a table's shoes, and the proofs of retired ones."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.core.service import Service
from bot.features.tables.service.bets import table_for
from bot.ui.i18n import _
from domain.economy.accounts import Account
from domain.errors import UnknownCard
from domain.stats.dealer_record import DealerRecord, dealer_record
from domain.table.proof import FalseProof, Gaps, Proof, check
from domain.table.shoe import seal
from domain.table.table import IDLE_SHOE_SECONDS, Table
from storage import accounts, history, proofs, server_settings, tables, tournaments
from storage.db.database import Connection
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from storage.tables import TOURNAMENT, TableId

T = TypeVar("T")
_SEAL_START = re.compile(r"[0-9a-f]{8,64}")
_SEATS_FOR_RECORD = 2000


class NextProof(NamedTuple):
    """The shoe in play retires at whichever of these comes first."""

    cards: int
    idle_at: float


class Fairness(NamedTuple):
    is_solo: bool
    seal: str | None  # This is the seal of the shoe in play.
    sealed_ahead: bool
    next_seal: str
    next_proof: NextProof | None  # It is None while no shoe is in play.
    proof: Proof | None
    is_entrants_proof: bool  # It is of the caller's last hand in a tournament or a duel.
    gaps: Gaps | None  # It is None unless there is a proof, and it passed its check.
    dealer: DealerRecord


class Proofs(Service):
    async def fairness(
        self, caller: Caller, wanted_seal: str | None = None, *, solo: bool | None = None
    ) -> Fairness:
        """A table that has no seal yet gets one now, so that even its first shoe can be checked."""

        def seal_next_shoe(unit: UnitOfWork) -> tuple[TableId, TableId]:
            next_id, last_id = _tables_of(unit, caller, solo)
            tables.get(unit, next_id).table.seal_next_shoe(unit.now, unit.new_seed)
            return next_id, last_id

        table_ids = await self.database.write(seal_next_shoe, Scope((caller.server_id,)))
        return await self._read_in_worker(
            self.queues.charts, caller.queue_owner, _read_fairness, caller, *table_ids, wanted_seal
        )

    async def with_all_proofs(self, use: Callable[[Iterable[Proof]], T]) -> T:
        return await self.database.read(lambda connection: use(proofs.all_proofs(connection)))


def _tables_of(unit: UnitOfWork, caller: Caller, solo: bool | None) -> tuple[TableId, TableId]:
    """Return the table at which the caller is likely to bet next, and the one that they last used.

    These differ after a tournament or a duel, whose table will deal no more.
    """

    def urgency(table_id: TableId) -> tuple[bool, float]:
        table = (unit.get(tables.ref(table_id)) or tables.new(table_id)).table
        return table_id in entered or (table.is_solo and bool(table.round)), table.played_at

    server_id, user_id, shared = caller.server_id, caller.person.id, caller.table(solo=False)
    if solo is False:
        return shared, shared
    account = accounts.find(unit, server_id, user_id) or Account(server_id, user_id)
    entered = [
        TableId(server_id, each.id, user_id, TOURNAMENT)
        for each in unit.read(tournaments.live, server_id, user_id=user_id)
    ]
    own = [caller.table(solo=True), caller.private_table, *entered]
    # If none has been played at, the first is where `/blackjack` would deal.
    usual = table_for(unit, caller, account, solo=bool(solo))
    next_id = max([usual, *([] if solo else [shared]), *own], key=urgency)
    finished = unit.read(tournaments.tables_of, server_id, user_id)
    return next_id, max([next_id, *finished], key=urgency)


def _read_fairness(
    connection: Connection,
    caller: Caller,
    table_id: TableId,
    last_id: TableId,
    wanted_seal: str | None,
) -> Fairness:
    table = tables.read(connection, table_id).table
    if wanted_seal is None:
        proof = proofs.proof_by_id(
            connection, tables.read(connection, last_id).table.last_shoe_id or 0
        )
    else:
        proof = _proof_by_seal(connection, caller.server_id, wanted_seal)
    shoe, only_user = table.shoe, None if caller.server_id else caller.person.id
    seats = history.latest_seats(connection, caller.server_id, only_user, _SEATS_FOR_RECORD)
    return Fairness(
        table.is_solo,
        seal(shoe.seed) if shoe else None,
        bool(shoe and shoe.sealed_ahead),
        seal(table.next_seed),
        _next_proof(connection, table_id, table),
        proof,
        bool(last_id.tournament_id) and wanted_seal is None,
        _checked(proof) if proof else None,
        dealer_record(seats),
    )


def _next_proof(connection: Connection, table_id: TableId, table: Table) -> NextProof | None:
    if table_id.tournament_id:  # Each of its hands has a shoe to itself.
        return NextProof(0, 0)
    if table.shoe is None:
        return None
    penetration = server_settings.read(connection, table_id.server_id).rules.penetration
    last_play = table.round.opened_at if table.round else table.played_at
    return NextProof(
        max(table.shoe.cards_to_the_cut(penetration), 0), last_play + IDLE_SHOE_SECONDS
    )


def _checked(proof: Proof) -> Gaps | None:
    try:
        return check(proof)
    except (FalseProof, UnknownCard, ValueError):  # The last is a damaged seed.
        return None


def _proof_by_seal(connection: Connection, server_id: int, text: str) -> Proof:
    start = text.strip(" `…").lower()
    proof = _SEAL_START.fullmatch(start) and proofs.proof_by_seal(connection, server_id, start)
    if not proof:
        raise Refused(
            _(
                "No finished shoe here has that seal. Give at least its first 8 digits. A shoe in "
                "play keeps its seed secret until it is finished."
            )
        )
    return proof
