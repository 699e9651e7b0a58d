"""The log's line for a change of settings."""

from dataclasses import fields

from bot.features.management.service.management import Changed
from bot.ui.i18n import _
from bot.ui.numbers import format_amount
from bot.ui.text import channel, listed, name, role, unit
from domain.economy.rewards import Rewards
from domain.economy.server_settings import ServerSettings

_AMOUNTS = ("min_bet", "max_bet", "starting_chips", "daily", "gift_cap", "top_up")


def changed_settings(changed: Changed, manager: str) -> str:
    """Settings keep the names of their options."""
    before, after = changed
    found = [rule for rule in after.rules.settings() if rule not in before.rules.settings()]
    for field in fields(ServerSettings):
        if field.name != "rules" and getattr(before, field.name) != getattr(after, field.name):
            found.append(f"{field.name}={_setting(after, field.name)}")
    return _("{actor} set {settings}.").format(actor=name(manager), settings=", ".join(found))


def _setting(settings: ServerSettings, field: str) -> str:
    value = getattr(settings, field)
    if field in _AMOUNTS:
        return "auto" if value is None else format_amount(value)
    if field == "channels":
        return listed(map(channel, value)) if value else _("any channel")
    if field == "log_channel":
        return channel(value) if value else _("none")
    if field == "required_role":
        return role(value) if value else _("none")
    if field == "rewards":
        return _rewards(value)
    if isinstance(value, bool):
        return _("on") if value else _("off")
    return unit(str(value))


def _rewards(rewards: Rewards) -> str:
    parts = [f"{role(offer.role_id)} ({format_amount(offer.price)})" for offer in rewards.offers]
    parts += [f"{title}_role={role(role_id)}" for title, role_id in rewards.titles]
    parts += [f"channel={channel(rewards.channel_id)}"] if rewards.channel_id else []
    return ", ".join(parts) or _("none")
