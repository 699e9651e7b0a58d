"""The ways in which a tournament or a duel says no."""

from dataclasses import dataclass

from domain.chips import Chips
from domain.errors import Refusal


class NoTournament(Refusal):
    pass


class TournamentUnderWay(Refusal):
    pass


class RepeatIsSet(Refusal):
    pass


class TournamentOver(Refusal):
    pass


class TournamentFull(Refusal):
    pass


@dataclass(eq=False)
class NotOpenYet(Refusal):
    starts_at: float


@dataclass(eq=False)
class NotBegun(Refusal):
    starts_at: float


class NoHandsLeft(Refusal):
    pass


class KnockedOut(Refusal):
    pass


@dataclass(eq=False)
class StillPlaying(Refusal):
    """Data cannot be deleted before the bell, or its owner could enter with a fresh stack."""

    ends_at: float


@dataclass(eq=False)
class CannotPayEntry(Refusal):
    has: Chips
    needs: Chips


class DuelWithSelf(Refusal):
    pass


class NotYourDuel(Refusal):
    pass


class AlreadyInDuel(Refusal):
    pass


class DuelHasBegun(Refusal):
    pass


@dataclass(eq=False)
class StakeOverGiftCap(Refusal):
    room: Chips
