"""A table: bets that wait, the round in play, and the shoe that outlasts it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from domain import errors
from domain.chips import Chips
from domain.economy.server_settings import ServerSettings
from domain.game import MAX_SEATS, Game
from domain.moves import Move, Situation
from domain.players import ComputerPlayer, HumanPlayer
from domain.rules import Rules
from domain.table.events import Ended, Event, Refunded, Retired, Staked
from domain.table.round import (
    BETTING_SECONDS,
    INSURANCE_SECONDS,
    SOLO_SECONDS,
    Bet,
    Cancelled,
    Downtime,
    Round,
)
from domain.table.shoe import Shoe, seal
from domain.table.sitting import COMPANY_SECONDS, Sitting
from domain.views import Phase

IDLE_SHOE_SECONDS = 3600
MAX_WAITING = 7 * MAX_SEATS
# A bet with no seat is overdue after this wait. One that gets a seat just in time is dealt after a
# further pause, in which the last results can be read. Both together stay under 15 seconds.
WAIT_SECONDS = 9
RESULT_SECONDS = 3
SEATED_WAIT_SECONDS = 30  # A bet that will have a seat in the next round waits this long for it.

# A round's first version follows the time, so it is above those of a table that was deleted,
# damaged or restored. Nobody plays as fast as this, and it fits a message's 31 bits until 2046.
_VERSIONS_PER_SECOND = 3
_FIRST_SECOND = 1_700_000_000
_MOST_SITTINGS = 4 * MAX_SEATS  # Each press reads and writes them all.


class NoWaitingBet(errors.Refusal):
    pass


class Context(NamedTuple):
    """What a table is handed in place of a clock, a bank and a source of randomness."""

    now: float
    settings: ServerSettings
    wallet: Callable[[int], Chips]
    new_seed: Callable[[], bytes]


@dataclass(slots=True, repr=False)  # A repr would put the next seed in a log.
class Table:
    is_solo: bool = False
    round: Round | None = None
    waiting: list[Bet] = field(default_factory=list)
    last_round: Round | None = None  # Its results may be drawn again, as during the next betting.
    last_version: int = 0  # The version at which the last round ended.
    shoe: Shoe | None = None
    last_shoe_id: int | None = None
    next_seed: bytes = b""
    sealed_at: float = 0
    played_at: float = 0
    sittings: dict[int, Sitting] = field(default_factory=dict)  # Their order is that of the seats.
    events: list[Event] = field(default_factory=list)  # They are not stored.

    @property
    def version(self) -> int:
        return self.round.version if self.round else self.last_version

    @property
    def deadline(self) -> float | None:
        if self.round:
            return min([self.round.next_deadline, *map(self._overdue_at, self._impatient_bets())])
        return self.played_at + IDLE_SHOE_SECONDS if self.shoe else None

    def stakes(self) -> dict[int, Chips]:
        stakes = {bet.player_id: bet.bets.total for bet in self.waiting}
        for seat in self.round.game.seats if self.round and self.round.game else ():
            stakes[seat.player.id] = stakes.get(seat.player.id, 0) + seat.staked
        return stakes

    def waiting_bet(self, player_id: int) -> Bet | None:
        return next((bet for bet in self.waiting if bet.player_id == player_id), None)

    def has_seat(self, bet: Bet) -> bool:
        """Return whether a waiting bet will be dealt when the open betting ends."""
        is_betting = self.round is not None and self.round.phase is Phase.BETTING
        return is_betting and bet in self.waiting[:MAX_SEATS]

    def patience(self, bet: Bet) -> int:
        """Return how many seconds a waiting bet waits before it is dealt somewhere else."""
        return SEATED_WAIT_SECONDS if bet in self.waiting[:MAX_SEATS] else WAIT_SECONDS

    def sitting_of(self, player_id: int, now: float) -> Sitting | None:
        sitting = self.sittings.get(player_id)
        return sitting if sitting and sitting.lasts(now) else None

    def change_sitting(self, player_id: int, **changes: Any) -> None:
        if sitting := self.sittings.get(player_id):
            self.sittings[player_id] = sitting._replace(**changes)

    def overdue_bets(self, now: float) -> list[Bet]:
        """Return the bets that should now be dealt somewhere else."""
        return [bet for bet in self._impatient_bets() if self._overdue_at(bet) <= now]

    def needs_new_shoe(self, rules: Rules) -> bool:
        return self.shoe is None or self.shoe.is_spent(rules.decks, rules.penetration)

    def place(self, bets: Sequence[Bet], context: Context, purpose: str = "bet") -> Round:
        """Take bets for the next deal. Return the round that shows them."""
        if len(self.waiting) >= MAX_WAITING:
            raise errors.TableFull
        for bet in bets:
            self.waiting.append(bet)
            self.events.append(Staked(bet.player_id, bet.bets.total, purpose))
        round, opens = self.round, self.round is None
        if round is None:
            round = self._open_betting(context.now)
        else:
            round.version += 1
        if opens or round.is_visible:
            self._deal_if_ready(context)
        return round

    def keep_waiting(self, player_id: int) -> Bet:
        bet = self.waiting_bet(player_id)
        if bet is None:
            raise NoWaitingBet
        self.waiting[self.waiting.index(bet)] = bet._replace(keeps_waiting=True)
        return bet

    def take_back(self, player_id: int, context: Context) -> Bet:
        bet = self.waiting_bet(player_id)
        if bet is None or self.round is None:
            raise NoWaitingBet
        self.waiting.remove(bet)
        self.change_sitting(player_id, is_expected=False)
        self.events.append(Refunded(player_id, bet.bets.total))
        self.round.version += 1
        if not self.waiting and self.round.phase is Phase.BETTING:
            self.cancel(Cancelled.NO_BETS, context)
        elif self.round.is_visible:
            self._deal_if_ready(context)
        return bet

    def play(self, round_id: int, player_id: int, move: Move, context: Context) -> None:
        round = self.live(round_id)
        seat = round.seat(player_id)
        before, funds = seat.staked, context.wallet(player_id)
        round.play(seat.player, move, funds, context.now, has_queue=bool(self.waiting))
        if seat.staked > before:
            self.events.append(Staked(player_id, seat.staked - before, move))
        self._after_play(round, context)

    def ask_hint(self, round_id: int, player_id: int, context: Context) -> Situation:
        round = self.live(round_id)
        situation = round.dealt.situation(round.seat(player_id).player, context.wallet(player_id))
        if not situation.moves:
            if round.phase is Phase.INSURANCE:
                raise errors.IllegalMove("hint", errors.Obstacle.WAITING_FOR_INSURANCE)
            raise errors.SeatDone
        round.seat_states[player_id].hinted = True
        return situation

    def mark_visible(self, round_id: int, context: Context) -> None:
        """Note that the players can see this round. Bets that had to wait are dealt only then."""
        if self.round and self.round.id == round_id:
            self.round.is_visible = True
            self._deal_if_ready(context)

    def tick(self, context: Context, downtime: Downtime) -> None:
        """Act on each deadline that has passed."""
        now, round = context.now, self.round
        for bet in self._impatient_bets():
            if not downtime.ended_at - 1 <= bet.at <= now:  # Its player could not choose to stay.
                self.keep_waiting(bet.player_id)
        if round is None:
            self.played_at = min(self.played_at, now)
            if now >= self.played_at + IDLE_SHOE_SECONDS:
                self.retire_shoe()
                self.sittings, self.last_round = {}, None
        elif not round.renew_deadlines(now, downtime) and round.next_deadline <= now:
            if round.phase is not Phase.BETTING:
                round.time_out(now, context.wallet)
                self._after_play(round, context)
            elif round.is_visible:
                self._deal(round, context)
            else:
                self.cancel(Cancelled.UNSEEN, context)

    def time_out(self, context: Context) -> None:
        """Finish a dealt round now, as if each of its clocks had run out."""
        while (round := self.round) and round.game:
            for state in round.seat_states.values():
                state.deadline = context.now
            round.time_out(context.now, context.wallet)
            self._after_play(round, context)

    def cancel(self, why: Cancelled, context: Context) -> None:
        """End the round with no result, and give each stake back."""
        if round := self.round:
            self.events += [Refunded(*stake) for stake in self.stakes().items()]
            self.waiting = []
            round.cancelled = why
            round.version += 1
            self._end(round, context)

    def retire_shoe(self) -> None:
        if self.shoe and self.shoe.seed:
            self.events.append(Retired(self.shoe))
            self.last_shoe_id = self.shoe.id
        self.shoe = None

    def seal_next_shoe(self, now: float, new_seed: Callable[[], bytes]) -> None:
        if not self.next_seed:
            self.next_seed, self.sealed_at = new_seed(), now

    def results_in_view(self) -> Round | None:
        """Return the finished round that the table's message shows, if it shows one."""
        return self.round.previous if self.round else self.last_round

    def note_change(self) -> Round:
        """Raise the version, because the results in view have changed. Return the newest round."""
        round = self.round or self.last_round
        assert round
        round.version += 1
        if not self.round:
            self.last_version = round.version
        return round

    def abandon_seeds(self) -> None:
        """Deal no new round from the seeds held here, because someone may have seen them."""
        self.next_seed = b""
        if self.shoe and self.round and self.round.game:
            self.shoe.is_abandoned = True
        else:
            self.retire_shoe()

    def forget(self, player_id: int) -> None:
        """Drop each trace of a player who has no stake here."""
        self.sittings.pop(player_id, None)
        if self.last_round and self.last_round.names(player_id):
            self.last_round = None
        if self.round and self.round.names(player_id):
            self.round.previous = None
        if self.is_solo:
            self.retire_shoe()

    def live(self, round_id: int) -> Round:
        if self.round is None or self.round.id != round_id:
            raise errors.RoundOver
        return self.round

    def _impatient_bets(self) -> list[Bet]:
        return [bet for bet in self.waiting if not (bet.keeps_waiting or self.has_seat(bet))]

    def _overdue_at(self, bet: Bet) -> float:
        return bet.at + self.patience(bet)

    def _open_betting(self, now: float) -> Round:
        version = max(self.last_version + 1, int((now - _FIRST_SECOND) * _VERSIONS_PER_SECOND))
        round = self.round = Round(self.waiting[0].id, now, now + BETTING_SECONDS, version)
        if not self.is_solo and 0 <= now - self.played_at < COMPANY_SECONDS:
            round.previous = self.last_round
        self.last_round = None
        for bet in self.waiting[:MAX_SEATS]:
            if not bet.keeps_waiting:
                latest = max(self._overdue_at(bet), now) + RESULT_SECONDS
                round.deadline = min(round.deadline, latest)
        if len(self.waiting) >= MAX_SEATS:
            round.deadline = now + RESULT_SECONDS
        return round

    def _deal_if_ready(self, context: Context) -> None:
        round, now = self.round, context.now
        if round is None or round.phase is not Phase.BETTING:
            return
        expected = {
            player_id
            for player_id, sitting in self.sittings.items()
            if sitting.is_expected and sitting.lasts(now, COMPANY_SECONDS)
        }
        betting = {bet.player_id for bet in self.waiting}
        if expected <= betting or len(self.waiting) >= MAX_SEATS:
            if now >= self._results_read_at(round):
                self._deal(round, context)
            else:
                round.deadline = min(round.deadline, self._results_read_at(round))

    def _results_read_at(self, round: Round) -> float:
        """Return when the last results count as read. A player who bet again has read them."""
        readers = {bet.player_id for bet in self.waiting if bet.at >= self.played_at}
        if round.previous is None or round.previous.seat_states.keys() <= readers:
            return 0
        return self.played_at + RESULT_SECONDS

    def _deal(self, round: Round, context: Context) -> None:
        bets, self.waiting = self.waiting[:MAX_SEATS], self.waiting[MAX_SEATS:]
        shoe = self._ready_shoe(bets[-1], context)
        shoe.start_round()
        game = Game(shoe, context.settings.rules)
        for bet in self._seat([self._cut_down(bet, context) for bet in bets], context.now):
            kind = ComputerPlayer if bet.is_computer else HumanPlayer
            game.bet(kind(bet.name, id=bet.player_id), bet.amount, bet.side)
        if shoe.seed:
            round.new_shoe = shoe.position == 0
            round.seal = seal(shoe.seed)
        if self.is_solo:
            round.deal(game, context.now, SOLO_SECONDS, SOLO_SECONDS)
        else:
            round.deal(game, context.now, context.settings.turn_seconds, INSURANCE_SECONDS)
        for player_id, state in round.seat_states.items():
            state.sitting = self.sittings[player_id]
        self._after_play(round, context)

    def _cut_down(self, bet: Bet, context: Context) -> Bet:
        """Give back what the settings no longer allow, if they changed while the bet waited."""
        allowed = context.settings.cut_down(bet.bets)
        if excess := bet.bets.total - allowed.total:
            self.events.append(Refunded(bet.player_id, excess))
            return bet._replace(amount=allowed.main, side=allowed.side)
        return bet

    def _seat(self, bets: list[Bet], now: float) -> list[Bet]:
        """Begin or continue each player's sitting. Return the bets in the order of their seats."""
        sittings = {player: each for player, each in self.sittings.items() if each.lasts(now)}
        for bet in bets:
            sitting = sittings.get(bet.player_id) or Sitting(now, is_first=bet.is_first)
            sittings[bet.player_id] = sitting._replace(
                at=now, bet=bet.amount, side=bet.side, is_leaving=False
            )
        while len(sittings) > _MOST_SITTINGS:
            del sittings[min(sittings, key=lambda player: sittings[player].at)]
        self.sittings, order = sittings, list(sittings)
        return sorted(bets, key=lambda bet: order.index(bet.player_id))

    def _ready_shoe(self, opening: Bet, context: Context) -> Shoe:
        rules = context.settings.rules
        is_idle = self.shoe and self.shoe.seed and context.now >= self.played_at + IDLE_SHOE_SECONDS
        if is_idle or self.needs_new_shoe(rules):
            self.retire_shoe()
        if self.shoe is None:
            self.shoe = Shoe.shuffled(
                opening.id,
                rules.decks,
                self.next_seed or context.new_seed(),
                sealed_ahead=bool(self.next_seed) and opening.at >= self.sealed_at,
            )
            self.next_seed, self.sealed_at = context.new_seed(), context.now
        return self.shoe

    def _after_play(self, round: Round, context: Context) -> None:
        assert self.shoe
        round.cards_left, round.ran_dry = self.shoe.cards_left, self.shoe.ran_dry
        if round.phase is Phase.OVER:
            self._end(round, context)

    def _end(self, round: Round, context: Context) -> None:
        now = context.now
        self.round = None
        self.last_version = round.version
        self.last_round = None if round.cancelled else round
        if round.game and self.shoe:
            shoe, self.played_at = self.shoe, now
            self.events.append(Ended(round, shoe.id, shoe.round_start, shoe.dealt_this_round))
            if self.needs_new_shoe(context.settings.rules):
                self.retire_shoe()
        else:
            self.events.append(Ended(round))
        for player_id, state in round.seat_states.items():
            sitting = self.sittings.get(player_id) or Sitting(now, round.bets_of(player_id).main)
            if not round.cancelled:
                sitting = sitting.after(round.dealt.net(round.seat(player_id).player))
            is_expected = not (state.timed_out or self.is_solo)  # Nobody waits for the absent.
            sitting = sitting._replace(at=now, version=round.version, is_expected=is_expected)
            self.sittings[player_id] = state.sitting = sitting
        if self.waiting:
            self._open_betting(now)
