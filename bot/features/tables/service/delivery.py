"""Which message shows a table, and which results may still be unseen."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from bot.core.discord_ids import created_at
from bot.features.coach.service.coach import Hint
from bot.features.economy.service.economy import Paid
from bot.features.tables.service.settlement import Purse
from domain.chips import Chips
from domain.strategy.advice import Verdict
from domain.table.round import Round
from domain.table.view import RoundView, before_the_dealer_draws, view_round
from domain.tournament import Standing
from storage.tables import Delivery, StoredTable, TableId, UnshownResult

# These are the pauses before each new try to show a result. After the last, the table gives up.
REDRAW_SECONDS = (10, 20, 60, 300, 1800)

# Discord limits edits of a message that is an hour old, and a round may take some minutes.
_REUSE_SECONDS = 50 * 60
_JUST_POSTED_SECONDS = 10


class Pressed(NamedTuple):
    """The message that was pressed, as Discord had it when the press arrived."""

    message_id: int
    version: int


Note: TypeAlias = Hint | Verdict | Paid  # This is a hint, a tip, or free chips that were claimed.


@dataclass(frozen=True)
class TableView(RoundView):
    """A round, with the place where it is to be shown."""

    table_id: TableId
    message_id: int | None
    left_shared_table: bool
    replaced_id: int | None = None  # A round in play has moved away from this message.
    standing: Standing | None = None  # It is set at an entrant's table.
    wallet: Chips | None = None  # It is set while a player who is alone has a move to make.
    just_ended: bool = False  # It ended in the very change that made this view.
    is_frame: bool = False  # The round is over, but the dealer is shown as about to draw.
    note: Note | None = None

    @property
    def is_solo(self) -> bool:
        return bool(self.table_id.owner_id)

    @property
    def stamp(self) -> float:
        """Return the version, or a little more if a note has been added to it."""
        return self.version + (0.5 if self.note else 0)

    def frame(self) -> "TableView | None":
        """Return the moment before the result, if the dealer drew and there is time to show it."""
        game = self.game
        has_suspense = self.just_ended and self.settings.reveal and not self.standing
        if not (has_suspense and game and len(game.dealer.cards) > 2):
            return None
        game = before_the_dealer_draws(game)
        return replace(self, game=game, phase=game.phase, version=self.version - 1, is_frame=True)


def view_of(
    stored: StoredTable, round: Round, purse: Purse, *, just_ended: bool = False
) -> TableView:
    delivery, is_live = stored.delivery, round is stored.table.round
    lone_id, *others = round.seat_states or [0]
    return TableView(
        **vars(view_round(stored.table, round, purse.settings)),
        table_id=stored.id,
        message_id=message_of(delivery, round.id),
        left_shared_table=delivery.left_shared_table,
        replaced_id=delivery.replaced_id if is_live and delivery.round_id == round.id else None,
        standing=purse.standing(),
        wallet=purse.funds(lone_id) if is_live and lone_id and not others else None,
        just_ended=just_ended,
    )


def find_round(stored: StoredTable, round_id: int | None) -> Round | None:
    """Return that round if it is in play, if it was the last, or if it may still be unseen."""
    table = stored.table
    rounds = [table.round, table.last_round, *(result.round for result in stored.delivery.unshown)]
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
    if live is None or live.id == round_id:
        newest = message_of(delivery, round_id) if live else delivery.message_id
        if message_id > (newest or 0):
            delivery.message_id, delivery.round_id = message_id, round_id
            delivery.replaced_id = newest


def follow_ending(stored: StoredTable, round: Round, now: float) -> None:
    """Keep a round that has ended until it is shown, unless the next one shows its results."""
    delivery, following = stored.delivery, stored.table.round
    message_id = message_of(delivery, round.id)
    if message_id or round.game:
        delivery.unshown.append(UnshownResult(round, message_id, now + REDRAW_SECONDS[0]))
    if following and message_id and not (delivery.wants_new_message or _is_old(message_id, now)):
        reuse_message(delivery, message_id, following.id)
    delivery.wants_new_message = False


def may_reuse(stored: StoredTable, pressed: Pressed, now: float) -> bool:
    """Return whether a new round may be dealt in the message that was pressed."""
    delivery = stored.delivery
    if not stored.table.is_solo and pressed.message_id < (delivery.message_id or 0):
        return False  # The other players are looking at a newer one.
    return not _is_old(pressed.message_id, now) and not any(
        result.message_id == pressed.message_id and result.round.version > pressed.version
        for result in delivery.unshown
    )


def hides_a_round(stored: StoredTable, pressed: Pressed, player_id: int, round_id: int) -> bool:
    """Return whether the player has yet to see the end of their last round in that message.

    A phone can lag behind Discord, so the round that the pressed button names is checked too.
    """
    sitting, last = stored.table.sittings.get(player_id), stored.table.results_in_view()
    if sitting is None or pressed.message_id != stored.delivery.message_id:
        return False
    lags = last is not None and player_id in last.seat_states and 0 < round_id < last.id
    return lags or pressed.version < sitting.version


def reuse_message(delivery: Delivery, message_id: int, round_id: int) -> None:
    delivery.message_id, delivery.round_id, delivery.replaced_id = message_id, round_id, None
    delivery.unshown = [each for each in delivery.unshown if each.message_id != message_id]


def is_just_posted(message_id: int | None, now: float) -> bool:
    """Return whether a message is so new that it must still be at the end of its channel."""
    return message_id is None or now - created_at(message_id) < _JUST_POSTED_SECONDS


def drop_shown(delivery: Delivery, round_ids: Container[int]) -> None:
    delivery.unshown = [each for each in delivery.unshown if each.round.id not in round_ids]


def retry_due(stored: StoredTable, purse: Purse, now: float) -> list[TableView]:
    """Return the results that are to be drawn again now, and count those tries."""
    views = []
    for result in list(stored.delivery.unshown):
        # A try that lies too far ahead is due too, because the clock must have been set back.
        if not now < result.due <= now + REDRAW_SECONDS[result.tries]:
            views.append(view_of(stored, result.round, purse))
            result.tries += 1
            if result.tries == len(REDRAW_SECONDS):
                stored.delivery.unshown.remove(result)
            else:
                result.due = now + REDRAW_SECONDS[result.tries]
    return views


def forget(delivery: Delivery, player_id: int) -> None:
    delivery.unshown = [each for each in delivery.unshown if not each.round.names(player_id)]


def _is_old(message_id: int, now: float) -> bool:
    return now - created_at(message_id) > _REUSE_SECONDS
