"""Each refusal in words: the cause, and the way out."""

from collections.abc import Callable
from typing import NamedTuple

from bot.balance_file import BadBalanceFile
from bot.render import balance_file, text
from bot.render.screen import Screen, Tone, notice
from bot.render.table_buttons import TAKE_BACK, TOP_UP
from bot.service import refusals as casino
from bot.text import one_line
from domain import errors
from domain.chips import format_chips
from domain.economy import accounts
from domain.economy.server_settings import DEFAULT_CURRENCY
from domain.errors import AmountFault, Obstacle, Refusal
from domain.moves import Move


class Voice(NamedTuple):
    """How one kind of display shows users' text, a time and the currency."""

    quote: Callable[[str], str]
    when: Callable[[float], str]
    unit: Callable[[str], str]


IN_DISCORD = Voice(lambda words: f"“{text.escape(words)}”", text.when, text.unit)

_LONGEST_QUOTE = 40
_EXAMPLES = "Try 50, 1k, half or all."
_AMOUNTS = {
    AmountFault.UNREADABLE: "I can't read {} as an amount. " + _EXAMPLES,
    AmountFault.AMBIGUOUS: "{} could mean two amounts. Write it in plain digits, such as 1000.",
    AmountFault.NOT_POSITIVE: "{} is not more than zero. " + _EXAMPLES,
    AmountFault.NOT_WHOLE: "{} is not a whole number. Round it up or down.",
    AmountFault.TOO_LONG: "{} is too long to be an amount. " + _EXAMPLES,
    AmountFault.BAD_SHARE: "{} is more than all you have. Use 100% at most.",
}
_OBSTACLES = {
    Obstacle.INSURANCE_FIRST: "The dealer shows an ace, so choose Insurance or No insurance first.",
    Obstacle.WAITING_FOR_INSURANCE: "You have answered. Play goes on once the others have too.",
    Obstacle.NO_INSURANCE_OFFERED: "Insurance is offered only at the deal, against an ace.",
    Obstacle.RULE_IS_OFF: "You can't {} at this table: the house rules don't allow it.",
    Obstacle.NOT_FIRST_TWO_CARDS: "You can {} only on your first two cards. Hit or stand.",
    Obstacle.AFTER_SPLIT: "You can't {} after a split. Hit or stand.",
    Obstacle.WRONG_TOTAL: "The house rules don't allow doubling on this total. Hit or stand.",
    Obstacle.NOT_A_PAIR: "You can split only two cards of equal value. Hit or stand.",
    Obstacle.TOO_MANY_HANDS: "You have as many hands as this table allows. Play this one on.",
    Obstacle.SPLIT_ACES: "Split aces get one card each. Split again or stand.",
}
_PRICES = {
    Move.DOUBLE: ("doubling needs", "Hit or stand."),
    Move.SPLIT: ("splitting needs", "Hit or stand."),
    Move.INSURANCE: ("insurance costs", "Choose No insurance."),
    "bet": ("that bet needs", "Bet less, or bet all."),
    "last bet": ("your last bet was", "Name a smaller bet, such as min or all."),
    "minimum bet": ("the minimum bet is", "Finish the hands that you have in play first."),
    "gift": ("that gift needs", "Give less."),
}
_PLAIN: dict[type[Refusal], str] = {
    errors.TableFull: "The queue for this table is full. Use /blackjack solo:True to play now.",
    errors.NotDealt: "The cards are not out yet.",
    errors.RoundOver: "That round is over, and /history has its result. /blackjack deals the next.",
    errors.NotSeated: "You have no hand in this round. Type /blackjack to play.",
    errors.SeatDone: "Your hand is finished. The dealer plays once everyone is done.",
    errors.NoWaitingBet: "You have no bet waiting here: it was dealt, or went back. See /balance.",
    errors.DoubleClick: "That was a double click, so it counted once.",
    errors.StalePress: "Your hand had already moved on, so that press did nothing. Look again.",
    accounts.DailyIsOff: "This server has no daily payout.",
    casino.ServerOnly: "That works only in a server. Here your chips are yours alone.",
    casino.ManagersOnly: "That needs the Manage Server permission. Ask someone who has it.",
    casino.GiftToSelf: "You can't give to yourself. Pick another player.",
    casino.BotsHoldNoChips: "Bots hold no chips. Pick a person.",
    casino.GiftsAreOff: "This server has turned gifts off.",
    casino.HintsAreOff: "This server has turned hints off. /rules has the strategy chart.",
    casino.NothingToMove: "That share of the wallet comes to less than 1, so nothing moved.",
    casino.NothingToClose: "No round is in play there. For a solo table, name its player.",
    casino.SeasonAlreadyBegun: "That season has already ended, so nothing changed.",
    casino.NoSuchShoe: (
        "No retired shoe here has that seal. Give at least its first 8 digits. A shoe in play "
        "keeps its seed secret until it retires."
    ),
    casino.PreviewExpired: "That preview was used or has expired. Run /casino import again.",
    casino.TooFast: "You are going faster than I can deal. Please wait a few seconds.",
    casino.UnknownButton: "I don't know that button or command. Type /help for what I can do.",
    casino.UnknownOption: "I can't find that channel or player. Pick one from Discord's list.",
    casino.ChannelNotListed: "That channel is not on the list. Add the ones that may play.",
    casino.HandInPlay: "Finish the hand that you have in play here first. Your bet is waiting.",
    casino.CannotPost: "I may not post there. Give me View Channel and Send Messages in it first.",
    casino.CannotAttach: "I may not attach files here. Try another channel, or ask a manager.",
    casino.TooLargeToAttach: "That is too large for Discord. Ask the bot's host (see /privacy).",
}


