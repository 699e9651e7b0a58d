"""Posting the winners of a week or a season."""

import logging
from functools import partial

from bot.discord_ui import channels
from bot.discord_ui.app import App, AppClient
from bot.discord_ui.failures import CALL_FAILED
from bot.features.rewards.commands.roles import DiscordRoles, result_of
from bot.features.rewards.screens import winners_screen
from bot.features.rewards.service.awards import Announcement, Awards
from bot.features.rewards.service.role_grants import CallResult
from bot.locales import language_of
from bot.ui.i18n import using

log = logging.getLogger(__name__)


async def announce(client: AppClient, channel_id: int, news: Announcement) -> CallResult:
    # Discord allows a nonce of up to 25 characters.
    nonce = f"{news.id.title[0]}{news.number}:{channel_id:x}"
    with using(language_of(news.settings.language)):
        screen = winners_screen(news)
    try:
        await channels.send(client, channel_id, screen, nonce=nonce)
    except CALL_FAILED as error:
        log.warning("The winners could not be posted in channel %s: %s", channel_id, error)
        return result_of(error)
    return CallResult.DONE


def setup(app: App) -> None:
    post, roles = partial(announce, app.client), DiscordRoles(app.client)
    app.schedules.append(app.casino[Awards].schedule(post, roles))
