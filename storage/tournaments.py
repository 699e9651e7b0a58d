"""Tournaments and duels, their entrants, and the hands played for tournament chips."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, Transaction, select

from domain.chips import Chips
from domain.table.round import Decision, Round
from domain.tournament import LIVE, PACE_SECONDS, Entrant, Stage, Standing, Tournament
from storage import bans, history, schema, tables
from storage.db.mapper import Codec, Mapper, Ref
from storage.db.queries import narrowed
from storage.db.unit_of_work import UnitOfWork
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


_TOURNAMENTS = Mapper[StoredTournament].of_fields(
    schema.tournaments, StoredTournament, rules=Codec(load_rules, dump_rules), stage=Codec(Stage)
)
_ENTRANTS = Mapper[Entrant].of_fields(schema.entrants, Entrant)
_IS_ENTRANTS_TABLE = schema.tables.c.id.endswith(f":{TOURNAMENT}")
# For each open transaction, this holds what `_shown_stacks` has read, by tournament.
_SHOWN = WeakKeyDictionary[Transaction, dict[int, dict[int, Chips]]]()

ref = _TOURNAMENTS.by_id
due = due_by(_tournament.due, select(_tournament.server_id, _tournament.id), TournamentKey)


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
    query = select(schema.tournaments).filter_by(server_id=server_id)
    query = query.where(_tournament.stage.in_(LIVE))
    if user_id:
        query = query.where(_entrant.tournament_id == _tournament.id, _entrant.user_id == user_id)
    query = query.order_by(_tournament.stage == Stage.SCHEDULED, _tournament.starts_at)
    return [_TOURNAMENTS.load(row._asdict()) for row in connection.execute(query)]


def current(connection: Connection, server_id: int) -> StoredTournament | None:
    """Return the tournament that is on, or else the next that is booked."""
    return next((each for each in live(connection, server_id) if not each.is_duel), None)


def entrant_ids(connection: Connection, tournament_id: int) -> list[int]:
    query = select(_entrant.user_id).filter_by(tournament_id=tournament_id)
    return list(connection.scalars(query.order_by(_entrant.user_id)))


def ranked(connection: Connection, tournament: StoredTournament, now: float) -> list[Named]:
    """Return the entrants, best first, without those who are banned.

    A duel keeps both, since a ban must not give the loser their stake back.
    """
    account = schema.accounts.c
    query = select(account.name, schema.entrants).where(
        _entrant.tournament_id == tournament.id,
        _entrant.server_id == account.server_id,
        _entrant.user_id == account.user_id,
    )
    if not tournament.is_duel:
        query = query.where(bans.not_banned(tournament.server_id, _entrant.user_id, now))
    order = (_entrant.place, _entrant.hands == 0, _entrant.shown.desc(), _entrant.user_id)
    rows = connection.execute(query.order_by(*order)).all()
    return [Named(row.name, _ENTRANTS.load(row._asdict())) for row in rows]


def standing(connection: Connection, tournament: StoredTournament, entrant: Entrant) -> Standing:
    shown = _shown_stacks(connection, tournament)
    rivals = [stack for user_id, stack in shown.items() if user_id != entrant.user_id]
    ahead = sum(stack > entrant.stack for stack in rivals)
    return Standing(tournament, entrant, ahead + 1, max(rivals, default=None))


def record_hand(unit: UnitOfWork, entrant: Entrant, round: Round) -> None:
    (seat,) = round.dealt.seats
    where = {"server_id": entrant.server_id, "tournament_id": entrant.tournament_id}
    unit.append(schema.tournament_hands, history.dump_play(round, seat, unit.now) | where)


def own_decisions(connection: Connection, entrant: Entrant) -> list[Decision]:
    """Return an entrant's moves, without those that the clock made."""
    query = select(_hand.decisions).filter_by(
        server_id=entrant.server_id, user_id=entrant.user_id, tournament_id=entrant.tournament_id
    )
    hands = map(history.load_decisions, connection.scalars(query))
    return [decision for hand in hands for decision in hand if not decision.is_timeout]


def results(
    connection: Connection, server_id: int | None
) -> Iterator[tuple[StoredTournament, Entrant]]:
    """Yield each entrant of each finished tournament. Duels are left out."""
    query = select(schema.tournaments).filter_by(stage=Stage.FINISHED, is_duel=False)
    query = narrowed(query, server_id=server_id).order_by(_tournament.ends_at)
    entrants = select(schema.entrants).order_by(_entrant.place, _entrant.id)
    for row in connection.execute(query).all():
        tournament = _TOURNAMENTS.load(row._asdict())
        for entrant in connection.execute(entrants.filter_by(tournament_id=row.id)):
            yield tournament, _ENTRANTS.load(entrant._asdict())


def tables_of(connection: Connection, server_id: int, user_id: int) -> list[TableId]:
    return tables.ids(connection, _IS_ENTRANTS_TABLE, server_id=server_id, owner_id=user_id)


def drop_tables(connection: Connection, game: Tournament) -> None:
    theirs = schema.tables.delete().filter_by(server_id=game.server_id, channel_id=game.id)
    connection.execute(theirs.where(_IS_ENTRANTS_TABLE))


def _shown_stacks(connection: Connection, tournament: StoredTournament) -> dict[int, Chips]:
    """Return the stack of each entrant who has played, as the others know it.

    The presses that share a transaction share one query, since each query holds them all up.
    """
    transaction = connection.get_transaction()
    known = _SHOWN.setdefault(transaction, {}) if transaction else {}
    if tournament.id not in known:
        query = select(_entrant.user_id, _entrant.shown).filter_by(tournament_id=tournament.id)
        may_win = bans.not_banned(tournament.server_id, _entrant.user_id, tournament.ticked_at)
        rows = connection.execute(query.where(_entrant.hands > 0, may_win))
        known[tournament.id] = dict(rows.all())
    return known[tournament.id]
