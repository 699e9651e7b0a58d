"""A player's standing in one server, and the rules of the economy."""

from dataclasses import dataclass

from domain.chips import CEILING, CHIP, Chips
from domain.economy.server_settings import ServerSettings
from domain.errors import NotEnoughChips, Refusal

HOUR = 3600
DAY = 24 * HOUR
STREAK_BONUS_DAYS = 7  # each adds a tenth of the daily amount
TOP_UP_BETS = 10


@dataclass(eq=False)
class DailyClaimed(Refusal):
    due: float


class DailyIsOff(Refusal):
    pass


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

    @property
    def worth(self) -> Chips:
        return self.wallet + self.staked

    def check_funds(self, amount: Chips, purpose: str) -> None:
        if amount > self.wallet:
            raise NotEnoughChips(purpose, self.wallet, amount)

    def check_room(self, amount: Chips) -> None:
        if self.worth + amount > CEILING:
            raise PastCeiling(CEILING)

    def daily_due(self) -> float:
        return (self.daily_day + 1) * DAY

    def claim_daily(self, settings: ServerSettings, now: float) -> Chips:
        if not settings.daily:
            raise DailyIsOff
        if now < self.daily_due():
            raise DailyClaimed(self.daily_due())
        today = day_of(now)
        self.daily_streak = self.daily_streak + 1 if today == self.daily_day + 1 else 1
        self.daily_day = today
        return daily_amount(settings, self.daily_streak)

    def is_broke(self, settings: ServerSettings) -> bool:
        return self.worth < settings.min_bet

    def top_up_wait(self, now: float) -> float:
        """Return when the player may next take a top-up, or 0 if they need not wait."""
        due = max(self.top_up_at + HOUR, self.gift_sent_at + DAY)
        return due if now < due else 0

    def claim_top_up(self, settings: ServerSettings, now: float) -> Chips:
        if not self.is_broke(settings):
            raise NotBroke(self.worth)
        if due := self.top_up_wait(now):
            raise TopUpTooSoon(due, after_gift=due > self.top_up_at + HOUR)
        self.top_up_at = now
        return top_up_amount(settings)

    def receive_gift(self, amount: Chips, settings: ServerSettings, now: float) -> None:
        if day_of(now) > self.gifts_day:
            self.gifts_day, self.gifts_received = day_of(now), 0
        room = max(settings.gift_cap - self.gifts_received, 0)
        if amount > room:
            raise GiftCapReached(room, settings.gift_cap)
        self.check_room(amount)
        self.gifts_received += amount


def day_of(now: float) -> int:
    """Days since 1970, in UTC."""
    return int(now // DAY)


def daily_amount(settings: ServerSettings, streak: int) -> Chips:
    tenths = 10 + min(streak - 1, STREAK_BONUS_DAYS)
    return settings.daily * tenths // (10 * CHIP) * CHIP


def top_up_amount(settings: ServerSettings) -> Chips:
    return TOP_UP_BETS * settings.min_bet
