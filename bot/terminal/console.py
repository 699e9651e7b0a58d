"""The terminal itself: what it can show, and reading a line from it."""

import asyncio
import os
import re
import sys
import threading
from contextlib import suppress
from datetime import datetime

from rich.console import Console

from bot.ui.text import unescape

_PLAIN_SUITS = str.maketrans("♠♥♦♣", "SHDC")
_PLAIN_QUOTES = str.maketrans("“”", '""', "\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}")


def plain(text: str) -> str:
    """Take Discord's markup out of a sentence that has users' text or a time in it."""
    text = re.sub(r"<t:(\d+):R>", lambda m: f"at {datetime.fromtimestamp(int(m[1])):%H:%M}", text)
    return unescape(text).translate(_PLAIN_QUOTES)


class Terminal:
    def __init__(self) -> None:
        self.console = console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        try:
            "♠╭".encode(console.encoding)
            self._has_suits = True
        except (UnicodeError, LookupError):
            self._has_suits = False
        is_plain = console.no_color or console.is_dumb_terminal or not console.is_terminal
        self.draws_cards = self._has_suits and not is_plain
        self._unread = b""

    def say(self, text: str = "", style: str = "") -> None:
        if not self._has_suits:
            text = text.translate(_PLAIN_SUITS).replace("±", "")
            text = text.encode("ascii", "replace").decode()
        self.console.print(text, style=style if self.draws_cards else None)

    async def ask(self, prompt: str) -> str:
        """Return the line that was typed, or raise `EOFError` at the end of input."""
        print(prompt, end=" ", flush=True)
        line = await self._read_line()
        if not line or not sys.stdin.isatty():
            self.say(line.strip()[:40])  # Piped input has no echo, which a transcript needs.
        if not line:
            raise EOFError
        return " ".join(line.lower().split())

    async def _read_line(self) -> str:
        """Read in a thread that Ctrl-C need not wait for, so it must not lock `sys.stdin`."""

        def read() -> None:
            with suppress(OSError):
                while b"\n" not in self._unread and (more := os.read(sys.stdin.fileno(), 4096)):
                    self._unread += more
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(has_read.set)

        loop, has_read = asyncio.get_running_loop(), asyncio.Event()
        threading.Thread(target=read, daemon=True).start()
        await has_read.wait()
        line, end, self._unread = self._unread.partition(b"\n")
        return (line + end).decode("utf-8-sig", "replace")
