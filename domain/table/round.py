"""A round at a table: its game, and each seat's clock."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from domain.chips import Chips
from domain.errors import NotDealt, NotSeated
from domain.game import Game
from domain.moves import INSURANCE_MOVES, Move, Situation
from domain.players import ComputerPlayer, Player
from domain.seats import Seat
from domain.side_bet import Bets
from domain.table.sitting import Sitting
from domain.views import Phase

BETTING_SECONDS = 10
INSURANCE_SECONDS = 20
SOLO_SECONDS = 600  # Nobody waits for a player at a table of their own.
SECONDS_PER_MOVE = 5  # In company, each move adds this to the seat's time for the round.

DEALER = "0"  # This stands beside the numbers of the seats, which start at 1.

_LONGEST_GRACE = 120


class Downtime(NamedTuple):
    """The last time when the players could not act."""

    ended_at: float
    grace: float = 0  # These seconds are added to a clock that is renewed.


class Bet(NamedTuple):
    id: int  # A bet takes the id of the request that made it.
    player_id: int
    name: str
    amount: Chips
    at: float
    is_computer: bool = False
    keeps_waiting: bool = False  # It waits for a seat here, however long that takes.
    is_first: bool = False  # Its player has never bet before.
    side: Chips = 0

    @property
    def bets(self) -> Bets:
        return Bets(self.amount, self.side)


class Decision(NamedTuple):
    situation: Situation
    move: Move
    is_timeout: bool = False  # The clock made this move, not the player.


class Cancelled(StrEnum):
    NO_BETS = "no bets"
    UNSEEN = "unseen"  # The players were never shown that betting was open.
    CLOSED = "closed"


@dataclass(slots=True)
class SeatState:
    """What the table knows of a seat beyond its cards."""

    deadline: float = 0
    revision: int = 0  # The version of the round in which the seat last changed.
    timed_out: bool = False
    hinted: bool = False
    decisions: list[Decision] = field(default_factory=list)
    sitting: Sitting | None = None  # It counts this round once the round is over.
    balance: Chips | None = None  # The player's worth once the round was paid.
    milestones: list[str] = field(default_factory=list)  # The result announces these.
    daily_is_ready: bool = False
    top_up_due: float | None = None  # It is set if they are broke; 0 means that they need not wait.


@dataclass(slots=True)
class Round:
    id: int
    opened_at: float
    deadline: float  # Betting, or the offer of insurance, ends at this time.
    version: int  # It rises with each change that one can see, and from round to round.
    is_visible: bool = False  # The players can see that betting is open.
    previous: "Round | None" = None  # The round before, whose results stay in view until the deal.
    game: Game | None = None
    seat_states: dict[int, SeatState] = field(default_factory=dict)
    turn_seconds: int = 0
    insurance_seconds: int = INSURANCE_SECONDS
    cancelled: Cancelled | None = None
    seal: str = ""
    cards_left: int = 0
    new_shoe: bool = False
    ran_dry: bool = False
    draws: str | None = None  # The seat that took each card after the deal, unless 1.0 dealt it.

    @property
    def phase(self) -> Phase:
        if self.cancelled:
            return Phase.OVER
        return self.game.phase if self.game else Phase.BETTING

    @property
    def next_deadline(self) -> float:
        if self.phase is Phase.PLAYING:
            return min(self.seat_states[player.id].deadline for player in self._waited_for())
        if self.phase is Phase.BETTING and not self.is_visible:
            return max(self.deadline, self.opened_at + BETTING_SECONDS)
        return self.deadline

    @property
    def dealt(self) -> Game:
        if self.game is None:
            raise NotDealt
        return self.game

    @property
    def dealt_to(self) -> str | None:
        """Return who got each card so far, in the order of dealing."""
        if self.draws is None:
            return None
        game = self.dealt
        in_turn = "".join(map(str, range(1, len(game.seats) + 1))) + DEALER
        return 2 * in_turn + self.draws + DEALER * (len(game.dealer.hand) - 2)

    def seat(self, player_id: int) -> Seat:
        for seat in self.dealt.seats:
            if seat.player.id == player_id:
                return seat
        raise NotSeated

    def bets_of(self, player_id: int) -> Bets:
        seat = self.seat(player_id)
        return Bets(seat.bet, seat.side)

    def names(self, player_id: int) -> bool:
        """Return whether the player has a seat here, or in the results that are still in view."""
        return player_id in self.seat_states or bool(
            self.previous and self.previous.names(player_id)
        )

    def waits_for(self, player_id: int) -> bool:
        """Return whether the player has a hand here that is still to be played."""
        return player_id in self.seat_states and not self.seat(player_id).is_done

    def deal(self, game: Game, now: float, turn_seconds: int, insurance_seconds: int) -> None:
        self.game, self.previous, self.draws = game, None, ""
        self.turn_seconds, self.insurance_seconds = turn_seconds, insurance_seconds
        self.seat_states = {seat.player.id: SeatState() for seat in game.seats}
        self.deadline = now + insurance_seconds
        self.version += 1
        game.deal()
        self._start_play(now)

    def play(
        self,
        player: Player,
        move: Move,
        funds: Chips,
        now: float,
        *,
        is_timeout: bool = False,
        has_queue: bool = False,
    ) -> None:
        game, state = self.dealt, self.seat_states[player.id]
        situation, phase = game.situation(player, funds), game.phase
        game.play(player, move, funds)
        self._note_draws()
        self.version += 1
        state.revision = self.version
        if self._is_in_company or has_queue:
            state.deadline += SECONDS_PER_MOVE
        else:
            state.deadline = now + self.turn_seconds
        if len(situation.moves) > 1:
            state.decisions.append(Decision(situation, move, is_timeout))
        if phase is Phase.INSURANCE and game.phase is not phase:
            self._start_play(now)

    def time_out(self, now: float, funds: Callable[[int], Chips]) -> None:
        """A silent player declines insurance, and stands on each hand that they have left."""
        if self.phase is Phase.INSURANCE:
            for player in self._waited_for():
                self.play(player, Move.NO_INSURANCE, funds(player.id), now, is_timeout=True)
            return
        for player in self._waited_for():
            if self.seat_states[player.id].deadline <= now:
                self.seat_states[player.id].timed_out = True
                while self.dealt.legal_moves(player):
                    self.play(player, Move.STAND, funds(player.id), now, is_timeout=True)

    def renew_deadlines(self, now: float, downtime: Downtime) -> bool:
        """Give a new clock in place of one that a player could not fairly have met.

        That is one which ran during downtime, or which is too long because the time of day was set
        back. Return whether the next deadline has changed.
        """

        def renewed(deadline: float, seconds: float) -> float:
            ran_in_downtime = deadline - seconds + 1 < downtime.ended_at
            if ran_in_downtime or deadline > now + seconds + _LONGEST_GRACE:
                return now + seconds + min(downtime.grace, _LONGEST_GRACE)
            return deadline

        before = self.next_deadline
        if self.phase is Phase.PLAYING:
            for state in self.seat_states.values():
                state.deadline = renewed(state.deadline, self._seconds_of(state))
        elif self.phase is Phase.INSURANCE:
            self.deadline = renewed(self.deadline, self.insurance_seconds)
        else:
            full = self.opened_at + BETTING_SECONDS
            if (deadline := renewed(full, BETTING_SECONDS)) != full:
                self.opened_at, self.deadline = deadline - BETTING_SECONDS, deadline
        if self.next_deadline == before:
            return False
        self.version += 1
        return True

    @property
    def _is_in_company(self) -> bool:
        return len(self.seat_states) > 1

    def _seconds_of(self, state: SeatState) -> float:
        """Return the whole length of the seat's clock."""
        moves = sum(decision.move not in INSURANCE_MOVES for decision in state.decisions)
        return self.turn_seconds + (moves * SECONDS_PER_MOVE if self._is_in_company else 0)

    def _waited_for(self) -> list[Player]:
        game = self.dealt
        if game.phase is Phase.INSURANCE:
            return [seat.player for seat in game.seats if seat.insurance is None]
        return [seat.player for seat in game.seats if not seat.is_done]

    def _note_draws(self) -> None:
        if self.draws is not None:
            for number, seat in enumerate(self.dealt.seats, 1):
                drawn = sum([len(wager.hand) for wager in seat.wagers]) - 2
                self.draws += str(number) * (drawn - self.draws.count(str(number)))

    def _start_play(self, now: float) -> None:
        """Let the computers play as far as they can, and start each seat's clock."""
        for seat in self.dealt.seats:
            if isinstance(seat.player, ComputerPlayer):
                self.dealt.play_turn(seat.player)
                self._note_draws()
        for state in self.seat_states.values():
            state.deadline = now + self.turn_seconds
