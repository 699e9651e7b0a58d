"""The quiet line after a costly mistake, and its switch."""

from bot.features.coach.screens.advice import cost_text, spot_text
from bot.features.coach.screens.reasons import reason
from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.labels import move_label
from bot.ui.screen import Button, Screen, Tone, notice
from bot.ui.text import small
from domain.chips import Chips
from domain.moves import Move
from domain.strategy.advice import Verdict
from domain.strategy.charts import spot_of

TIPS_OFF = Action("tipsoff")
TIPS_ON = Action("tipson")

_HIT_OR_STAND = (Move.HIT, Move.STAND)


def tip_text(verdict: Verdict, bet: Chips) -> str:
    best = verdict.advice.best
    tip = _("Tip ({hand}): {best} is better than {move}, by {cost} on average.").format(
        hand=spot_text(spot_of(verdict.advice.situation)),
        best=move_label(best),
        move=move_label(verdict.move),
        cost=cost_text(verdict.cost * bet),
    )
    # The reasons for Hit and Stand weigh only those two, so they explain no other mistake.
    is_explained = best not in _HIT_OR_STAND or verdict.move in _HIT_OR_STAND
    return f"{tip} {reason(verdict.advice, bet)}" if is_explained else tip


def tips_off_screen() -> Screen:
    words = _("Tips are off. You can turn them on again in /history.")
    return notice(small(words), tips_on_button(), tone=Tone.NEUTRAL)


def tips_on_screen() -> Screen:
    words = _("Tips are on. After a hand alone, I will point out a costly mistake.")
    return notice(small(words), Button(_("Turn tips off"), TIPS_OFF.id()), tone=Tone.NEUTRAL)


def tips_on_button() -> Button:
    return Button(_("Turn tips on"), TIPS_ON.id())