def refusal_screen(refusal: Refusal, currency: str) -> Screen:
    offers = {casino.Broke: [TOP_UP], errors.AlreadyBet: [TAKE_BACK]}.get(type(refusal), [])
    return notice(explain(refusal, IN_DISCORD, currency), *offers, tone=Tone.WAITING)


def failure_screen() -> Screen:
    return notice(
        "Something went wrong on my side. Your chips are safe: a move counts whole or not at all. "
        "Try again, or type /blackjack to see your hand.",
        tone=Tone.LOSS,
    )


def explain(refusal: Refusal, voice: Voice, currency: str = DEFAULT_CURRENCY) -> str:
    if isinstance(refusal, BadBalanceFile):
        return f"{balance_file.explain(refusal, voice.quote)} Nothing was imported."
    return (
        _PLAIN.get(type(refusal))
        or _about_input(refusal, voice)
        or _about_chips(refusal, voice, currency)
        or _about_access(refusal, voice)
    )


def _about_input(refusal: Refusal, voice: Voice) -> str | None:
    def quoted(words: str) -> str:
        return voice.quote(one_line(words, _LONGEST_QUOTE) + "…" * (len(words) > _LONGEST_QUOTE))

    match refusal:
        case errors.IllegalMove(move, obstacle):
            return _OBSTACLES[obstacle].format(move)
        case errors.BadAmount(words, fault):
            return _AMOUNTS[fault].format(quoted(words))
        case errors.UnknownCard(words):
            return f"{quoted(words)} is not a card. Write a rank and a suit, such as AS or 10H."
        case errors.UnknownRule(name, known):
            return f"There is no rule called {quoted(name)}. The rules are {text.listed(known)}."
        case errors.BadRuleValue(name, value, range() as allowed):
            return f"{name} can be {allowed[0]} to {allowed[-1]}, not {quoted(value)}."
        case errors.BadRuleValue(name, value, tuple() as allowed):
            return f"{name} can be {text.listed(allowed, 'or')}, not {quoted(value)}."
        case casino.BadSetting(words):
            return f"That setting can't be {quoted(words)}. Use a whole number from 1, such as 500."
        case casino.BadCurrency(longest):
            return f"The currency must be one emoji, or a name of 1 to {longest} characters."
        case casino.FileTooLarge(most):
            return f"The file is larger than {most // 10**6} MB. Split it, and import each part."
        case casino.NoSuchSeason(current):
            return f"That season has not begun. This is season {current}."
        case casino.TooManyChannels(most):
            return f"At most {most} channels can be listed. Remove one, or allow them all."
    return None


def _about_chips(refusal: Refusal, voice: Voice, currency: str) -> str | None:
    def money(amount: int) -> str:
        return text.money(amount, currency, voice.unit)

    match refusal:
        case errors.NotEnoughChips("take", has, _):
            return f"That player's wallet holds only {money(has)}. Take that much, or all."
        case errors.NotEnoughChips(purpose, has, needs):
            price, way_out = _PRICES[purpose]
            return (
                f"You have {money(has)}, and {price} {format_chips(needs)}: you are "
                f"{format_chips(needs - has)} short. {way_out}"
            )
        case errors.BetOutOfLimits(bet, least, most):
            side = "below the minimum" if bet < least else "above the maximum"
            return f"That is {side}. Bets here are from {format_chips(least)} to {money(most)}."
        case errors.LimitsCross(least, most):
            return (
                f"The minimum bet ({format_chips(least)}) would be above the maximum "
                f"({format_chips(most)}). Change both together."
            )
        case errors.AlreadyBet(bet):
            return f"You already have {money(bet)} on the next deal. Take it back to change it."
        case casino.Broke(worth, min_bet, top_up):
            return (
                f"You have {money(worth)}, and the minimum bet is {format_chips(min_bet)}. "
                f"Take a top-up of {format_chips(top_up)} to play on."
            )
        case accounts.NotBroke(worth):
            return f"Top-ups are for players who can't meet the minimum. You have {money(worth)}."
        case accounts.GiftCapReached(room, cap):
            way_out = f"Give {format_chips(room)} or less." if room else "Try again tomorrow."
            return f"A player can receive {money(cap)} in gifts a day. {way_out}"
        case accounts.PastCeiling(ceiling):
            return f"That would take a player past {money(ceiling)}, so nothing moved."
        case casino.TooLarge(most):
            return f"That setting can be {money(most)} at most."
        case casino.StakesLive():
            return "You have chips on a table. Finish your hands or take your bets back first."
    return None


def _about_access(refusal: Refusal, voice: Voice) -> str:
    match refusal:
        case accounts.DailyClaimed(due):
            return f"You have had today's payout. The next is due {voice.when(due)}."
        case accounts.TopUpTooSoon(due, after_gift):
            cause = "for a day after a gift" if after_gift else "twice in an hour"
            return f"There is no top-up {cause}. Your next is due {voice.when(due)}. Try /daily."
        case casino.OnBreak(until):
            return f"You are on a break from betting. It ends {voice.when(until)}."
        case casino.WrongChannel(allowed):
            return f"Blackjack is played in {text.listed(f'<#{id}>' for id in allowed)}."
    raise LookupError(f"no words for {refusal!r}")
