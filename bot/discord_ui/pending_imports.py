"""Imports that have been previewed, and wait for a manager to confirm them."""

from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import FIFOCache

from bot.core.refusal import Refused
from bot.core.service import Caller
from bot.features.imports.reader import BalanceFile
from bot.ui.i18n import _

_MOST_HELD = 10


class PendingImports:
    """Only each server's latest preview is kept, and only until the bot restarts."""

    def __init__(self) -> None:
        self._held = FIFOCache[int, tuple[int, BalanceFile]](_MOST_HELD)

    def hold(self, caller: Caller, file: BalanceFile) -> None:
        self._held[caller.server_id] = (caller.request_id, file)

    @contextmanager
    def take(self, server_id: int, preview_id: int) -> Iterator[BalanceFile]:
        """If the import fails, its preview can be confirmed again."""
        if server_id not in self._held or self._held[server_id][0] != preview_id:
            raise Refused(_("That preview was used or has expired. Run /casino import again."))
        held = self._held.pop(server_id)
        try:
            yield held[1]
        except Exception:
            self._held.setdefault(server_id, held)
            raise
