"""`blackjack simulate`: play many rounds, and report what they returned."""

import json
import os
import secrets
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import RuleOption, fail, read_rules
from bot.simulator.batches import Strategy
from bot.simulator.results import Result
from bot.simulator.runs import BATCH, FILE_BATCH_SECONDS, running_totals
from bot.simulator.strategy_file import BadStrategy

_MOST_ROUNDS = 10**10  # This is days of work for a large machine.


def simulate(
    rounds: Annotated[int, typer.Option(metavar="N", help="How many rounds to play.")] = 1_000_000,
    seed: Annotated[
        int | None,
        typer.Option(metavar="S", help="Repeats a run, on any machine. Default: a new seed."),
    ] = None,
    strategy: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE.py",
            help="coach (the move that Hint gives), computer (hit to 16), or a Python file that "
            "defines bet(seen, rules), move(situation, seen, rules) or both.",
        ),
    ] = "coach",
    rule: RuleOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play many rounds on all cores. It shows the return, with its standard error."""
    rules = read_rules(rule)
    if not 1 <= rounds <= _MOST_ROUNDS:
        fail(f"--rounds must be from 1 to {_MOST_ROUNDS:,}. Try --rounds 1000000.")
    chosen = _read_strategy(strategy)
    if seed is None:
        seed = secrets.randbits(32)
    try:
        result = _last_with_progress(running_totals(rules, chosen, rounds, seed), rounds)
    except BadStrategy as problem:
        fail(str(problem))
    except TimeoutError:
        fail(
            f"{chosen} took over {FILE_BATCH_SECONDS} seconds for {min(rounds, BATCH):,} rounds. "
            "Look for a loop that never ends, or make it quicker."
        )
    except BrokenExecutor:
        if isinstance(chosen, Path):
            fail(f"The process that ran {chosen} died. Check that it does not exit or fill memory.")
        fail("A worker process was stopped, perhaps for lack of memory. Free some, and try again.")
    percent, stderr = result.return_percent, result.stderr_percent
    if as_json:
        figures = {"rounds": result.rounds, "return_percent": percent, "stderr_percent": stderr}
        print(json.dumps(figures))
        return
    print("Rules:", *rules.settings())
    if isinstance(chosen, Path):
        print(f"Rounds: {result.rounds:,}, with the strategy in {chosen} and seed {seed}")
        print(f"Average bet: {result.average_bet:,.2f} chips")
    else:
        print(f"Rounds: {result.rounds:,}, with the {chosen}'s strategy and seed {seed}")
    print(f"Return: {percent:+.3f}% of the opening bets")
    print("Standard error:", "unknown after one round" if stderr is None else f"{stderr:.3f}%")


def _read_strategy(text: str) -> Strategy | Path:
    if text.lower() in list(Strategy):
        return Strategy(text.lower())
    if not text.lower().endswith(".py"):
        fail(
            f"There is no strategy called {text!r}. Choose {' or '.join(Strategy)}, "
            "or give a file whose name ends in .py."
        )
    if not os.path.isfile(text):  # noqa: PTH113 (Path.is_file raises if the name is too long.)
        fail(f"There is no file called {text}. Check its name and its folder.")
    return Path(text)


def _last_with_progress(totals: Iterator[Result], rounds: int) -> Result:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task("Playing", total=rounds)
        for result in totals:
            progress.update(task, completed=result.rounds)
    return result
