"""The game at a prompt."""
