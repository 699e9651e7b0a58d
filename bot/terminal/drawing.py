"""A round at the prompt: drawn cards, or plain lines."""

from rich.text import Text

from bot.features.tables.service.delivery import TableView
from bot.terminal.console import Terminal
from bot.ui import results
from bot.ui.labels import outcome_label
from bot.ui.text import signed
from domain.chips import format_chips
from domain.views import HIDDEN, CardsView, HandView, Phase, SeatView

_CARD_WIDTH = 8  # This includes the gap between cards.
# A theme's 16 colours will not do, since white vanishes on a light one and bold black turns grey.
_PAPER = "grey89"
_FACES = {"♠": "grey0", "♥": "red3", "♦": "blue3", "♣": "dark_green"}


def show_round(terminal: Terminal, view: TableView) -> None:
    game = view.game
    assert game
    terminal.say()
    shows = "" if game.phase is Phase.OVER else "shows "
    _show_hand(terminal, "Dealer", game.dealer, shows + results.total(game.dealer))
    own, *computers = game.seats
    for seat in computers:
        for hand in seat.hands:
            terminal.say(f"{seat.name}: {' '.join(hand.cards)} ({_notes(seat, hand)})", "dim")
    for number, hand in enumerate(own.hands, 1):
        title = f"Hand {number}" if len(own.hands) > 1 else own.name
        _show_hand(terminal, title, hand, _notes(own, hand))
    if own.side:
        terminal.say(
            " ".join(results.side_result(own)).strip(), "bold green" if own.side_hand else ""
        )
    if own.net is not None:
        colour = "green" if own.net > 0 else "red" if own.net < 0 else "yellow"
        terminal.say(f"{results.cause(game, own)} {results.gain(own)}", f"bold {colour}")


def _notes(seat: SeatView, hand: HandView) -> str:
    words = [results.total(hand)] if len(hand.cards) > 1 else []
    words.append(f"bet {format_chips(hand.stake)}")
    if hand.outcome:
        words.append(outcome_label(hand.outcome))
    if hand.net:
        words.append(signed(hand.net))
    if hand.is_active and len(seat.hands) > 1:
        words.append("playing now")
    return ", ".join(words)


def _show_hand(terminal: Terminal, title: str, hand: CardsView, notes: str) -> None:
    if not terminal.draws_cards or len(hand.cards) * _CARD_WIDTH > terminal.console.width:
        terminal.say(f"{title}: {' '.join(hand.cards)} ({notes})")
        return
    terminal.console.print(Text.assemble((title, "bold"), f"  {notes}"))
    for row in zip(*map(_card, hand.cards), strict=True):
        terminal.console.print(Text(" ").join(row))


def _card(card: str) -> list[Text]:
    if card == HIDDEN:
        return [Text(" ░░░░░ ", f"{_PAPER} on dark_red")] * 3
    rank, suit = card[:-1], card[-1]
    style = f"bold {_FACES[suit]} on {_PAPER}"
    return [Text(f" {row} ", style) for row in (f"{rank:<5}", f"{suit:^5}", f"{rank:>5}")]
