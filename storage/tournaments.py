"""Tournaments and duels, their entrants, and the hands played for tournament chips."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import ColumnElement, Connection, Transaction, select

from domain.chips import Chips
from domain.table.round import Decision, Round
from domain.tournament.tournament import LIVE, PACE_SECONDS, Entrant, Stage, Standing, Tournament
from storage import bans, history, schema, tables
from storage.accounts import PlayerKey
from storage.db.mapper import Mapper, Ref, Row
from storage.db.unit_of_work import UnitOfWork
from storage.formats import to_json
from storage.shards import due_by
from storage.snapshots import dump_rules, load_rules
from storage.tables import TOURNAMENT, TableId

_tournament, _entrant, _hand = schema.tournaments.c, schema.entrants.c, schema.tournament_hands.c


@dataclass(slots=True, kw_only=True)
class StoredTournament(Tournament):
    """A tournament, with what its channel has been told."""

    message_id: int | None = None
    drawn: int = 0  # This is the version that the message shows.
    ping_id: int | None = None  # This role is mentioned when entries open.
    is_pinged: bool = False  # An earlier stage has mentioned it.
    is_announced: bool = False  # This stage's call has been made.
    calling_at: float | None = None  # It was last tried at this time.
    is_graded: bool = False

    @property
    def has_news(self) -> bool:
        """Return whether there is something that the channel has yet to be told."""
        if self.has_call or (self.stage is Stage.FINISHED and not self.is_graded):
            return True
        return self.stage is not Stage.SCHEDULED and self.drawn < self.version

    @property
    def has_call(self) -> bool:
        if self.is_announced:
            return False
        if self.stage is Stage.OPEN:
            return bool(self.roles_to_call)
        return self.stage in (Stage.PLAYING, Stage.FINISHED)

    @property
    def roles_to_call(self) -> tuple[int, ...]:
        """The role is in the first call, which is the one for play if that begins at once."""
        return (self.ping_id,) if self.ping_id and not self.is_pinged else ()

    def move_to(self, stage: Stage, now: float) -> None:
        """Each stage has a call of its own, and it is now too late for the last one's."""
        self.is_pinged = self.is_pinged or self.calling_at is not None
        self.is_announced, self.calling_at = False, None
        Tournament.move_to(self, stage, now)

    def retry_news(self) -> None:
        """After the end, the tries thin out. They stop when the tables are cleared away."""
        if self.is_over and self.has_news and self.due:
            pause = max((self.ticked_at - self.ends_at) / 4, PACE_SECONDS)
            self.due = min(self.due, self.ticked_at + pause)


class TournamentKey(NamedTuple):
    server_id: int
    id: int


class Named(NamedTuple):
    name: str
    entrant: Entrant


def _load(row: Row) -> StoredTournament:
    parsed: Row = {"rules": load_rules(row["rules"]), "stage": Stage(row["stage"])}
    return StoredTournament(**row | parsed)


def _dump(tournament: StoredTournament) -> Row:
    row = {column.name: getattr(tournament, column.name) for column in _tournament}
    return row | {"rules": dump_rules(tournament.rules), "stage": tournament.stage.value}


def _load_entrant(row: Any) -> Entrant:
    return Entrant(*[row[name] for name in _ENTRANT_FIELDS])


_ENTRANT_FIELDS = tuple(field.name for field in fields(Entrant))
_TOURNAMENTS = Mapper[StoredTournament](schema.tournaments, _load, _dump)
_ENTRANTS = Mapper[Entrant](
    schema.entrants,
    load=_load_entrant,
    dump=lambda entrant: {name: getattr(entrant, name) for name in _ENTRANT_FIELDS},
)
_WITH_ENTRANTS = schema.tournaments.join(schema.entrants, _entrant.tournament_id == _tournament.id)
_ACCOUNT = (schema.accounts.c.server_id == _entrant.server_id) & (
    schema.accounts.c.user_id == _entrant.user_id
)
_IS_LIVE = _tournament.stage.in_([stage.value for stage in LIVE])
_IS_ENTRANTS_TABLE = schema.tables.c.id.endswith(f":{TOURNAMENT}")
# For each open transaction, this holds what `_shown_stacks` has read, by tournament.
_SHOWN = WeakKeyDictionary[Transaction, dict[int, dict[int, Chips]]]()

