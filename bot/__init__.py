"""The Discord bot, the terminal game and the command line."""

__version__ = "1.2.0"
