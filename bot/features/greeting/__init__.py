"""The one message that a server gets when it adds the bot."""
