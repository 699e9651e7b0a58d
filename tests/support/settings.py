"""Changing a server's settings without Discord, and without their bounds."""

from dataclasses import replace
from functools import partial

from bot.features.management.service import Management


async def set_settings(casino, caller, **fields):
    await casino[Management].edit(caller, partial(replace, **fields))
