"""Amounts to offer while someone types a bet."""

from bot.features.economy.service.economy import Balance
from bot.ui.i18n import current_language, pgettext
from bot.ui.numbers import format_amount, notation_of
from domain.chips import CHIP
from domain.economy.amounts import MAX_LENGTH, read_amount, split_suggestion
from domain.errors import Refusal

_WORDS = ("min", "10%", "25%", "half", "all")
_ROUND_NUMBERS = ("50", "100", "500", "1k")


def bet_suggestions(typed: str, balance: Balance) -> list[tuple[str, str]]:
    """Return the label and value of each bet that the player could make now.

    A label starts with what the player would type. Discord's client may send either the label or
    the value, and neither stakes more than the label shows.
    """
    settings, typed = balance.settings, split_suggestion(typed)[0]
    offered = [word for word in (*_WORDS, *_ROUND_NUMBERS) if _is_meant(word, typed.lower())]
    if typed.isdecimal():
        offered = [f"{typed}0", f"{typed}00", f"{typed}k", f"{typed}%"]
    elif not typed and balance.account and balance.account.last_bet:
        offered.insert(0, str(balance.account.last_bet // CHIP))
    suggestions = {}
    for text in [typed, *offered]:
        try:
            amount = read_amount(
                text,
                wallet=balance.wallet,
                least=settings.min_bet,
                most=settings.max_bet,
                currency=settings.currency,
                notation=notation_of(current_language()),
            )
        except Refusal:
            continue
        if settings.min_bet <= amount <= min(settings.max_bet, balance.wallet):
            chips = format_amount(amount)
            label = chips if text.isdecimal() else f"{_explained(text)} ({chips})"
            if len(label) <= MAX_LENGTH:
                suggestions[label] = text if text.isdecimal() else label
    return list(suggestions.items())


def _is_meant(word: str, typed: str) -> bool:
    return word.startswith(typed) or _meaning(word).lower().startswith(typed)


def _explained(word: str) -> str:
    return word if _meaning(word) == word else f"{word} · {_meaning(word)}"


def _meaning(word: str) -> str:
    """The words that a player types stay English, so other languages say what each means."""
    return {
        "min": pgettext("what a word for a bet means", "min"),
        "half": pgettext("what a word for a bet means", "half"),
        "all": pgettext("what a word for a bet means", "all"),
        "max": pgettext("what a word for a bet means", "max"),
    }.get(word, word)
