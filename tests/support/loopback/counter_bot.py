"""The least bot that exercises the loopback: a button that counts its presses."""

import asyncio
import os

import discord
from discord import app_commands, ui


def counter(count):
    view = ui.LayoutView(timeout=None)
    return view.add_item(
        ui.Container(ui.TextDisplay(f"Count: {count}"), ui.ActionRow(Add(count)), id=100 + count)
    )


class Add(ui.DynamicItem[ui.Button], template=r"add:(\d+)"):
    def __init__(self, count):
        super().__init__(ui.Button(label="Add", custom_id=f"add:{count}"))
        self.count = count

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(int(match[1]))

    async def callback(self, interaction):
        await interaction.response.edit_message(view=counter(self.count + 1))


class CounterBot(discord.AutoShardedClient):
    def __init__(self, **options):
        super().__init__(intents=discord.Intents(guilds=True), **options)
        self.tree = app_commands.CommandTree(self)
        self.by_hand = asyncio.Queue()
        hand = app_commands.Group(name="by", description="Answered by the test")
        self.tree.add_command(hand)

        @self.tree.command()
        async def count(interaction, start: int = 0):
            await interaction.response.send_message(view=counter(start))

        @count.autocomplete("start")
        async def suggest(interaction, typed):
            return [app_commands.Choice(name="Tenfold", value=int(typed) * 10)]

        @hand.command(name="hand")
        async def by_hand(interaction, friend: discord.Member | None = None):
            self.by_hand.put_nowait(interaction)

    async def setup_hook(self):
        self.add_dynamic_items(Add)
        await self.tree.sync()


def main():
    options = {}
    if ids := os.environ.get("SHARD_IDS"):
        options["shard_ids"] = [int(id) for id in ids.split(",")]
        options["shard_count"] = int(os.environ["SHARD_COUNT"])
    CounterBot(**options).run(os.environ["DISCORD_TOKEN"])
