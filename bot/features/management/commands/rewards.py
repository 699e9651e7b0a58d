"""Changing a server's rewards, which may need a confirmation."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode

from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.management.commands.pages import checked_screen
from bot.features.management.screens.panel import setting_line
from bot.features.management.service import Management
from bot.features.management.settings.options import Values
from bot.features.management.settings.sections import REWARDS
from bot.features.rewards.commands.roles import check_may_choose, guild_of, hidden_channels
from bot.features.rewards.screens import CONFIRM_REWARDS, confirm_rewards_screen
from bot.features.rewards.service.shop import MustConfirm
from bot.ui.screen import Screen
from domain.economy.rewards import Title

_TITLE_ROLES = [f"{title}_role" for title in Title]
# Written out, the options would not fit in a button's id. The digest of the question comes last.
_OPTIONS = (*_TITLE_ROLES, "role", "remove", "channel", "price", "days")
_PACKED = struct.Struct(">7qhI")
_LEFT_OUT = -1


async def change_rewards(request: Request, given: Values) -> Screen:
    values = {name: value or 0 for name, value in given.items()}
    return await _set_up(request, values | ({"channel": 0} if given.get("announce_off") else {}))


@handles(CONFIRM_REWARDS, in_place=True, for_managers=True)
async def confirm_rewards(request: Request, packed: str) -> Screen:
    *numbers, digest = _PACKED.unpack(urlsafe_b64decode(packed))
    values = {name: each for name, each in zip(_OPTIONS, numbers, strict=True) if each != _LEFT_OUT}
    return await _set_up(request, values, digest)


async def _set_up(request: Request, values: Values, confirmed: int | None = None) -> Screen:
    guild = guild_of(request)
    roles, hidden = {each.id for each in guild.roles}, hidden_channels(guild)
    for role_id in filter(None, map(values.get, ("role", *_TITLE_ROLES))):
        check_may_choose(request.interaction, role_id)
    management = request.casino[Management]
    try:
        settings = await management.set_rewards(request.caller, values, roles, hidden, confirmed)
    except MustConfirm as question:
        packed = _PACKED.pack(*(values.get(name, _LEFT_OUT) for name in _OPTIONS), question.digest)
        lines = [setting_line(each, question.settings) for each in REWARDS.settings]
        return confirm_rewards_screen(
            question, lines, urlsafe_b64encode(packed).decode(), has_changed=confirmed is not None
        )
    return await checked_screen(request, REWARDS, settings, is_saved=bool(values))
