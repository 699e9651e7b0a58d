"""simcord's page, made to keep up with the chat as Discord does.

This is the only use of simcord's private parts, and the reason that its version is held.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

import simcord
from cachetools import LRUCache
from simcord.preview import Preview
from simcord.preview._action_plans import _component_key, _component_paths
from simcord.preview._pages import _Page as Tab
from simcord.preview._server import PreviewServer

from bot.demo.server import Server

Assets = dict[str, tuple[str, bytes]]
Drawing = dict[int, list[dict[str, Any]]]  # Each message has its components.

_MOST_DRAWINGS = 200  # A tab asks for the newest twice a second, so it is never far behind.
_STYLE = """
/* The browser's own anchoring would push the buttons of a message that grows off the screen. */
.channel-timeline { overflow-anchor: none }
/* An emoji shows its name while it loads, which would move a menu that is opening and close it. */
.custom-emoji { display: inline-block; overflow: hidden }
/* Discord's emojis grow with the text round them. */
.custom-emoji { width: 1.375em; height: 1.375em }
"""


class _StyledServer(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/preview.css":
            response.text += _STYLE
        return response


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
        self._server = _StyledServer(self, port)
        self._drawings = LRUCache[tuple[str, int], Drawing](_MOST_DRAWINGS)  # By tab and revision.
        self._turn = asyncio.Lock()

    def catch_up(self) -> None:
        """Redraw each tab that lacks a change. simcord does so only after a tab's own press."""
        if self._turn.locked():
            return
        now = self._messages()
        for tab in list(self._pages.values()):
            is_behind = now != self._drawing(tab, tab.revision)
            if is_behind and tab is not self._python and tab.id in self._pages:
                self._publish(tab, reason="refresh")

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """simcord would drop a tap that came during another tab's, or that crossed a redraw."""
        async with self._turn:
            action = self._renewed(self._get_page(context_id), body)
            return await super()._action(context_id, action)

    def _renewed(self, tab: Tab, action: Mapping[str, Any]) -> Mapping[str, Any]:
        """A tap names its control by its place, which another may have taken since."""
        renewed = {**action, "published_revision": tab.revision}
        if action.get("kind") not in ("click", "select"):
            return renewed
        message_id = int(action["target_id"])
        seen = self._drawing(tab, action["published_revision"])
        tapped = _controls(seen, message_id).get(action["control_key"])
        keys = {id: key for key, id in _controls(self._messages(), message_id).items()}
        return renewed | {"control_key": keys.get(tapped)}  # simcord refuses one that has gone.

    def _publish(self, page: Tab, *, reason: Any = "action") -> None:
        """Scroll to a new message. simcord would leave a command's answer below the screen."""
        newest_id = self._initial_target(page.viewer, page.channel_id)
        if newest_id not in self._drawing(page, page.revision):
            page.target_id = page.window_end_id = newest_id
        super()._publish(page, reason=reason)
        self._drawings[page.id, page.revision] = self._messages()

    def _drawing(self, tab: Tab, revision: int) -> Drawing:
        return self._drawings.get((tab.id, revision), {})

    def _messages(self) -> Drawing:
        stored = self.env.backend.messages[self.channel.id]
        return {id: message.components for id, message in stored.items()}


def _controls(drawing: Drawing, message_id: int) -> dict[str | None, str | None]:
    """Return the custom id of each of a message's buttons and menus, by simcord's key for it."""
    return {
        _component_key(component, path, message_id): component["custom_id"]
        for place, root in enumerate(drawing.get(message_id, []))
        for path, component in _component_paths(root, str(place))
        if "custom_id" in component
    }
