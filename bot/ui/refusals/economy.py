"""The words for the game's refusals about chips."""

from bot.ui.i18n import N_, _
from bot.ui.numbers import format_amount
from bot.ui.refusals.display import Display
from domain import errors
from domain.economy import accounts
from domain.errors import AmountFault, Refusal
from domain.moves import Move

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


def about_a_wallet(refusal: Refusal, display: Display, currency: str) -> str | None:
    match refusal:
        case errors.BadAmount(typed, fault):
            return _(_BAD_AMOUNTS[fault]).format(typed=display.excerpt(typed))
        case errors.NotEnoughChips(purpose, has, needs):
            return _(_NOT_ENOUGH[purpose]).format(
                has=display.money(has, currency),
                needs=format_amount(needs),
                short=format_amount(needs - has),
            )
        case accounts.PastCeiling(ceiling):
            return _("That would take a player past {most}, so nothing moved.").format(
                most=display.money(ceiling, currency)
            )
        case accounts.GiftCapReached(room, cap):
            words = (
                _("A player can receive {cap} in gifts a day. Give {room} or less.")
                if room
                else _("A player can receive {cap} in gifts a day. Try again tomorrow.")
            )
            return words.format(cap=display.money(cap, currency), room=format_amount(room))
    return None


def about_free_chips(refusal: Refusal, display: Display, currency: str) -> str | None:
    match refusal:
        case accounts.DailyIsOff():
            return _("This server has no daily payout.")
        case accounts.DailyClaimed(due):
            return _("You have had today's payout. The next is due {when}.").format(
                when=display.when(due)
            )
        case accounts.Broke(worth, min_bet, top_up, due):
            cause = _("You have {has}, and the minimum bet is {least}.").format(
                has=display.money(worth, currency), least=format_amount(min_bet)
            )
            if not top_up:
                way_out = _("This server has no top-up for you. Try /daily, or ask a manager.")
            elif due:
                way_out = _("Your next top-up is due {when}. Until then, try /daily.")
            else:
                way_out = _("Take a top-up of {top_up} to play on.")
            return f"{cause} {way_out.format(when=display.when(due), top_up=format_amount(top_up))}"
        case accounts.NotBroke(worth):
            return _("Top-ups are for players who can't meet the minimum. You have {has}.").format(
                has=display.money(worth, currency)
            )
        case accounts.TopUpTooSoon(due, after_gift):
            words = (
                _("There is no top-up for a day after a gift. Your next is due {when}. Try /daily.")
                if after_gift
                else _("There is no top-up twice in an hour. Your next is due {when}. Try /daily.")
            )
            return words.format(when=display.when(due))
    return None
