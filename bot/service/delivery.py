"""Which message shows a table, which results may still be unseen, and which presses count."""

from collections.abc import Container
from dataclasses import dataclass

from bot.service.refusals import DoubleClick, StalePress
from domain.economy.server_settings import ServerSettings
from domain.table.round import Round
from domain.table.view import RoundView, view_round
from storage.tables import Delivery, StoredTable, TableId, UnshownResult

DOUBLE_CLICK_SECONDS = 0.3
# These are the pauses before each new try to show a result. After the last, the table gives up.
REDRAW_SECONDS = (10, 20, 60, 300, 1800)


@dataclass(frozen=True)
class TableView(RoundView):
    """A round, with the place where it is to be shown."""

    table_id: TableId
    message_id: int | None
    just_ended: bool  # It ended in the very change that made this view.


def view_of(
    stored: StoredTable, round: Round, settings: ServerSettings, *, just_ended: bool = False
) -> TableView:
    return TableView(
        **vars(view_round(stored.table, round, settings)),
        table_id=stored.id,
        message_id=message_of(stored.delivery, round.id),
        just_ended=just_ended,
    )


def find_round(stored: StoredTable, round_id: int) -> Round | None:
    """Return that round if it is in play, or if its result may still be unseen."""
    rounds = [stored.table.round, *(result.round for result in stored.delivery.unshown)]
    return next((round for round in rounds if round and round.id == round_id), None)


def message_of(delivery: Delivery, round_id: int) -> int | None:
    if delivery.round_id == round_id:
        return delivery.message_id
    return next((each.message_id for each in delivery.unshown if each.round.id == round_id), None)


def record_message(stored: StoredTable, round_id: int, message_id: int) -> None:
    """A message shows this round. Of several, the newest is the table."""
    delivery, live = stored.delivery, stored.table.round
    for result in delivery.unshown:
        if result.round.id == round_id:
            result.message_id = max(message_id, result.message_id or 0)
    if live and live.id == round_id and message_id > (message_of(delivery, round_id) or 0):
        delivery.message_id, delivery.round_id = message_id, round_id


def await_result(delivery: Delivery, round: Round, now: float) -> None:
    """Keep a round that has ended until its result is known to be shown."""
    message_id = message_of(delivery, round.id)
    if message_id or round.game:
        delivery.unshown.append(UnshownResult(round, message_id, now + REDRAW_SECONDS[0]))


def drop_shown(delivery: Delivery, round_ids: Container[int]) -> None:
    delivery.unshown = [each for each in delivery.unshown if each.round.id not in round_ids]


def due_results(delivery: Delivery, now: float) -> list[UnshownResult]:
    """A try that lies too far ahead is due too, because the clock must have been set back."""
    return [
        result
        for result in delivery.unshown
        if not now < result.due <= now + REDRAW_SECONDS[result.tries]
    ]


def count_try(delivery: Delivery, result: UnshownResult, now: float) -> None:
    result.tries += 1
    if result.tries == len(REDRAW_SECONDS):
        delivery.unshown.remove(result)
    else:
        result.due = now + REDRAW_SECONDS[result.tries]


def refuse_double_click(delivery: Delivery, player_id: int, button: str, now: float) -> None:
    delivery.presses = {
        player: (label, at)
        for player, (label, at) in delivery.presses.items()
        if abs(now - at) < DOUBLE_CLICK_SECONDS
    }
    last = delivery.presses.get(player_id)
    if last and last[0] == button:
        raise DoubleClick
    delivery.presses[player_id] = (button, now)


def refuse_stale_press(round: Round, player_id: int, shown_version: int) -> None:
    """A press counts only if its message already showed the seat's latest cards."""
    if shown_version < round.seat_states[player_id].revision:
        raise StalePress


def forget(delivery: Delivery, player_id: int) -> None:
    delivery.presses.pop(player_id, None)
    delivery.unshown = [
        result for result in delivery.unshown if player_id not in result.round.seat_states
    ]
