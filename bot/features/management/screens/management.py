"""What a manager is asked and told about a grant, a take, a closed table or a season."""

from bot.features.management.service import Adjusted
from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.labels import confirmation
from bot.ui.numbers import format_amount
from bot.ui.screen import Screen, notice
from bot.ui.text import channel, escape, heading, money, name
from domain.economy.server_settings import ServerSettings

SEASON = Action("season")


def adjusted_screen(adjusted: Adjusted, *, take: bool) -> Screen:
    paid, reason, out_of_reach = adjusted
    words = (
        _("You took {amount} from {player}, who now has {balance}. Reason: {reason}")
        if take
        else _("You granted {amount} to {player}, who now has {balance}. Reason: {reason}")
    ).format(
        amount=money(paid.amount, paid.settings.currency),
        player=name(paid.account.name),
        balance=format_amount(paid.account.worth),
        reason=escape(reason),
    )
    return notice("\n".join([words, *out_of_reach]))


def closed_screen(channel_id: int) -> Screen:
    words = _("You closed a table in {channel}, and all its bets went back.")
    return notice(words.format(channel=channel(channel_id)))


def ask_season_screen(settings: ServerSettings) -> Screen:
    warning = _(
        "Rounds in play are called off and refunded. The standings are archived, and everyone "
        "starts again with {amount}. This cannot be undone."
    ).format(amount=money(settings.starting_chips, settings.currency))
    question = heading(_("End season {season}?").format(season=settings.season), warning)
    return confirmation(question, _("Start a new season"), SEASON.id(settings.season))


def season_begun_screen(settings: ServerSettings) -> Screen:
    words = _("You began season {season}. /leaderboard season:{last} shows the last.")
    return notice(words.format(season=settings.season, last=settings.season - 1))
