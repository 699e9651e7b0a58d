"""Holding a tournament: starting it, entering it, and moving it from stage to stage."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.core import access, server_log
from bot.core.accounts import open_account
from bot.core.amounts import read_fixed_amount
from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.core.timer import Schedule
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.table_change import TableChange
from bot.features.tournaments.service import entries
from bot.ui.i18n import _
from bot.ui.text import when
from bot.ui.user_text import one_line
from domain.chips import Chips
from domain.economy.amounts import Notation, read_amount
from domain.economy.server_settings import ServerSettings
from domain.errors import Refusal
from domain.table.round import Downtime
from domain.tournament import errors
from domain.tournament.tournament import Entrant, Stage, Standing
from storage import server_settings, tournaments
from storage.db.database import Connection
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.db.writer import Scope
from storage.tournaments import Named, StoredTournament, TournamentKey

LONGEST_TITLE = 40
LISTED = 10
# The command's own answer has this long to become the message. After that, the timer posts one.
POSTING_SECONDS = 15

_NOTHING = ("", "0", "off", "none", "free")


class NoTournament(Refusal):
    def __str__(self) -> str:
        return _("No tournament is on. A manager can begin one with /casino tournament start.")


class Plan(NamedTuple):
    """What a manager asks for."""

    name: str = ""
    starts_in: int = 5  # This is in minutes.
    minutes: int = 20
    hands: int = 20
    fee: str = "0"
    prize: str = "0"
    repeat_days: int = 0


class Scoreboard(NamedTuple):
    """What a tournament's public message shows."""

    tournament: StoredTournament
    settings: ServerSettings
    leaders: list[Named]
    best_played: Named | None = None
    winners: Sequence[Entrant] = ()  # After a large tie, they outnumber the leaders.
    is_quiet: bool = False  # A duel's offer does not ping its rival.


class OwnTable(NamedTuple):
    standing: Standing
    hand: TableView | None  # It is None between hands.


