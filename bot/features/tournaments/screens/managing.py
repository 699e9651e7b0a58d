"""What only a manager sees: how a time was read, and what became of a tournament."""

from datetime import datetime

from babel.dates import format_date, format_time

from bot.features.tables.screens.entrants import title
from bot.features.tournaments.service.start_times import NOTE, as_typed
from bot.features.tournaments.service.tournaments import CalledOff
from bot.ui.button_ids import Action
from bot.ui.i18n import _, current_language
from bot.ui.screen import Choice, Menu, Screen, notice
from bot.ui.text import day_and_date, heading, time_zone
from domain.economy.server_settings import ServerSettings
from domain.tournament import Stage, Tournament

CANCEL_BOOKING = Action("cancel-booking")


def suggestion(starts_at: float, settings: ServerSettings) -> tuple[str, str]:
    """Return a value for `at`, and a label that says how it is read."""
    start, locale = datetime.fromtimestamp(starts_at, settings.timezone), current_language().locale
    day, hour = format_date(start, "EEEE", locale), format_time(start, "short", locale=locale)
    return as_typed(start), f"{as_typed(start)}{NOTE}{day} {hour} ({time_zone(settings)})"


def ended_screen(tournament: Tournament) -> Screen:
    if tournament.stage is Stage.FINISHED:
        return notice(_("The tournament is over, and the winners are paid."))
    return notice(_("Fewer than two people played, so any fees went back."))


def cancelled_screen(result: CalledOff) -> Screen:
    """It names the one that is off and offers the others, so that none is mistaken for another."""
    if gone := result.tournament:
        words = _("The tournament is called off, and will not repeat. Any fees went back.")
        text = heading(title(gone), day_and_date(gone.starts_at), words)
    else:
        text = _("Which tournament do you want to call off?")
    choices = [
        Choice(
            each.name or _("Tournament"),
            str(each.id),
            suggestion(each.starts_at, result.settings)[1],
        )
        for each in result.others
    ]
    menu = Menu(CANCEL_BOOKING.id(), choices, _("Call off another") if gone else "")
    return Screen([text], [menu] if choices else [])
