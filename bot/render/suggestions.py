"""Amounts to offer while someone types a bet."""

from bot.service.economy import Balance
from domain.chips import format_chips
from domain.economy.amounts import MAX_LENGTH, read_amount, split_suggestion
from domain.errors import Refusal

_WORDS = ("min", "10%", "25%", "half", "all")
_ROUND_NUMBERS = ("50", "100", "500", "1k")


def bet_suggestions(typed: str, balance: Balance) -> list[tuple[str, str]]:
    """Return the label and value of each bet that the player could make now.

    A label is what the player would type, so it is the same in each language. Discord's client
    may send either the label or the value, and neither stakes more than the label shows.
    """
    settings, typed = balance.settings, split_suggestion(typed)[0]
    offered = [word for word in (*_WORDS, *_ROUND_NUMBERS) if word.startswith(typed.lower())]
    if typed.isdecimal():
        offered = [f"{typed}0", f"{typed}00", f"{typed}k", f"{typed}%"]
    elif not typed and balance.account and balance.account.last_bet:
        offered.insert(0, format_chips(balance.account.last_bet, grouped=False))
    suggestions = {}
    for text in [typed, *offered]:
        try:
            amount = read_amount(
                text,
                wallet=balance.wallet,
                least=settings.min_bet,
                most=settings.max_bet,
                currency=settings.currency,
            )
        except Refusal:
            continue
        if settings.min_bet <= amount <= min(settings.max_bet, balance.wallet):
            chips = format_chips(amount)
            label = chips if text.isdecimal() else f"{text} ({chips})"
            if len(label) <= MAX_LENGTH:
                suggestions[label] = text if text.isdecimal() else label
    return list(suggestions.items())
