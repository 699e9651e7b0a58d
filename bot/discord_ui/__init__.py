"""Turning slash commands and buttons into service calls, and views into messages."""
