"""The Discord bot, the terminal game and the command line."""
