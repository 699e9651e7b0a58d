"""The ways in which a tournament or a duel says no."""

from dataclasses import dataclass

from domain.errors import Refusal


class TournamentOver(Refusal):
    pass


@dataclass(eq=False)
class NotBegun(Refusal):
    starts_at: float


class NoHandsLeft(Refusal):
    pass


class KnockedOut(Refusal):
    pass
