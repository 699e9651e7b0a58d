"""A bot in a process of its own, to be started, killed and started again."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from tests.support.loopback.launch import BLACKJACK
from tests.support.loopback.waiting import until

ROOT = Path(__file__).parents[3]


class BotProcess:
    """`blackjack ARGS…`, run in a scratch folder. A setting given as None is left unset."""

    def __init__(self, server, folder, *args, entry=BLACKJACK, **settings):
        self._server = server
        self._folder = folder
        self._args = ["--entry", entry, *args]
        self._process = None
        # These defaults also hide a developer's own token and casino from the bot.
        self.settings = {
            "DISCORD_TOKEN": server.token,
            "DATABASE_URL": f"sqlite:///{folder / 'casino.db'}",
            "BACKUP_FOLDER": "off",
            "SHARD_COUNT": None,
            "SHARD_IDS": None,
        } | settings

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self._process:
            await self.kill()
            print(self.output)  # pytest shows it if the test failed.

    @property
    def pid(self):
        return self._process.pid

    @property
    def exit_code(self):
        return self._process.poll()

    @property
    def output(self):
        """Standard output and error since the last start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def spawn(self):
        """Starts it without waiting, for a start that should fail or be cut short."""
        assert not self._process or self.exit_code is not None, "The bot is still running"
        python = {"PYTHONPATH": ROOT, "PYTHONUNBUFFERED": 1, "PYTHONUTF8": 1}
        python["PYTHONDONTWRITEBYTECODE"] = None  # or each start spends seconds on compiling
        env = os.environ | python | self.settings
        with NamedTemporaryFile(dir=self._folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    "tests.support.loopback.launch",
                    str(self._server.port),
                    *self._args,
                ],
                cwd=self._folder,
                env={name: str(value) for name, value in env.items() if value is not None},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    async def start(self):
        """Starts it, and waits until each of its shards has identified."""
        identifies, shards = self._server.gateway.identifies, self._shards()
        earlier = len(identifies)
        self.spawn()
        await until(lambda: shards <= set(identifies[earlier:]) or self.exit_code is not None)
        assert self.exit_code is None, f"The bot exited with {self.exit_code}:\n{self.output}"
        return self

    async def wait(self):
        await until(lambda: self.exit_code is not None)
        return self.exit_code

    async def terminate(self, number=signal.SIGTERM):
        self._process.send_signal(number)
        return await self.wait()

    def family(self):
        """The ids of its live processes, which all share its session. For Linux only."""
        found = []
        for file in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, _, _, session, *_ = file.read_text().rpartition(")")[2].split()
                if int(session) == self.pid and state != "Z":
                    found.append(int(file.parent.name))
        return found

    async def kill(self):
        """SIGKILL, for its workers too."""
        if self.exit_code is None and os.name == "posix":
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        self._process.kill()
        return await self.wait()

    def _shards(self):
        if ids := self.settings["SHARD_IDS"]:
            return {int(id) for id in str(ids).strip("[]").split(",")}
        return set(range(int(self.settings["SHARD_COUNT"] or self._server.shard_count)))


async def run_to_end(server, folder, *args, **settings):
    """Gives the exit status and the output."""
    async with BotProcess(server, folder, *args, **settings).spawn() as process:
        return await process.wait(), process.output
