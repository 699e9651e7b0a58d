"""A seat, its wagers, and what they pay."""

from dataclasses import dataclass
from enum import StrEnum

from domain.card_sets import Hand
from domain.chips import Chips
from domain.players import Player
from domain.rules import Rules
from domain.side_bet import PAYS, SideHand


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


_ODDS = {
    Outcome.WIN: (1, 1),
    Outcome.PUSH: (0, 1),
    Outcome.SURRENDER: (-1, 2),
    Outcome.LOSE: (-1, 1),
    Outcome.BUST: (-1, 1),
}


@dataclass(slots=True)
class Wager:
    """One hand and the chips that ride on it."""

    hand: Hand
    stake: Chips
    surrendered: bool = False

    @property
    def depends_on_dealer(self) -> bool:
        return not (self.surrendered or self.hand.is_busted or self.hand.has_blackjack)

    def outcome(self, dealer: Hand) -> Outcome:
        if self.surrendered:
            return Outcome.SURRENDER
        if self.hand.is_busted:
            return Outcome.BUST
        if self.hand.beats(dealer):
            return Outcome.BLACKJACK if self.hand.has_blackjack else Outcome.WIN
        return Outcome.PUSH if self.hand.pushes(dealer) else Outcome.LOSE

    def net(self, dealer: Hand, rules: Rules) -> Chips:
        outcome = self.outcome(dealer)
        pays, per = rules.natural_odds if outcome is Outcome.BLACKJACK else _ODDS[outcome]
        return self.stake * pays // per


@dataclass(slots=True)
class Seat:
    player: Player
    bet: Chips  # This is the opening bet, before any double or split.
    wagers: list[Wager]
    turn: int = 0  # This indexes the wager in play. It is past the last when the seat is done.
    insurance: Chips | None = None  # This is None until the seat answers, and 0 if it declines.
    side: Chips = 0
    side_hand: SideHand | None = None  # It is set at the deal, if the side bet wins.

    @property
    def is_done(self) -> bool:
        return self.turn == len(self.wagers)

    @property
    def staked(self) -> Chips:
        return sum(wager.stake for wager in self.wagers) + (self.insurance or 0) + self.side

    @property
    def side_net(self) -> Chips:
        return self.side * PAYS[self.side_hand] if self.side_hand else -self.side

    def insurance_net(self, dealer: Hand) -> Chips:
        if not self.insurance:
            return 0
        return 2 * self.insurance if dealer.has_blackjack else -self.insurance

    def net(self, dealer: Hand, rules: Rules) -> Chips:
        net = self.insurance_net(dealer) + self.side_net
        for wager in self.wagers:
            net += wager.net(dealer, rules)
        return net
