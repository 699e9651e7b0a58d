"""A table's buttons. Only those that can do something are offered.

A chat is anchored at its bottom, so the last row stays under the player's finger however the rest
changes. Hit and Stand, and then Play again, come first in that row.
"""

from collections.abc import Sequence
from functools import partial

from bot.features.coach.service.coach import Hint
from bot.features.tables.screens import actions
from bot.features.tables.service.bets import BetChoice, Means
from bot.features.tables.service.delivery import TableView
from bot.ui import results
from bot.ui.i18n import _
from bot.ui.labels import move_label, with_amount
from bot.ui.numbers import format_amount
from bot.ui.screen import Blank, Button, Field, Form, Look
from domain.economy.server_settings import ServerSettings
from domain.moves import INSURANCE_MOVES, Move
from domain.side_bet import Bets
from domain.strategy.advice import Verdict
from domain.tournament import Standing
from domain.views import Phase
from storage.tables import TableId
from storage.tournaments import table_of

_MAIN_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE)
_RARER_MOVES = (Move.SPLIT, Move.SURRENDER)


def table_buttons(view: TableView) -> list[list[Button]]:
    if view.is_frame:
        rows = _while_the_dealer_draws(view)
    elif view.phase in (Phase.BETTING, Phase.OVER):
        bets = _bets(view)
        rows = [_other_offers(view, may_bet=bool(bets)), bets]
    else:
        main = _insurance(view) if view.phase is Phase.INSURANCE else _moves(view, _MAIN_MOVES)
        rows = [[*_moves(view, _RARER_MOVES), *_hint_and_join(view)], main]
    return [row for row in rows if row]


def bet_form(table_id: TableId, means: Means) -> Form:
    settings = means.settings
    note = _("You have {has}. Bets are from {least} to {most}.").format(
        has=format_amount(means.funds),
        least=format_amount(settings.min_bet),
        most=format_amount(settings.max_bet),
    )
    fields = [Field(_("How much?"), Blank("text", _("Such as 50, 1k, half or all")), note)]
    if settings.side_bet:
        note = _("A side bet, up to your bet. It can pay 100 to 1. See /rules")
        side = Blank("side", _("Leave empty for none"), is_needed=False)
        fields.append(Field(_("Side bet"), side, note))
    return Form(actions.TYPED_BET.id(table_id), _("Place a bet"), fields)


def ask_bet_button(table_id: TableId) -> Button:
    return Button(_("Bet…"), actions.ASK_BET.id(table_id))


def own_bets(
    label: str, table_id: TableId, round_id: int, last: Bets, means: Means
) -> list[Button]:
    """Return the bets that one player can afford, or none if they cannot meet the minimum."""
    settings, funds = means
    if not (bets := settings.affordable_bets(last, funds)).main:
        return []
    last = last if settings.side_bet else Bets(last.main)
    # At a shared table, whoever has no last bet works from the minimum.
    base = last if table_id.owner_id else Bets(settings.min_bet)
    # An id has no room for both a side bet and the round, which only Join needs.
    id_of = partial(actions.BET.id, table_id, 0 if base.side else round_id)
    again = Button(with_amount(label, *bets), id_of(bets, BetChoice.SHOWN), Look.SUCCESS)
    if bets.side and not table_id.owner_id:  # Anyone may press it, but the side bet is not theirs.
        again = Button(label, id_of(base, BetChoice.AGAIN), Look.SUCCESS)
    return [
        again,
        *(
            Button(sign, id_of(base, choice))
            for sign, choice in (("½", BetChoice.HALF), ("×2", BetChoice.DOUBLE))
            if choice.of(last) == settings.affordable_bets(choice.of(last), funds)
        ),
    ]


def _moves(view: TableView, wanted: Sequence[Move]) -> list[Button]:
    return [
        Button(
            move_label(move),
            actions.MOVE.id(view.table_id, view.id, move),
            Look.PRIMARY if move in (Move.HIT, Move.STAND, *INSURANCE_MOVES) else Look.PLAIN,
        )
        for move in wanted
        if _can_be_made(view, move)
    ]


