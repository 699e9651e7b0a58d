"""Practice: a hand, the verdict on it, and the player's progress on the chart."""

from collections import Counter
from functools import partial

from bot.features.coach.screens.advice import spot_text
from bot.features.training.screens import puzzles
from bot.features.training.service.practice import Answered, Dealt, Overview
from bot.ui.button_ids import Action
from bot.ui.i18n import _, ngettext
from bot.ui.milestones import own_announcement
from bot.ui.numbers import format_number
from bot.ui.screen import LINE, Button, Look, Part, Picture, Screen, Tone
from bot.ui.text import Cards, bold, heading, small
from domain.training.practice import Mark

START_PRACTICE = Action("train")
PRACTICE = Action("practice")
PRACTICE_MOVE = Action("try")
PROGRESS = Action("progress")

_MISTAKES_LISTED = 5


def dealt_screen(dealt: Dealt, cards: Cards) -> Screen:
    situation = dealt.puzzle.situation(dealt.overview.settings.rules)
    ask = (
        _("You missed one like this before. What is the best move?")
        if dealt.is_mistake_to_mend
        else _("What is the best move?")
    )
    parts: list[Part] = [
        _title(dealt.number),
        puzzles.hands_text(dealt.puzzle, situation, cards),
        LINE,
        heading(ask, puzzles.meanings(situation)),
    ]
    if not dealt.number:
        terms = _(
            "Hands that you get wrong, here or at a table, come back until you get them right "
            "twice in a row."
        )
        parts.append(small(f"{puzzles.goal()} {terms}"))
    id_of = partial(PRACTICE_MOVE.id, dealt.number, dealt.puzzle)
    rows = [puzzles.move_buttons(situation, id_of), [_next_button()._replace(enabled=False)]]
    return Screen(parts, rows, Tone.PLAYING)


def answered_screen(answered: Answered, cards: Cards) -> Screen:
    verdict, situation = answered.verdict, answered.verdict.advice.situation
    lines = [puzzles.verdict_text(verdict)]
    if answered.is_mended:
        lines.append(_("That is twice in a row, so you have fixed this mistake."))
    lines += own_announcement(answered.milestones)
    id_of = partial(PRACTICE_MOVE.id, answered.number, answered.puzzle)
    return Screen(
        [
            _title(answered.number),
            puzzles.hands_text(answered.puzzle, situation, cards),
            LINE,
            "\n".join(lines),
            small(progress_text(answered.overview)),
        ],
        [
            puzzles.move_buttons(situation, id_of, verdict),
            [_next_button(), Button(_("My chart"), PROGRESS.id())],
        ],
        puzzles.tone_of(verdict),
    )


def overview_screen(overview: Overview, chart: Picture | None) -> Screen:
    lines = [f"- {spot_text(spot)}" for spot in overview.to_mend[:_MISTAKES_LISTED]]
    parts: list[Part] = [heading(_("Your progress"), progress_text(overview))]
    parts += [chart] if chart else []
    parts += ["\n".join([bold(_("Work on these first")), *lines])] if lines else []
    return Screen(parts, [[_next_button()]])


def progress_text(overview: Overview) -> str:
    known, count = Counter(overview.marks.values())[Mark.KNOWN], len(overview.to_mend)
    sentences = [
        _("You know {known} of the {count} squares on the chart of best moves.").format(
            known=known, count=len(overview.marks)
        )
    ]
    if count:
        words = ngettext(
            "{count} mistake is left to fix.", "{count} mistakes are left to fix.", count
        )
        sentences.append(words.format(count=count))
    return " ".join(sentences)


def _title(number: int) -> str:
    return bold(_("Practice · hand {number}").format(number=format_number(number + 1)))


def _next_button() -> Button:
    return Button(_("Next"), PRACTICE.id(), Look.PRIMARY)


def draw_progress(overview: Overview) -> Picture:
    from bot.features.coach.screens.strategy_chart import chart_picture

    data = chart_picture(overview.chart, overview.marks)
    return Picture("progress.png", data, progress_text(overview))
