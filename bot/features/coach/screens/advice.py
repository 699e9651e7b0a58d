"""What the coach says: hints, and the mistakes that a player made."""

from bot.features.coach.screens.reasons import reason
from bot.features.coach.service.coach import Hint
from bot.ui.i18n import _, pgettext
from bot.ui.labels import move_label, move_name
from bot.ui.numbers import format_amount, format_number
from bot.ui.screen import Screen, notice
from bot.ui.text import either, heading, money, signed, small
from domain.chips import CHIP
from domain.stats.habits import Habit
from domain.strategy.card_counts import ACE
from domain.strategy.charts import Spot


def best_move(hint: Hint) -> str:
    return _("Best move: {move}").format(move=move_label(hint.advice.best))


def move_worths(hint: Hint) -> list[str]:
    """List what each move is worth. Hundredths tell close moves apart on a small bet."""
    bet = hint.question.bet
    worths = {
        move_label(move): format_number(value * bet / CHIP, 2, signed=True) if value else signed(0)
        for move, value in hint.advice.values.items()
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
            reason(hint.advice, hint.question.bet) + "\n",
            _("What each move wins or loses on average:"),
            f"```\n{worths}\n```",
            small(basis),
        )
    )


def habit_text(habit: Habit) -> str:
    if habit.shape == "insurance":  # Declining it is never a mistake.
        return _("taking insurance")
    move, best = move_name(habit.move), either(map(move_name, habit.better))
    spots = _spots(habit.shape, habit.totals, habit.upcards)
    return _("{move} instead of {best} ({hand})").format(move=move, best=best, hand=spots)


def cost_text(tenths: float, currency: str = "") -> str:
    """A cost is an average, so it can be smaller than any amount."""
    amount = max(round(tenths), 1)
    written = money(amount, currency) if currency else format_amount(amount)
    return written if tenths > 0.5 else f"<{written}"


def spot_text(spot: Spot) -> str:
    """Put this in brackets or on a line of its own, so that no sentence has to inflect it."""
    if spot.shape == "insurance":
        return _("the offer of insurance")
    return _spots(spot.shape, [spot.total], [spot.upcard])


def _spots(shape: str, totals: list[int], upcards: list[int]) -> str:
    if shape == "pair" and totals == [ACE]:
        words = _("a pair of aces against the dealer's {upcard}")
    elif shape == "pair":
        words = _("a pair of {total}s against the dealer's {upcard}")
    elif shape == "soft":
        words = _("{total} with an ace as 11, against the dealer's {upcard}")
    else:
        words = _("{total} against the dealer's {upcard}")
    ace = pgettext("the upcard in: against the dealer's {upcard}", "ace")
    names = [ace if upcard == ACE else str(upcard) for upcard in upcards]
    return words.format(total=_span(list(map(str, totals))), upcard=_span(names))


def _span(names: list[str]) -> str:
    if len(names) <= 2:
        return either(names)
    return _("{lowest} to {highest}").format(lowest=names[0], highest=names[-1])
