"""`blackjack bot` and `blackjack demo`."""

import asyncio
import logging
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail
from bot.settings import BadSettings, read_settings


def bot() -> None:
    """Deal on Discord."""
    from bot.discord_ui.connection import Unreachable
    from bot.hosting.run import run_bot

    settings = read_settings()
    token = settings.discord_token
    if not token:
        raise BadSettings(
            "There is no token. At https://discord.com/developers/applications, create an "
            "application, open Bot, press Reset Token, and put DISCORD_TOKEN=<token> in "
            f"{Path('.env').absolute()}"
        )
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise BadSettings("DISCORD_TOKEN holds more than a token. Copy it again, by itself.")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    for chatty in ("alembic", "discord.client"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    try:
        asyncio.run(run_bot(settings, token))
    except Unreachable as problem:
        fail(str(problem))


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
) -> None:
    """Try the bot in a browser, in a simulation of Discord. It needs no token and saves nothing."""
    if not (find_spec("simcord") and find_spec("linkify_it") and find_spec("regex")):
        fail('The demo needs an extra. Run `make demo`, or: pip install ".[demo]"')
    from bot.demo.run import CannotListen, run_demo

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(run_demo(port))
    except CannotListen as problem:
        fail(str(problem))
