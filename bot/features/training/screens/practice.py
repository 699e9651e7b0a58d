"""Practice: a hand, the verdict on it, and the player's progress on the chart."""

from functools import partial

from bot.features.coach.screens.advice import spot_text
from bot.features.training.screens.puzzles import Quiz
from bot.features.training.service.practice import Exercise, Overview
from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.milestones import own_announcement
from bot.ui.numbers import counted, format_number
from bot.ui.screen import Button, Look, Part, Picture, Screen
from bot.ui.text import Cards, bold, bullets, heading, small
from domain.strategy.charts import spot_of
from domain.training.practice import Mark

START_PRACTICE = Action("train")
PRACTICE = Action("practice")
PRACTICE_MOVE = Action("try")
PROGRESS = Action("progress")

_MISTAKES_LISTED = 5


def exercise_screen(exercise: Exercise, cards: Cards) -> Screen:
    overview, number, puzzle, verdict, is_mended, milestones = exercise
    situation = puzzle.situation(overview.settings.rules)
    title = bold(_("Practice · hand {number}").format(number=format_number(number + 1)))
    move_id = partial(PRACTICE_MOVE.id, number, puzzle)
    quiz = Quiz(title, puzzle, situation, cards, move_id, PRACTICE.id())
    if verdict:
        notes = [*own_announcement(milestones), small(_progress_text(overview))]
        if is_mended:
            notes.insert(0, _("That is twice in a row, so you have fixed this mistake."))
        return quiz.judging(verdict, notes, [Button(_("My chart"), PROGRESS.id())])
    question = (
        _("You missed one like this before. What is the best move?")
        if overview.progress.mark(spot_of(situation)) is Mark.TO_MEND
        else _("What is the best move?")
    )
    terms = _("No chips are at stake. A hand that you miss comes back until you learn it.")
    return quiz.asking(question, "" if number else terms)


def overview_screen(overview: Overview, chart: Picture | None) -> Screen:
    parts: list[Part] = [heading(_("Your progress"), _progress_text(overview))]
    parts += [chart] if chart else []
    if spots := overview.progress.to_mend(overview.settings.rules)[:_MISTAKES_LISTED]:
        listed = bullets([spot_text(spot) for spot in spots])
        parts.append("\n".join([bold(_("Work on these first")), listed]))
    return Screen(parts, [[Button(_("Next"), PRACTICE.id(), Look.PRIMARY)]])


def _progress_text(overview: Overview) -> str:
    settings, chart, progress = overview
    marks = list(progress.marks(settings.rules, chart).values())
    words = _("You know {known} of the {count} squares on the chart of best moves.")
    text = words.format(known=marks.count(Mark.KNOWN), count=len(marks))
    if left := len(progress.to_mend(settings.rules)):
        text += " " + counted(
            "{count} mistake is left to fix.", "{count} mistakes are left to fix.", left
        )
    return text


def draw_progress(overview: Overview) -> Picture:
    from bot.features.coach.screens.strategy_chart import chart_picture

    settings, chart, progress = overview
    data = chart_picture(chart, progress.marks(settings.rules, chart))
    return Picture("progress.png", data, _progress_text(overview))
