"""Each way in which the public interface says no. A refusal changes nothing.

They print as sentences for a programmer. The bot words each refusal for its players separately,
from the class and its fields.
"""

from dataclasses import dataclass
from enum import Enum

from domain.chips import Chips, format_chips


class OutOfCards(Exception):
    """A stock was too short for its round. That round cannot go on."""

    def __str__(self) -> str:
        return super().__str__() or (
            "The stock is empty. A game never refills or reshuffles the stock that you supply, so "
            "give the next game a new, shuffled Stock whenever len(stock) runs low."
        )


class Refusal(Exception):
    sentence = ""  # Its blanks are filled from the refusal's fields.

    def __str__(self) -> str:
        return self.sentence.format_map(vars(self)) or repr(self)


class Obstacle(Enum):
    """Why the rules forbid a move."""

    INSURANCE_FIRST = "the dealer shows an ace, so insurance must be answered first"
    WAITING_FOR_INSURANCE = "another player has yet to answer the offer of insurance"
    NO_INSURANCE_OFFERED = "insurance is offered only at the deal, against an ace"
    RULE_IS_OFF = "this game's rules turn it off"
    NOT_FIRST_TWO_CARDS = "the hand has more than two cards"
    AFTER_SPLIT = "the hand comes from a split"
    WRONG_TOTAL = "this game's rules allow it only on other totals"
    NOT_A_PAIR = "the two cards differ in value"
    TOO_MANY_HANDS = "the player has as many hands as this game's rules allow"
    SPLIT_ACES = "split aces get one card each"


@dataclass(eq=False)
class IllegalMove(Refusal):
    move: str
    obstacle: Obstacle

    def __str__(self) -> str:
        way_out = "Choose from game.legal_moves(player)."
        if self.obstacle is Obstacle.WAITING_FOR_INSURANCE:
            way_out = "Let the other players move first."
        return f'The move "{self.move}" is not allowed: {self.obstacle.value}. {way_out}'


@dataclass(eq=False)
class NotEnoughChips(Refusal):
    purpose: str  # This is a move, or a word such as "bet", "gift" or "take".
    has: Chips
    needs: Chips

    def __str__(self) -> str:
        return (
            f'The move "{self.purpose}" needs {format_chips(self.needs)} chips, and the player has '
            f"{format_chips(self.has)}. Choose from game.legal_moves(player, funds)."
        )


@dataclass(eq=False)
class UnknownCard(Refusal, ValueError):
    text: str
    sentence = "{text!r} is not a card. Write a rank and a suit, such as AS or 10H."


@dataclass(eq=False)
class UnknownRule(Refusal, ValueError):
    name: str
    known: tuple[str, ...]

    def __str__(self) -> str:
        return f"There is no rule called {self.name!r}. Choose from {', '.join(self.known)}."


@dataclass(eq=False)
class BadRuleValue(Refusal, ValueError):
    name: str
    value: str
    allowed: range | tuple[str, ...]

    def __str__(self) -> str:
        if isinstance(self.allowed, range):
            way_out = f"Use an int from {self.allowed[0]} to {self.allowed[-1]}."
        else:
            way_out = f"Choose from {', '.join(self.allowed)}."
        return f"The rule {self.name} cannot be {self.value or 'empty'}. {way_out}"


@dataclass(eq=False)
class BadBet(Refusal):
    amount: Chips

    def __str__(self) -> str:
        if self.amount <= 0:
            return "A bet must be more than zero. Write chips(10) to bet 10 chips."
        # A caller who leaves out `chips` passes 25, which is 2.5 chips, and most likely meant 25.
        meant = self.amount if isinstance(self.amount, int) else 10
        return (
            "A bet must be a whole number of chips, and a game counts in tenths of a chip. "
            f"Write chips({meant}) to bet {meant} chips."
        )


@dataclass(eq=False)
class SideBetTooLarge(Refusal):
    bet: Chips

    def __str__(self) -> str:
        return f"A side bet cannot exceed its main bet. Make it {format_chips(self.bet)} or less."


@dataclass(eq=False)
class AlreadyBet(Refusal):
    bet: Chips

    def __str__(self) -> str:
        return (
            f"This player has already bet {format_chips(self.bet)} chips on this round. "
            "Use another Player for a second seat."
        )


class TableFull(Refusal):
    sentence = "All seven seats are taken. Start another Game for more players."


class NoBets(Refusal):
    sentence = "Nobody has bet. Call game.bet(player, chips(10)) before game.deal()."


class AlreadyDealt(Refusal):
    sentence = "The cards are already dealt. A Game is one round, so make a new one for the next."


class NotDealt(Refusal):
    sentence = "The cards are not dealt yet. Call game.deal() first."


class RoundOver(Refusal):
    sentence = "The round is over. Read game.net(player), and make a new Game for the next round."


class NotSeated(Refusal):
    sentence = "This player has no seat. Call game.bet(player, chips(10)) before the deal."


class SeatDone(Refusal):
    sentence = "This player has finished. Let the other players move until game.is_over is true."
