"""One large tournament against the real `blackjack bot`, under rate limits and three SIGKILLs."""

import argparse
import asyncio
import io
import os
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.faults.tournament import play_through_kills


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.tournament", description=__doc__)
    parser.add_argument("--entrants", type=int, default=500)
    parser.add_argument("--hands", type=int, default=20)
    parser.add_argument("--pause", type=float, default=4, help="mean seconds between two presses")
    options, started = parser.parse_args(), time.monotonic()
    # The harness prints each process's output, which a failed check quotes anyway.
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        night = play_through_kills(
            Path(folder),
            entrants=options.entrants,
            hands=options.hands,
            pause=(options.pause / 2, options.pause * 3 / 2),
            patience=900,
        )
        outcome = asyncio.run(night)
    waits = [press.seconds for press in outcome.presses]
    percentiles = quantiles(waits, n=100)
    print(
        f"{options.entrants} entrants made {len(waits):,} presses in "
        f"{time.monotonic() - started:.0f} s, and {outcome.lost} more were lost to the kills.\n"
        f"First answers: median {percentiles[49]:.2f} s, 99th percentile {percentiles[98]:.2f} s, "
        f"slowest {max(waits):.2f} s.\n"
        f"Deferred: {outcome.deferred}. Follow-ups: {outcome.follow_ups}. "
        f"Answers of 429: {outcome.refused}.\n"
        f"The podium, the wallets and the audit are right. Load average: {os.getloadavg()[1]:.1f}."
    )
    if outcome.follow_ups or outcome.refused or max(waits) > 3:
        sys.exit("Missed: each press needs an answer within 3 s, with no follow-up and no 429.")


if __name__ == "__main__":
    main()
