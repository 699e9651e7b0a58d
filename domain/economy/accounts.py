"""A player's standing in one server, and the rules of the economy."""

from dataclasses import dataclass

from domain.chips import CEILING, CHIP, Chips
from domain.economy.calendar import next_streak
from domain.economy.server_settings import ServerSettings
from domain.errors import NotEnoughChips, Refusal

HOUR = 3600
DAY = 24 * HOUR
STREAK_BONUS_DAYS = 7  # Each of these days adds a tenth of the daily amount.


@dataclass(eq=False)
class DailyClaimed(Refusal):
    due: float


class DailyIsOff(Refusal):
    pass


@dataclass(eq=False)
class Broke(Refusal):
    """The player is worth less than the minimum bet."""

    worth: Chips
    min_bet: Chips
    top_up: Chips  # It is 0 if there is none for this player.
    wait_until: float  # It is 0 if the top-up is ready.
    daily_is_ready: bool = False


@dataclass(eq=False)
class NotBroke(Refusal):
    worth: Chips


@dataclass(eq=False)
class TopUpTooSoon(Refusal):
    due: float
    after_gift: bool


@dataclass(eq=False)
class GiftCapReached(Refusal):
    room: Chips
    cap: Chips


@dataclass(eq=False)
class PastCeiling(Refusal):
    ceiling: Chips


@dataclass(slots=True)
class Account:
    """Only the ledger changes `wallet` and `staked`."""

    server_id: int
    user_id: int
    name: str = ""
    wallet: Chips = 0
    staked: Chips = 0
    last_bet: Chips = 0
    win_streak: int = 0
    daily_day: int = -1
    daily_streak: int = 0
    top_up_at: float = 0
    gift_sent_at: float = 0
    gifts_day: int = -1
    gifts_received: Chips = 0
    plays_privately: bool | None = None  # It is None until the player chooses.
    daily_at: float = 0
    reset_at: float = 0  # Decisions up to a moderator's reset do not count towards skill.
    language: str | None = None  # Only a personal wallet has one, for its tables.
    played_at: float | None = None  # This is when their last round ended.

    @property
    def worth(self) -> Chips:
        return self.wallet + self.staked

    def check_funds(self, amount: Chips, purpose: str) -> None:
        if amount > self.wallet:
            raise NotEnoughChips(purpose, self.wallet, amount)

    def check_room(self, amount: Chips) -> None:
        if self.worth + amount > CEILING:
            raise PastCeiling(CEILING)

    def count_result(self, net: Chips) -> None:
        if net:  # A push leaves a streak as it is.
            self.win_streak = self.win_streak + 1 if net > 0 else 0

    def daily_due(self, settings: ServerSettings) -> float:
        """After a change of time zone, the last claim counts for its old date and its new one."""
        calendar = settings.calendar
        return calendar.start_of_day(max(self.daily_day, calendar.day(self.daily_at)) + 1)

    def daily_is_ready(self, settings: ServerSettings, now: float) -> bool:
        return bool(settings.daily) and self.daily_due(settings) <= now

    def claim_daily(self, settings: ServerSettings, now: float) -> Chips:
        if not settings.daily:
            raise DailyIsOff
        if now < (due := self.daily_due(settings)):
            raise DailyClaimed(due)
        today = settings.calendar.day(now)
        self.daily_streak = next_streak(
            self.daily_streak, today - self.daily_day, now - self.daily_at
        )
        self.daily_day, self.daily_at = today, now
        return daily_amount(settings, self.daily_streak)

    def is_broke(self, settings: ServerSettings) -> bool:
        return self.worth < settings.min_bet

    def top_up_amount(self, settings: ServerSettings) -> Chips:
        """Return 0 unless it lets a broke player bet. It never passes the starting chips."""
        amount = min(settings.largest_top_up, settings.starting_chips - self.worth)
        return amount if self.worth < settings.min_bet <= self.worth + amount else 0

    def top_up_wait(self, now: float) -> float:
        """Return when the player may next take a top-up, or 0 if they need not wait."""
        due = max(self.top_up_at + HOUR, self.gift_sent_at + DAY)
        return due if now < due else 0

    def claim_top_up(self, settings: ServerSettings, now: float) -> Chips:
        if not self.is_broke(settings):
            raise NotBroke(self.worth)
        if not (amount := self.top_up_amount(settings)):
            raise Broke(self.worth, settings.min_bet, top_up=0, wait_until=0)
        if due := self.top_up_wait(now):
            raise TopUpTooSoon(due, after_gift=due > self.top_up_at + HOUR)
        self.top_up_at = now
        return amount

    def gift_room(self, settings: ServerSettings, now: float) -> Chips:
        received = 0 if settings.calendar.day(now) > self.gifts_day else self.gifts_received
        return max(settings.gift_cap - received, 0)

    def receive_gift(self, amount: Chips, settings: ServerSettings, now: float) -> None:
        if (today := settings.calendar.day(now)) > self.gifts_day:
            self.gifts_day, self.gifts_received = today, 0
        if amount > (room := self.gift_room(settings, now)):
            raise GiftCapReached(room, settings.gift_cap)
        self.check_room(amount)
        self.gifts_received += amount


def daily_amount(settings: ServerSettings, streak: int) -> Chips:
    tenths = 10 + min(streak - 1, STREAK_BONUS_DAYS)
    return settings.daily * tenths // (10 * CHIP) * CHIP
