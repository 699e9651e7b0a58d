"""What stands in a setting's way, as far as the settings themselves show it."""

from collections.abc import Iterator

from bot.features.management.screens.panel import Page
from bot.features.management.settings.sections import ACCESS, CHANNELS, ECONOMY, GAME, REWARDS
from bot.ui.i18n import _
from bot.ui.numbers import format_amount, format_number
from bot.ui.text import role
from domain.economy.server_settings import NO_CHANNEL, ServerSettings


def warnings_of(page: Page) -> Iterator[str]:
    section, settings, needed = page.section, page.settings, page.settings.required_role
    if section in (GAME, ECONOMY):
        yield from _unaffordable(settings)
    if section is ECONOMY and settings.bonuses and not settings.daily:
        yield _("The daily payout is off, so no role gets its bonus.")
    if section is CHANNELS and NO_CHANNEL in settings.channels:
        yield no_channel_left()
    if section is CHANNELS and settings.quiet_elsewhere and not settings.channels:
        yield _("Once you add a channel, replies such as /leaderboard are private in the others.")
    if section is ACCESS and needed and page.names and needed not in page.names:
        yield _("Nobody can play, because the role needed was deleted. Pick another, or @everyone.")
    if section in (ACCESS, REWARDS) and needed and settings.rewards.offer_of(needed):
        words = _("{role} is for sale, but nobody can buy it, since it is also needed to play.")
        yield words.format(role=role(needed))


def no_channel_left() -> str:
    return _(
        "Nobody can play, because every allowed channel was deleted. Use /casino channels "
        "with `add` or `everywhere`."
    )


def favours_the_player(edge: float) -> str:
    return _(
        "These rules favour the player: the best moves win {edge} for every 100 bet, on "
        "average. Use more `decks` to favour the house."
    ).format(edge=format_number(edge * 100, 2))


def _unaffordable(settings: ServerSettings) -> Iterator[str]:
    least = format_amount(settings.min_bet)
    if settings.min_bet > settings.starting_chips:
        yield _(
            "A new player can't play: the minimum bet is {least}, and they start with {start}. "
            "Lower the one, or raise the other."
        ).format(least=least, start=format_amount(settings.starting_chips))
    elif 0 < settings.largest_top_up < settings.min_bet:
        yield _("A top-up is less than the minimum bet of {least}. Raise it.").format(least=least)
