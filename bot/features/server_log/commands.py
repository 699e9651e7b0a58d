"""Posting in a server's log channel."""

import logging
from functools import partial
from itertools import accumulate

from bot.discord_ui import channels
from bot.discord_ui.app import App, AppClient
from bot.discord_ui.failures import CALL_FAILED
from bot.features.server_log.screens import entry_line
from bot.features.server_log.service import ServerLog
from bot.locales import language_of
from bot.ui.i18n import using
from bot.ui.screen import LONGEST_TEXT, Tone, notice
from domain.economy.server_settings import ServerSettings
from storage.log_entries import Entry

log = logging.getLogger(__name__)


async def post_entries(
    client: AppClient, entries: list[Entry], settings: ServerSettings, now: float
) -> int:
    """Post as many as one message holds, and return their number."""
    channel_id = entries[0].channel_id
    with using(language_of(settings.language)):
        lines = _fitting([entry_line(entry, settings.currency, now) for entry in entries])
    try:
        await channels.send(client, channel_id, notice("\n".join(lines), tone=Tone.NEUTRAL))
    except CALL_FAILED as error:
        log.warning("Log channel %s cannot be written to: %s", channel_id, error)
        return 0
    return len(lines)


def _fitting(lines: list[str]) -> list[str]:
    """Return the first lines that fit in a message, even if each character counts twice."""
    ends = accumulate(len(line) + 1 for line in lines)
    return lines[: max(sum(end <= LONGEST_TEXT // 2 for end in ends), 1)]


def setup(app: App) -> None:
    app.schedules.append(app.casino[ServerLog].schedule(partial(post_entries, app.client)))
