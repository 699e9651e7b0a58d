"""What is remembered of play: history, each player's statistics and the leaderboards."""
