from types import SimpleNamespace

import pytest


@pytest.fixture
def place(discord, channel, alice):
    """A server in which both the bot and the manager stand above the VIP role."""
    guild, manager = channel.guild, discord.add_user("Manager", manage_guild=True)

    async def say(user, command, **options):
        return await discord.slash(user, channel, command, **options).result()

    async def set_up(**options):
        return (await say(manager, "casino rewards", **options)).text

    async def buy(shop=None):
        shop = shop or await say(alice, "shop")
        return (await discord.press(alice, shop, "Buy VIP").result()).text

    async def confirm(command, **options):
        question = await say(manager, command, **options)
        return await discord.press(manager, question, next(iter(question.buttons))).result()

    return SimpleNamespace(
        guild=guild,
        manager=manager,
        vip=discord.add_role(guild, "VIP", 1),
        staff=discord.add_role(guild, "Staff", 3, manager, manage_roles=True),
        own=discord.add_role(guild, "Bot", 5, discord.bot, manage_roles=True, managed=True),
        say=say,
        set_up=set_up,
        buy=buy,
        confirm=confirm,
    )
