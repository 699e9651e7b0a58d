"""The rules of blackjack. They do no I/O, read no clock, and use only randomness that is passed in.

The names in `__all__` are the public interface. The modules behind them are not.
"""

from domain.card_sets import CardSet, Hand, Stock
from domain.cards import Card, Face, Rank, Suit
from domain.chips import chips
from domain.errors import OutOfCards, Refusal
from domain.game import Game
from domain.moves import Move
from domain.players import ComputerPlayer, HumanPlayer, Player
from domain.rules import Rules
from domain.strategy.move_odds import best_move

__all__ = [
    "Card",
    "CardSet",
    "ComputerPlayer",
    "Face",
    "Game",
    "Hand",
    "HumanPlayer",
    "Move",
    "OutOfCards",
    "Player",
    "Rank",
    "Refusal",
    "Rules",
    "Stock",
    "Suit",
    "best_move",
    "chips",
]
