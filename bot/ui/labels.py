"""The labels and buttons that several messages share: moves, outcomes, bets, Cancel and pages."""

from bot.ui.button_ids import Action
from bot.ui.i18n import _, pgettext
from bot.ui.numbers import counted, format_amount
from bot.ui.screen import Button, Look, Row, Screen, Tone, notice
from domain.chips import Chips
from domain.moves import Move
from domain.seats import Outcome
from domain.side_bet import SideHand

CANCEL = Action("cancel")


def move_label(move: Move) -> str:
    """The move's name when it stands alone, as on its button."""
    return {
        Move.HIT: pgettext("move", "Hit"),
        Move.STAND: pgettext("move", "Stand"),
        Move.DOUBLE: pgettext("move", "Double"),
        Move.SPLIT: pgettext("move", "Split"),
        Move.SURRENDER: pgettext("move", "Surrender"),
        Move.INSURANCE: pgettext("move", "Insurance"),
        Move.NO_INSURANCE: pgettext("move", "No insurance"),
    }[move]


def move_name(move: Move) -> str:
    """The move's name inside a sentence, as in "hit instead of stand"."""
    return {
        Move.HIT: pgettext("move in a sentence", "hit"),
        Move.STAND: pgettext("move in a sentence", "stand"),
        Move.DOUBLE: pgettext("move in a sentence", "double"),
        Move.SPLIT: pgettext("move in a sentence", "split"),
        Move.SURRENDER: pgettext("move in a sentence", "surrender"),
        Move.INSURANCE: pgettext("move in a sentence", "insurance"),
        Move.NO_INSURANCE: pgettext("move in a sentence", "no insurance"),
    }[move]


def outcome_label(outcome: Outcome) -> str:
    """The word that follows a finished hand."""
    return {
        Outcome.BLACKJACK: pgettext("outcome", "wins"),
        Outcome.WIN: pgettext("outcome", "wins"),
        Outcome.PUSH: pgettext("outcome", "push"),
        Outcome.LOSE: pgettext("outcome", "loses"),
        Outcome.BUST: pgettext("outcome", "bust"),
        Outcome.SURRENDER: pgettext("outcome", "surrendered"),
    }[outcome]


def bet_label(amount: Chips) -> str:
    return _("bet {amount}").format(amount=format_amount(amount))


def bet_labels(main: Chips, side: Chips) -> list[str]:
    if not side:
        return [bet_label(main)]
    return [bet_label(main), _("side bet {amount}").format(amount=format_amount(side))]


def net_in_rounds(net: str, rounds: int) -> str:
    return counted("{net} in {count} round", "{net} in {count} rounds", rounds, net=net)


def side_hand_label(hand: SideHand) -> str:
    return {
        SideHand.SAME_CARD: _("Three of the same card"),
        SideHand.STRAIGHT_FLUSH: _("Straight flush"),
        SideHand.THREE_OF_A_KIND: _("Three of a kind"),
        SideHand.STRAIGHT: _("Straight"),
        SideHand.FLUSH: _("Flush"),
    }[hand]


def seat_label(number: int) -> str:
    return _("Seat {number}").format(number=number)


def with_amount(label: str, amount: Chips, side: Chips = 0) -> str:
    """The label of a button that stakes this amount, and this side bet."""
    return f"{label} · {format_amount(amount)}" + (f" + {format_amount(side)}" if side else "")


def cancel_button() -> Button:
    """The way out of each question that asks for a confirmation."""
    return Button(_("Cancel"), CANCEL.id())


def confirmation(question: str, label: str, id: str, tone: Tone = Tone.LOSS) -> Screen:
    """Ask before a step that cannot be undone. `label` and `id` are of the button that takes it."""
    return notice(question, Button(label, id, Look.DANGER), cancel_button(), tone=tone)


def page_buttons(newer_id: str, older_id: str, has_newer: bool, has_older: bool) -> list[Row]:
    """Return the row that turns the pages of a record, or no row if it has only one page."""
    newer = Button(_("Newer"), newer_id, enabled=has_newer)
    older = Button(_("Older"), older_id, enabled=has_older)
    return [[newer, older]] if has_newer or has_older else []
