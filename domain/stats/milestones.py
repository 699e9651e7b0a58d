"""Feats that are announced once. None depends on the size of a bet, or on time spent playing."""

from dataclasses import dataclass, field
from enum import StrEnum

from domain.cards import Rank, parse_cards
from domain.game import Game
from domain.seats import Outcome, Seat

WINS_IN_A_ROW = 5
RIGHT_IN_A_ROW = 100
DAYS_IN_A_ROW = 7
_LONG_HAND = 6
_COMPANY = 3
_BLACK_JACK = set(parse_cards("A♠ J♠"))


class Milestone(StrEnum):
    """The values are stored, so they must never change."""

    BLACKJACK = "blackjack"
    SPADE_BLACKJACK = "spade_blackjack"
    TIED_BLACKJACK = "tied_blackjack"
    FIVE_WINS = "five_wins"
    SIX_CARDS = "six_cards"
    THREE_SEVENS = "three_sevens"
    SPLIT_ACES = "split_aces"
    FOUR_HANDS = "four_hands"
    LATE_BUST = "late_bust"
    TABLE_WINS = "table_wins"
    HUNDRED_RIGHT = "hundred_right"
    MENDED = "mended"
    PERFECT_CHALLENGE = "perfect_challenge"
    CHALLENGE_WEEK = "challenge_week"
    TITLE = "title"


@dataclass(slots=True)
class Milestones:
    """The milestones of one player in one server, in the order in which they were reached."""

    reached: list[Milestone] = field(default_factory=list)
    announced: int = 0  # This many of them have been announced.

    def add(self, milestone: Milestone) -> None:
        if milestone not in self.reached:
            self.reached.append(milestone)

    def announce(self) -> list[Milestone]:
        new, self.announced = self.reached[self.announced :], len(self.reached)
        return new


def milestones_of(game: Game, seat: Seat, wins_in_a_row: int) -> list[Milestone]:
    """Return what a seat reached in a finished round."""
    dealer, hands = game.dealer.hand, [wager.hand for wager in seat.wagers]
    won = [wager.hand for wager in seat.wagers if wager.outcome(dealer) is Outcome.WIN]
    is_natural = hands[0].has_blackjack
    reached = {
        Milestone.BLACKJACK: is_natural,
        Milestone.SPADE_BLACKJACK: is_natural and set(hands[0]) == _BLACK_JACK,
        Milestone.TIED_BLACKJACK: is_natural and dealer.has_blackjack,
        Milestone.FIVE_WINS: wins_in_a_row >= WINS_IN_A_ROW,
        Milestone.SIX_CARDS: any(len(hand) >= _LONG_HAND for hand in won),
        Milestone.THREE_SEVENS: any([c.rank for c in hand] == [Rank.SEVEN] * 3 for hand in hands),
        Milestone.SPLIT_ACES: sum(h[0].rank is Rank.ACE and h.value == 21 for h in hands) >= 2,
        Milestone.FOUR_HANDS: len(won) == 4,
        Milestone.LATE_BUST: bool(won) and dealer.is_busted and len(dealer) >= _LONG_HAND,
        Milestone.TABLE_WINS: len(game.seats) >= _COMPANY
        and all(game.net(each.player) > 0 for each in game.seats),
    }
    return [milestone for milestone, is_reached in reached.items() if is_reached]
