"""Balances from a CSV or JSON file: our own export, or another bot's."""

from bot.balance_file.faults import BadBalanceFile, FileFault
from bot.balance_file.reader import BalanceFile, read_balances

__all__ = ["BadBalanceFile", "BalanceFile", "FileFault", "read_balances"]
