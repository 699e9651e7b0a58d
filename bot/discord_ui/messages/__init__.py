"""Sending and editing messages on Discord."""
