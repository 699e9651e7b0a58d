"""Posting a server's log. `bot.core.server_log` stores its entries."""
