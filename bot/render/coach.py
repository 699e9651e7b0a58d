"""Hints."""

from bot.render.screen import Screen, notice
from bot.render.text import signed
from bot.service.coach import Hint
from domain.chips import CHIP, format_chips
from domain.stats.player_stats import Habit


def best_move(hint: Hint) -> str:
    return f"Best move: {next(iter(hint.values)).capitalize()}"


def move_worths(hint: Hint) -> list[str]:
    """In chips, lined up. A small bet needs hundredths to tell close moves apart."""
    bet = hint.question.bet
    worths = {
        move: f"{value * bet / CHIP:+,.2f}" if value else signed(0)
        for move, value in hint.values.items()
    }
    moves, digits = max(map(len, worths)), max(map(len, worths.values()))
    return [f"{move.capitalize():<{moves}}  {worth:>{digits}}" for move, worth in worths.items()]


def hint_screen(hint: Hint) -> Screen:
    worths = "\n".join(move_worths(hint))
    return notice(
        f"### {best_move(hint)}\nWhat each move wins or loses on average:\n```\n{worths}\n```\n"
        "-# From your hand, the upcard and the rules. This round won't count for skill."
    )


def habit_text(habit: Habit) -> str:
    if habit.shape == "insurance":
        return f"{habit.move} instead of {habit.best}"
    if habit.shape == "pair":
        hand = "a pair of aces" if habit.total == 1 else f"a pair of {habit.total}s"
    else:
        hand = f"{habit.shape} {habit.total}"
    upcard = "an ace" if habit.upcard == 1 else habit.upcard
    return f"{habit.move} instead of {habit.best} on {hand} against {upcard}"


def cost_text(tenths: float) -> str:
    return format_chips(round(tenths)) if tenths >= 0.5 else "under 0.1"
