"""What each feature's service builds on. Nothing here imports discord.py."""
