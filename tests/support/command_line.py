"""Running the `blackjack` command."""

import sys
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from tempfile import TemporaryFile
from typing import NamedTuple
from unittest.mock import patch

import pytest

from bot.cli.app import app

# Use this where a test needs a process of its own, which takes a second or two to start.
COMMAND = [sys.executable, "-m", "bot"]


class Result(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str


def run(*arguments, typed=""):
    """Run it in this process. Its input is a real file, since the game reads the descriptor."""
    out, err = (TextIOWrapper(BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with TemporaryFile("w+", encoding="utf-8") as stdin:
        stdin.write(typed)
        stdin.seek(0)
        with (
            patch.object(sys, "stdin", stdin),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as stop,
        ):
            app(list(arguments), prog_name="blackjack")
    return Result(stop.value.code, _text_of(out), _text_of(err))


def blackjack(*arguments, typed=""):
    """Give the exit status and all the output, for a test that does not mind which stream."""
    exit_code, stdout, stderr = run(*arguments, typed=typed)
    return exit_code, stdout + stderr


def _text_of(stream):
    return stream.buffer.getvalue().decode().replace("\r\n", "\n")
