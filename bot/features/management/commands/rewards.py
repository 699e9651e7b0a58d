"""Changing a server's rewards, which may need a confirmation."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode

from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.management.commands.pages import checked_screen
from bot.features.management.screens.panel import setting_line
from bot.features.management.settings.options import Values
from bot.features.management.settings.sections import REWARDS
from bot.features.rewards.commands.roles import check_may_choose, guild_of, hidden_channels
from bot.features.rewards.screens import CONFIRM_REWARDS, confirm_rewards_screen
from bot.features.rewards.service.shop import MustConfirm, Shop, Wanted
from bot.ui.screen import Screen
from domain.economy.rewards import Title

# Written out, the options would not fit in a button's id. The digest of the question comes last.
_OPTIONS = (*(f"{title}_role" for title in Title), "role", "remove", "channel", "price", "days")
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
    wanted = Wanted(
        kept_roles={each.id for each in guild.roles} - {values.get("remove", 0)},
        titles={title: values[f"{title}_role"] for title in Title if f"{title}_role" in values},
        role_id=values.get("role"),
        price=values.get("price"),
        days=values.get("days"),
        channel_id=values.get("channel"),
    )
    for role_id in filter(None, [wanted.role_id, *wanted.titles.values()]):
        check_may_choose(request.interaction, role_id)
    shop = request.casino[Shop]
    try:
        settings = await shop.set_up(request.caller, wanted, hidden_channels(guild), confirmed)
    except MustConfirm as question:
        packed = _PACKED.pack(*(values.get(name, _LEFT_OUT) for name in _OPTIONS), question.digest)
        lines = [setting_line(each, question.settings) for each in REWARDS.settings]
        return confirm_rewards_screen(
            question, lines, urlsafe_b64encode(packed).decode(), has_changed=confirmed is not None
        )
    return await checked_screen(request, REWARDS, settings, is_saved=bool(values))
