"""Slash commands and their buttons. A handler calls the service and shows the result."""
