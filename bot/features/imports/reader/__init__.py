"""Reading balances from a CSV or JSON file, which is our own export or another bot's."""

from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from bot.features.imports.reader.reader import BalanceFile, read_balances

__all__ = ["BadBalanceFile", "BalanceFile", "FileFault", "read_balances"]
