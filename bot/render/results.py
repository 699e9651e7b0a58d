"""What happened in a round, and why, in plain words."""

from domain.chips import format_chips
from domain.rules import Rules
from domain.seats import Outcome
from domain.views import CardsView, GameView, HandView, SeatView

OUTCOMES = {
    Outcome.BLACKJACK: "wins",
    Outcome.WIN: "wins",
    Outcome.PUSH: "push",
    Outcome.LOSE: "loses",
    Outcome.BUST: "bust",
    Outcome.SURRENDER: "surrendered",
}


def total(hand: CardsView) -> str:
    if hand.is_natural:
        return "blackjack"
    return f"soft {hand.total}" if hand.is_soft and hand.total < 21 else str(hand.total)


def is_even_money(seat: SeatView, rules: Rules) -> bool:
    """Insuring a natural at 3:2 wins one bet, whatever the dealer has."""
    return seat.hands[0].is_natural and rules.payout == "3:2"


def insurance_offer(seat: SeatView, rules: Rules) -> str:
    if is_even_money(seat, rules):
        return (
            f"Insurance is even money for you: a sure win of {format_chips(seat.bet)}. Decline, "
            f"and you win {format_chips(seat.bet * 3 // 2)} unless the dealer has blackjack too."
        )
    price = format_chips(seat.bet // 2)
    return f"Insurance costs {price}, and pays 2:1 if the dealer has blackjack."


def dealer_result(game: GameView) -> str:
    dealer = game.dealer
    if dealer.total > 21:
        return f"Dealer busts with {dealer.total}."
    return f"Dealer has {'blackjack' if dealer.is_natural else dealer.total}."


def own_result(game: GameView, seat: SeatView) -> str:
    """Said to the seat's player."""
    assert seat.net is not None
    if seat.insurance and is_even_money(seat, game.rules):
        return f"Even money. You win {format_chips(seat.net)}."
    if len(seat.hands) == 1:
        sentences = [_why(game, seat.hands[0])]
    elif all(hand.outcome is Outcome.BUST for hand in seat.hands):
        sentences = ["All your hands bust."]
    else:
        sentences = [dealer_result(game)]
    if seat.insurance_net:
        sentences.append("Insurance pays." if seat.insurance_net > 0 else "Insurance is lost.")
    if seat.net:
        sentences.append(f"You {'win' if seat.net > 0 else 'lose'} {format_chips(abs(seat.net))}.")
    elif all(hand.outcome is Outcome.PUSH for hand in seat.hands):
        sentences.append("It's a push: your bet comes back.")
    else:
        sentences.append("You break even.")
    return " ".join(sentences)


def _why(game: GameView, hand: HandView) -> str:
    dealer = game.dealer
    match hand.outcome:
        case Outcome.BLACKJACK:
            return "Blackjack!"
        case Outcome.BUST:
            return f"You bust with {hand.total}."
        case Outcome.SURRENDER:
            return "You surrender."
        case Outcome.PUSH:
            return f"You both have {'blackjack' if hand.is_natural else hand.total}."
    if dealer.is_natural or dealer.total > 21:
        return dealer_result(game)
    if hand.outcome is Outcome.WIN:
        return f"Your {hand.total} beats the dealer's {dealer.total}."
    return f"Dealer's {dealer.total} beats your {hand.total}."
