"""Each refusal of `domain` in words: the cause, and the way out. The bot words its own."""

from bot.ui.i18n import N_, _
from bot.ui.numbers import format_amount
from bot.ui.text import either, excerpt, listed, money, role, when
from domain import errors
from domain.economy import accounts
from domain.economy.amounts import AmountFault, BadAmount
from domain.economy.rewards import RoleInUse, ShopIsFull
from domain.economy.server_settings import (
    DEFAULT_CURRENCY,
    BetOutOfLimits,
    LimitsCross,
    SideBetIsOff,
)
from domain.errors import Obstacle, Refusal
from domain.moves import Move
from domain.table.table import NoWaitingBet
from domain.tournament import KnockedOut, NoHandsLeft, NotBegun, TournamentOver
from storage.tables import DamagedTable

# These have no blanks.
_FIXED: dict[type[Refusal], str] = {
    SideBetIsOff: N_("There is no side bet here. Bet without one."),
    errors.TableFull: N_("The queue for this table is full. Use /blackjack solo:True to play now."),
    NoWaitingBet: N_("You have no bet waiting here: it was dealt, or went back. See /balance."),
    TournamentOver: N_("That game is over. Its message in the channel says how it ended."),
    NoHandsLeft: N_("You have played all your hands. The results come at the end."),
    KnockedOut: N_("Your stack is below the minimum bet, so you are out."),
    errors.NotDealt: N_("The cards are not out yet."),
    errors.RoundOver: N_("That round is over, so that press did nothing. /history has its result."),
    errors.NotSeated: N_("You have no hand in this round. Type /blackjack to play."),
    errors.SeatDone: N_("Your hand is finished. The dealer plays once everyone is done."),
    accounts.DailyIsOff: N_("This server has no daily payout."),
}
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
_BAD_AMOUNTS = {
    AmountFault.UNREADABLE: N_("I can't read {typed} as an amount. Try 50, 1k, half or all."),
    AmountFault.AMBIGUOUS: N_(
        "{typed} could mean two amounts. Write it in plain digits, such as 1000."
    ),
    AmountFault.NOT_POSITIVE: N_("{typed} is not more than zero. Try 50, 1k, half or all."),
    AmountFault.NOT_WHOLE: N_("{typed} is not a whole number. Round it up or down."),
    AmountFault.TOO_LONG: N_("{typed} is too long to be an amount. Try 50, 1k, half or all."),
    AmountFault.BAD_SHARE: N_("{typed} is more than all you have. Use 100% at most."),
}


# The key is what the chips were needed for.
_NOT_ENOUGH = {
    Move.DOUBLE: N_(
        "You have {has}, and doubling needs {needs}: you are {short} short. Hit or stand."
    ),
    Move.SPLIT: N_(
        "You have {has}, and splitting needs {needs}: you are {short} short. Hit or stand."
    ),
    Move.INSURANCE: N_(
        "You have {has}, and insurance costs {needs}: you are {short} short. Play without it."
    ),
    "bet": N_(
        "You have {has}, and that bet needs {needs}: you are {short} short. Bet less, or bet all."
    ),
    "side bet": N_(
        "You have {has}, and with the side bet you need {needs}: you are {short} short. Bet less."
    ),
    "last bet": N_(
        "You have {has}, and your last bet was {needs}: you are {short} short. "
        "Name a smaller bet, such as min or all."
    ),
    "minimum bet": N_(
        "You have {has}, and the minimum bet is {needs}: you are {short} short. "
        "The rest is held for a bet, an entry or a role, so wait until that is settled."
    ),
    "gift": N_("You have {has}, and that gift needs {needs}: you are {short} short. Give less."),
    "role": N_("You have {has}, and that role costs {needs}: you are {short} short. Try /daily."),
    "take": N_("That player's wallet holds only {has}. Take that much, or all."),
}


