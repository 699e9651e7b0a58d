"""Who leads a server."""
