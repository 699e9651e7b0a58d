"""What a table did that the books must follow."""

from typing import NamedTuple, TypeAlias

from domain.cards import Card
from domain.chips import Chips
from domain.table.round import Round
from domain.table.shoe import Shoe


class Staked(NamedTuple):
    player_id: int
    amount: Chips
    purpose: str  # "bet", or the move


class Refunded(NamedTuple):
    player_id: int
    amount: Chips


class Ended(NamedTuple):
    """A round for which cards were dealt was played out, or cancelled."""

    round: Round
    shoe_id: int
    start: int  # the place in the shoe of its first card
    cards: list[Card]


class Retired(NamedTuple):
    shoe: Shoe


Event: TypeAlias = Staked | Refunded | Ended | Retired
