"""A player's statistics and recent rounds."""

from bot.render.button_ids import Action, button_id
from bot.render.results import OUTCOMES
from bot.render.screen import LINE, Button, Part, Picture, Screen, notice
from bot.render.text import UNNAMED, Cards, count, escape, money, name, signed, text_cards, when
from bot.service.records import History, Stats
from domain.card_sets import Hand
from domain.cards import parse_cards
from domain.chips import format_chips
from domain.stats.history import PlayedSeat
from domain.stats.player_stats import RANKED_DECISIONS, SKILL_SCALE, Habit, Report, habit_of

_MISTAKES_SHOWN = 3


def no_stats_screen(player: str) -> Screen:
    return notice(f"{name(player)} has not played here yet. /blackjack deals the first hand.")


def bankroll_alt(stats: Stats) -> str:
    worths = [worth for _, worth in stats.bankroll]
    first, last, low, high = map(format_chips, (worths[0], worths[-1], min(worths), max(worths)))
    return f"Bankroll over time: from {first} to {last}, with a low of {low} and a high of {high}."


def stats_screen(stats: Stats, chart: Picture | None) -> Screen:
    results = stats.results
    parts: list[Part] = [
        f"### Stats for {escape(stats.account.name or UNNAMED)}\n"
        f"**{money(stats.account.worth, stats.house.currency)}** · net **{signed(results.net)}** "
        f"over {count(results.hands, 'hand')}\n"
        f"Wins {results.wins:,} · Pushes {results.pushes:,} · Losses {results.losses:,} · "
        f"Naturals {results.naturals:,}"
    ]
    if stats.report.results.hands:
        parts += [LINE, "\n".join(_coaching(stats.report))]
    return Screen([*parts, chart] if chart else parts)


def history_screen(history: History, cards: Cards = text_cards) -> Screen:
    if not history.seats and not history.page:
        return notice("You have no finished rounds here yet. /blackjack deals the first.")
    for written in (cards, text_cards):
        if (screen := _history_page(history, written, _MISTAKES_SHOWN)).fits:
            return screen
    return _history_page(history, text_cards, 0)


def _history_page(history: History, cards: Cards, mistakes_shown: int) -> Screen:
    page = history.page
    buttons = [
        Button("Newer", button_id(Action.HISTORY, page - 1), enabled=page > 0),
        Button("Older", button_id(Action.HISTORY, page + 1), enabled=history.has_more),
    ]
    parts: list[Part] = ["### Your recent rounds"]
    for seat in history.seats:
        parts += [LINE, "\n".join(_round(seat, cards, mistakes_shown))]
    return Screen(parts, [buttons] if page or history.has_more else ())


def _coaching(report: Report) -> list[str]:
    lines = []
    if report.decisions:
        accuracy = 1 - report.mistakes / report.decisions
        lines.append(f"**Accuracy** {accuracy:.1%} of {count(report.decisions, 'decision')}")
    if habit := report.costliest_habit:
        times, lost = report.habits[habit]
        lines.append(f"**Costliest habit** {_habit(habit)}")
        lines.append(f"-# Made {count(times, 'time')}, at an expected cost of {_estimate(lost)}.")
    net, expected = report.results.net, round(report.expected)
    lines.append(f"**Luck** {signed(net - expected)}")
    lines.append(f"-# Net {signed(net)}, where {signed(expected)} was expected of such play.")
    if report.skill is not None:
        lines.append(f"**Skill** {-report.skill / SKILL_SCALE:.3%} of a bet given away a decision")
    elif report.leans_on_hints:
        lines.append("-# Not ranked for skill: hints in more than a tenth of recent rounds.")
    else:
        left = count(RANKED_DECISIONS - report.decisions, "more decision")
        lines.append(f"-# Ranked for skill after {left}.")
    return lines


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
        cost = _estimate(mistake.cost * seat.bet)
        lines.append(f"-# Mistake: {_habit(habit)}. Expected cost: {cost}.")
    if rest := len(mistakes[mistakes_shown:]):
        more = f"And {count(rest, 'smaller mistake')}" if mistakes_shown else count(rest, "mistake")
        lines.append(f"-# {more}.")
    if seat.decisions and not mistakes:
        lines.append("-# Being graded." if seat.mistakes is None else "-# No mistakes.")
    return lines


def _hand(text: str, cards: Cards, *, is_split: bool = False) -> str:
    hand = Hand(parse_cards(text), is_split=is_split)
    return f"{cards(text.split())} {'blackjack' if hand.has_blackjack else hand.value}"


def _habit(habit: Habit) -> str:
    if habit.shape == "insurance":
        return f"{habit.move} instead of {habit.best}"
    if habit.shape == "pair":
        hand = "a pair of aces" if habit.total == 1 else f"a pair of {habit.total}s"
    else:
        hand = f"{habit.shape} {habit.total}"
    upcard = "an ace" if habit.upcard == 1 else habit.upcard
    return f"{habit.move} instead of {habit.best} on {hand} against {upcard}"


def _estimate(tenths: float) -> str:
    return format_chips(round(tenths)) if tenths >= 0.5 else "under 0.1"
