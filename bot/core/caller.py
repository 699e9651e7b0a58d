"""Who is asking, and from where."""

from typing import Any, NamedTuple

from bot.core.refusal import Refused
from bot.ui.i18n import _
from domain.economy.amounts import ENGLISH_NOTATION, Notation
from domain.economy.server_settings import DEFAULT_LANGUAGE, PERSONAL
from storage import accounts, receipts, server_settings
from storage.db.mapper import Ref
from storage.db.writer import Scope
from storage.tables import GUEST, PRIVATE, TableId


class Person(NamedTuple):
    id: int
    name: str
    is_bot: bool = False

    def check_is_human(self) -> None:
        if self.is_bot:
            raise Refused(_("Bots hold no chips. Pick a person."))


class Caller(NamedTuple):
    request_id: int  # Each request has its effect at most once.
    server_id: int
    channel_id: int
    person: Person
    parent_id: int | None = None  # In a thread, this is the channel that it belongs to.
    is_guest: bool = False  # The bot is not a member here, and came with the user's own install.
    role_ids: tuple[int, ...] = ()  # Even @everyone is missing until the server is cached.
    created_at: float = 0  # The Discord account was made at this time.
    joined_at: float | None = None  # It joined this server at this time, if Discord says so.
    language: str = DEFAULT_LANGUAGE
    notation: Notation = ENGLISH_NOTATION

    def table(self, *, solo: bool) -> TableId:
        """Return the public table of this channel, or the caller's own."""
        owner_id = self.person.id if solo or self.server_id == PERSONAL else 0
        return TableId(self.server_id, self.channel_id, owner_id, GUEST if self.is_guest else "")

    @property
    def private_table(self) -> TableId:
        return TableId(self.server_id, self.channel_id, self.person.id, PRIVATE)

    @property
    def queue_owner(self) -> int:
        """Servers take turns at slow work. Outside a server, each person has their own turn."""
        return self.server_id or self.person.id

    def at(self, table_id: TableId) -> "Caller":
        """Return the caller in the table's casino.

        A hand keeps its wallet, even if the server installs or removes the bot meanwhile.
        """
        return self._replace(server_id=table_id.server_id)

    def scope(self, *prefetch: Ref[Any]) -> Scope:
        """Return the scope of this request's change, which is then written at most once."""
        usual = server_settings.ref(self.server_id), accounts.ref(self.server_id, self.person.id)
        return Scope((self.server_id,), usual + prefetch, receipts.ref(self.request_id))

    def check_in_server(self) -> None:
        check_in_server(self.server_id)


def check_in_server(server_id: int) -> None:
    if server_id == PERSONAL:
        raise Refused(_("That works only in a server. Here your chips are yours alone."))
