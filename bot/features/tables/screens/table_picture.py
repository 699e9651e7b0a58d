"""A round that has been dealt, as one picture."""

from io import BytesIO

from PIL import Image

from bot.features.tables.screens import picture_layout as layout
from bot.features.tables.screens.cloth import cloth
from bot.features.tables.screens.picture_layout import PADDING, Box, Place
from bot.ui.art import palette, widgets
from bot.ui.art.deck import SHADOW, card_sprite
from bot.ui.art.lettering import amount, shortened, text
from bot.ui.art.names import drawable_name
from bot.ui.art.shapes import plate, stamp
from bot.ui.i18n import _
from bot.ui.labels import seat_label, side_hand_label
from bot.ui.results import is_big_side_win
from domain.rules import Rules
from domain.views import CardsView, GameView, Phase, SeatView

# The picture is a JPEG, because shaded felt takes several times as long to encode as a PNG.
FILENAME = "table.jpg"

_DEALER_CARDS = Box(210, 22, layout.WIDTH - 420, 120)
_SIDE_ROOM = 160  # The width beside the cards of the dealer or of a lone hand.
_SIDE_BET_GAP = 6
_LEFT = layout.MARGIN + 20
_RIGHT = layout.WIDTH - _LEFT


def table_picture(view: GameView) -> bytes:
    places = layout.places(view)
    table = cloth(places[-1].bottom + layout.MARGIN, _motto(view.rules)).copy()
    _draw_dealer(table, view.dealer)
    draw_seat = _draw_lone_seat if layout.is_lone_hand(view) else _draw_seat
    for number, (seat, place) in enumerate(zip(view.seats, places, strict=True), 1):
        box = place.panel
        stamp(table, widgets.panel(box.width, box.height, bool(seat.moves)), box.left, box.top)
        for hand, room in zip(seat.hands, place.hands, strict=True):
            _draw_cards(table, hand, room, layout.largest_card(view))
        name = drawable_name(seat.name, seat_label(number))
        draw_seat(table, seat, place, name, view.phase)
        if seat.side:
            strip = _side_bet(seat, box.width, place.side_height - _SIDE_BET_GAP)
            stamp(table, strip, box.left, box.bottom + _SIDE_BET_GAP)
    return _jpeg(table)


def _motto(rules: Rules) -> str:
    pays, per = rules.natural_odds
    payout = _("BLACKJACK PAYS {win} TO {bet}").format(win=pays, bet=per)
    dealer = _("DEALER HITS SOFT 17") if rules.soft17 == "hit" else _("DEALER STANDS ON 17")
    return f"{payout}  ·  {dealer}"


def _draw_dealer(table: Image.Image, dealer: CardsView) -> None:
    y = _DEALER_CARDS.top + 44
    stamp(table, text(_("Dealer"), 30, palette.WHITE), _LEFT, y, "lm")
    _draw_cards(table, dealer, _DEALER_CARDS, 84)
    stamp(table, widgets.total_badge(dealer, 32, _SIDE_ROOM), _RIGHT, y, "rm")


def _draw_cards(table: Image.Image, hand: CardsView, room: Box, largest: int) -> None:
    fan = layout.fan(len(hand.cards), room.width, largest)
    left = room.left + (room.width - fan.width) // 2 - SHADOW
    top = room.top + (room.height - fan.height) // 2 - SHADOW
    for card, (x, y) in zip(hand.cards, fan.corners, strict=True):
        stamp(table, card_sprite(card, fan.card_width), left + x, top + y)


def _draw_lone_seat(
    table: Image.Image, seat: SeatView, place: Place, name: str, phase: Phase
) -> None:
    """Draw the name and stake left of the cards, and the total and winnings right of them."""
    (hand,) = seat.hands
    insurance = _insurance_note(seat, phase, _SIDE_ROOM)
    y = place.panel.middle[1]
    upper, lower = (y - 44, y + 2) if insurance else (y - 26, y + 26)
    label = text(shortened(name, 24, _SIDE_ROOM), 30, palette.WHITE, _SIDE_ROOM)
    stamp(table, label, _LEFT, upper, "lm")
    stamp(table, widgets.stake_tag(hand.stake, hand.is_doubled, 30, _SIDE_ROOM), _LEFT, lower, "lm")
    if insurance:
        stamp(table, insurance, _LEFT, y + 46, "lm")
    stamp(table, widgets.total_badge(hand, 32, _SIDE_ROOM), _RIGHT, y - 26, "rm")
    if seat.net is not None:
        stamp(table, _net(seat.net, 44, _SIDE_ROOM), _RIGHT, y + 30, "rm")
    elif seat.moves:
        stamp(table, text(_("Your move"), 26, palette.GOLD), _RIGHT, y + 26, "rm")


