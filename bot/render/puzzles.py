"""A decision and the verdict on it, as the challenge and practice both show them."""

from collections.abc import Callable

from bot.render.i18n import N_, _
from bot.render.labels import move_label
from bot.render.reasons import per_hundred, reason
from bot.render.screen import Button, Look, Tone
from bot.render.text import Cards, bold, heading, small
from domain.moves import Move, Situation
from domain.strategy.advice import Verdict
from domain.strategy.tally import ACE
from domain.training.puzzles import Puzzle
from domain.views import HIDDEN

_MEANINGS = {
    Move.HIT: N_("Hit takes a card."),
    Move.STAND: N_("Stand stops."),
    Move.DOUBLE: N_("Double bets twice as much on one last card."),
    Move.SPLIT: N_("Split makes two hands, each with a bet."),
    Move.SURRENDER: N_("Surrender gives up for half the bet."),
    Move.INSURANCE: N_("Insurance is a side bet that the dealer has blackjack."),
}


def hands_text(puzzle: Puzzle, situation: Situation, cards: Cards) -> str:
    upcard, total = situation.upcard, situation.total
    shows = _("shows an ace") if upcard == ACE else _("shows {total}").format(total=upcard)
    own = _("{low} or {high}").format(low=total - 10, high=total) if situation.is_soft else total
    return "\n".join(
        [
            " · ".join([bold(_("Dealer")), shows]),
            heading(cards([str(puzzle.upcard), HIDDEN])),
            " · ".join([bold(_("You")), str(own)]),
            heading(cards(map(str, puzzle.hand))),
        ]
    )


def meanings(situation: Situation) -> str:
    return small(" ".join(_(_MEANINGS[move]) for move in situation.moves if move in _MEANINGS))


def verdict_text(verdict: Verdict) -> str:
    best, move = move_label(verdict.advice.best), move_label(verdict.move)
    if verdict.is_best:
        return heading("✅ " + _("Right: {move}").format(move=move), reason(verdict.advice))
    if verdict.is_right:
        point = _(
            "That is the chart's move. As a finer point, {best} is slightly better with these "
            "very cards."
        ).format(best=best)
        return heading("✅ " + _("Right: {move}").format(move=move), point, reason(verdict.advice))
    cost = _("You chose {move}, which is worse by {cost} for every 100 you bet.")
    lines = [cost.format(move=move, cost=per_hundred(max(verdict.cost, 0.001)))]
    if verdict.chart_move and verdict.chart_move is not verdict.advice.best:
        words = _("The chart's move, {move}, is right too.")
        lines.append(words.format(move=move_label(verdict.chart_move)))
    title = "❌ " + _("Best move: {move}").format(move=best)
    return heading(title, reason(verdict.advice), small(" ".join(lines)))


def tone_of(verdict: Verdict) -> Tone:
    return Tone.WIN if verdict.is_right else Tone.LOSS


def move_buttons(
    situation: Situation, id_of: Callable[[Move], str], verdict: Verdict | None = None
) -> list[Button]:
    """They stay after the answer, switched off, so that a double tap cannot skip the verdict."""
    looks = {}
    if verdict:
        looks[verdict.advice.best] = Look.SUCCESS
        looks[verdict.move] = Look.SUCCESS if verdict.is_right else Look.DANGER
    return [
        Button(move_label(move), id_of(move), looks.get(move, Look.PLAIN), verdict is None)
        for move in situation.moves
    ]
