"""Accounts, amounts and the limits that a server sets on them."""
