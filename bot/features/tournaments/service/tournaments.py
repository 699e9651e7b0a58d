"""Holding a tournament: starting it, entering it, and moving it from stage to stage."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bot.core import access, server_log
from bot.core.accounts import open_account
from bot.core.amounts import read_fixed_amount
from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.table_change import TableChange
from bot.features.tournaments.service import entries
from bot.features.tournaments.service.start_times import read_start
from bot.ui.i18n import _
from bot.ui.text import date
from bot.ui.user_text import one_line
from domain.chips import Chips
from domain.economy.amounts import Notation
from domain.economy.server_settings import ServerSettings
from domain.errors import Refusal
from domain.table.round import Downtime
from domain.tournament import MOST_BOOKED, NOTICE_SECONDS, Entrant, Stage, Standing, TournamentOver
from storage import server_settings, tournaments
from storage.db.database import Connection
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.db.writer import Scope
from storage.tournaments import Named, StoredTournament, TournamentKey

T = TypeVar("T")

LONGEST_TITLE = 40
LISTED = 10
# The command's own answer has this long to become the message. After that, the timer posts one.
POSTING_SECONDS = 15
_NONCE_SECONDS = 120  # Discord knows a repeated message for "a few minutes".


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
    at: str = ""  # If it is given, it takes the place of `starts_in`.
    ping_id: int | None = None


class Scoreboard(NamedTuple):
    """What a tournament's public message shows."""

    tournament: StoredTournament
    settings: ServerSettings
    rows: list[Named]  # It has each entrant, best first.
    is_quiet: bool = True  # Only the first post of a duel's offer may ping its rival.

    @property
    def leaders(self) -> list[Named]:
        return self.rows[:LISTED]

    @property
    def winners(self) -> list[Entrant]:
        """After a large tie, they outnumber the leaders."""
        return [entrant for _name, entrant in self.rows if entrant.place == 1 or entrant.prize]


class CalledOff(NamedTuple):
    tournament: StoredTournament | None  # It is None if the manager must first say which.
    closed: list[TableView]
    others: list[StoredTournament]
    settings: ServerSettings


class OwnTable(NamedTuple):
    standing: Standing
    hand: TableView | None  # It is None between hands.