class Tournaments(Service):
    async def start(self, caller: Caller, plan: Plan) -> Scoreboard:
        def change(unit: ExclusiveUnitOfWork) -> Scoreboard:
            settings, now = server_settings.get(unit, caller.server_id), self.clock.now()
            access.check_channel(settings, caller)
            if held := _first(entries.live(unit, caller.server_id)):
                if held.stage is not Stage.SCHEDULED:
                    raise Refused(
                        _("A tournament is already on. Wait for it, or use /casino tournament end.")
                    )
                if plan.repeat_days:
                    raise Refused(
                        _(
                            "A tournament already repeats here. Stop it with /casino tournament "
                            "cancel."
                        )
                    )
            starts_at = now + 60 * plan.starts_in
            tournament = StoredTournament(
                id=caller.request_id,
                server_id=caller.server_id,
                channel_id=caller.channel_id,
                name=one_line(plan.name, LONGEST_TITLE),
                rules=settings.rules,
                seconds=60 * plan.minutes,
                hands=plan.hands,
                fee=_read_setting(plan.fee, caller.notation, settings),
                prize=_read_setting(plan.prize, caller.notation, settings),
                repeat_days=plan.repeat_days,
                first_at=starts_at,
                starts_at=starts_at,
            )
            tournament.begin_if_due(now)
            tournament.ticked_at, tournament.due = now, now + POSTING_SECONDS
            unit.put(tournaments.ref(tournament.id), tournament)
            details = {"amount": tournament.prize, "channel": caller.channel_id}
            _log(unit, caller, now, Event.TOURNAMENT_STARTED, **details)
            return Scoreboard(tournament, settings, [])

        return await self.database.write_exclusively(change, caller.scope())

    async def end(self, caller: Caller) -> tuple[StoredTournament, list[TableView]]:
        def change(unit: ExclusiveUnitOfWork) -> tuple[StoredTournament, list[TableView]]:
            tournament = _first(entries.live(unit, caller.server_id))
            if not tournament or tournament.stage is Stage.SCHEDULED:
                raise NoTournament
            _log(unit, caller, self.clock.now(), Event.TOURNAMENT_ENDED)
            return tournament, entries.ring_bell(self, unit, tournament)

        return await self.database.write_exclusively(change, caller.scope())

    async def cancel(self, caller: Caller) -> list[TableView]:
        """Call off the tournament that is open, or else the next one. It repeats no more."""

        def change(unit: ExclusiveUnitOfWork) -> list[TableView]:
            if not (tournament := _first(entries.live(unit, caller.server_id))):
                raise NoTournament
            tournament.repeat_days = 0
            _log(unit, caller, self.clock.now(), Event.TOURNAMENT_CANCELLED)
            return entries.call_off(self, unit, tournament, Stage.CANCELLED)

        return await self.database.write_exclusively(change, caller.scope())

    async def attend(self, caller: Caller) -> OwnTable | Scoreboard:
        """Open the caller's duel, or else the server's tournament. No fee is taken unseen."""
        caller.check_in_server()
        read, server_id = self.database.read, caller.server_id
        own = await read(tournaments.live, server_id, user_id=caller.person.id)
        duel = next((each for each in own if each.is_duel and each.stage is Stage.PLAYING), None)
        tournament = duel or _first(await read(tournaments.live, server_id))
        if tournament is None:
            raise NoTournament
        if tournament.stage is Stage.SCHEDULED:
            words = _("The next tournament begins {when}. You can enter from half an hour before.")
            raise Refused(words.format(when=when(tournament.starts_at)))
        if tournament.fee and tournament.id not in [each.id for each in own]:
            return await self.scoreboard(tournament.id)
        return await self.enter(caller, tournament.id)

    async def enter(self, caller: Caller, tournament_id: int) -> OwnTable:
        """Register the caller, unless they are in already, and return their table."""

        def change(unit: UnitOfWork) -> OwnTable:
            tournament, now = find(unit, caller, tournament_id), self.clock.now()
            tournament.begin_if_due(now)
            account = open_account(unit, caller.server_id, caller.person, now)
            if not (entrant := unit.get(entrant_ref)):
                if tournament.is_duel:
                    raise Refused(not_your_duel())
                check_may_enter(unit, caller, now)
                entrant = entries.enter(unit, tournament, account, now)
            return own_table(self, unit, tournament, entrant)

        entrant_ref = tournaments.entrant_ref(tournament_id, caller.person.id)
        return await self.database.write(
            change, caller.scope(tournaments.ref(tournament_id), entrant_ref)
        )

    async def scoreboard(self, tournament_id: int) -> Scoreboard:
        def read(connection: Connection) -> Scoreboard:
            if not (tournament := tournaments.ref(tournament_id).read(connection)):
                raise NoTournament
            rows = tournaments.leaders(connection, tournament, LISTED)
            best = next((row for row in rows if row.entrant.accuracy is not None), None)
            settings = server_settings.read(connection, tournament.server_id)
            winners = tournaments.winners(connection, tournament_id)
            return Scoreboard(tournament, settings, rows[:LISTED], best, winners)

        return await self.database.read(read)

    async def drawn(self, shown: StoredTournament, message_id: int | None) -> None:
        """Store that the message shows this state of the tournament, or that none is needed."""

        def note(tournament: StoredTournament) -> None:
            tournament.message_id, tournament.drawn = message_id, shown.version
            if tournament.due:
                tournament.tick_again_soon()

        await self._note(shown, note)

    async def announced(self, shown: StoredTournament) -> None:
        def note(tournament: StoredTournament) -> None:
            tournament.is_announced = True

        await self._note(shown, note)

    def schedule(
        self, show: Callable[[list[TableView]], None], tell: Callable[[TournamentKey], None]
    ) -> Schedule[TournamentKey]:
        """`tell` is given each tournament or duel that has news for its channel."""

        async def serve(key: TournamentKey, downtime: Downtime) -> None:
            tournament, views = await self.tick(key, downtime)
            show(views)
            if tournament and tournament.has_news:
                tell(key)

        return Schedule(tournaments.due, serve)

    async def tick(
        self, key: TournamentKey, downtime: Downtime
    ) -> tuple[StoredTournament | None, list[TableView]]:
        """Most ticks only note the time. Those that end a stage need a transaction of their own."""

        def note_time(unit: UnitOfWork) -> StoredTournament | None:
            if tournament := unit.get(ref):
                tournament.tick(self.clock.now(), downtime.ended_at)
                tournament.retry_news()
            return tournament

        def end_stage(unit: ExclusiveUnitOfWork) -> tuple[StoredTournament | None, list[TableView]]:
            tournament = note_time(unit)
            if tournament and tournament.deadline <= self.clock.now():
                views = self._end_stage(unit, tournament)
                return note_time(unit), views
            return tournament, []

        ref = tournaments.ref(key.id)
        tournament = await self.database.write(note_time, Scope((key.server_id,), (ref,)))
        if tournament and tournament.deadline <= self.clock.now():
            return await self.database.write_exclusively(end_stage, Scope((key.server_id,)))
        return tournament, []

    def _end_stage(
        self, unit: ExclusiveUnitOfWork, tournament: StoredTournament
    ) -> list[TableView]:
        if tournament.stage is Stage.PLAYING:
            return entries.ring_bell(self, unit, tournament)
        if tournament.stage is Stage.OPEN and tournament.is_duel:
            return entries.call_off(self, unit, tournament, Stage.EXPIRED)
        if tournament.stage is Stage.SCHEDULED:
            self._open_repeat(unit, tournament)
        elif tournament.is_over:
            tournament.has_tables = False
            unit.execute(
                tournaments.drop_tables, TournamentKey(tournament.server_id, tournament.id)
            )
        return []

    def _open_repeat(self, unit: ExclusiveUnitOfWork, tournament: StoredTournament) -> None:
        """A repeat is skipped if it was missed, or if another tournament is being held."""
        settings, now = server_settings.get(unit, tournament.server_id), self.clock.now()
        was_missed = now >= tournament.starts_at + tournament.seconds
        if was_missed or _first(entries.live(unit, tournament.server_id)) is not tournament:
            tournament.starts_at = tournament.next_start(now, settings.timezone)
        else:
            tournament.rules = settings.rules
            tournament.move_to(Stage.OPEN, now)

    async def _note(
        self, shown: StoredTournament, note: Callable[[StoredTournament], None]
    ) -> None:
        def change(unit: UnitOfWork) -> None:
            if tournament := unit.get(tournaments.ref(shown.id)):
                note(tournament)

        await self.database.write(change, Scope((shown.server_id,)))


