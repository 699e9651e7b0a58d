"""Runs the bot as `python -m bot` does.

A worker imports its parent's main module. The loopback's launcher would bring discord.py with it,
and so add memory that no real worker has.
"""

import runpy


def main() -> None:
    runpy.run_module("bot", run_name="__main__", alter_sys=True)
