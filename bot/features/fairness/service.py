"""The seals of a table's shoes, and the proofs of retired ones."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.core.service import Service
from bot.ui.i18n import _
from domain.errors import UnknownCard
from domain.stats.dealer_record import DealerRecord, dealer_record
from domain.table.proof import FalseProof, Gaps, Proof, check
from domain.table.shoe import seal
from storage import history, proofs, tables, tournaments
from storage.db.database import Connection

T = TypeVar("T")
_SEAL_START = re.compile(r"[0-9a-f]{8,64}")
_SEATS_FOR_RECORD = 2000


class Fairness(NamedTuple):
    is_solo: bool
    seal: str | None  # This is the seal of the shoe in play.
    sealed_ahead: bool
    next_seal: str | None
    proof: Proof | None
    gaps: Gaps | None  # It is None unless there is a proof, and it passed its check.
    dealer: DealerRecord


class Proofs(Service):
    async def fairness(
        self, caller: Caller, wanted_seal: str | None = None, *, solo: bool | None = None
    ) -> Fairness:
        """Of the caller's tables here that `solo` allows, use the one that was played last."""
        owner_id = caller.queue_owner
        return await self._read_in_worker(
            self.queues.charts, owner_id, _read_fairness, caller, wanted_seal, solo
        )

    async def with_all_proofs(self, use: Callable[[Iterable[Proof]], T]) -> T:
        return await self.database.read(lambda connection: use(proofs.all_proofs(connection)))


def _read_fairness(
    connection: Connection, caller: Caller, wanted_seal: str | None, solo: bool | None
) -> Fairness:
    shared = [] if solo else [caller.table(solo=False)]
    own = [] if solo is False else [caller.table(solo=True), caller.private_table]
    if own:
        own += tournaments.tables_of(connection, caller.server_id, caller.person.id)
    found = [tables.read(connection, table_id).table for table_id in shared + own]
    table = max(found, key=lambda each: (each.is_solo and bool(each.round), each.played_at))
    if wanted_seal is None:
        proof = proofs.proof_by_id(connection, table.last_shoe_id or 0)
    else:
        proof = _proof_by_seal(connection, caller.server_id, wanted_seal)
    shoe, only_user = table.shoe, None if caller.server_id else caller.person.id
    seats = history.latest_seats(connection, caller.server_id, only_user, _SEATS_FOR_RECORD)
    return Fairness(
        table.is_solo,
        seal(shoe.seed) if shoe else None,
        bool(shoe and shoe.sealed_ahead),
        seal(table.next_seed) if table.next_seed else None,
        proof,
        _checked(proof) if proof else None,
        dealer_record(seats),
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
