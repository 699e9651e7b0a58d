"""A decision and the verdict on it, as the challenge and practice both show them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.features.coach.screens.reasons import reason
from bot.ui.i18n import N_, _
from bot.ui.labels import move_label
from bot.ui.numbers import format_tenths
from bot.ui.screen import LINE, Button, Look, Part, Screen, Tone
from bot.ui.text import Cards, bold, heading, small
from domain.moves import Move, Situation
from domain.strategy.advice import Verdict
from domain.strategy.card_counts import ACE, TEN
from domain.training.puzzles import Puzzle
from domain.views import HIDDEN

_MEANINGS = {
    Move.HIT: N_("Hit takes a card."),
    Move.STAND: N_("Stand takes no more."),
    Move.DOUBLE: N_("Double takes one last card, for twice the bet."),
    Move.SPLIT: N_("Split makes two hands, each with a bet."),
    Move.SURRENDER: N_("Surrender gives up for half the bet."),
    Move.INSURANCE: N_("Insurance is a side bet that the dealer has blackjack."),
}


class Quiz(NamedTuple):
    """The buttons keep their places after an answer, so a double tap hits a disabled one."""

    title: str
    puzzle: Puzzle
    situation: Situation
    cards: Cards
    move_id: Callable[[Move], str]
    next_id: str

    def asking(self, question: str, terms: str) -> Screen:
        """Only a first question has `terms`, and it explains the game too."""
        goal = _("Get closer to 21 than the dealer, who must draw to 17. Over 21 loses.")
        texts: list[Part] = [heading(question, _meanings(self.situation))]
        return self._screen(
            [*texts, LINE, small(f"{goal} {terms}")] if terms else texts, {}, Tone.PLAYING
        )

    def judging(
        self, verdict: Verdict, notes: Sequence[str] = (), buttons: Sequence[Button] = ()
    ) -> Screen:
        look, tone = (Look.SUCCESS, Tone.WIN) if verdict.is_right else (Look.DANGER, Tone.LOSS)
        looks = {verdict.advice.best: Look.SUCCESS, verdict.move: look}
        return self._screen([_verdict_text(verdict), *notes], looks, tone, *buttons)

    def _screen(
        self, texts: list[Part], looks: dict[Move, Look], tone: Tone, *buttons: Button
    ) -> Screen:
        is_open = tone is Tone.PLAYING
        moves = [
            Button(move_label(move), self.move_id(move), looks.get(move, Look.PLAIN), is_open)
            for move in self.situation.moves
        ]
        next_button = Button(_("Next"), self.next_id, Look.PRIMARY, not is_open)
        hands = _hands_text(self.puzzle, self.situation, self.cards)
        return Screen([self.title, hands, LINE, *texts], [moves, [next_button, *buttons]], tone)


def _hands_text(puzzle: Puzzle, situation: Situation, cards: Cards) -> str:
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


def _meanings(situation: Situation) -> str:
    sentences = [_(_MEANINGS[move]) for move in situation.moves if move in _MEANINGS]
    if situation.is_soft:
        sentences.insert(0, _("An ace counts as 1 or 11."))
    if situation.upcard in (ACE, TEN) and Move.INSURANCE not in situation.moves:
        sentences.insert(0, _("The dealer has checked, and has no blackjack."))
    return small(" ".join(sentences))


def _verdict_text(verdict: Verdict) -> str:
    best, move = move_label(verdict.advice.best), move_label(verdict.move)
    if not verdict.is_right:
        title = _("Not quite. The best move is {move}.").format(move=best)
        return heading(f"❌ {title}", reason(verdict.advice), small(" ".join(_why_not(verdict))))
    title = _("Yes, {move} is right.").format(move=move)
    point = _(
        "That is the chart's move. As a finer point, {best} is slightly better with these very "
        "cards."
    ).format(best=best)
    return heading(f"✅ {title}", *([] if verdict.is_best else [point]), reason(verdict.advice))


def _why_not(verdict: Verdict) -> list[str]:
    advice, cost = verdict.advice, format_tenths(max(100 * verdict.cost, 0.1))
    words = _("You chose {move}. On a bet of 100 chips, that costs {cost} on average.")
    sentences = [words.format(move=move_label(verdict.move), cost=cost)]
    if verdict.move is Move.DOUBLE and advice.chances.card_loses > advice.chances.card_wins:
        sentences.append(_("Doubling bets more on a hand that loses more often than it wins."))
    elif verdict.move is Move.DOUBLE and advice.best is Move.HIT:
        sentences.append(_("Doubling stops you after one card, even a poor one."))
    if verdict.chart_move and verdict.chart_move is not advice.best:
        words = _("The chart's move, {move}, is right too.")
        sentences.append(words.format(move=move_label(verdict.chart_move)))
    return sentences
