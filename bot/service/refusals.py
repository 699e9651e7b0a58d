"""The ways in which the casino says no, beyond those of the game."""

from dataclasses import dataclass

from domain.chips import Chips
from domain.errors import Refusal


class ChallengeOver(Refusal):
    pass


class ChallengeErased(Refusal):
    """The player answered some of this challenge, and then deleted their data."""


class AlreadyShared(Refusal):
    pass


class RulesChanged(Refusal):
    """The rules no longer allow the move that a practice hand offered."""


@dataclass(eq=False)
class OnBreak(Refusal):
    until: float


@dataclass(eq=False)
class WrongChannel(Refusal):
    allowed: tuple[int, ...]


@dataclass(eq=False)
class Broke(Refusal):
    """The player is worth less than the minimum bet."""

    worth: Chips
    min_bet: Chips
    top_up: Chips  # It is 0 if there is none for this player.
    wait_until: float  # It is 0 if the top-up is ready.


@dataclass(eq=False)
class StakesLive(Refusal):
    staked: Chips


@dataclass(eq=False)
class TooLarge(Refusal):
    most: Chips


@dataclass(eq=False)
class TooManyChannels(Refusal):
    most: int


@dataclass(eq=False)
class NoSuchSeason(Refusal):
    current: int


@dataclass(eq=False)
class FileTooLarge(Refusal):
    most_bytes: int


@dataclass(eq=False)
class BadCurrency(Refusal):
    longest: int


@dataclass(eq=False)
class BadSetting(Refusal):
    text: str


@dataclass(eq=False)
class GrantOfAShare(Refusal):
    text: str


@dataclass(eq=False)
class WalletIsEmpty(Refusal):
    staked: Chips


class ServerOnly(Refusal):
    pass


class ManagersOnly(Refusal):
    pass


class ModeratorsOnly(Refusal):
    pass


class GiftToSelf(Refusal):
    pass


class BotsHoldNoChips(Refusal):
    pass


class GiftsAreOff(Refusal):
    pass


class HintsAreOff(Refusal):
    pass


class NothingToClose(Refusal):
    pass


class SeasonAlreadyBegun(Refusal):
    pass


class NoSuchShoe(Refusal):
    pass


class PreviewExpired(Refusal):
    pass


class TooFast(Refusal):
    pass


class OutdatedCommand(Refusal):
    pass


class UnknownButton(Refusal):
    pass


class NothingToMove(Refusal):
    """A share came to less than one chip."""


class TooLargeToAttach(Refusal):
    pass


class UnknownOption(Refusal):
    pass


class ChannelNotListed(Refusal):
    pass


class CannotAttach(Refusal):
    pass


class CannotPost(Refusal):
    pass


class BetIsWaiting(Refusal):
    """The player pressed a move, but their bet is for the next round."""


class HandInPlay(Refusal):
    pass


class DoubleClick(Refusal):
    pass


class StalePress(Refusal):
    """The message that was pressed did not show the seat's latest cards."""
