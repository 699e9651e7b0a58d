"""What one may see of a round at a table."""

from dataclasses import dataclass, replace

from domain.card_sets import Hand
from domain.cards import Card
from domain.economy.server_settings import ServerSettings
from domain.seats import Outcome
from domain.table.round import Bet, Cancelled, Round, SeatState
from domain.table.table import Table
from domain.views import CardsView, GameView, HandView, Phase, SeatView


@dataclass(frozen=True)
class RoundView:
    settings: ServerSettings
    id: int
    version: int
    phase: Phase
    deadline: float
    game: GameView | None  # It is None before the deal, and if the round was cancelled.
    seat_states: dict[int, SeatState]
    waiting: tuple[Bet, ...]
    cancelled: Cancelled | None
    seal: str
    cards_left: int
    new_shoe: bool
    ran_dry: bool
    is_visible: bool
    needs_new_shoe: bool  # The next cards to be dealt will come from a new shoe.
    previous: "RoundView | None"

    @property
    def results(self) -> "RoundView":
        """The round whose cards are in view. Until the deal, that is the one before."""
        return self.previous or self

    @property
    def lone_seat(self) -> SeatView | None:
        """The seat of a player who is alone in the round."""
        return self.game.seats[0] if self.game and len(self.game.seats) == 1 else None


def view_round(table: Table, round: Round, settings: ServerSettings) -> RoundView:
    return RoundView(
        settings=settings,
        id=round.id,
        version=round.version,
        phase=round.phase,
        deadline=round.deadline,
        game=round.game.view() if round.game and not round.cancelled else None,
        seat_states=round.seat_states,
        waiting=tuple(table.waiting) if round is table.round else (),
        cancelled=round.cancelled,
        seal=round.seal,
        cards_left=round.cards_left,
        new_shoe=round.new_shoe,
        ran_dry=round.ran_dry,
        is_visible=round.is_visible,
        needs_new_shoe=table.needs_new_shoe(settings.rules),
        previous=view_round(table, round.previous, settings) if round.previous else None,
    )


def before_the_dealer_draws(game: GameView) -> GameView:
    """Return a finished game as it was when the hole card had just been turned."""

    def undecided(hand: HandView) -> HandView:
        is_lost = hand.outcome in (Outcome.BUST, Outcome.SURRENDER)
        return hand if is_lost else replace(hand, outcome=None, net=None)

    cards = game.dealer.cards[:2]
    held = Hand(map(Card.parse, cards))
    seats = [
        replace(seat, hands=tuple(map(undecided, seat.hands)), insurance_net=None, net=None)
        for seat in game.seats
    ]
    dealer = CardsView(cards, held.value, held.is_soft, is_natural=False)
    return GameView(Phase.PLAYING, game.rules, dealer, tuple(seats))
