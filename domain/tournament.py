"""A tournament and its entrants. A duel is a tournament for two."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from domain.chips import CHIP, Chips
from domain.economy.server_settings import DEFAULT_CURRENCY, ServerSettings
from domain.errors import Refusal
from domain.rules import Rules

STACK: Chips = 1_000 * CHIP
MIN_BET: Chips = 10 * CHIP
MAX_BET: Chips = 200 * CHIP
FIRST_BET: Chips = 50 * CHIP  # The Deal button offers this until the entrant has bet.
HIDDEN_HANDS = 3
MOST_ENTRANTS = 1000
MOST_BOOKED = 5

DUEL_HANDS = 5
DUEL_SECONDS = 600
OFFER_SECONDS = 120

PACE_SECONDS = 5  # The public message is edited at most this often.
NOTICE_SECONDS = 1800  # A booking opens for entries this long before its start.
_TABLES_KEPT_SECONDS = 3600  # After the end, `/fair` still finds an entrant's last hand.

# From this many players on, the top places get these percentages of the pool.
_SHARES = ((8, (50, 30, 20)), (4, (70, 30)), (0, (100,)))


class TournamentOver(Refusal):
    pass


@dataclass(eq=False)
class NotBegun(Refusal):
    starts_at: float


class NoHandsLeft(Refusal):
    pass


class KnockedOut(Refusal):
    pass


class Stage(StrEnum):
    SCHEDULED = "scheduled"  # It is a booking or a repeat, and entries have yet to open.
    OPEN = "open"  # Players may enter, or a duel waits to be accepted.
    PLAYING = "playing"
    FINISHED = "finished"
    # In each of these, the fees went back.
    CANCELLED = "cancelled"
    UNPLAYED = "unplayed"  # Fewer than two played.
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


LIVE = (Stage.SCHEDULED, Stage.OPEN, Stage.PLAYING)


@dataclass(slots=True)
class Entrant:
    tournament_id: int
    server_id: int
    user_id: int
    stack: Chips = STACK  # It includes what is staked.
    staked: Chips = 0
    shown: Chips = STACK  # This is the stack as the others know it.
    hands: int = 0
    last_bet: Chips = FIRST_BET
    place: int | None = None
    prize: Chips = 0
    accuracy: float | None = None  # It is set only for the best-played game.
    is_early: bool = False  # They entered before play began, and so are called when it does.


@dataclass(slots=True, kw_only=True)
class Tournament:
    id: int
    server_id: int
    channel_id: int
    name: str = ""
    rules: Rules
    seconds: int
    hands: int
    fee: Chips = 0  # In a duel, this is each player's stake.
    prize: Chips = 0  # The house adds this to the fees.
    repeat_days: int = 0
    first_at: float = 0  # Each repeat is at the same time of day as this.
    is_duel: bool = False
    rival_id: int | None = None  # A duel's offer waits for this player.
    gifts_day: int = 0  # A duel's stakes count towards this day's gift caps.

    stage: Stage = Stage.OPEN
    starts_at: float  # For a duel that is not yet accepted, this is when the offer expires.
    ends_at: float = 0
    entrants: int = 0
    finishers: int = 0

    version: int = 1  # It rises with each change that spectators can see.
    has_tables: bool = True
    ticked_at: float = 0
    due: float | None = None  # This is when the timer should next look at it.

    @property
    def pool(self) -> Chips:
        return self.fee * self.entrants + self.prize

    @property
    def is_on(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.PLAYING)

    @property
    def is_over(self) -> bool:
        return self.stage not in LIVE

    @property
    def deadline(self) -> float:
        """Return when this stage ends. After the last, the entrants' tables are cleared away."""
        if self.stage is Stage.SCHEDULED:
            return self.starts_at - NOTICE_SECONDS
        if self.stage is Stage.OPEN:
            return self.starts_at
        return self.ends_at + (_TABLES_KEPT_SECONDS if self.is_over else 0)

    def table_settings(self, server: ServerSettings) -> ServerSettings:
        return replace(
            server,
            rules=replace(self.rules, penetration=0),
            min_bet=MIN_BET,
            max_bet=MAX_BET,
            hints=False,
            side_bet=False,
            currency=DEFAULT_CURRENCY,
            channels=(),
        )

    def note_change(self) -> None:
        self.version += 1
        self.tick_again_soon()

    def tick_again_soon(self) -> None:
        soonest = self.ticked_at + PACE_SECONDS
        self.due = soonest if self.due is None else min(self.due, soonest)

    def move_to(self, stage: Stage, now: float) -> None:
        self.stage, self.rival_id = stage, None
        self.version += 1
        self.ticked_at = self.due = now
        if stage is Stage.PLAYING:
            self.starts_at, self.ends_at = now, now + self.seconds
        elif self.is_over:
            self.ends_at = now

    def begin_if_due(self, now: float) -> None:
        if self.stage is Stage.OPEN and not self.is_duel and now >= self.starts_at:
            self.move_to(Stage.PLAYING, now)

    def tick(self, now: float, awake_since: float) -> None:
        """A game is ticked every few seconds, so that the last tick shows when downtime began."""
        self.begin_if_due(now)
        # If the clock was set back, this is negative, and moves the deadline back with it.
        lost = min(max(awake_since, self.ticked_at), now) - self.ticked_at
        if lost and self.is_on:
            self.version += 1  # Its countdown has moved, or a restore has left its message ahead.
            if self.stage is Stage.PLAYING:
                self.ends_at += lost
            elif self.is_duel:
                self.starts_at += lost
        self.ticked_at, self.due = now, self.deadline if self.has_tables else None
        if self.is_on:
            self.tick_again_soon()
        elif self.stage is Stage.SCHEDULED and self.deadline <= now:
            self.due = now + PACE_SECONDS  # It waits for another tournament to end.

    def overlaps(self, other: "Tournament") -> bool:
        """Return whether the entries for either would open before the other's bell."""
        first, second = sorted((self, other), key=lambda each: each.starts_at)
        return second.starts_at - NOTICE_SECONDS < first.starts_at + first.seconds

    def gives_way_to(self, other: "Tournament") -> bool:
        """A repeat gives way to a rarer booking, so that a daily one never ousts Friday night."""
        is_rarer = not other.repeat_days or other.repeat_days > self.repeat_days
        return other.is_on or bool(self.repeat_days and is_rarer and self.overlaps(other))

    def next_start(self, after: float, zone: tzinfo) -> float:
        """Days are added to the local time, which keeps its hour when the clocks change."""
        start = datetime.fromtimestamp(self.first_at, zone)
        while start.timestamp() <= max(after, self.starts_at):
            start += timedelta(days=self.repeat_days)
        return start.timestamp()

    def check_may_bet(self, entrant: Entrant) -> None:
        if self.is_over:
            raise TournamentOver
        if self.stage is not Stage.PLAYING:
            raise NotBegun(self.starts_at)
        if entrant.hands >= self.hands:
            raise NoHandsLeft
        if entrant.stack < MIN_BET:
            raise KnockedOut

    def is_done(self, entrant: Entrant) -> bool:
        return entrant.hands >= self.hands or entrant.stack < MIN_BET

    def count_hand(self, entrant: Entrant, now: float) -> None:
        """Count a hand that has been paid. A duel ends as soon as both players are done."""
        entrant.hands += 1
        if entrant.hands <= self.hands - HIDDEN_HANDS:
            entrant.shown = entrant.stack
        self.finishers += self.is_done(entrant)
        self.note_change()
        if self.is_duel and self.finishers == self.entrants:
            self.ends_at = self.due = now


