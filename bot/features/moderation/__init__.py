"""Bans, resets and looking into a player."""
