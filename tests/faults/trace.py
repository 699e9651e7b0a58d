"""A record of one run, in the order in which things happened. A replay may lose other races."""

import logging
import shutil
from pathlib import Path
from tempfile import mkdtemp


class Trace(logging.Handler):
    """It holds each step, interaction, call, message and line of the bot's log."""

    def __init__(self, clock):
        super().__init__()
        self.tracebacks = []
        self._clock = clock
        self._lines = []

    def add(self, kind, *details):
        self._lines.append((self._clock.now(), kind, details))

    def emit(self, record):
        self.add("log", record.levelname, self.format(record))
        if record.exc_info:
            self.tracebacks.append(record.exc_info[1])

    def save(self, database):
        """Write it to a new folder, beside a copy of the database. Return that folder."""
        folder = Path(mkdtemp(prefix="blackjack-faults-"))
        lines = [f"{at:.1f} {kind} {' '.join(map(str, rest))}" for at, kind, rest in self._lines]
        (folder / "trace.txt").write_text("\n".join(lines), encoding="utf-8")
        for file in database.parent.glob(f"{database.name}*"):
            shutil.copy(file, folder)
        return folder
