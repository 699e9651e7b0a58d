"""What the coach says: hints, and the mistakes that a player made."""

from bot.render.i18n import _
from bot.render.labels import move_label, move_name
from bot.render.screen import Screen, notice
from bot.render.text import heading, signed, small
from bot.service.coach import Hint
from domain.chips import CHIP, format_chips
from domain.moves import Move
from domain.stats.player_stats import Habit


def best_move(hint: Hint) -> str:
    return _("Best move: {move}").format(move=move_label(next(iter(hint.values))))


def move_worths(hint: Hint) -> list[str]:
    """List what each move is worth. Hundredths tell close moves apart on a small bet."""
    bet = hint.question.bet
    worths = {
        move_label(move): f"{value * bet / CHIP:+,.2f}" if value else signed(0)
        for move, value in hint.values.items()
    }
    moves, digits = max(map(len, worths)), max(map(len, worths.values()))
    return [f"{move:<{moves}}  {worth:>{digits}}" for move, worth in worths.items()]


def hint_screen(hint: Hint) -> Screen:
    worths = "\n".join(move_worths(hint))
    basis = _(
        "This uses only your cards, the dealer's face-up card and the rules. A round with a hint "
        "does not count on the Skill board."
    )
    return notice(
        heading(
            best_move(hint),
            _("What each move wins or loses on average:"),
            f"```\n{worths}\n```",
            small(basis),
        )
    )


def habit_text(habit: Habit) -> str:
    move, best = move_name(Move(habit.move)), move_name(Move(habit.best))
    if habit.shape == "insurance":
        return _("{move} instead of {best}").format(move=move, best=best)
    words = (
        _("{move} instead of {best} on {hand} against the dealer's ace")
        if habit.upcard == 1
        else _("{move} instead of {best} on {hand} against the dealer's {upcard}")
    )
    return words.format(move=move, best=best, hand=_habit_hand(habit), upcard=habit.upcard)


def _habit_hand(habit: Habit) -> str:
    if habit.shape == "pair" and habit.total == 1:
        return _("a pair of aces")
    if habit.shape == "pair":
        return _("a pair of {rank}s").format(rank=habit.total)
    words = _("{total} (ace as 11)") if habit.shape == "soft" else "{total}"
    return words.format(total=habit.total)


def cost_text(tenths: float) -> str:
    return format_chips(round(tenths)) if tenths >= 0.5 else _("under 0.1")
