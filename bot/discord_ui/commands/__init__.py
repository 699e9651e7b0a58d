"""Slash commands and their buttons. A handler reads the request, calls the service, and shows."""
