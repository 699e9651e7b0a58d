"""The daily challenge: its questions, its result, and the grid that a player shares."""

from datetime import UTC, datetime
from functools import partial

from bot.core.caller import Person
from bot.features.training.screens.puzzles import Quiz
from bot.features.training.service.challenge import ChallengeResult, Step
from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.milestones import own_announcement
from bot.ui.numbers import counted, format_date, format_tenths
from bot.ui.screen import LINE, Button, Look, Part, Screen, notice
from bot.ui.standings import Place, standings
from bot.ui.text import (
    Cards,
    bold,
    heading,
    money,
    name,
    small,
    when,
)
from domain.economy.server_settings import ServerSettings
from domain.stats.leaderboards import BoardRow
from domain.strategy.advice import Verdict
from domain.training.challenge import CALENDAR, QUESTIONS
from storage.challenge import DayBoard

CHALLENGE = Action("challenge")
CHALLENGE_MOVE = Action("answer")
START_CHALLENGE = Action("today")
SHARE = Action("share")


def challenge_button() -> Button:
    return Button(_("Daily challenge"), START_CHALLENGE.id())


def step_screen(step: Step, cards: Cards) -> Screen:
    settings, day, number, (puzzle, advice), answer, marks = step
    place = _("Daily challenge · {number} of {count}").format(number=number + 1, count=QUESTIONS)
    title, move_id = "\n".join([bold(place), _grid(marks)]), partial(CHALLENGE_MOVE.id, day, number)
    quiz = Quiz(title, puzzle, advice.situation, cards, move_id, CHALLENGE.id(day))
    if answer:
        return quiz.judging(Verdict(advice, answer, advice.best))
    return quiz.asking(_("What is the best move?"), "" if number else _terms(settings))


def result_screen(result: ChallengeResult, player: Person) -> Screen:
    title = _("You got {score} of {count}").format(score=sum(result.marks), count=QUESTIONS)
    lines = [_grid(result.marks), _streak(result.streak), *own_announcement(result.milestones)]
    if result.paid:
        pay = _("It paid you {amount}.").format(amount=money(result.paid, result.settings.currency))
        lines.insert(1, pay)
    parts: list[Part] = [heading(title, *lines)]
    if result.board and result.board.top:
        parts += [LINE, "\n".join(_board(result, result.board, player))]
    if result.is_yesterdays:
        parts.append(_("A new challenge has begun since. Type /challenge to play it."))
    else:
        tomorrow = _("The next challenge starts {when}. Until then, there is /practice.")
        parts.append(small(tomorrow.format(when=when(CALENDAR.start_of_day(result.day + 1)))))
    # A dead Next keeps its place, so that a double tap on it posts nothing in public.
    dead = Button(_("Next"), CHALLENGE.id(result.day), enabled=False)
    share = Button(_("Share"), SHARE.id(result.day), Look.SUCCESS)
    return Screen(parts, [[dead, share]])


def share_screen(result: ChallengeResult, player: Person) -> Screen:
    """It shows which answers were right, and neither a hand nor a move."""
    date = datetime.fromtimestamp(CALENDAR.start_of_day(result.day), UTC).date()
    score = _("{player} got {score} of {count}.").format(
        player=name(player.name), score=sum(result.marks), count=QUESTIONS
    )
    return notice(
        heading(
            _("Daily challenge · {date}").format(date=format_date(date)),
            score,
            _grid(result.marks),
            small(" ".join([_streak(result.streak), _("Try it with /challenge.")])),
        )
    )


def _terms(settings: ServerSettings) -> str:
    terms = _("Everyone has the same ten hands today, and one try, under the usual rules.")
    if pay := settings.challenge_pay(1):
        words = _("Each right answer pays {amount}.")
        terms += " " + words.format(amount=money(pay, settings.currency))
    return terms


def _grid(marks: list[bool]) -> str:
    return "".join("🟩" if mark else "🟥" for mark in marks).ljust(QUESTIONS, "⬜")


def _streak(days: int) -> str:
    return counted("Streak: {count} day.", "Streak: {count} days in a row.", days)


def _board(result: ChallengeResult, board: DayBoard, player: Person) -> list[str]:
    players, score = sum(board.players_by_score.values()), sum(result.marks)
    average = sum(each * count for each, count in board.players_by_score.items()) / players
    summary = counted(
        "{count} player has finished here, and got {average} right.",
        "{count} players have finished here, and got {average} right on average.",
        players,
        average=format_tenths(average),
    )
    rows = list(board.top)
    if all(row.user_id != player.id for row in rows):
        rows.append(BoardRow(board.rank(score), player.id, player.name, score))
    places = [
        Place(row.rank, row.name, f"{row.score}/{QUESTIONS}", is_own=row.user_id == player.id)
        for row in rows
    ]
    return [bold(_("This server's board")), small(summary), standings(places)]
