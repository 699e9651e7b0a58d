"""The floor: a discord.py bot that keeps nothing and decides nothing.

It answers with messages that the real bot sent, ready-made, so it pays for discord.py alone.
It also makes as many later edits as the real bot did, for the dealer's frames and for tips.
"""

import asyncio
import json
import os
from pathlib import Path
from typing import Any

import discord

from bot.core.memory import tune_allocator, tune_garbage_collection

_EDIT_AFTER_SECONDS = 1


class ReadyMade(discord.ui.LayoutView):
    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._components = components

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return True


def main() -> None:
    messages = json.loads(Path(os.environ["MESSAGES"]).read_text())
    edits_per_press, edits_due = float(os.environ["EDITS_PER_PRESS"]), 0.0
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)

    @client.event
    async def on_interaction(interaction: discord.Interaction[discord.Client]) -> None:
        nonlocal edits_due
        pressed = str((interaction.data or {}).get("custom_id")).rpartition(":")[2]
        view = ReadyMade(messages.get(pressed, messages["deal"]))
        if interaction.message:
            await interaction.response.edit_message(view=view)
        else:
            await interaction.response.send_message(view=view)
        edits_due += edits_per_press
        while edits_due >= 1:
            edits_due -= 1
            await asyncio.sleep(_EDIT_AFTER_SECONDS)
            await interaction.edit_original_response(view=view)

    tune_allocator()
    tune_garbage_collection()
    client.run(os.environ["DISCORD_TOKEN"])
