"""Each refusal of `domain` in words: the cause, and the way out. The bot words its own."""

from bot.ui.refusals import economy, play, settings
from bot.ui.refusals.display import IN_DISCORD, Display
from domain.economy.server_settings import DEFAULT_CURRENCY
from domain.errors import Refusal

__all__ = ["IN_DISCORD", "Display", "explain"]

_WORDINGS = (
    *(play.about_a_bet, play.about_a_round, settings.about_a_setting),
    *(economy.about_a_wallet, economy.about_free_chips),
)


def explain(refusal: Refusal, display: Display, currency: str = DEFAULT_CURRENCY) -> str:
    found = (words(refusal, display, currency) for words in _WORDINGS)
    return next(filter(None, found), None) or str(refusal)
