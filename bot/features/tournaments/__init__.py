"""Tournaments and duels."""
