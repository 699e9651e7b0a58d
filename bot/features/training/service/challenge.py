"""The daily challenge: one try, a verdict on each answer, and a board for the day."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bot.core import access, milestones
from bot.core.accounts import open_account
from bot.core.caller import Caller
from bot.core.refusal import Refused, unknown_button
from bot.core.service import Service
from bot.features.coach.service.coach import Coach
from bot.ui.i18n import _
from bot.ui.user_text import LONGEST_NAME, one_line
from domain.chips import CEILING, Chips
from domain.economy.server_settings import PERSONAL, ServerSettings
from domain.moves import Move
from domain.stats.milestones import DAYS_IN_A_ROW, Milestone
from domain.training.challenge import CALENDAR, QUESTIONS, Attempt, Challenge, Question
from storage import challenge as stored
from storage import ledger, server_settings
from storage.challenge import DayBoard, Score
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from storage.ledger import Kind

T = TypeVar("T")

_BOARD_ROWS = 10


class Step(NamedTuple):
    """One question, and the player's answer once they have given it."""

    settings: ServerSettings
    day: int
    number: int  # The first is 0.
    question: Question
    answer: Move | None
    marks: list[bool]


class ChallengeResult(NamedTuple):
    settings: ServerSettings
    day: int
    marks: list[bool]
    streak: int
    milestones: list[Milestone]
    paid: Chips = 0
    board: DayBoard | None = None
    is_yesterdays: bool = False


class Challenges(Service):
    async def resume(self, caller: Caller, day: int | None = None) -> Step | ChallengeResult:
        """Return the next question, or the result. That puts the player on this server's board."""

        def change(
            unit: UnitOfWork, attempt: Attempt, challenge: Challenge
        ) -> Step | ChallengeResult:
            if not attempt.is_finished:
                return _step(unit, caller, attempt, challenge, len(attempt.answers))
            paid = _record_score(unit, caller, attempt, challenge).paid
            new = milestones.announce(unit, caller.server_id, caller.person.id)
            return _result(unit, caller, attempt, challenge)._replace(milestones=new, paid=paid)

        page = await self._change(caller, day, change)
        if isinstance(page, Step):
            return page
        page = page._replace(is_yesterdays=page.day < CALENDAR.day(self.clock.now()))
        if caller.server_id == PERSONAL:
            return page
        where = (caller.server_id, page.day, self.clock.now(), _BOARD_ROWS)
        return page._replace(board=await self.database.read(stored.board, *where))

    async def is_ready(self, user_id: int) -> bool:
        """Return whether the player has yet to finish today's challenge."""
        attempt = await self.database.read(stored.attempt_ref(user_id).read) or Attempt()
        return attempt.finished_day < CALENDAR.day(self.clock.now())

    async def answer(self, caller: Caller, day: int, number: int, move: Move) -> Step:
        """A question that has been answered already shows that first answer again."""

        def change(unit: UnitOfWork, attempt: Attempt, challenge: Challenge) -> Step:
            if not 0 <= number < QUESTIONS or move not in challenge[number].advice.values:
                raise Refused(unknown_button())
            was_finished, now = attempt.is_finished, self.clock.now()
            attempt.answer(number, move, now)
            if attempt.is_finished and not was_finished:
                score = _record_score(unit, caller, attempt, challenge)
                score.paid = _pay(unit, caller, score.score, now)
            return _step(unit, caller, attempt, challenge, min(number, len(attempt.answers)))

        return await self._change(caller, day, change)

    async def share(self, caller: Caller, day: int) -> ChallengeResult:
        def change(unit: UnitOfWork, attempt: Attempt, challenge: Challenge) -> ChallengeResult:
            if not attempt.is_finished:
                raise Refused(_("That challenge is over. Type /challenge for today's."))
            score = _record_score(unit, caller, attempt, challenge)
            if score.shared_in == caller.channel_id:
                raise Refused(_("You have shared this result here already."))
            score.shared_in = caller.channel_id
            return _result(unit, caller, attempt, challenge)

        return await self._change(caller, day, change)

    async def undo_share(self, caller: Caller) -> None:
        """Let the player share again, after a post that failed."""

        def change(unit: UnitOfWork) -> None:
            if score := unit.get(ref):
                score.shared_in = None

        ref = stored.score_ref(caller.server_id, caller.person.id)
        await self.database.write(change, Scope((caller.server_id, caller.person.id), (ref,)))

    async def _change(
        self, caller: Caller, day: int | None, act: Callable[[UnitOfWork, Attempt, Challenge], T]
    ) -> T:
        """A try that was begun yesterday is finished before today's begins."""

        def change(unit: UnitOfWork) -> T:
            access.check_may_play(unit, caller, now)
            attempt = unit.put(ref, unit.get(ref) or Attempt())
            if day == today:
                attempt.start(today)
            if attempt.day != day:
                raise Refused(_("That challenge is over. Type /challenge for today's."))
            if attempt.is_erased:
                raise Refused(
                    _(
                        "You used your one try at this challenge before you deleted your data. "
                        "There is a new one each day. Until then, there is /practice."
                    )
                )
            return act(unit, attempt, challenge)

        now, ref = self.clock.now(), stored.attempt_ref(caller.person.id)
        today = CALENDAR.day(now)
        if day is None:
            last = await self.database.read(ref.read) or Attempt()
            day = last.day if last.is_under_way and last.day == today - 1 else today
        if day not in (today, today - 1):
            raise Refused(_("That challenge is over. Type /challenge for today's."))
        challenge = await self.casino[Coach].challenge(day)
        return await self.database.write(
            change, Scope((caller.server_id, caller.person.id), (ref,))
        )


def _step(
    unit: UnitOfWork, caller: Caller, attempt: Attempt, challenge: Challenge, number: int
) -> Step:
    settings = server_settings.get(unit, caller.server_id)
    answer = attempt.answers[number] if number < len(attempt.answers) else None
    return Step(settings, attempt.day, number, challenge[number], answer, attempt.marks(challenge))


def _result(
    unit: UnitOfWork, caller: Caller, attempt: Attempt, challenge: Challenge
) -> ChallengeResult:
    settings = server_settings.get(unit, caller.server_id)
    return ChallengeResult(settings, attempt.day, attempt.marks(challenge), attempt.streak, [])


def _pay(unit: UnitOfWork, caller: Caller, right_answers: int, now: float) -> Chips:
    amount = server_settings.get(unit, caller.server_id).challenge_pay(right_answers)
    if not amount:
        return 0
    account = open_account(unit, caller.server_id, caller.person, now)
    if account.worth + amount > CEILING:
        return 0  # A refusal would leave the last question without an answer.
    ledger.adjust(unit, account, amount, Kind.CHALLENGE, now)
    return amount


def _record_score(
    unit: UnitOfWork, caller: Caller, attempt: Attempt, challenge: Challenge
) -> Score:
    who = (caller.server_id, caller.person.id)
    known = unit.get(stored.score_ref(*who))
    if known and known.day == attempt.day:
        return known
    marks, name = attempt.marks(challenge), one_line(caller.person.name, LONGEST_NAME)
    if all(marks):
        milestones.award(unit, *who, Milestone.PERFECT_CHALLENGE)
    if attempt.streak >= DAYS_IN_A_ROW:
        milestones.award(unit, *who, Milestone.CHALLENGE_WEEK)
    return unit.put(stored.score_ref(*who), Score(attempt.day, name, sum(marks), attempt.streak))
