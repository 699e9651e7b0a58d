"""The time and size of the table's picture.

Run with `python -m benchmarks.picture`. Times are CPU time, with new cards for each picture.
"""

import random
from collections.abc import Iterator
from statistics import median, quantiles
from time import process_time

from bot.features.tables.screens.table_picture import table_picture
from domain import Card, Game, HumanPlayer, Move, Rank, Stock, Suit, chips
from domain.views import GameView

NAMES = ("Alice", "Bob", "Carol", "Dave the Magnificent", "Erin", "Frank", "Grace")
PICTURES = 300


def ordinary(seats: int, rng: random.Random) -> Iterator[GameView]:
    """Each state of rounds in which the seats draw to 17."""
    while True:
        stock = Stock(decks=6)
        stock.shuffle(rng, riffles=24)
        game = dealt(stock, seats, rng)
        yield game.view()
        for player in (seat.player for seat in game.seats):
            while moves := game.legal_moves(player):
                move = Move.HIT if player.hand.value < 17 else Move.STAND
                game.play(player, move if move in moves else Move.NO_INSURANCE)
                yield game.view()


def largest(rng: random.Random) -> Iterator[GameView]:
    """Seven seats, each with four hands of eight cards."""
    while True:
        game = dealt(Stock(Card(Rank.TWO, rng.choice(list(Suit))) for _ in range(240)), 7, rng)
        for player in (seat.player for seat in game.seats):
            while moves := game.legal_moves(player):
                move = Move.HIT if len(player.hand) < 8 else Move.STAND
                game.play(player, Move.SPLIT if Move.SPLIT in moves else move)
        yield game.view()


def dealt(stock: Stock, seats: int, rng: random.Random) -> Game:
    game = Game(stock)
    for name in NAMES[:seats]:
        game.bet(HumanPlayer(name), chips(10 * rng.randint(1, 100)))
    game.deal()
    return game


def measure(title: str, views: Iterator[GameView]) -> None:
    times, sizes = [], []
    for _ in range(PICTURES):
        view = next(views)
        start = process_time()
        sizes.append(len(table_picture(view)) / 1000)
        times.append((process_time() - start) * 1000)
    print(
        f"{title:<22} median {median(times):5.1f} ms   95% {quantiles(times, n=20)[-1]:5.1f} ms   "
        f"first {times[0]:5.0f} ms   median {median(sizes):3.0f} KB   largest {max(sizes):3.0f} KB"
    )


def main() -> None:
    rng = random.Random(1)
    measure("One seat", ordinary(1, rng))
    measure("Seven seats", ordinary(7, rng))
    measure("Seven seats, 28 hands", largest(rng))


if __name__ == "__main__":
    main()
