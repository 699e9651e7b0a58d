"""Words, numbers and screens that all features share. Nothing here imports discord.py."""
