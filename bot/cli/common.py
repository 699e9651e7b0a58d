"""What the subcommands share."""

import sys
from typing import Annotated, NoReturn

import typer

from domain.rules import Rules

RuleOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="A house rule, such as decks=2. Repeatable."),
]


def read_rules(settings: list[str] | None) -> Rules:
    return Rules().changed(settings or ())


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise SystemExit(1)