def explain(refusal: Refusal, currency: str = DEFAULT_CURRENCY) -> str:
    match refusal:
        case BetOutOfLimits(bet, least, most):
            words = (
                _("That is below the minimum. Bets here are from {least} to {most}.")
                if bet < least
                else _("That is above the maximum. Bets here are from {least} to {most}.")
            )
            return words.format(least=format_amount(least), most=money(most, currency))
        case errors.SideBetTooLarge(bet):
            return _("A side bet can't be more than your main bet. Make it {most} or less.").format(
                most=format_amount(bet)
            )
        case errors.AlreadyBet(bet):
            return _("You already have {bet} on the next deal. Take it back to change it.").format(
                bet=money(bet, currency)
            )
        case NotBegun(starts_at):
            return _("Play begins {when}. Press Deal then.").format(when=when(starts_at))
        case errors.IllegalMove(move, obstacle):
            entry = _OBSTACLES[obstacle]
            return _(entry if isinstance(entry, str) else entry[move])
        case DamagedTable(table_id) if not table_id.has_manager:
            return _("Your table's record was damaged, so any bet on it has gone back. Try again.")
        case DamagedTable():
            return _(
                "A table's record here is damaged, but your chips are safe. Ask a manager to "
                "type /casino close in this channel, and each bet will go back."
            )
        case errors.UnknownCard(typed):
            return _("{typed} is not a card. Write a rank and a suit, such as AS or 10H.").format(
                typed=excerpt(typed)
            )
        case BadAmount(typed, fault):
            return _(_BAD_AMOUNTS[fault]).format(typed=excerpt(typed))
        case errors.NotEnoughChips(purpose, has, needs):
            return _(_NOT_ENOUGH[purpose]).format(
                has=money(has, currency),
                needs=format_amount(needs),
                short=format_amount(needs - has),
            )
        case accounts.PastCeiling(ceiling):
            return _("That would take a player past {most}, so nothing moved.").format(
                most=money(ceiling, currency)
            )
        case accounts.GiftCapReached(room, cap):
            words = (
                _("A player can receive {cap} in gifts a day. Give {room} or less.")
                if room
                else _("A player can receive {cap} in gifts a day. Try again tomorrow.")
            )
            return words.format(cap=money(cap, currency), room=format_amount(room))
        case accounts.DailyClaimed(due):
            return _("You have had today's payout. The next is due {when}.").format(when=when(due))
        case accounts.Broke(worth, min_bet, top_up, due):
            cause = _("You have {has}, and the minimum bet is {least}.").format(
                has=money(worth, currency), least=format_amount(min_bet)
            )
            if not top_up:
                way_out = _("This server has no top-up for you. Try /daily, or ask a manager.")
            elif due:
                way_out = _("Your next top-up is due {when}. Until then, try /daily.")
            else:
                way_out = _("Take a top-up of {top_up} to play on.")
            return f"{cause} {way_out.format(when=when(due), top_up=format_amount(top_up))}"
        case accounts.NotBroke(worth):
            return _("Top-ups are for players who can't meet the minimum. You have {has}.").format(
                has=money(worth, currency)
            )
        case accounts.TopUpTooSoon(due, after_gift):
            words = (
                _("There is no top-up for a day after a gift. Your next is due {when}. Try /daily.")
                if after_gift
                else _("There is no top-up twice in an hour. Your next is due {when}. Try /daily.")
            )
            return words.format(when=when(due))
        case errors.UnknownRule(typed, known):
            return _("There is no rule called {typed}. The rules are {rules}.").format(
                typed=excerpt(typed), rules=listed(known)
            )
        case errors.BadRuleValue(rule, typed, range() as allowed):
            return _("{rule} can be {least} to {most}, not {typed}.").format(
                rule=rule, least=allowed[0], most=allowed[-1], typed=excerpt(typed)
            )
        case errors.BadRuleValue(rule, typed, tuple() as allowed):
            return _("{rule} can be {values}, not {typed}.").format(
                rule=rule, values=either(allowed), typed=excerpt(typed)
            )
        case LimitsCross(least, most):
            return _(
                "The minimum bet ({least}) would be above the maximum ({most}). "
                "Change both together."
            ).format(least=format_amount(least), most=format_amount(most))
        case ShopIsFull(most):
            return _("The shop is full, at {most} roles. Use `remove` to make room.").format(
                most=most
            )
        case RoleInUse(role_id):
            return _(
                "{role} is a reward already, and a role can have only one use. "
                "Pick another, or `remove` it first."
            ).format(role=role(role_id))
    return _(_FIXED[type(refusal)]) if type(refusal) in _FIXED else str(refusal)
