"""The Discord bot, the terminal game and the command line."""

__version__ = "1.1.0"
