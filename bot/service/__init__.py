"""The use cases. Each is one transaction."""
