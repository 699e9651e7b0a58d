"""What happened in a round, and why, in plain words."""

from bot.ui.i18n import _
from bot.ui.labels import side_hand_label
from bot.ui.numbers import format_amount
from domain.chips import Chips
from domain.rules import Rules
from domain.seats import Outcome
from domain.side_bet import PAYS
from domain.views import HIDDEN, CardsView, GameView, HandView, SeatView

BLACKJACK_MARK, BIG_WIN_MARK = "✨", "💰"

_BIG_ODDS = 30


def total(hand: CardsView) -> str:
    if hand.is_natural:
        return _("blackjack")
    # An ace may count as 1 or 11 until the hand is finished. Then only the higher matters.
    is_open = not hand.is_finished if isinstance(hand, HandView) else HIDDEN in hand.cards
    if is_open and hand.is_soft and hand.total < 21:
        return _("{low} or {high}").format(low=hand.total - 10, high=hand.total)
    return str(hand.total)


def is_even_money(seat: SeatView, rules: Rules) -> bool:
    """Insuring a natural at 3:2 wins one bet, whatever the dealer has."""
    return seat.hands[0].is_natural and rules.payout == "3:2"


def celebration(seat: SeatView, balance: Chips) -> str:
    """A win is big if it is twice the bet, or adds a quarter to the player's chips."""
    net = seat.net or 0
    if net > 0 and seat.hands[0].is_natural and not seat.insurance:
        return BLACKJACK_MARK
    return BIG_WIN_MARK if net >= 2 * seat.bet or 4 * net >= balance - net > 0 else ""


def is_big_side_win(seat: SeatView) -> bool:
    return seat.side_hand is not None and PAYS[seat.side_hand] >= _BIG_ODDS


def side_result(seat: SeatView) -> tuple[str, str]:
    """Return the name of a side bet's hand, if it won, and what became of the bet."""
    if not seat.side_hand:
        return "", _("The side bet loses {amount}.").format(amount=format_amount(seat.side))
    hand = _("{hand}!").format(hand=side_hand_label(seat.side_hand))
    return hand, _("The side bet wins {amount}.").format(amount=format_amount(seat.side_win))


def insurance_offer(seat: SeatView, rules: Rules) -> tuple[str, str]:
    """Return the offer's title and its terms."""
    if not is_even_money(seat, rules):
        title = _("Insure for {price}?").format(price=format_amount(seat.bet // 2))
        return title, _("It pays {win} on a dealer blackjack.").format(win=format_amount(seat.bet))
    return _("Dealer shows an ace"), _(
        "Even money wins {sure_win} for sure. Otherwise you win {full_win}, unless the dealer "
        "has blackjack too."
    ).format(sure_win=format_amount(seat.bet), full_win=format_amount(seat.bet * 3 // 2))


def dealer_result(game: GameView) -> str:
    dealer = game.dealer
    if dealer.is_natural:
        return _("Dealer has blackjack.")
    if dealer.total > 21:
        return _("Dealer busts with {total}.").format(total=dealer.total)
    return _("Dealer has {total}.").format(total=dealer.total)


def cause(game: GameView, seat: SeatView) -> str:
    if seat.insurance and is_even_money(seat, game.rules):
        return _("Even money.")
    if len(seat.hands) == 1:
        sentences = [_why(game, seat.hands[0])]
    elif all(hand.outcome is Outcome.BUST for hand in seat.hands):
        sentences = [_("All your hands bust.")]
    else:
        sentences = [dealer_result(game)]
    if seat.insurance_net:
        sentences.append(
            _("Insurance pays.") if seat.insurance_net > 0 else _("Insurance is lost.")
        )
    return " ".join(sentences)


def gain(seat: SeatView) -> str:
    if seat.net:
        words = _("You win {amount}.") if seat.net > 0 else _("You lose {amount}.")
        return words.format(amount=format_amount(abs(seat.net)))
    is_push = all(hand.outcome is Outcome.PUSH for hand in seat.hands)
    return _("Push: your bet comes back.") if is_push else _("You break even.")


def _why(game: GameView, hand: HandView) -> str:
    dealer = game.dealer
    match hand.outcome:
        case Outcome.BLACKJACK:
            return _("Blackjack!")
        case Outcome.BUST:
            return _("You bust with {total}.").format(total=hand.total)
        case Outcome.SURRENDER:
            return _("You surrender.")
        case Outcome.PUSH if hand.is_natural:
            return _("You both have blackjack.")
        case Outcome.PUSH:
            return _("You both have {total}.").format(total=hand.total)
    if dealer.is_natural or dealer.total > 21:
        return dealer_result(game)
    if hand.outcome is Outcome.WIN:
        return _("Your {own} beats the dealer's {dealer}.").format(
            own=hand.total, dealer=dealer.total
        )
    return _("Dealer's {dealer} beats your {own}.").format(own=hand.total, dealer=dealer.total)
