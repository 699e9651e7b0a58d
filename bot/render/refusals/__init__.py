"""Each refusal in words: the cause, and the way out.

To give a new refusal its words, add a `case` to the file of its feature in this package.
"""

from bot.render.refusals import (
    access,
    economy,
    management,
    moderation,
    play,
    requests,
    rewards,
    tournaments,
    training,
)
from bot.render.refusals.display import IN_DISCORD, Display
from bot.render.table_buttons import top_up_button
from bot.render.waiting import take_back_button
from bot.service.refusals import Broke
from bot.ui.i18n import _
from bot.ui.screen import Screen, Tone, notice
from domain.economy.server_settings import DEFAULT_CURRENCY
from domain.errors import AlreadyBet, Refusal

__all__ = ["IN_DISCORD", "Display", "explain", "failure_screen", "refusal_screen"]


def explain(refusal: Refusal, display: Display, currency: str = DEFAULT_CURRENCY) -> str:
    words = (
        play.explain(refusal, display, currency)
        or economy.explain(refusal, display, currency)
        or management.explain(refusal, display, currency)
        or moderation.explain(refusal, display)
        or access.explain(refusal, display)
        or tournaments.explain(refusal, display, currency)
        or rewards.explain(refusal)
        or training.explain(refusal)
        or requests.explain(refusal)
    )
    if words is None:
        raise LookupError(f"no words for {refusal!r}")
    return words


def refusal_screen(refusal: Refusal, currency: str) -> Screen:
    words = explain(refusal, IN_DISCORD, currency)
    match refusal:
        case Broke(top_up=top_up, wait_until=0) if top_up:
            return notice(words, top_up_button(), tone=Tone.WAITING)
        case AlreadyBet():
            return notice(words, take_back_button(), tone=Tone.WAITING)
    return notice(words, tone=Tone.WAITING)


def failure_screen() -> Screen:
    words = _(
        "Something went wrong on my side. Your chips are safe: a move counts whole or not at all. "
        "Try again, or type /blackjack to see your hand."
    )
    return notice(words, tone=Tone.LOSS)
