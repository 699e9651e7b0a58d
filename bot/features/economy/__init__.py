"""Balances, free chips, gifts and statements."""
