"""Each way in which the game says no. A refusal changes nothing."""

from dataclasses import dataclass
from enum import Enum, auto

from domain.chips import Chips


class OutOfCards(Exception):
    """A stock was too short for its round. That round cannot go on."""


class Refusal(Exception):
    def __str__(self) -> str:
        return repr(self)


class Obstacle(Enum):
    """Why the rules forbid a move."""

    INSURANCE_FIRST = auto()
    WAITING_FOR_INSURANCE = auto()
    NO_INSURANCE_OFFERED = auto()
    RULE_IS_OFF = auto()
    NOT_FIRST_TWO_CARDS = auto()
    AFTER_SPLIT = auto()
    WRONG_TOTAL = auto()
    NOT_A_PAIR = auto()
    TOO_MANY_HANDS = auto()
    SPLIT_ACES = auto()


@dataclass(eq=False)
class IllegalMove(Refusal):
    move: str
    obstacle: Obstacle


@dataclass(eq=False)
class NotEnoughChips(Refusal):
    purpose: str  # a move, "bet", "gift" or "take"
    has: Chips
    needs: Chips


@dataclass(eq=False)
class UnknownCard(Refusal, ValueError):
    text: str


@dataclass(eq=False)
class UnknownRule(Refusal, ValueError):
    name: str
    known: tuple[str, ...]


@dataclass(eq=False)
class BadRuleValue(Refusal, ValueError):
    name: str
    value: str
    allowed: range | tuple[str, ...]


class AmountFault(Enum):
    UNREADABLE = auto()
    AMBIGUOUS = auto()
    NOT_POSITIVE = auto()
    NOT_WHOLE = auto()
    TOO_LONG = auto()
    BAD_SHARE = auto()


@dataclass(eq=False)
class BadAmount(Refusal):
    text: str
    fault: AmountFault


@dataclass(eq=False)
class BetOutOfLimits(Refusal):
    bet: Chips
    least: Chips
    most: Chips


@dataclass(eq=False)
class LimitsCross(Refusal):
    least: Chips
    most: Chips


@dataclass(eq=False)
class AlreadyBet(Refusal):
    bet: Chips


class TableFull(Refusal):
    pass


class NoBets(Refusal):
    pass


class AlreadyDealt(Refusal):
    pass


class NotDealt(Refusal):
    pass


class RoundOver(Refusal):
    pass


class NotSeated(Refusal):
    pass


class SeatDone(Refusal):
    pass


class NoWaitingBet(Refusal):
    pass


class DoubleClick(Refusal):
    pass


class StalePress(Refusal):
    """The message that was pressed did not show the seat's latest cards."""
