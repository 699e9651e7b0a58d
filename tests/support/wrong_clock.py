"""The `blackjack` command, on a host whose clock is off by CLOCK_ERROR seconds."""

import os
import time

from bot import cli


def main():
    right_time, error = time.time, float(os.environ["CLOCK_ERROR"])
    time.time = lambda: right_time() + error
    cli.main()
