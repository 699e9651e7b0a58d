"""The long simulation."""

import argparse
import asyncio
import secrets
from collections import Counter

from tests.faults.simulation import simulate


def main():
    parser = argparse.ArgumentParser("python -m tests.faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="the first")
    parser.add_argument("--runs", type=int, default=100)
    options = parser.parse_args()
    total = Counter()
    for seed in range(options.seed, options.seed + options.runs):
        tally = asyncio.run(simulate(seed))
        print(f"Seed {seed}: {tally['rounds']} rounds, {tally['crashes']} crashes", flush=True)
        total += tally
    print("Nothing was lost:", ", ".join(f"{what} {n:,}" for what, n in total.most_common()))


if __name__ == "__main__":
    main()
