"""What the options do that are not simply a setting's new value."""

from dataclasses import replace

from bot.core.refusal import Refused
from bot.features.management.settings.options import Values
from bot.ui.i18n import _
from bot.ui.numbers import counted
from domain.economy.rewards import Offer, Rewards, Title
from domain.economy.server_settings import NO_CHANNEL, ServerSettings

MOST_CHANNELS = 50
MOST_BONUS_ROLES = 5


def edit_channels(settings: ServerSettings, values: Values) -> ServerSettings:
    add, remove = values.get("add"), values.get("remove")
    if values.get("everywhere"):
        settings = replace(settings, channels=())
    elif remove and remove not in settings.channels:
        raise Refused(_("That channel is not on the list. Add the ones that may play."))
    return with_channels(settings, [add] if add else [], [remove] if remove else [])


def with_channels(settings: ServerSettings, added: list[int], removed: list[int]) -> ServerSettings:
    channels = [id for id in settings.channels if id not in (*added, *removed)]
    if added:
        channels = [id for id in (*channels, *added) if id != NO_CHANNEL]
    if len(channels) > MOST_CHANNELS:
        words = counted(
            "At most {count} channel can be listed. Remove one, or allow them all.",
            "At most {count} channels can be listed. Remove one, or allow them all.",
            MOST_CHANNELS,
        )
        raise Refused(words)
    return replace(settings, channels=tuple(channels))


def edit_bonuses(settings: ServerSettings, values: Values) -> ServerSettings:
    bonuses, role_id = dict(settings.bonuses), values.get("bonus_role")
    if bool(role_id) != ("bonus" in values):
        raise Refused(_("A bonus needs both a role and an amount."))
    if role_id:
        bonuses[role_id] = values["bonus"]
    bonuses.pop(values.get("end_bonus", 0), None)
    kept = tuple((id, bonus) for id, bonus in bonuses.items() if bonus)
    if len(kept) > MOST_BONUS_ROLES:
        words = _("The most roles that can have a bonus is {most}. Remove one first.")
        raise Refused(words.format(most=MOST_BONUS_ROLES))
    return replace(settings, bonuses=kept)


def edit_rewards(rewards: Rewards, values: Values) -> Rewards:
    """A role of 0 stops a title's award, and a channel of 0 stops the announcements."""
    titles = {title: values[f"{title}_role"] for title in Title if f"{title}_role" in values}
    replaced = {id for title, id in rewards.titles if titles.get(title, id) != id}
    rewards = rewards.keeping(set(rewards.role_ids) - replaced - {values.get("remove")})
    if values.get("role") or values.get("price") or "days" in values:
        rewards = rewards.selling(_offer(rewards, values))
    for title, role_id in titles.items():
        if role_id:
            rewards = rewards.awarding(title, role_id)
    return replace(rewards, channel_id=values.get("channel", rewards.channel_id) or None)


def _offer(rewards: Rewards, values: Values) -> Offer:
    """A role that is on sale keeps the terms that the manager left out."""
    if role_id := values.get("role"):
        old = rewards.offer_of(role_id) or Offer(role_id, price=0)
        if price := values.get("price", old.price):
            return Offer(role_id, price, values.get("days", old.days))
    raise Refused(_("To sell a role, give both `role` and `price`."))


def edit_log(settings: ServerSettings, values: Values) -> ServerSettings:
    return replace(settings, log_channel=None) if values.get("off") else settings
