"""Where things go on the felt. Sizes are pixels, of which a phone shows a little under half."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from bot.ui.art.deck import INDEX_SHARE, card_height
from bot.ui.results import is_big_side_win
from domain.views import GameView, Phase, SeatView

WIDTH = 720
MARGIN = 20
GAP = 10
PADDING = 10
DEALER_HEIGHT = 204
NAME_HEIGHT = 44
CAPTION_HEIGHT = 50
INSURANCE_HEIGHT = 28
LONE_HEIGHT = 164

_SIDE_BET_HEIGHT, _SIDE_WIN_HEIGHT, _BIG_WIN_HEIGHT = 46, 80, 108
_CARD_WIDTHS = (96, 84, 66, 54, 44)
_LINE_SHARE = 0.72  # This share of a card's height stays uncovered when a hand wraps.


@dataclass(frozen=True, slots=True)
class Box:
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2


@dataclass(frozen=True, slots=True)
class Fan:
    """A hand's cards, which overlap but never cover a rank or a suit."""

    card_width: int
    corners: tuple[tuple[int, int], ...]
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Place:
    """A seat's panel, and the room for the cards of each of its hands."""

    panel: Box
    hands: tuple[Box, ...]
    side_height: int  # This much room below the panel is for the side bet.

    @property
    def bottom(self) -> int:
        return self.panel.bottom + self.side_height


def fan(count: int, room: int, largest: int) -> Fan:
    """Use the largest cards that fit `room` on one line, or else the smallest on several."""
    for width in _CARD_WIDTHS:
        most = 1 + int((room - width) / (width * INDEX_SHARE))
        if width <= largest and count <= most:
            break
    per_line = ceil(count / ceil(count / most))
    step = min(width + 5, (room - width) / max(per_line - 1, 1))
    drop = round(card_height(width) * _LINE_SHARE)
    corners = tuple((round(n % per_line * step), n // per_line * drop) for n in range(count))
    return Fan(
        width, corners, corners[per_line - 1][0] + width, corners[-1][1] + card_height(width)
    )


def is_lone_hand(view: GameView) -> bool:
    return len(view.seats) == 1 and len(view.seats[0].hands) == 1


def largest_card(view: GameView) -> int:
    return 96 if is_lone_hand(view) else 84 if len(view.seats) <= 2 else 66


def places(view: GameView) -> list[Place]:
    """Return a place for each seat, in reading order."""
    if is_lone_hand(view):
        panel = Box(MARGIN, DEALER_HEIGHT, WIDTH - 2 * MARGIN, LONE_HEIGHT)
        cards = Box(210, panel.top, WIDTH - 420, panel.height)
        return [Place(panel, (cards,), _side_height(view.seats))]
    found: list[Place] = []
    top = DEALER_HEIGHT
    for row in _rows(view.seats):
        found += _place_row(view, row, top)
        top = found[-1].bottom + GAP
    return found


def _side_height(row: Sequence[SeatView]) -> int:
    if any(map(is_big_side_win, row)):
        return _BIG_WIN_HEIGHT
    if any(seat.side_hand for seat in row):
        return _SIDE_WIN_HEIGHT
    return _SIDE_BET_HEIGHT if any(seat.side for seat in row) else 0


def _rows(seats: tuple[SeatView, ...]) -> list[list[SeatView]]:
    """Spread the hands evenly over as few rows as hold them. A seat's hands share a row."""
    hands = sum(len(seat.hands) for seat in seats)
    rows: list[list[SeatView]] = []
    free = 0
    for seat in seats:
        if len(seat.hands) > free:
            rows.append([])
            free = 2 if hands == 4 else 3
        rows[-1].append(seat)
        free -= len(seat.hands)
        hands -= len(seat.hands)
    return rows


def _place_row(view: GameView, row: list[SeatView], top: int) -> list[Place]:
    count, largest = sum(len(seat.hands) for seat in row), largest_card(view)
    pitch = (WIDTH - 2 * MARGIN + GAP) // max(count, 2)
    room = pitch - GAP - 2 * PADDING
    fans = [fan(len(hand.cards), room, largest) for seat in row for hand in seat.hands]
    cards_height = max([card_height(largest), *(each.height for each in fans)])
    height = NAME_HEIGHT + cards_height + CAPTION_HEIGHT
    if view.phase is Phase.INSURANCE or any(seat.insurance for seat in row):
        height += INSURANCE_HEIGHT
    left = (WIDTH - count * pitch + GAP) // 2
    found = []
    for seat in row:
        hands = tuple(
            Box(left + PADDING + index * pitch, top + NAME_HEIGHT, room, cards_height)
            for index in range(len(seat.hands))
        )
        found.append(
            Place(Box(left, top, len(hands) * pitch - GAP, height), hands, _side_height(row))
        )
        left += len(hands) * pitch
    return found