class Standing(NamedTuple):
    """Where an entrant stands, against the stacks that the others have shown."""

    tournament: Tournament
    entrant: Entrant
    rank: int
    best_rival: Chips | None  # It is None if nobody else has played.


def award(tournament: Tournament, entrants: Sequence[Entrant], contenders: Collection[int]) -> None:
    """Charge for the hands not played, and give each entrant a place and a prize.

    Tied players share the prizes of the places that they fill. Entrants whose ids are not
    among the `contenders` come last.
    """

    def score(entrant: Entrant) -> tuple[bool, Chips]:
        return entrant.user_id in contenders, entrant.stack

    for entrant in entrants:
        unplayed = tournament.hands - entrant.hands
        entrant.stack = entrant.shown = max(entrant.stack - unplayed * MIN_BET, 0)
    shares = next(shares for least, shares in _SHARES if len(contenders) >= least)
    amounts = [tournament.pool * share // 100 for share in shares]  # Whole chips divide exactly.
    ahead = 0
    for _, group in groupby(sorted(entrants, key=score, reverse=True), key=score):
        tied = list(group)
        share, odd_tenths = divmod(sum(amounts[ahead : ahead + len(tied)]), len(tied))
        for number, entrant in enumerate(tied):
            entrant.place, entrant.prize = ahead + 1, share + (number < odd_tenths)
        ahead += len(tied)
