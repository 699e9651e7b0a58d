"""The daily challenge: one try, a verdict on each answer, and a board for the day."""

from collections.abc import Callable, Sequence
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
    paid: Chips
    milestones: Sequence[Milestone] = ()
    board: DayBoard | None = None
    is_yesterdays: bool = False


class _Try(NamedTuple):
    """A player's attempt and its questions, within one change."""

    unit: UnitOfWork
    caller: Caller
    settings: ServerSettings
    attempt: Attempt
    challenge: Challenge

    @property
    def marks(self) -> list[bool]:
        return self.attempt.marks(self.challenge)

    def step(self, number: int) -> Step:
        day, answers = self.attempt.day, self.attempt.answers
        answer = answers[number] if number < len(answers) else None
        return Step(self.settings, day, number, self.challenge[number], answer, self.marks)

    def result(self) -> ChallengeResult:
        day, streak = self.attempt.day, self.attempt.streak
        return ChallengeResult(self.settings, day, self.marks, streak, self.score().paid)

    def score(self) -> Score:
        """Return the finished try's row on this server's board, and put it there if it is new."""
        unit, caller, _settings, attempt, _challenge = self
        who = (caller.server_id, caller.person.id)
        if (known := unit.get(stored.score_ref(*who))) and known.day == attempt.day:
            return known
        if all(self.marks):
            milestones.award(unit, *who, Milestone.PERFECT_CHALLENGE)
        if attempt.streak >= DAYS_IN_A_ROW:
            milestones.award(unit, *who, Milestone.CHALLENGE_WEEK)
        name = one_line(caller.person.name, LONGEST_NAME)
        score = Score(attempt.day, name, sum(self.marks), attempt.streak)
        return unit.put(stored.score_ref(*who), score)

    def pay(self) -> None:
        """Nothing is paid past the ceiling, since a refusal would undo the last answer."""
        score = self.score()
        if amount := self.settings.challenge_pay(score.score):
            account = open_account(self.unit, self.caller.server_id, self.caller.person)
            if account.worth + amount <= CEILING:
                ledger.transfer(self.unit, account, amount, Kind.CHALLENGE)
                score.paid = amount


class Challenges(Service):
    async def resume(self, caller: Caller, day: int | None = None) -> Step | ChallengeResult:
        """Return the next question, or the result. That puts the player on this server's board."""

        def change(own: _Try) -> Step | ChallengeResult:
            if not own.attempt.is_finished:
                return own.step(len(own.attempt.answers))
            result = own.result()
            new = milestones.announce(own.unit, caller.server_id, caller.person.id)
            return result._replace(milestones=new)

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

        def change(own: _Try) -> Step:
            if not 0 <= number < QUESTIONS or move not in own.challenge[number].advice.values:
                raise Refused(unknown_button())
            if own.attempt.answer(number, move, own.unit.now):
                own.pay()
            return own.step(min(number, len(own.attempt.answers)))

        return await self._change(caller, day, change)

    async def share(self, caller: Caller, day: int) -> ChallengeResult:
        def change(own: _Try) -> ChallengeResult:
            if not own.attempt.is_finished:
                raise Refused(_("That challenge is over. Type /challenge for today's."))
            if own.score().shared_in == caller.channel_id:
                raise Refused(_("You have shared this result here already."))
            own.score().shared_in = caller.channel_id
            return own.result()

        return await self._change(caller, day, change)

    async def undo_share(self, caller: Caller) -> None:
        """Let the player share again, after a post that failed."""
        ref = stored.score_ref(caller.server_id, caller.person.id)

        def change(unit: UnitOfWork) -> None:
            if score := unit.get(ref):
                score.shared_in = None

        await self.database.write(change, Scope((caller.server_id, caller.person.id), (ref,)))

    async def _change(self, caller: Caller, day: int | None, act: Callable[[_Try], T]) -> T:
        """A try that was begun yesterday is finished before today's begins."""
        today, ref = CALENDAR.day(self.clock.now()), stored.attempt_ref(caller.person.id)
        if day is None:
            last = await self.database.read(ref.read) or Attempt()
            day = last.day if last.is_under_way and last.day == today - 1 else today
        if day not in (today, today - 1):
            raise Refused(_("That challenge is over. Type /challenge for today's."))
        challenge = await self.casino[Coach].challenge(day)

        def change(unit: UnitOfWork) -> T:
            access.check_may_play(unit, caller)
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
            settings = server_settings.get(unit, caller.server_id)
            return act(_Try(unit, caller, settings, attempt, challenge))

        scope = Scope((caller.server_id, caller.person.id), (ref,))
        return await self.database.write(change, scope)
