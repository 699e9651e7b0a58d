"""A table's buttons.

One message serves round after round, so a late tap lands on whatever has taken a button's place.
Each row therefore keeps its place, and Hit and Stand stay as dead buttons between rounds. A chat is
anchored at its bottom, so a row that comes and goes is put on top, and the bets must fit in one
line on a phone.
"""

from bot.features.economy.screens.economy import DAILY, top_up_button
from bot.features.tables.screens.actions import ASK_BET, BET, HINT, MOVE, REJOIN, TYPED_BET
from bot.features.tables.screens.entrants import largest_bet, may_bet
from bot.features.tables.service.bets import Choice
from bot.features.tables.service.delivery import TableView
from bot.ui.i18n import _
from bot.ui.labels import move_label, with_amount
from bot.ui.screen import Button, Form, Look
from domain.chips import Chips
from domain.moves import INSURANCE_MOVES, Move, is_offered
from domain.views import Phase
from storage.tables import TableId

_LEADING = (Move.HIT, Move.STAND, *INSURANCE_MOVES)


def bet_form(table_id: TableId) -> Form:
    return Form(
        TYPED_BET.id(table_id),
        title=_("Place a bet"),
        label=_("How much?"),
        example=_("Such as 50, 1k, half or all"),
    )


def table_buttons(view: TableView) -> list[list[Button]]:
    states = view.results.seat_states.values()
    if view.phase in (Phase.BETTING, Phase.OVER):
        if view.standing and not may_bet(view.standing):
            return [_moves(view, Move.HIT, Move.STAND)]
        ask_bet = Button(_("Bet…"), ASK_BET.id(view.table_id))
        first = [*_moves(view, Move.HIT, Move.STAND), ask_bet]
        may_top_up = any(state.top_up_due == 0 for state in states)
        rows = [[*first, top_up_button()] if may_top_up else first, _bets(view)]
    else:
        first = _moves(view, Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)
        rows = [first, [_join(view), _hint(view), *_moves(view, Move.SURRENDER)]]
    game = view.game
    if game and (view.phase is Phase.INSURANCE or game.seats[0].insurance is not None):
        rows.insert(0, _moves(view, *INSURANCE_MOVES))
    if any(state.daily_is_ready for state in states):
        rows.insert(0, [Button(_("Daily chips"), DAILY.id())])
    if view.left_shared_table:
        rows.append([_way_back(view)])
    return rows


def _moves(view: TableView, *row: Move) -> list[Button]:
    game = view.game
    legal = {move for seat in game.seats for move in seat.moves} if game else set()
    return [
        Button(
            move_label(move),
            MOVE.id(view.table_id, view.id, move),
            Look.PRIMARY if move in _LEADING and move in legal else Look.PLAIN,
            move in legal,
        )
        for move in row
        if is_offered(move, game.rules if game else view.settings.rules)
    ]


def _hint(view: TableView) -> Button:
    id = HINT.id(view.table_id, view.id)
    return Button(_("Hint"), id, enabled=view.settings.hints)


def _join(view: TableView) -> Button:
    """At a table of one's own, a dead button holds the place of Play again."""
    id = _bet_id(view, Choice.JOIN)
    return Button(_("Play again"), id, enabled=False) if view.is_solo else Button(_("Join"), id)


def _bets(view: TableView) -> list[Button]:
    def by_choice(label: str, choice: Choice) -> Button:
        most = largest_bet(view.standing) if view.standing else view.settings.max_bet
        is_allowed = view.settings.min_bet <= choice.of(_base(view)) <= most
        return Button(label, _bet_id(view, choice), enabled=is_allowed or not view.is_solo)

    if view.phase is Phase.BETTING:
        again = _("Join")
    elif view.is_solo:
        again = with_amount(_("Play again"), _base(view))
    elif view.game and len(view.game.seats) == 1 and view.game.seats[0].bet >= _base(view):
        # A newcomer stakes the minimum, which must not be more than the label says.
        again = with_amount(_("Play again"), view.game.seats[0].bet)
    else:
        again = _("Play again")
    return [
        Button(again, _bet_id(view, Choice.AGAIN), Look.SUCCESS),
        by_choice("½", Choice.HALF),
        by_choice("×2", Choice.DOUBLE),
    ]


def _way_back(view: TableView) -> Button:
    """It stakes the hand's own bet, whatever the limits are now."""
    amount = view.game.seats[0].bet if view.game else _base(view)
    return Button(
        with_amount(_("Back to the shared table"), amount),
        REJOIN.id(view.id, amount),
        enabled=view.phase is Phase.OVER,
    )


def _base(view: TableView) -> Chips:
    """Return what a bet button works from. At a shared table, that is for players with no seat."""
    own = view.game.seats[0].bet if view.is_solo and view.game else 0
    return view.settings.nearest_bet(min(own, largest_bet(view.standing)) if view.standing else own)


def _bet_id(view: TableView, choice: Choice) -> str:
    """A result and the betting after it have the same ids, so that no tap falls between them."""
    shown = view.results
    return BET.id(view.table_id, shown.id if shown.game else view.id, _base(view), choice)
