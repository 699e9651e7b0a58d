"""The words for the game's refusals of a bet or a move."""

from bot.ui.i18n import N_, _
from bot.ui.numbers import format_amount
from bot.ui.refusals.display import Display
from domain import errors
from domain.errors import Obstacle, Refusal
from domain.moves import Move
from domain.tournament import errors as tournaments
from storage.tables import DamagedTable

# An obstacle that can stop several moves has a sentence for each of them.
_OBSTACLES: dict[Obstacle, str | dict[str, str]] = {
    Obstacle.INSURANCE_FIRST: N_("The dealer shows an ace, so accept or decline the offer first."),
    Obstacle.WAITING_FOR_INSURANCE: N_("You have answered. Play goes on once the others have too."),
    Obstacle.NO_INSURANCE_OFFERED: N_("Insurance is offered only at the deal, against an ace."),
    Obstacle.RULE_IS_OFF: {
        Move.DOUBLE: N_("You can't double at this table: the house rules don't allow it."),
        Move.SPLIT: N_("You can't split at this table: the house rules don't allow it."),
        Move.SURRENDER: N_("You can't surrender at this table: the house rules don't allow it."),
    },
    Obstacle.NOT_FIRST_TWO_CARDS: {
        Move.DOUBLE: N_("You can double only on your first two cards. Hit or stand."),
        Move.SPLIT: N_("You can split only on your first two cards. Hit or stand."),
        Move.SURRENDER: N_("You can surrender only on your first two cards. Hit or stand."),
    },
    Obstacle.AFTER_SPLIT: {
        Move.DOUBLE: N_("You can't double after a split. Hit or stand."),
        Move.SURRENDER: N_("You can't surrender after a split. Hit or stand."),
    },
    Obstacle.WRONG_TOTAL: N_("The house rules don't allow doubling on this total. Hit or stand."),
    Obstacle.NOT_A_PAIR: N_("You can split only two cards of equal value. Hit or stand."),
    Obstacle.TOO_MANY_HANDS: N_("You have as many hands as this table allows. Play this one on."),
    Obstacle.SPLIT_ACES: N_("Split aces get one card each. Split again or stand."),
}


def about_a_bet(refusal: Refusal, display: Display, currency: str) -> str | None:
    match refusal:
        case errors.BetOutOfLimits(bet, least, most):
            words = (
                _("That is below the minimum. Bets here are from {least} to {most}.")
                if bet < least
                else _("That is above the maximum. Bets here are from {least} to {most}.")
            )
            return words.format(least=format_amount(least), most=display.money(most, currency))
        case errors.SideBetTooLarge(bet):
            return _("A side bet can't be more than your main bet. Make it {most} or less.").format(
                most=format_amount(bet)
            )
        case errors.SideBetIsOff():
            return _("There is no side bet here. Bet without one.")
        case errors.AlreadyBet(bet):
            return _("You already have {bet} on the next deal. Take it back to change it.").format(
                bet=display.money(bet, currency)
            )
        case errors.TableFull():
            return _("The queue for this table is full. Use /blackjack solo:True to play now.")
        case errors.NoWaitingBet():
            return _("You have no bet waiting here: it was dealt, or went back. See /balance.")
        case tournaments.TournamentOver():
            return _("That game is over. Its message in the channel says how it ended.")
        case tournaments.NotBegun(starts_at):
            return _("Play begins {when}. Press Deal then.").format(when=display.when(starts_at))
        case tournaments.NoHandsLeft():
            return _("You have played all your hands. The results come at the end.")
        case tournaments.KnockedOut():
            return _("Your stack is below the minimum bet, so you are out.")
    return None


def about_a_round(refusal: Refusal, display: Display, currency: str) -> str | None:
    match refusal:
        case errors.IllegalMove(move, obstacle):
            words = _OBSTACLES[obstacle]
            return _(words if isinstance(words, str) else words[move])
        case DamagedTable(table_id) if not table_id.has_manager:
            return _("Your table's record was damaged, so any bet on it has gone back. Try again.")
        case DamagedTable():
            return _(
                "A table's record here is damaged, but your chips are safe. Ask a manager to "
                "type /casino close in this channel, and each bet will go back."
            )
        case errors.NotDealt():
            return _("The cards are not out yet.")
        case errors.RoundOver():
            return _("That round is over, so that press did nothing. /history has its result.")
        case errors.NotSeated():
            return _("You have no hand in this round. Type /blackjack to play.")
        case errors.SeatDone():
            return _("Your hand is finished. The dealer plays once everyone is done.")
        case errors.UnknownCard(typed):
            return _("{typed} is not a card. Write a rank and a suit, such as AS or 10H.").format(
                typed=display.excerpt(typed)
            )
    return None
