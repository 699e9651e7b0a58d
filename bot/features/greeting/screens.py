"""The greeting."""

from bot.features.economy.screens.economy import deal_button
from bot.features.management.screens.panel import set_up_button
from bot.ui.i18n import _
from bot.ui.screen import Screen, notice
from bot.ui.text import heading, money, small
from domain.economy.server_settings import ServerSettings


def greeting_screen(settings: ServerSettings) -> Screen:
    invitation = _("Everyone starts with {amount} of play money. Press Deal, or type /blackjack.")
    words = heading(
        _("The blackjack table is open"),
        invitation.format(amount=money(settings.starting_chips, settings.currency)),
        small(_("Managers can choose the language, channels and limits with Set up.")),
    )
    return notice(words, deal_button(settings.min_bet), set_up_button())
