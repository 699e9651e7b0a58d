"""The stock `blackjack demo`, in a process of its own."""

import asyncio
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from bot.hosting.opening import open_casino
from tests.support.command_line import COMMAND
from tests.support.stacking import stack_table

DEMO = [*COMMAND, "demo"]
PATIENCE_MS = 60_000
YES = ["True"]


class Demo:
    def __init__(self, process, scratch):
        self.process, self._scratch = process, scratch
        self.welcome = ""
        while "Ctrl-C" not in self.welcome:
            line = process.stdout.readline()
            assert line, self.welcome
            self.welcome += line
        self.url = re.search(r"http://127\.0\.0\.1:\S+", self.welcome)[0]

    def stack(self, table_id, cards):
        """Puts a table's next cards in the database, since a rare hand could take minutes."""

        async def write():
            async with open_casino(f"sqlite:///{file}") as casino:
                await stack_table(casino, table_id, cards)

        (file,) = self._scratch.glob("*/casino.db")
        with ThreadPoolExecutor() as thread:  # Playwright has this thread's loop.
            thread.submit(asyncio.run, write()).result()

    def stop(self, signal):
        self.process.send_signal(signal)
        assert self.process.stdout.read() == "The demo has ended.\n"  # It logged no warning.
        assert self.process.wait() == 0


@contextmanager
def running_demo(scratch):
    """Its database is in `scratch`."""
    env = os.environ | {"TMPDIR": str(scratch), "PYTHONPATH": str(Path(__file__).parents[2])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(DEMO, env=env, **pipes) as process:
        try:
            yield Demo(process, scratch)
        finally:
            process.kill()


def until(is_done):
    """Each check asks the browser, which sets the pace."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not is_done():
        assert time.monotonic() < deadline, "The page never showed it."
