"""What is done for the host: opening the casino, running the bot and backing it up."""
