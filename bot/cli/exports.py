"""`blackjack export`."""

import io
import os
import sys
from typing import Annotated, Literal

import typer

from bot.cli.common import fail, with_casino
from bot.core.discord_ids import LARGEST_ID


def export(
    sheet: Literal["balances", "hands", "transfers", "tournaments"],
    server: Annotated[
        int | None, typer.Option(min=0, max=LARGEST_ID, help="Only this server's rows.")
    ] = None,
) -> None:
    """Write a sheet of records as CSV, to standard output."""
    from bot.features.exports.service import CannotWrite, Exports, Sheet

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with_casino(lambda casino: casino[Exports].write(Sheet(sheet), server, sys.stdout))
    except CannotWrite as problem:
        # Python would otherwise try to write the rest when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(problem.__cause__, BrokenPipeError):  # The reader has left, as `head` does.
            raise SystemExit(1) from None
        fail(f"Cannot write the export: {problem}. Send it somewhere else.")
