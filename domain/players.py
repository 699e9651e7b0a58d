"""Who holds a hand, and how they choose to draw."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from domain.card_sets import Hand


class Player(ABC):
    def __init__(self, name: str = "Player", *, id: int = 0) -> None:
        self.name = name
        self.id = id
        self.hand = Hand()  # After a split, this is the hand whose turn it is.

    @abstractmethod
    def pick_card(self) -> bool:
        """Whether this player wants another card."""


class HumanPlayer(Player):
    """A person. Without `ask`, their moves must come through `Game.play`."""

    def __init__(
        self, name: str = "Player", ask: Callable[[Hand], bool] | None = None, *, id: int = 0
    ) -> None:
        super().__init__(name, id=id)
        self._ask = ask

    def pick_card(self) -> bool:
        if self._ask is None:
            raise TypeError(
                f"{self.name} was given no `ask` function. Write HumanPlayer(name, ask), where "
                "ask(hand) returns True for another card, or make each move with game.play."
            )
        return self._ask(self.hand)


class ComputerPlayer(Player):
    def pick_card(self) -> bool:
        return self.hand.value <= 16


class Dealer(ComputerPlayer):
    def __init__(self, *, hits_soft_17: bool) -> None:
        super().__init__("Dealer")
        self._hits_soft_17 = hits_soft_17

    def pick_card(self) -> bool:
        value = self.hand.value
        return value <= 16 or (value == 17 and self._hits_soft_17 and self.hand.is_soft)