def find(unit: UnitOfWork, caller: Caller, tournament_id: int) -> StoredTournament:
    """Return the tournament or duel of a button, if it is still on."""
    tournament = unit.get(tournaments.ref(tournament_id))
    if not tournament or tournament.is_over or tournament.server_id != caller.server_id:
        raise errors.TournamentOver
    return tournament


def check_may_enter(unit: UnitOfWork, caller: Caller, now: float) -> None:
    access.check_established(unit, caller, now)
    access.check_not_on_break(unit, caller.person.id, now)


def own_table(
    service: Service, unit: UnitOfWork, tournament: StoredTournament, entrant: Entrant
) -> OwnTable:
    hand = None
    if entrant.staked:
        table_id = tournaments.table_of(entrant)
        change = TableChange(unit, table_id, service.clock.now(), service.new_seed)
        hand = change.view(change.table.round) if change.table.round else None
    return OwnTable(unit.read(tournaments.standing, tournament, entrant), hand)


def read_fee(text: str, notation: Notation, settings: ServerSettings, wallet: Chips) -> Chips:
    """Read an amount that may be nothing."""
    if text.strip().lower() in _NOTHING:
        return 0
    return read_amount(
        text, wallet=wallet, least=settings.min_bet, currency=settings.currency, notation=notation
    )


def not_your_duel() -> str:
    return _("That button is for another player. Challenge someone with /duel.")


def _read_setting(text: str, notation: Notation, settings: ServerSettings) -> Chips:
    is_nothing = text.strip().lower() in _NOTHING
    return 0 if is_nothing else read_fixed_amount(text, settings.currency, notation)


def _first(live: list[StoredTournament]) -> StoredTournament | None:
    """Return the tournament that is being held, or else the one that is scheduled."""
    held = [each for each in live if not each.is_duel]
    return min(held, key=lambda each: each.stage is Stage.SCHEDULED, default=None)


def _log(unit: UnitOfWork, caller: Caller, now: float, event: Event, **details: int) -> None:
    server_log.record(unit, caller.server_id, now, event, caller.person, None, **details)
