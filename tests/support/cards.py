"""Stacked cards, so that a test reads as a hand."""

from itertools import cycle

from domain import Card, Game, Hand, HumanPlayer, Rules, Stock, chips


def cards(text):
    """Cards from text such as `A♠ 10 K`. Where the suit is left out, suits take turns."""
    suits = cycle("♠♥♦♣")
    return [
        Card.parse(word if word[-1] in "♠♥♦♣SHDC" else word + next(suits)) for word in text.split()
    ]


def hand(text):
    return Hand(cards(text))


def dealt(text, bet=100, names=("Alice",), side=0, **rules):
    """A game dealt from `text`, in dealing order, and then its players."""
    game = Game(Stock(cards(text), decks=8), Rules(**rules))
    players = [HumanPlayer(name, id=number) for number, name in enumerate(names, 1)]
    for player in players:
        game.bet(player, chips(bet), chips(side))
    game.deal()
    return game, *players