due = due_by(_tournament.due, select(_tournament.server_id, _tournament.id), TournamentKey)


def ref(tournament_id: int) -> Ref[StoredTournament]:
    return Ref(_TOURNAMENTS, (tournament_id,))


def entrant_ref(tournament_id: int, user_id: int) -> Ref[Entrant]:
    return Ref(_ENTRANTS, (f"{tournament_id}:{user_id}",))


def table_of(entrant: Entrant) -> TableId:
    return TableId(entrant.server_id, entrant.tournament_id, entrant.user_id, TOURNAMENT)


def live(
    connection: Connection, server_id: int, *, user_id: int | None = None
) -> list[StoredTournament]:
    """Return the server's tournaments and duels that are not over, or those that a user is in.

    Bookings come last, in the order of their starts.
    """
    query = select(schema.tournaments).where(_tournament.server_id == server_id, _IS_LIVE)
    query = query.order_by(_tournament.stage == Stage.SCHEDULED.value, _tournament.starts_at)
    if user_id:
        query = query.select_from(_WITH_ENTRANTS).where(_entrant.user_id == user_id)
    return [_load(dict(row)) for row in connection.execute(query).mappings()]


def current(connection: Connection, server_id: int) -> StoredTournament | None:
    """Return the tournament that is on, or else the next that is booked."""
    return next((each for each in live(connection, server_id) if not each.is_duel), None)


def entrant_ids(connection: Connection, tournament_id: int) -> list[int]:
    query = select(_entrant.user_id).filter_by(tournament_id=tournament_id)
    return list(connection.scalars(query.order_by(_entrant.user_id)))


def early_entrants(connection: Connection, tournament: StoredTournament) -> list[int]:
    query = select(_entrant.user_id).filter_by(tournament_id=tournament.id, is_early=True)
    query = query.where(_not_banned(tournament, tournament.ticked_at))
    return list(connection.scalars(query.order_by(_entrant.user_id)))


def contenders(connection: Connection, tournament: StoredTournament, now: float) -> set[int]:
    """Return the entrants who can win: those who have played a hand, and are not banned."""
    query = select(_entrant.user_id).filter_by(tournament_id=tournament.id)
    return set(connection.scalars(query.where(_entrant.hands > 0, _not_banned(tournament, now))))


def leaders(connection: Connection, tournament: StoredTournament, limit: int) -> list[Named]:
    """Return the entrants at the top, and after them the one who played best, if that is known."""
    query = (
        select(schema.entrants, schema.accounts.c.name)
        .join(schema.accounts, _ACCOUNT)
        .where(_entrant.tournament_id == tournament.id)
    )
    if not tournament.is_duel:
        query = query.where(_not_banned(tournament, tournament.ticked_at))
    order = (_entrant.place, _entrant.hands == 0, _entrant.shown.desc(), _entrant.user_id)
    rows = [
        *connection.execute(query.order_by(*order).limit(limit)).mappings(),
        *connection.execute(query.where(_entrant.accuracy.is_not(None))).mappings(),
    ]
    return list({row["id"]: Named(row["name"], _load_entrant(row)) for row in rows}.values())


def winners(connection: Connection, tournament_id: int) -> list[Entrant]:
    """Return each entrant who came first or won a prize, best first."""
    query = select(schema.entrants).filter_by(tournament_id=tournament_id)
    query = query.where((_entrant.place == 1) | (_entrant.prize > 0))
    rows = connection.execute(query.order_by(_entrant.place, _entrant.user_id))
    return list(map(_load_entrant, rows.mappings()))


