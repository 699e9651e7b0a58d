"""What a server's managers have chosen."""

from collections.abc import Container
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from enum import StrEnum

from domain.chips import CHIP, Chips
from domain.economy.calendar import Calendar
from domain.economy.rewards import Rewards
from domain.errors import Refusal, SideBetTooLarge
from domain.rules import Rules
from domain.side_bet import Bets

PERSONAL = 0  # This is the server id of personal wallets.
TERMINAL = 1
# This stands in for the last allowed channel once it is deleted, since an empty list allows all.
NO_CHANNEL = -1

DEFAULT_CURRENCY = "chips"
DEFAULT_LANGUAGE = "en-US"
TOP_UP_BETS = 10
LARGEST_SETTING: Chips = 1_000_000_000 * CHIP


@dataclass(eq=False)
class LimitsCross(Refusal):
    least: Chips
    most: Chips


@dataclass(eq=False)
class BetOutOfLimits(Refusal):
    bet: Chips
    least: Chips
    most: Chips


class SideBetIsOff(Refusal):
    pass


class Style(StrEnum):
    EMOJI = "emoji"
    PICTURE = "picture"
    TEXT = "text"


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    rules: Rules = field(default_factory=Rules)
    min_bet: Chips = 10 * CHIP
    max_bet: Chips = 10_000 * CHIP
    turn_seconds: int = 45
    hints: bool = True
    reveal: bool = True  # The hole card is shown for a moment before the dealer draws.
    side_bet: bool = True
    starting_chips: Chips = 1_000 * CHIP
    daily: Chips = 200 * CHIP
    challenge: bool = True  # The daily challenge pays for its right answers.
    bonuses: tuple[tuple[int, Chips], ...] = ()  # Each role's id has what it adds to `daily`.
    gift_cap: Chips = 1_000 * CHIP
    top_up: Chips | None = None  # None means ten minimum bets, and 0 means off.
    timezone: tzinfo = UTC
    currency: str = DEFAULT_CURRENCY
    language: str = DEFAULT_LANGUAGE  # Public messages use it. It is one of Discord's codes.
    style: Style = Style.EMOJI
    channels: tuple[int, ...] = ()  # Play is allowed in these, or everywhere if there are none.
    private_by_default: bool = False  # This applies to a player who has not chosen.
    quiet_elsewhere: bool = False  # Replies outside the allowed channels are private.
    log_channel: int | None = None
    required_role: int | None = None  # Only its members may play.
    # To send gifts or enter events, a Discord account and a membership must be this old.
    account_days: int = 0
    member_days: int = 0
    rewards: Rewards = field(default_factory=Rewards)
    season: int = 1

    def __post_init__(self) -> None:
        if self.min_bet > self.max_bet:
            raise LimitsCross(self.min_bet, self.max_bet)

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.timezone)

    @property
    def largest_top_up(self) -> Chips:
        chosen = TOP_UP_BETS * self.min_bet if self.top_up is None else self.top_up
        return min(chosen, self.starting_chips)

    def bonus_of(self, role_ids: Container[int]) -> Chips:
        """Return what a member with these roles gets on top of `daily`. Bonuses do not add up."""
        return max((bonus for id, bonus in self.bonuses if id in role_ids), default=0)

    def challenge_pay(self, right_answers: int) -> Chips:
        return self.daily // 10 * right_answers if self.challenge else 0

    def allows_channel(self, channel_id: int, parent_id: int | None = None) -> bool:
        """A thread is allowed if the channel that it is in, its parent, is allowed."""
        return not self.channels or channel_id in self.channels or parent_id in self.channels

    def check_bet(self, bet: Chips) -> None:
        if not self.min_bet <= bet <= self.max_bet:
            raise BetOutOfLimits(bet, self.min_bet, self.max_bet)

    def check_side_bet(self, bets: Bets) -> None:
        if bets.side and not self.side_bet:
            raise SideBetIsOff
        if bets.side > bets.main:
            raise SideBetTooLarge(bets.main)

    def cut_down(self, bets: Bets) -> Bets:
        """Return as much of these bets as may be dealt."""
        main = min(bets.main, self.max_bet)
        return Bets(main, min(bets.side, main) if self.side_bet else 0)

    def affordable_bets(self, bets: Bets, funds: Chips) -> Bets:
        """The side bet gets only what the main bet leaves."""
        main = self.affordable_bet(bets.main, funds)
        return self.cut_down(Bets(main, min(bets.side, (funds - main) // CHIP * CHIP)))

    def affordable_bet(self, bet: Chips, funds: Chips) -> Chips:
        """Return the nearest allowed bet that the funds cover, or 0 if there is none."""
        return self.nearest_bet(min(bet, funds // CHIP * CHIP)) if funds >= self.min_bet else 0

    def nearest_bet(self, bet: Chips) -> Chips:
        return min(max(bet, self.min_bet), self.max_bet)
