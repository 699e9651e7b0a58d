"""A player's statistics and recent rounds."""