class Tournaments(Service):
    async def start(self, caller: Caller, plan: Plan) -> Scoreboard:
        def change(unit: ExclusiveUnitOfWork) -> Scoreboard:
            settings, now = server_settings.get(unit, caller.server_id), unit.now
            access.check_channel(settings, caller)
            starts_at = read_start(plan.at, settings, now) if plan.at else now + 60 * plan.starts_in
            is_booking = starts_at - now > NOTICE_SECONDS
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
                ping_id=plan.ping_id,
                stage=Stage.SCHEDULED if is_booking else Stage.OPEN,
                first_at=starts_at,
                starts_at=starts_at,
            )
            _check_room_for(tournament, _lined_up(unit, caller.server_id))
            tournament.begin_if_due(now)
            tournament.ticked_at, tournament.due = now, now + POSTING_SECONDS
            unit.put(tournaments.ref(tournament.id), tournament)
            event = Event.TOURNAMENT_BOOKED if is_booking else Event.TOURNAMENT_STARTED
            details = {"amount": tournament.prize, "channel": caller.channel_id, "when": starts_at}
            server_log.record_action(unit, caller, event, None, **details)
            return Scoreboard(tournament, settings, [])

        return await self.database.write_exclusively(change, caller.scope())

    async def end(self, caller: Caller) -> tuple[StoredTournament, list[TableView]]:
        def change(unit: ExclusiveUnitOfWork) -> tuple[StoredTournament, list[TableView]]:
            live = _lined_up(unit, caller.server_id)
            if not (live and (tournament := live[0]).is_on):
                raise NoTournament
            server_log.record_action(unit, caller, Event.TOURNAMENT_ENDED)
            return tournament, entries.ring_bell(unit, tournament)

        return await self.database.write_exclusively(change, caller.scope())

    async def cancel(self, caller: Caller, chosen_id: int | None = None) -> CalledOff:
        """Call off the one chosen, the one that is on, or the only booking. It repeats no more."""

        def change(unit: ExclusiveUnitOfWork) -> CalledOff:
            settings = server_settings.get(unit, caller.server_id)
            if not (live := _lined_up(unit, caller.server_id)):
                raise NoTournament
            tournament = find(unit, caller, chosen_id) if chosen_id else live[0]
            if not (chosen_id or tournament.is_on or len(live) == 1):
                return CalledOff(None, [], live, settings)
            server_log.record_action(unit, caller, Event.TOURNAMENT_CANCELLED)
            closed = _stop(unit, tournament)
            return CalledOff(tournament, closed, _lined_up(unit, caller.server_id), settings)

        return await self.database.write_exclusively(change, caller.scope())

    async def stop_unseen(self, shown: StoredTournament, spare_id: int | None) -> None:
        """Call off a tournament that cannot be shown. One that has entrants is played out."""

        def change(unit: ExclusiveUnitOfWork) -> None:
            tournament = unit.get(tournaments.ref(shown.id))
            if tournament and not (tournament.is_over or tournament.entrants):
                _stop(unit, tournament)
                event, where = Event.TOURNAMENT_UNSEEN, shown.channel_id
                server_log.record(unit, shown.server_id, event, spare_id=spare_id, channel=where)

        await self.database.write_exclusively(change, Scope((shown.server_id,)))

    async def attend(self, caller: Caller) -> OwnTable | Scoreboard:
        """Visit the caller's duel, or else the server's tournament."""
        caller.check_in_server()
        read, server_id = self.database.read, caller.server_id
        own = await read(tournaments.live, server_id, user_id=caller.person.id)
        duel = next((each for each in own if each.is_duel and each.stage is Stage.PLAYING), None)
        tournament = duel or await read(tournaments.current, server_id)
        if tournament is None:
            raise NoTournament
        return await self.visit(caller, tournament.id)

    async def visit(self, caller: Caller, tournament_id: int) -> OwnTable | Scoreboard:
        """Open the caller's table. If entries are not open, or cost a fee, show that first."""

        def must_look_first(connection: Connection) -> bool:
            tournament = tournaments.ref(tournament_id).read(connection)
            entrant = tournaments.entrant_ref(tournament_id, caller.person.id).read(connection)
            if entrant or not tournament or tournament.is_duel:
                return False
            return bool(tournament.fee) or tournament.stage is Stage.SCHEDULED

        if await self.database.read(must_look_first):
            return await self.scoreboard(tournament_id)
        return await self.enter(caller, tournament_id)

    async def enter(self, caller: Caller, tournament_id: int) -> OwnTable:
        """Register the caller, unless they are in already, and return their table."""
        entrant_ref = tournaments.entrant_ref(tournament_id, caller.person.id)

        def change(unit: UnitOfWork) -> OwnTable:
            tournament = find(unit, caller, tournament_id)
            tournament.begin_if_due(unit.now)
            account = open_account(unit, caller.server_id, caller.person)
            if not (entrant := unit.get(entrant_ref)):
                if tournament.is_duel:
                    raise Refused(not_your_duel())
                check_may_enter(unit, caller)
                entrant = entries.enter(unit, tournament, account)
            return own_table(unit, tournament, entrant)

        scope = caller.scope(tournaments.ref(tournament_id), entrant_ref)
        return await self.database.write(change, scope)

    async def scoreboard(self, tournament_id: int) -> Scoreboard:
        def read(connection: Connection) -> Scoreboard:
            if not (tournament := tournaments.ref(tournament_id).read(connection)):
                raise NoTournament
            rows = tournaments.ranked(connection, tournament, tournament.ticked_at)
            settings = server_settings.read(connection, tournament.server_id)
            return Scoreboard(tournament, settings, rows)

        return await self.database.read(read)

    async def drawn(self, shown: StoredTournament, message_id: int | None) -> None:
        """Store that the message shows this state of the tournament, or that none is needed."""

        def note(tournament: StoredTournament) -> None:
            tournament.message_id, tournament.drawn = message_id, shown.version
            if tournament.due:
                tournament.tick_again_soon()

        await self._note(shown, note)

    async def begin_call(self, shown: StoredTournament) -> bool:
        """Return whether to send this stage's call.

        After a crash, nobody knows if the last try arrived. Another is safe only while Discord
        would know it for the same message.
        """

        def note(tournament: StoredTournament) -> bool:
            now = self.clock.now()
            may_repeat = now - (tournament.calling_at or now) <= _NONCE_SECONDS
            if may_send := may_repeat and tournament.stage is shown.stage:
                tournament.calling_at = now
            return may_send

        return bool(await self._note(shown, note))

    async def end_call(self, shown: StoredTournament) -> None:
        def note(tournament: StoredTournament) -> None:
            tournament.is_announced = tournament.stage is shown.stage

        await self._note(shown, note)

    async def tick(
        self, key: TournamentKey, downtime: Downtime
    ) -> tuple[StoredTournament | None, list[TableView]]:
        """Most ticks only note the time. Those that end a stage need a transaction of their own."""
        ref = tournaments.ref(key.id)

        def note_time(unit: UnitOfWork) -> StoredTournament | None:
            if tournament := unit.get(ref):
                tournament.tick(unit.now, downtime.ended_at)
                tournament.retry_news()
            return tournament

        def end_stage(unit: ExclusiveUnitOfWork) -> tuple[StoredTournament | None, list[TableView]]:
            tournament = note_time(unit)
            if tournament and tournament.deadline <= unit.now:
                views = _end_stage(unit, tournament)
                return note_time(unit), views
            return tournament, []

        tournament = await self.database.write(note_time, Scope((key.server_id,), (ref,)))
        if tournament and tournament.deadline <= self.clock.now():
            return await self.database.write_exclusively(end_stage, Scope((key.server_id,)))
        return tournament, []

    async def _note(
        self, shown: StoredTournament, note: Callable[[StoredTournament], T]
    ) -> T | None:
        def change(unit: UnitOfWork) -> T | None:
            tournament = unit.get(tournaments.ref(shown.id))
            return note(tournament) if tournament else None

        return await self.database.write(change, Scope((shown.server_id,)))


