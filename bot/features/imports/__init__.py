"""Bringing balances over from another bot."""
