"""A round at a table: its game, and each seat's clock."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from domain.chips import Chips
from domain.errors import NotDealt, NotSeated
from domain.game import Game
from domain.moves import Move, Situation
from domain.players import ComputerPlayer, Player
from domain.views import Phase

BETTING_SECONDS = 10
INSURANCE_SECONDS = 20
_LONGEST_GRACE = 120


class Downtime(NamedTuple):
    """The last time when the players could not act."""

    ended_at: float
    grace: float = 0  # These seconds are added to a clock that is renewed.


class Bet(NamedTuple):
    id: int  # of the interaction that made it
    player_id: int
    name: str
    amount: Chips
    at: float
    is_computer: bool = False


class Decision(NamedTuple):
    situation: Situation
    move: Move


class Cancelled(StrEnum):
    NO_BETS = "no bets"
    UNSEEN = "unseen"  # The players were never shown that betting was open.
    CLOSED = "closed"


@dataclass(slots=True)
class SeatState:
    """What the table knows of a seat that the rules do not."""

    deadline: float = 0
    revision: int = 0  # the version of the round in which the seat last changed
    timed_out: bool = False
    hinted: bool = False
    decisions: list[Decision] = field(default_factory=list)
    balance: Chips | None = None  # the player's worth once the round was paid


@dataclass(slots=True)
class Round:
    id: int
    deadline: float  # When betting or the offer of insurance ends.
    version: int  # It rises with each change that one can see, and from round to round.
    is_visible: bool = False  # The players can see that betting is open.
    game: Game | None = None
    seat_states: dict[int, SeatState] = field(default_factory=dict)
    turn_seconds: int = 0
    cancelled: Cancelled | None = None
    seal: str = ""
    next_seal: str = ""
    cards_left: int = 0
    new_shoe: bool = False
    ran_dry: bool = False

    @property
    def phase(self) -> Phase:
        if self.cancelled:
            return Phase.OVER
        return self.game.phase if self.game else Phase.BETTING

    @property
    def next_deadline(self) -> float:
        if self.phase is Phase.PLAYING:
            return min(self.seat_states[player.id].deadline for player in self._waited_for())
        return self.deadline

    @property
    def dealt(self) -> Game:
        if self.game is None:
            raise NotDealt
        return self.game

    def player(self, player_id: int) -> Player:
        for seat in self.dealt.seats:
            if seat.player.id == player_id:
                return seat.player
        raise NotSeated

    def waits_for(self, player_id: int) -> bool:
        """Whether the player has a hand here that is still to be played."""
        return (
            player_id in self.seat_states and not self.dealt.seat_of(self.player(player_id)).is_done
        )

    def deal(self, game: Game, now: float, turn_seconds: int) -> None:
        self.game = game
        self.turn_seconds = turn_seconds
        self.seat_states = {seat.player.id: SeatState() for seat in game.seats}
        self.deadline = now + INSURANCE_SECONDS
        self.version += 1
        game.deal()
        self._play_computers()
        self._restart_clocks(now)

    def play(self, player: Player, move: Move, funds: Chips, now: float) -> None:
        game, turn = self.dealt, self.seat_states[player.id]
        situation, phase = game.situation(player, funds), game.phase
        game.play(player, move, funds)
        self.version += 1
        turn.revision = self.version
        turn.deadline = now + self.turn_seconds
        if len(situation.moves) > 1:
            turn.decisions.append(Decision(situation, move))
        if phase is Phase.INSURANCE and game.phase is not phase:
            self._play_computers()
            self._restart_clocks(now)

    def time_out(self, now: float, wallet: Callable[[int], Chips]) -> None:
        """Silence declines insurance, and stands on each hand that is left."""
        if self.phase is Phase.INSURANCE:
            for player in self._waited_for():
                self.play(player, Move.NO_INSURANCE, wallet(player.id), now)
            return
        for player in self._waited_for():
            if self.seat_states[player.id].deadline <= now:
                self.seat_states[player.id].timed_out = True
                while self.dealt.legal_moves(player):
                    self.play(player, Move.STAND, wallet(player.id), now)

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
            for turn in self.seat_states.values():
                turn.deadline = renewed(turn.deadline, self.turn_seconds)
        else:
            seconds = BETTING_SECONDS if self.phase is Phase.BETTING else INSURANCE_SECONDS
            self.deadline = renewed(self.deadline, seconds)
        if self.next_deadline == before:
            return False
        self.version += 1
        return True

    def _waited_for(self) -> list[Player]:
        game = self.dealt
        if game.phase is Phase.INSURANCE:
            return [seat.player for seat in game.seats if seat.insurance is None]
        return [seat.player for seat in game.seats if not seat.is_done]

    def _play_computers(self) -> None:
        for seat in self.dealt.seats:
            if isinstance(seat.player, ComputerPlayer):
                self.dealt.play_turn(seat.player)

    def _restart_clocks(self, now: float) -> None:
        for turn in self.seat_states.values():
            turn.deadline = now + self.turn_seconds
