"""A player's recent rounds, with their mistakes."""

from bot.render.button_ids import Action, button_id
from bot.render.coach import cost_text, habit_text
from bot.render.results import OUTCOMES
from bot.render.screen import LINE, Button, Part, Screen, notice
from bot.render.text import Cards, count, signed, text_cards, when
from bot.service.history import HistoryPage
from domain.card_sets import Hand
from domain.cards import parse_cards
from domain.chips import format_chips
from domain.stats.history import PlayedSeat
from domain.stats.player_stats import habit_of

_MISTAKES_SHOWN = 3


def history_screen(history: HistoryPage, cards: Cards = text_cards) -> Screen:
    if not history.seats and not history.page:
        return notice("You have no finished rounds here yet. /blackjack deals the first.")
    for written in (cards, text_cards):
        if (screen := _history_page(history, written, _MISTAKES_SHOWN)).fits:
            return screen
    return _history_page(history, text_cards, 0)


def _history_page(history: HistoryPage, cards: Cards, mistakes_shown: int) -> Screen:
    page = history.page
    buttons = [
        Button("Newer", button_id(Action.HISTORY, page - 1), enabled=page > 0),
        Button("Older", button_id(Action.HISTORY, page + 1), enabled=history.has_more),
    ]
    parts: list[Part] = ["### Your recent rounds"]
    for seat in history.seats:
        parts += [LINE, "\n".join(_round(seat, cards, mistakes_shown))]
    return Screen(parts, [buttons] if page or history.has_more else ())


def _round(seat: PlayedSeat, cards: Cards, mistakes_shown: int) -> list[str]:
    words = [f"**{signed(seat.net)}**", f"bet {format_chips(seat.bet)}", when(seat.at)]
    if seat.insurance:
        words.insert(2, f"insurance {signed(seat.insurance_net)}")
    lines = [" · ".join(words), f"Dealer {_hand(seat.dealer_cards, cards)}"]
    for hand in seat.hands:
        doubled = " · doubled" * (hand.stake > seat.bet)
        shown = _hand(hand.cards, cards, is_split=len(seat.hands) > 1)
        lines.append(f"You {shown}{doubled} · {OUTCOMES[hand.outcome]}")
    mistakes = sorted(seat.mistakes or (), key=lambda mistake: -mistake.cost)
    for mistake in mistakes[:mistakes_shown]:
        habit = habit_of(seat.decisions[mistake.decision], mistake.best)
        cost = cost_text(mistake.cost * seat.bet)
        lines.append(f"-# Mistake: {habit_text(habit)}. Expected cost: {cost}.")
    if rest := len(mistakes[mistakes_shown:]):
        more = f"And {count(rest, 'smaller mistake')}" if mistakes_shown else count(rest, "mistake")
        lines.append(f"-# {more}.")
    if seat.decisions and not mistakes:
        lines.append("-# Being graded." if seat.mistakes is None else "-# No mistakes.")
    return lines


def _hand(text: str, cards: Cards, *, is_split: bool = False) -> str:
    hand = Hand(parse_cards(text), is_split=is_split)
    return f"{cards(text.split())} {'blackjack' if hand.has_blackjack else hand.value}"
