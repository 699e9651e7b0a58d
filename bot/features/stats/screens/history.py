"""A player's recent rounds, with their mistakes."""

from bot.features.coach.screens.advice import cost_text, habit_text, spot_text
from bot.features.coach.screens.tips import tips_on_button
from bot.features.stats.service import HistoryPage
from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.labels import bet_labels, move_label, outcome_label, page_buttons
from bot.ui.numbers import counted
from bot.ui.screen import LINE, Part, Screen, notice
from bot.ui.text import Cards, bold, heading, signed, signed_money, small, text_cards, when
from domain.card_sets import Hand
from domain.cards import parse_cards
from domain.moves import Move
from domain.stats.habits import habit_of, kind_of
from domain.stats.history import PlayedSeat
from domain.strategy.charts import spot_of
from domain.strategy.grading import Mistake

HISTORY = Action("history")

_MISTAKES_SHOWN = 3


def history_screen(history: HistoryPage, cards: Cards = text_cards) -> Screen:
    if not history.seats and not history.page:
        return notice(_("You have no finished rounds here yet. /blackjack deals the first."))
    for written in (cards, text_cards):
        if (screen := _history_page(history, written, _MISTAKES_SHOWN)).fits:
            return screen
    return _history_page(history, " ".join, 0)


def _history_page(history: HistoryPage, cards: Cards, mistakes_shown: int) -> Screen:
    page, currency = history.page, history.settings.currency
    parts: list[Part] = [heading(_("Your recent rounds"))]
    for seat in history.seats:
        parts += [LINE, "\n".join(_round(seat, currency, cards, mistakes_shown))]
    rows = page_buttons(HISTORY.id(page - 1), HISTORY.id(page + 1), page > 0, history.has_more)
    return Screen(parts, [*rows, [tips_on_button()]] if history.tips_are_off else rows)


def _round(seat: PlayedSeat, currency: str, cards: Cards, mistakes_shown: int) -> list[str]:
    """Where a round has several parts, each shows its share, and these add up to the first line."""
    lines = [
        " · ".join([bold(signed_money(seat.net, currency)), *bet_labels(seat.bet, seat.side)]),
        small(when(seat.at)),
        _("Dealer {hand}").format(hand=_hand(seat.dealer_cards, cards)),
    ]
    is_split = len(seat.hands) > 1
    has_parts = is_split or seat.insurance or seat.side
    for hand in seat.hands:
        words = [_("You {hand}").format(hand=_hand(hand.cards, cards, is_split=is_split))]
        if hand.stake > seat.bet:
            words.append(_("doubled"))
        words.append(signed(hand.net) if has_parts else outcome_label(hand.outcome))
        lines.append(" · ".join(words))
    if seat.insurance:
        lines.append(_("Insurance {amount}").format(amount=signed(seat.insurance_net)))
    if seat.side:
        lines.append(_("Side bet {amount}").format(amount=signed(seat.side_net)))
    return [*lines, *map(small, [*_timeouts(seat), *_mistakes(seat, currency, mistakes_shown)])]


def _timeouts(seat: PlayedSeat) -> list[str]:
    moves = {decision.move for decision in seat.decisions if decision.is_timeout}
    words = {
        Move.NO_INSURANCE: _("Time ran out, so you took no insurance."),
        Move.STAND: _("Time ran out, so your hand stood."),
    }
    return [sentence for move, sentence in words.items() if move in moves]


def _mistakes(seat: PlayedSeat, currency: str, shown: int) -> list[str]:
    """Describe the costliest mistakes, and count the rest."""
    if not seat.own_decisions:
        return []
    if seat.mistakes is None:
        return [_("Your moves are still being checked.")]
    mistakes = sorted(seat.own_mistakes(), key=lambda mistake: -mistake.cost)
    if not mistakes:
        points = seat.own_mistakes(finer_points=True)[:shown]
        return [_("No mistakes."), *(_finer_point(seat, point) for point in points)]
    lines = [_mistake(seat, mistake, currency) for mistake in mistakes[:shown]]
    if not shown:
        return [counted("{count} mistake.", "{count} mistakes.", len(mistakes))]
    if rest := len(mistakes[shown:]):
        lines.append(counted("And {count} smaller mistake.", "And {count} smaller mistakes.", rest))
    return lines


def _mistake(seat: PlayedSeat, mistake: Mistake, currency: str) -> str:
    kind, lost = kind_of(seat.decisions[mistake.decision], mistake.best), mistake.cost * seat.bet
    return _("Mistake: {habit}. On average that costs {cost}.").format(
        habit=habit_text(habit_of({kind: (1, lost)})), cost=cost_text(lost, currency)
    )


def _finer_point(seat: PlayedSeat, point: Mistake) -> str:
    situation = seat.decisions[point.decision].situation
    return _(
        "A finer point ({hand}): you followed the chart, but with these very cards {best} is "
        "slightly better."
    ).format(hand=spot_text(spot_of(situation)), best=move_label(point.best))


def _hand(text: str, cards: Cards, *, is_split: bool = False) -> str:
    hand = Hand(parse_cards(text), is_split=is_split)
    total = _("blackjack") if hand.has_blackjack else hand.value
    return f"{cards(text.split())} {total}"
