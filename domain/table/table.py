"""A table: bets that wait, the round in play, and the shoe that outlasts it."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domain import errors
from domain.chips import Chips
from domain.economy.server_settings import ServerSettings
from domain.game import MAX_SEATS, Game
from domain.moves import Move, Situation
from domain.players import ComputerPlayer, HumanPlayer
from domain.table.events import Ended, Event, Refunded, Retired, Staked
from domain.table.round import BETTING_SECONDS, Bet, Cancelled, Round
from domain.table.shoe import Shoe, seal
from domain.views import Phase

COMPANY_SECONDS = 120  # for how long a table expects its last players to bet again
DOUBLE_CLICK_SECONDS = 0.3
IDLE_SHOE_SECONDS = 3600
MAX_WAITING = 7 * MAX_SEATS
# The pauses before each new try to show a result. Then the table gives up on its message.
REDRAW_SECONDS = (10, 20, 60, 300, 1800)


class TableId(NamedTuple):
    server_id: int
    channel_id: int
    owner_id: int = 0  # 0 for the channel's shared table


class Context(NamedTuple):
    """What a table is handed in place of a clock, a bank and a source of randomness."""

    now: float
    settings: ServerSettings
    wallet: Callable[[int], Chips]
    new_seed: Callable[[], bytes]


@dataclass(slots=True, repr=False)  # a repr would put the next seed in a log
class Table:
    key: TableId
    round: Round | None = None
    waiting: list[Bet] = field(default_factory=list)
    unshown: list[Round] = field(default_factory=list)  # over, but their message may not say so
    shoe: Shoe | None = None
    last_shoe_id: int | None = None
    next_seed: bytes = b""
    sealed_at: float = 0
    played_at: float = 0
    regulars: dict[int, float] = field(default_factory=dict)  # player to when they last played
    presses: dict[int, tuple[str, float]] = field(default_factory=dict)  # each player's latest
    events: list[Event] = field(default_factory=list)  # not stored

    @property
    def rounds(self) -> list[Round]:
        return [*self.unshown, self.round] if self.round else list(self.unshown)

    @property
    def deadline(self) -> float | None:
        times = [round.next_deadline for round in self.rounds]
        if self.shoe and not self.round:
            times.append(self.played_at + IDLE_SHOE_SECONDS)
        return min(times, default=None)

    def stakes(self) -> dict[int, Chips]:
        stakes = {bet.player_id: bet.amount for bet in self.waiting}
        for seat in self.round.game.seats if self.round and self.round.game else ():
            stakes[seat.player.id] = stakes.get(seat.player.id, 0) + seat.staked
        return stakes

    def find(self, round_id: int) -> Round | None:
        return next((round for round in self.rounds if round.id == round_id), None)

    def waiting_bet(self, player_id: int) -> Bet | None:
        return next((bet for bet in self.waiting if bet.player_id == player_id), None)

    def note_press(self, player_id: int, button: str, now: float) -> None:
        self.presses = {
            player: press for player, press in self.presses.items() if _just_now(press[1], now)
        }
        last = self.presses.get(player_id)
        if last and last[0] == button:
            raise errors.DoubleClick
        self.presses[player_id] = (button, now)

    def place(self, bets: Sequence[Bet], context: Context) -> Round:
        """Take bets for the next deal. Gives the round whose message shows them."""
        if len(self.waiting) >= MAX_WAITING:
            raise errors.TableFull
        for bet in bets:
            self.waiting.append(bet)
            self.events.append(Staked(bet.player_id, bet.amount, "bet"))
        round, opens = self.round, self.round is None
        if round is None:
            round = self._open_betting(context.now)
        else:
            round.version += 1
        if opens or round.message_id:
            self._deal_if_ready(context)
        return round

    def take_back(self, player_id: int, context: Context) -> Chips:
        bet = self.waiting_bet(player_id)
        if bet is None or self.round is None:
            raise errors.NoWaitingBet
        self.waiting.remove(bet)
        self.regulars.pop(player_id, None)
        self.events.append(Refunded(player_id, bet.amount))
        self.round.version += 1
        if not self.waiting and self.round.phase is Phase.BETTING:
            self.cancel(Cancelled.NO_BETS, context)
        elif self.round.message_id:
            self._deal_if_ready(context)
        return bet.amount

    def play(
        self, round_id: int, player_id: int, move: Move, context: Context, shown: int | None = None
    ) -> None:
        """`shown` is the version of the round in the message that was pressed."""
        round = self.live(round_id)
        player = round.player(player_id)
        if shown is not None:
            self.note_press(player_id, move, context.now)
            if shown < round.seat_states[player_id].revision:
                raise errors.StalePress
        seat = round.dealt.seat_of(player)
        before = seat.staked
        round.play(player, move, context.wallet(player_id), context.now)
        if seat.staked > before:
            self.events.append(Staked(player_id, seat.staked - before, move))
        self._after_play(round, context)

    def ask_hint(self, round_id: int, player_id: int, context: Context) -> Situation:
        round = self.live(round_id)
        situation = round.dealt.situation(round.player(player_id), context.wallet(player_id))
        if not situation.moves:
            if round.phase is Phase.INSURANCE:
                raise errors.IllegalMove("hint", errors.Obstacle.WAITING_FOR_INSURANCE)
            raise errors.SeatDone
        round.seat_states[player_id].hinted = True
        return situation

    def posted(self, round_id: int, message_id: int, context: Context) -> None:
        """A message shows the round. Of several, the newest is the table."""
        round = self.find(round_id)
        if round and message_id > (round.message_id or 0):
            round.message_id = message_id
            if round is self.round:
                self._deal_if_ready(context)

    def drop_shown(self, round_ids: Container[int]) -> None:
        self.unshown = [round for round in self.unshown if round.id not in round_ids]

    def tick(self, context: Context, awake_since: float) -> list[Round]:
        """Act on each deadline that has passed. Gives the results that need another redraw."""
        now, round = context.now, self.round
        again = self._due_redraws(now)
        if round is None:
            self.played_at = min(self.played_at, now)
            if now >= self.played_at + IDLE_SHOE_SECONDS:
                self.retire_shoe()
                self.regulars, self.presses = {}, {}
        elif not round.renew_deadlines(now, awake_since) and round.next_deadline <= now:
            if round.phase is not Phase.BETTING:
                round.time_out(now, context.wallet)
                self._after_play(round, context)
            elif round.message_id:
                self._deal(round, context)
            else:
                self.cancel(Cancelled.NOT_POSTED, context)
        return again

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

    def forget(self, player_id: int) -> None:
        """Drop each trace of a player who has no stake here."""
        self.regulars.pop(player_id, None)
        self.presses.pop(player_id, None)
        self.unshown = [round for round in self.unshown if player_id not in round.seat_states]
        if player_id == self.key.owner_id:
            self.retire_shoe()

    def live(self, round_id: int) -> Round:
        if self.round is None or self.round.id != round_id:
            raise errors.RoundOver
        return self.round

    def _open_betting(self, now: float) -> Round:
        self.round = Round(self.waiting[0].id, now + BETTING_SECONDS)
        self.round.next_seal = seal(self.next_seed) if self.next_seed else ""
        return self.round

    def _deal_if_ready(self, context: Context) -> None:
        if self.round is None or self.round.phase is not Phase.BETTING:
            return
        self.regulars = {
            player: at
            for player, at in self.regulars.items()
            if 0 <= context.now - at < COMPANY_SECONDS
        }
        all_have_bet = self.regulars.keys() <= {bet.player_id for bet in self.waiting}
        if all_have_bet or len(self.waiting) >= MAX_SEATS:
            self._deal(self.round, context)

    def _deal(self, round: Round, context: Context) -> None:
        bets, self.waiting = self.waiting[:MAX_SEATS], self.waiting[MAX_SEATS:]
        shoe = self._ready_shoe(bets[-1], context)
        shoe.start_round()
        game = Game(shoe, context.settings.rules)
        for bet in bets:
            kind = ComputerPlayer if bet.is_computer else HumanPlayer
            amount = min(bet.amount, context.settings.max_bet)  # it may have fallen since the bet
            if amount < bet.amount:
                self.events.append(Refunded(bet.player_id, bet.amount - amount))
            game.bet(kind(bet.name, id=bet.player_id), amount)
        if shoe.seed:
            round.new_shoe = shoe.position == 0
            round.seal, round.next_seal = seal(shoe.seed), seal(self.next_seed)
        round.deal(game, context.now, context.settings.turn_seconds)
        self._after_play(round, context)

    def _ready_shoe(self, opening: Bet, context: Context) -> Shoe:
        rules = context.settings.rules
        if self.shoe and self.shoe.seed and context.now >= self.played_at + IDLE_SHOE_SECONDS:
            self.retire_shoe()
        self._retire_if_spent(context)
        if self.shoe is None:
            self.shoe = Shoe.shuffled(
                opening.id,
                rules.decks,
                self.next_seed or context.new_seed(),
                sealed_ahead=bool(self.next_seed) and opening.at >= self.sealed_at,
            )
            self.next_seed, self.sealed_at = context.new_seed(), context.now
        return self.shoe

    def _retire_if_spent(self, context: Context) -> None:
        rules = context.settings.rules
        if self.shoe and self.shoe.is_spent(rules.decks, rules.penetration):
            self.retire_shoe()

    def _after_play(self, round: Round, context: Context) -> None:
        assert self.shoe
        round.cards_left, round.ran_dry = self.shoe.cards_left, self.shoe.ran_dry
        if round.phase is Phase.OVER:
            self._end(round, context)

    def _end(self, round: Round, context: Context) -> None:
        now = context.now
        self.round = None
        round.deadline = now + REDRAW_SECONDS[0]
        if round.message_id or round.game:
            self.unshown.append(round)
        if round.game and self.shoe:
            shoe, self.played_at = self.shoe, now
            self.events.append(Ended(round, shoe.id, shoe.round_start, shoe.dealt_this_round))
            self._retire_if_spent(context)
        for player_id, turn in round.seat_states.items():
            self.regulars[player_id] = now
            if turn.timed_out or self.key.owner_id:
                del self.regulars[player_id]  # nobody waits for an absent player
        if self.waiting:
            self._open_betting(now)

    def _due_redraws(self, now: float) -> list[Round]:
        due = [r for r in self.unshown if not now < r.deadline <= now + REDRAW_SECONDS[r.redraws]]
        for round in due:
            round.redraws += 1
            if round.redraws == len(REDRAW_SECONDS):
                self.unshown.remove(round)
            else:
                round.deadline = now + REDRAW_SECONDS[round.redraws]
        return due


def _just_now(at: float, now: float) -> bool:
    return abs(now - at) < DOUBLE_CLICK_SECONDS