def _can_be_made(view: TableView, move: Move) -> bool:
    if (seat := view.lone_seat) and view.wallet is not None:
        price = {Move.DOUBLE: seat.bet, Move.SPLIT: seat.bet, Move.INSURANCE: seat.bet // 2}
        return move in seat.moves and price.get(move, 0) <= view.wallet
    return bool(view.game and any(move in seat.moves for seat in view.game.seats))


def _insurance(view: TableView) -> list[Button]:
    """For a player with blackjack, the same two moves take or leave even money."""
    assert view.game
    buttons = _moves(view, INSURANCE_MOVES)
    rules, asked = view.game.rules, [seat for seat in view.game.seats if seat.moves]
    is_even_money = [results.is_even_money(seat, rules) for seat in asked]
    if not any(is_even_money):
        return buttons
    take = _("Even money") if all(is_even_money) else _("Insurance / Even money")
    labels = [take, _("No thanks")][-len(buttons) :]
    return [button._replace(label=label) for button, label in zip(buttons, labels, strict=True)]


def _hint_and_join(view: TableView) -> list[Button]:
    buttons = []
    if view.settings.hints and not isinstance(view.note, Hint):
        buttons.append(Button(_("Hint"), actions.HINT.id(view.table_id, view.id)))
    if not view.is_solo:
        buttons.append(Button(_("Join"), _anyones_bet(view, BetChoice.JOIN)))
    return buttons


def _while_the_dealer_draws(view: TableView) -> list[list[Button]]:
    """Two rows keep the cards from jumping.

    A table with no channel access keeps a live button, since after a restart only a press can
    reach it.
    """
    id = actions.LOOK.id(view.table_id, view.id)
    look = Button(_("Show result"), id, enabled=not view.table_id.has_channel_access)
    return [[ask_bet_button(view.table_id)._replace(enabled=False)], [look]]


def _bets(view: TableView) -> list[Button]:
    seat = view.lone_seat
    if view.standing:
        return entrants_bets(_("Play again"), view.standing, view.id)
    if seat and (balance := view.seat_states[seat.player_id].balance) is not None:
        means = Means(view.settings, balance)
        own = own_bets(_("Play again"), view.table_id, view.id, seat.bets, means)
        if own or view.is_solo:
            return own
    label = _("Play again") if view.phase is Phase.OVER and not seat else _("Join")
    if view.is_solo:  # Its round was called off.
        label = with_amount(label, view.settings.min_bet)
    again = Button(label, _anyones_bet(view, BetChoice.AGAIN), Look.SUCCESS)
    if seat:  # This player is broke, so the button is for the others.
        return [again._replace(look=Look.PLAIN)]
    if view.is_solo:
        return [again]
    half, double = _anyones_bet(view, BetChoice.HALF), _anyones_bet(view, BetChoice.DOUBLE)
    return [again, Button("½", half), Button("×2", double)]


def entrants_bets(label: str, standing: Standing, round_id: int = 0) -> list[Button]:
    tournament, entrant = standing.tournament, standing.entrant
    if tournament.is_over or tournament.is_done(entrant):
        return []
    means = Means(tournament.table_settings(ServerSettings()), entrant.stack)
    return own_bets(label, table_of(entrant), round_id, Bets(entrant.last_bet), means)


def _other_offers(view: TableView, *, may_bet: bool) -> list[Button]:
    table_id, states = view.table_id, view.results.seat_states.values()
    buttons = [ask_bet_button(table_id)] if may_bet else []
    if any(state.top_up_due == 0 for state in states):
        buttons.append(Button(_("Top up"), actions.TABLE_TOP_UP.id(table_id), Look.SUCCESS))
    if any(state.daily_is_ready for state in states):
        buttons.append(Button(_("Daily chips"), actions.TABLE_DAILY.id(table_id)))
    if view.left_shared_table and (seat := view.lone_seat):
        shared = TableId(table_id.server_id, table_id.channel_id)
        label = with_amount(_("Back to the shared table"), *seat.bets)
        buttons.append(Button(label, actions.DEAL.id(shared, seat.bets)))
    if isinstance(view.note, Verdict):
        buttons.append(Button(_("Turn tips off"), actions.NO_TIPS.id()))
    return buttons


def _anyones_bet(view: TableView, choice: BetChoice) -> str:
    """The presser's last bet of this sitting takes the place of the minimum."""
    shown = view.results
    round_id = shown.id if shown.game else view.id
    return actions.BET.id(view.table_id, round_id, view.settings.min_bet, choice)