def _draw_seat(table: Image.Image, seat: SeatView, place: Place, name: str, phase: Phase) -> None:
    """Draw the name and winnings above the cards, and each hand's total and stake below."""
    box = place.panel
    left, right, y = box.left + PADDING + 2, box.right - PADDING - 2, box.top + 23
    if seat.net is not None:
        net = _net(seat.net, 26, box.width * 2 // 5)
        stamp(table, net, right, y, "rm")
        right -= net.width + 6
    elif seat.moves:
        stamp(table, widgets.pointer(18, palette.GOLD), left, y, "lm")
        left += 22
    colour = palette.GOLD if seat.moves else palette.WHITE
    stamp(table, text(shortened(name, 22, right - left), 26, colour, right - left), left, y, "lm")
    for hand, room in zip(seat.hands, place.hands, strict=True):
        size = 24 if room.width > 160 else 22
        stake = widgets.stake_tag(hand.stake, hand.is_doubled, size - 2, room.width * 4 // 9)
        x, y = round(room.middle[0]), room.bottom + layout.CAPTION_HEIGHT // 2
        badge = widgets.total_badge(hand, size, room.width + 4 - stake.width)
        half = (badge.width + 6 + stake.width) / 2
        stamp(table, badge, x - half, y, "lm")
        stamp(table, stake, x + half, y, "rm")
    if insurance := _insurance_note(seat, phase, box.width - 2 * PADDING):
        stamp(table, insurance, box.middle[0], box.bottom - 21, "mm")


def _side_bet(seat: SeatView, width: int, height: int) -> Image.Image:
    """A strip that is dark for a loss, green for a win, and gold for a big one."""
    room, stake = width - 2 * PADDING, _("Side bet {amount}")
    if not seat.side_hand:
        strip = widgets.panel(width, height, False).copy()
        lost = text(stake.format(amount=amount(-seat.side)), 24, palette.MIST, room)
        stamp(strip, lost, width / 2, height / 2, "mm")
        return strip
    win, caption = amount(seat.side_win, signed=True), side_hand_label(seat.side_hand)
    if width > layout.WIDTH / 2:
        win, caption = f"{caption} {win}", stake.format(amount=amount(seat.side))
    fill, size = (palette.GOLD, 46) if is_big_side_win(seat) else (palette.GAIN, 30)
    above, below = text(win, size, palette.INK, room), text(caption, 24, palette.INK, room)
    strip = plate(width, height, 16, fill)
    stamp(strip, above, width / 2, (height - below.height) / 2 + 2, "mm")
    stamp(strip, below, width / 2, (height + above.height) / 2 - 2, "mm")
    return strip


def _net(net: int, size: int, room: int) -> Image.Image:
    return text(amount(net, signed=True) if net else "±0", size, palette.net_colour(net), room)


def _insurance_note(seat: SeatView, phase: Phase, room: int) -> Image.Image | None:
    if seat.insurance_net:
        words = _("Insurance {amount}").format(amount=amount(seat.insurance_net, signed=True))
        return text(words, 22, palette.net_colour(seat.insurance_net), room)
    if seat.insurance:
        words = _("Insurance {amount}").format(amount=amount(seat.insurance))
        return text(words, 22, palette.MIST, room)
    if phase is not Phase.INSURANCE:
        return None
    if seat.insurance is None:
        return text(_("Insurance?"), 22, palette.GOLD, room)
    return text(_("No insurance"), 22, palette.MIST, room)


def _jpeg(table: Image.Image) -> bytes:
    """A taller table is compressed harder, so that it still loads fast on a phone."""
    if table.height <= 640:
        quality, subsampling = 88, "4:4:4"
    else:
        quality, subsampling = 66 if table.height <= 1000 else 55, "4:2:0"
    file = BytesIO()
    table.save(file, "JPEG", quality=quality, subsampling=subsampling)
    return file.getvalue()