def standing(connection: Connection, tournament: StoredTournament, entrant: Entrant) -> Standing:
    shown = _shown_stacks(connection, tournament)
    rivals = [stack for user_id, stack in shown.items() if user_id != entrant.user_id]
    ahead = sum(stack > entrant.stack for stack in rivals)
    return Standing(tournament, entrant, ahead + 1, max(rivals, default=None))


def held_fees(connection: Connection, server_id: int | None = None) -> Counter[PlayerKey]:
    """Return what each player has paid into tournaments and duels that are not over."""
    query = select(_entrant.server_id, _entrant.user_id, _tournament.fee)
    query = query.select_from(_WITH_ENTRANTS).where(_IS_LIVE, _tournament.fee > 0)
    if server_id is not None:
        query = query.where(_tournament.server_id == server_id)
    held: Counter[PlayerKey] = Counter()
    for server, user, fee in connection.execute(query):
        held[server, user] += fee
    return held


def record_hand(unit: UnitOfWork, entrant: Entrant, round: Round, at: float) -> None:
    game = round.dealt
    (seat,) = game.seats
    row = {
        "round_id": round.id,
        "tournament_id": entrant.tournament_id,
        "server_id": entrant.server_id,
        "user_id": entrant.user_id,
        "at": at,
        "bet": seat.bet,
        "net": game.net(seat.player),
        "hands": history.dump_hands(game, seat),
        "decisions": to_json(round.seat_states[entrant.user_id].decisions),
    }
    unit.append(schema.tournament_hands, row)


def own_decisions(connection: Connection, key: TournamentKey, user_id: int) -> list[list[Decision]]:
    """Return the moves of each of an entrant's hands, without those that the clock made."""
    query = select(_hand.decisions).filter_by(
        server_id=key.server_id, user_id=user_id, tournament_id=key.id
    )
    return [
        [decision for decision in history.load_decisions(text) if not decision.is_timeout]
        for text in connection.scalars(query)
    ]


def results(
    connection: Connection, server_id: int | None
) -> Iterator[tuple[StoredTournament, Entrant]]:
    """Yield each entrant of each finished tournament. Duels are left out."""
    query = select(schema.tournaments).filter_by(stage=Stage.FINISHED.value, is_duel=False)
    if server_id is not None:
        query = query.filter_by(server_id=server_id)
    for row in connection.execute(query.order_by(_tournament.ends_at)).mappings().all():
        tournament = _load(dict(row))
        entrants = select(schema.entrants).filter_by(tournament_id=tournament.id)
        entrants = entrants.order_by(_entrant.place, _entrant.id)
        for entrant in connection.execute(entrants).mappings():
            yield tournament, _load_entrant(entrant)


def tables_of(connection: Connection, server_id: int, user_id: int) -> list[TableId]:
    return tables.ids(connection, _IS_ENTRANTS_TABLE, server_id=server_id, owner_id=user_id)


def drop_tables(connection: Connection, key: TournamentKey) -> None:
    theirs = schema.tables.delete().filter_by(server_id=key.server_id, channel_id=key.id)
    connection.execute(theirs.where(_IS_ENTRANTS_TABLE))


def _shown_stacks(connection: Connection, tournament: StoredTournament) -> dict[int, Chips]:
    """Return the stack of each entrant who has played, as the others know it.

    The presses that share a transaction share one query, since each query holds them all up.
    """
    transaction = connection.get_transaction()
    known = _SHOWN.setdefault(transaction, {}) if transaction else {}
    if tournament.id not in known:
        query = select(_entrant.user_id, _entrant.shown).filter_by(tournament_id=tournament.id)
        query = query.where(_entrant.hands > 0, _not_banned(tournament, tournament.ticked_at))
        known[tournament.id] = dict(connection.execute(query).all())
    return known[tournament.id]


def _not_banned(tournament: StoredTournament, now: float) -> ColumnElement[bool]:
    return bans.not_banned(tournament.server_id, _entrant.user_id, now)
