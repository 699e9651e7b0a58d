"""One round of blackjack, from the bets to the payouts."""

from domain import errors
from domain.card_sets import CardSource, Hand
from domain.cards import Card, Face
from domain.chips import CHIP, Chips
from domain.errors import Obstacle
from domain.moves import INSURANCE_MOVES, Move, Situation, hand_moves, obstacle
from domain.players import Dealer, Player
from domain.rules import Rules
from domain.seats import Seat, Wager
from domain.side_bet import side_hand
from domain.views import HIDDEN, CardsView, GameView, HandView, Phase, SeatView

MAX_SEATS = 7
_DEFAULT_RULES = Rules()


class Game:
    """All seats act at once, each on its own hands. The dealer plays when the last is done.

    Where a method takes `funds`, that is what the player has besides their stakes. If it is left
    out, the player can afford any move.
    """

    def __init__(self, stock: CardSource, rules: Rules = _DEFAULT_RULES) -> None:
        self.stock = stock
        self.rules = rules
        self.dealer = Dealer(hits_soft_17=rules.soft17 == "hit")
        self.seats: list[Seat] = []
        self.phase = Phase.BETTING

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def upcard(self) -> Card:
        if self.phase is Phase.BETTING:
            raise errors.NotDealt
        return self.dealer.hand[0]

    def bet(self, player: Player, amount: Chips, side: Chips = 0) -> None:
        """Seat `player` with a bet of whole chips, such as `chips(10)`, and any side bet."""
        if self.phase is not Phase.BETTING:
            raise errors.AlreadyDealt
        _check_amount(amount)
        if side:
            _check_amount(side)
        if side > amount:
            raise errors.SideBetTooLarge(amount)
        for seat in self.seats:
            if seat.player is player:
                raise errors.AlreadyBet(seat.bet)
        if len(self.seats) == MAX_SEATS:
            raise errors.TableFull
        player.hand = Hand((), self.rules.decks)
        self.seats.append(Seat(player, amount, [Wager(player.hand, amount)], side=side))

    def deal(self) -> None:
        """Deal a card to each seat and then to the dealer, twice. The last is the hole card."""
        if self.phase is not Phase.BETTING:
            raise errors.AlreadyDealt
        if not self.seats:
            raise errors.NoBets
        draw, dealer = self.stock.draw, self.dealer.hand
        for _ in range(2):
            for seat in self.seats:
                seat.player.hand.add(draw())
            dealer.add(draw())
        upcard, hole_card = dealer
        hole_card.face = Face.DOWN
        for seat in self.seats:
            if seat.side:
                seat.side_hand = side_hand(*seat.player.hand, upcard)
        if upcard.rank_value == 1:
            self.phase = Phase.INSURANCE
        else:
            self._peek()

    def transfer_cards(self, player: Player, count: int = 1) -> None:
        """Move cards from the stock to a player's hand, with no regard to the rules."""
        for _ in range(count):
            player.hand.add(self.stock.draw())

    def legal_moves(self, player: Player, funds: Chips | None = None) -> tuple[Move, ...]:
        seat = self.seat_of(player)
        if self.phase is Phase.PLAYING and not seat.is_done:
            moves = hand_moves(player.hand, self.rules, len(seat.wagers))
        elif self.phase is Phase.INSURANCE and seat.insurance is None:
            moves = INSURANCE_MOVES
        else:
            return ()
        if funds is None:
            return moves
        return tuple(move for move in moves if _price(move, seat) <= funds)

    def situation(self, player: Player, funds: Chips | None = None) -> Situation:
        return Situation(
            tuple(sorted([card.rank_value for card in player.hand])),
            self.upcard.rank_value,
            self.legal_moves(player, funds),
            len(self.seat_of(player).wagers),
        )

    def play(self, player: Player, move: Move, funds: Chips | None = None) -> None:
        """Make a move, or raise a `Refusal` and change nothing."""
        if type(move) is not Move:
            move = Move(move)
        seat = self.seat_of(player)
        self._check(seat, move, funds)
        if self.phase is Phase.INSURANCE:
            seat.insurance = _price(move, seat)
            if all(other.insurance is not None for other in self.seats):
                self._peek()
            return
        wager = seat.wagers[seat.turn]
        if move is Move.STAND:
            seat.turn += 1
        elif move is Move.HIT:
            wager.hand.add(self.stock.draw())
        elif move is Move.DOUBLE:
            wager.hand.add(self.stock.draw())
            wager.stake += seat.bet
            seat.turn += 1
        elif move is Move.SPLIT:
            seat.wagers[seat.turn : seat.turn + 1] = [
                Wager(Hand([card], self.rules.decks, is_split=True), seat.bet)
                for card in wager.hand
            ]
        else:
            wager.surrendered = True
            seat.turn += 1
        self._advance(seat)

    def play_turn(self, player: Player) -> None:
        """Decline insurance, then hit or stand as the player's `pick_card` says.

        If other players have yet to answer the offer of insurance, this stops after declining it.
        Call it again once they have answered.
        """
        seat = self.seat_of(player)
        if self.phase is Phase.INSURANCE and seat.insurance is None:
            self.play(player, Move.NO_INSURANCE)
        while self.phase is Phase.PLAYING and not seat.is_done:
            self.play(player, Move.HIT if player.pick_card() else Move.STAND)

    def net(self, player: Player) -> Chips:
        """Return what the player won or lost. The round must be over."""
        if self.phase is not Phase.OVER:
            raise ValueError("The round is not over. Play each seat until game.is_over is true.")
        return self.seat_of(player).net(self.dealer.hand, self.rules)

    def seat_of(self, player: Player) -> Seat:
        for seat in self.seats:
            if seat.player is player:
                return seat
        raise errors.NotSeated

    def view(self) -> GameView:
        hand = self.dealer.hand
        shown = Hand(card for card in hand if card.face is Face.UP)
        cards = tuple([str(card) if card.face is Face.UP else HIDDEN for card in hand])
        dealer = CardsView(cards, shown.value, shown.is_soft, shown.has_blackjack)
        return GameView(self.phase, self.rules, dealer, tuple(map(self._seat_view, self.seats)))

    def _check(self, seat: Seat, move: Move, funds: Chips | None) -> None:
        if self.phase is Phase.PLAYING:
            if seat.is_done:
                raise errors.SeatDone
            why = obstacle(move, seat.player.hand, self.rules, len(seat.wagers))
        elif self.phase is not Phase.INSURANCE:
            raise errors.RoundOver if self.is_over else errors.NotDealt
        elif seat.insurance is not None:
            why = Obstacle.WAITING_FOR_INSURANCE
        else:
            why = None if move in INSURANCE_MOVES else Obstacle.INSURANCE_FIRST
        if why:
            raise errors.IllegalMove(move, why)
        if funds is not None and _price(move, seat) > funds:
            raise errors.NotEnoughChips(move, funds, _price(move, seat))

    def _peek(self) -> None:
        self.phase = Phase.PLAYING
        dealer_has_natural = self.dealer.hand.has_blackjack
        for seat in self.seats:
            if dealer_has_natural or seat.player.hand.has_blackjack:
                seat.turn = 1
        self._finish_if_all_done()

    def _advance(self, seat: Seat) -> None:
        """Go on to the seat's next hand that has a choice to make. With none, the round may end."""
        while not seat.is_done:
            hand = seat.player.hand = seat.wagers[seat.turn].hand
            if hand.is_split and len(hand) == 1:
                hand.add(self.stock.draw())
            if hand.value < 21 and (
                not hand.is_split or len(hand_moves(hand, self.rules, len(seat.wagers))) > 1
            ):
                return
            seat.turn += 1
        self._finish_if_all_done()

    def _finish_if_all_done(self) -> None:
        dealer_must_draw = False
        for seat in self.seats:
            if not seat.is_done:
                return
            for wager in seat.wagers:
                dealer_must_draw |= wager.depends_on_dealer
        self.dealer.hand[1].face = Face.UP
        while dealer_must_draw and self.dealer.pick_card():
            self.dealer.hand.add(self.stock.draw())
        self.phase = Phase.OVER

    def _seat_view(self, seat: Seat) -> SeatView:
        dealer, over = self.dealer.hand, self.is_over
        hands = [
            HandView(
                cards=tuple(map(str, wager.hand)),
                total=wager.hand.value,
                is_soft=wager.hand.is_soft,
                is_natural=wager.hand.has_blackjack,
                stake=wager.stake,
                is_active=self.phase is Phase.PLAYING and index == seat.turn,
                is_finished=over or index < seat.turn,
                is_doubled=wager.stake > seat.bet,
                outcome=wager.outcome(dealer)
                if over or wager.surrendered or wager.hand.is_busted
                else None,
                net=wager.net(dealer, self.rules) if over else None,
            )
            for index, wager in enumerate(seat.wagers)
        ]
        return SeatView(
            player_id=seat.player.id,
            name=seat.player.name,
            bet=seat.bet,
            hands=tuple(hands),
            moves=self.legal_moves(seat.player),
            insurance=seat.insurance,
            insurance_net=seat.insurance_net(dealer) if over else None,
            net=seat.net(dealer, self.rules) if over else None,
            side=seat.side,
            side_hand=seat.side_hand,
        )


def _check_amount(amount: Chips) -> None:
    if isinstance(amount, str):
        raise TypeError(f"A bet cannot be text. Convert it with chips({amount!r}).")
    if amount <= 0 or amount % CHIP:
        raise errors.BadBet(amount)


def _price(move: Move, seat: Seat) -> Chips:
    if move is Move.INSURANCE:
        return seat.bet // 2
    return seat.bet if move is Move.DOUBLE or move is Move.SPLIT else 0