def find(unit: UnitOfWork, caller: Caller, tournament_id: int) -> StoredTournament:
    """Return the tournament or duel of a button, if it is still on."""
    tournament = unit.get(tournaments.ref(tournament_id))
    if not tournament or tournament.is_over or tournament.server_id != caller.server_id:
        raise TournamentOver
    return tournament


def check_may_enter(unit: UnitOfWork, caller: Caller) -> None:
    access.check_established(unit, caller)
    access.check_not_on_break(unit, caller.person.id)


def own_table(unit: UnitOfWork, tournament: StoredTournament, entrant: Entrant) -> OwnTable:
    hand = None
    if entrant.staked:
        change = TableChange(unit, tournaments.table_of(entrant))
        hand = change.view(change.table.round) if change.table.round else None
    return OwnTable(unit.read(tournaments.standing, tournament, entrant), hand)


def is_nothing(amount: str) -> bool:
    return amount.strip().lower() in ("", "0", "off", "none", "free")


def not_your_duel() -> str:
    return _("That button is for another player. Challenge someone with /duel.")


def _end_stage(unit: ExclusiveUnitOfWork, tournament: StoredTournament) -> list[TableView]:
    if tournament.stage is Stage.PLAYING:
        return entries.ring_bell(unit, tournament)
    if tournament.stage is Stage.OPEN and tournament.is_duel:
        return entries.call_off(unit, tournament, Stage.EXPIRED)
    if tournament.stage is Stage.SCHEDULED:
        _open_booking(unit, tournament)
    elif tournament.is_over:
        tournament.has_tables = False
        unit.execute(tournaments.drop_tables, tournament)
    return []


def _open_booking(unit: ExclusiveUnitOfWork, tournament: StoredTournament) -> None:
    """While another tournament is on, a single booking waits, and a repeat is skipped."""
    server_id, now = tournament.server_id, unit.now
    settings = server_settings.get(unit, server_id)
    is_blocked = any(map(tournament.gives_way_to, _lined_up(unit, server_id)))
    was_missed = now >= tournament.starts_at + tournament.seconds
    if was_missed or (is_blocked and tournament.repeat_days):
        event = Event.TOURNAMENT_MISSED
        server_log.record(unit, server_id, event, channel=tournament.channel_id)
        if tournament.repeat_days:
            tournament.starts_at = tournament.next_start(now, settings.timezone)
        else:
            _stop(unit, tournament)
    elif not is_blocked:
        # Chat has buried the booking's message by now, so it gets a new one.
        tournament.rules, tournament.message_id = settings.rules, None
        tournament.move_to(Stage.OPEN, now)


def _stop(unit: ExclusiveUnitOfWork, tournament: StoredTournament) -> list[TableView]:
    tournament.repeat_days = 0
    return entries.call_off(unit, tournament, Stage.CANCELLED)


def _read_setting(text: str, notation: Notation, settings: ServerSettings) -> Chips:
    return 0 if is_nothing(text) else read_fixed_amount(text, settings.currency, notation)


def _check_room_for(new: StoredTournament, live: list[StoredTournament]) -> None:
    if new.stage is Stage.SCHEDULED:
        if clash := next(filter(new.overlaps, live), None):
            words = _(
                "That is too close to the tournament of {date}. Pick another time, or use "
                "/casino tournament cancel."
            )
            raise Refused(words.format(date=date(clash.starts_at)))
    elif any(each.is_on for each in live):
        raise Refused(_("A tournament is already on. Wait for it, or use /casino tournament end."))
    booked = [each for each in (new, *live) if each.stage is Stage.SCHEDULED or each.repeat_days]
    if len(booked) > MOST_BOOKED:
        raise Refused(
            _("No more tournaments can be booked. Call one off with /casino tournament cancel.")
        )


def _lined_up(unit: ExclusiveUnitOfWork, server_id: int) -> list[StoredTournament]:
    """Return the tournament that is on, and then those that are booked."""
    return [each for each in entries.live(unit, server_id) if not each.is_duel]
