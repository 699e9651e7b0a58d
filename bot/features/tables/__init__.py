"""Betting and playing at a table."""
