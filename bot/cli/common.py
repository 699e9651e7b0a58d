"""What the subcommands share."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, NoReturn, TypeVar

import typer

from bot.settings import read_settings
from domain.rules import Rules

if TYPE_CHECKING:
    from bot.core.casino import Casino

T = TypeVar("T")

BAD_SETTINGS = 78  # This exit status tells a service manager not to try again.

RuleOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="A house rule, such as decks=2. Repeatable."),
]


def read_rules(settings: list[str] | None) -> Rules:
    return Rules().changed(settings or ())


def fail(message: str, status: int = 1) -> NoReturn:
    print(message, file=sys.stderr)
    raise SystemExit(status)


def with_casino(
    use: Callable[["Casino"], Awaitable[T]], *, create: bool = False, writes: bool = False
) -> T:
    """Run `use` on the casino, which is only read unless `create` or `writes` is set."""
    from bot.hosting.opening import open_casino, read_casino

    async def run() -> T:
        opened = open_casino(address, create=create) if create or writes else read_casino(address)
        async with opened as casino:
            if casino.database.is_new:
                print(f"Created a new, empty casino at {casino.database.place}")
            return await use(casino)

    address = read_settings().database_url
    return asyncio.run(run())
