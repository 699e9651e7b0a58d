"""Plays the real `Game` many times, to measure what a strategy returns."""
