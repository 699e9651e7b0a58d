"""A table's buttons. Each keeps its id and its place from the first bet to the result."""

from bot.render.button_ids import Action, button_id
from bot.render.i18n import _
from bot.render.labels import move_label
from bot.render.screen import Button, Look
from bot.service.delivery import TableView
from domain.moves import INSURANCE_MOVES, Move, is_offered
from domain.views import Phase

_LEADING = (Move.HIT, Move.STAND, *INSURANCE_MOVES)


def top_up_button() -> Button:
    return Button(_("Top up"), button_id(Action.TOP_UP), Look.SUCCESS)


def take_back_button() -> Button:
    return Button(_("Take back"), button_id(Action.TAKE_BACK))


def go_solo_button() -> Button:
    return Button(_("Play solo now"), button_id(Action.GO_SOLO), Look.PRIMARY)


def table_buttons(view: TableView) -> list[list[Button]]:
    def moves(*row: Move) -> list[Button]:
        return [
            Button(
                move_label(move),
                button_id(Action.MOVE, view.table_id, view.id, move),
                Look.PRIMARY if move in _LEADING and move in legal else Look.PLAIN,
                move in legal,
            )
            for move in row
            if is_offered(move, rules)
        ]

    game, owner, is_over = view.game, view.table_id.owner_id, view.phase is Phase.OVER
    rules = game.rules if game else view.settings.rules
    legal = {move for seat in game.seats for move in seat.moves} if game else set()
    join = Button(
        _("Play again") if is_over or owner else _("Join"),
        button_id(Action.JOIN, view.table_id),
        Look.SUCCESS if is_over or view.phase is Phase.BETTING else Look.PLAIN,
        is_over or not owner,
    )
    hint = Button(
        _("Hint"),
        button_id(Action.HINT, view.table_id, view.id),
        enabled=view.settings.hints and bool(legal),
    )
    # The moves stay at the end, so that a late tap on Hit never lands on Play again.
    rows = [
        moves(Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT),
        [join, hint, *moves(Move.SURRENDER)],
    ]
    if game and (view.phase is Phase.INSURANCE or game.seats[0].insurance is not None):
        rows.append(moves(*INSURANCE_MOVES))
    balances = [turn.balance for turn in view.seat_states.values() if turn.balance is not None]
    if balances and min(balances) < view.settings.min_bet:
        rows.append([top_up_button()])
    return rows
