"""A message of the bot's: as Discord keeps it, and as a test reads it."""

import copy

from discord.utils import snowflake_time

from tests.support.loopback import components
from tests.support.loopback.components import BUTTON, COMPONENTS_V2, MENU, TEXT
from tests.support.loopback.errors import ApiError
from tests.support.loopback.world import snowflake

EPHEMERAL, LOADING = 1 << 6, 1 << 7


class Message:
    def __init__(self, channel, author, flags, watch, id=None):
        self.id = id or snowflake()
        self.channel = channel
        self.files = {}
        self._watch = watch
        self._original = None
        self._parts = []
        self.payload = {
            "id": str(self.id),
            "channel_id": str(channel.id),
            "type": 0,
            "author": author.payload,
            "timestamp": snowflake_time(self.id).isoformat(),
            "flags": flags,
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
        }

    def __repr__(self):
        return f"<Message {self.text!r} {self.buttons}>"

    @property
    def text(self):
        displays = [part["content"] for part in self._parts if part["type"] == TEXT]
        return components.as_read("\n".join(displays) or self.payload["content"])

    @property
    def buttons(self):
        """The custom_id of each button that can be pressed, by its label without any amount."""
        return {
            part["label"].partition(" · ")[0]: part["custom_id"]
            for part in self._parts
            if part["type"] == BUTTON and "custom_id" in part and not part.get("disabled")
        }

    @property
    def choices(self):
        """The menu's custom_id and the value of each option, by its label."""
        return {
            option["label"]: (part["custom_id"], option["value"])
            for part in self._parts
            if part["type"] == MENU
            for option in part["options"]
        }

    @property
    def custom_ids(self):
        """Of disabled buttons too."""
        return [part["custom_id"] for part in self._parts if "custom_id" in part]

    @property
    def version(self):
        """The numeric id of the first component."""
        return next((part["id"] for part in self._parts), None)

    @property
    def ephemeral(self):
        return bool(self.payload["flags"] & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.payload["flags"] & LOADING)

    @property
    def deleted(self):
        return self.channel.deleted or self.id not in self.channel.by_id

    @property
    def live(self):
        return self._original or self

    def copy(self):
        """The message as it looks now, which later edits leave alone."""
        frozen = copy.copy(self)
        frozen._original = self.live
        return frozen

    def write(self, body, uploads):
        # Each field is replaced, never changed in place, since copies share them.
        payload = dict(self.payload)
        for field, empty in (("content", ""), ("embeds", []), ("components", [])):
            if field in body:
                payload[field] = body[field] or empty
        payload["flags"] = payload["flags"] & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        payload["attachments"] = self._attachments(body, uploads)
        parts = components.flatten(payload["components"])
        components.number(parts)
        components.check(payload, parts)
        files = self.files | uploads
        self.files = {each["filename"]: files[each["filename"]] for each in payload["attachments"]}
        self.payload, self._parts = payload, parts
        self._watch(self)

    def require_editable(self):
        if self.channel.deleted:
            raise ApiError(10003)
        if self.deleted:
            raise ApiError(10008)
        if self.channel.archived:
            raise ApiError(50083)

    def delete(self):
        self.channel.by_id.pop(self.id, None)

    def _attachments(self, body, uploads):
        kept = self.payload["attachments"]
        if "attachments" in body:
            listed = {str(each["id"]) for each in body["attachments"] or ()}
            kept = [each for each in kept if each["id"] in listed]
        return kept + [
            {
                "id": str(snowflake()),
                "filename": name,
                "size": len(data),
                "url": f"attachment://{name}",
                "proxy_url": f"attachment://{name}",
            }
            for name, data in uploads.items()
        ]
