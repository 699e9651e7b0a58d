"""simcord's page, made to keep up with the chat as Discord does.

This is the only use of simcord's private parts, and the reason that its version is held.
"""

from collections.abc import Iterable
from typing import Any

import simcord
from simcord.preview import Preview
from simcord.preview._pages import _Page as Tab

from bot.demo.server import Server

Assets = dict[str, tuple[str, bytes]]


class LivePage(Preview):
    def __init__(self, env: simcord.Env, server: Server, assets: Assets, port: int) -> None:
        super().__init__(
            env,
            server.channel,
            tuple(server.viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=assets,
            port=port,
        )
        self._drawn: dict[str, dict[int, object]] = {}  # Each tab has the messages that it shows.

    def catch_up(self, ignored_ids: Iterable[int | None]) -> None:
        """Redraw each tab that lacks a change. simcord does so only after a tab's own press."""
        if self._active_action:
            return
        now, ignored = self._messages(), set(ignored_ids)
        for tab in list(self._pages.values()):
            drawn = self._drawn[tab.id]
            is_behind = any(now.get(id) != drawn.get(id) for id in {*now, *drawn} - ignored)
            if is_behind and tab is not self._python and tab.id in self._pages:
                self._publish(tab, reason="refresh")

    def _publish(self, page: Tab, *, reason: Any = "action") -> None:
        """Scroll to a new message. simcord would leave a command's answer below the screen."""
        newest_id = self._initial_target(page.viewer, page.channel_id)
        if newest_id not in self._drawn.get(page.id, {}):
            page.target_id = page.window_end_id = newest_id
        super()._publish(page, reason=reason)
        self._drawn[page.id] = self._messages()

    def _messages(self) -> dict[int, object]:
        stored = self.env.backend.messages[self.channel.id]
        return {id: message.components for id, message in stored.items()}
