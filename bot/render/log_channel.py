"""The line that a finished round adds to a server's log channel."""

from bot.render import results
from bot.render.i18n import ngettext
from bot.render.numbers import format_number
from bot.render.text import channel, name, signed
from bot.service.delivery import TableView


def log_line(view: TableView) -> str | None:
    if not (view.just_ended and view.game):
        return None
    seats = ", ".join(f"{name(seat.name)} {signed(seat.net or 0)}" for seat in view.game.seats)
    return f"{channel(view.table_id.channel_id)} {results.dealer_result(view.game)} {seats}"


def unlisted_line(rounds: int) -> str:
    return ngettext(
        "{count} more round was played than I could list. /casino export has each hand.",
        "{count} more rounds were played than I could list. /casino export has each hand.",
        rounds,
    ).format(count=format_number(rounds))
