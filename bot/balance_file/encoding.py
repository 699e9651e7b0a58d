"""Refusing a file that is not text."""

from bot.balance_file.faults import BadBalanceFile, FileFault
from bot.text import decode

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_BINARIES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"SQLite format")


def text_of(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise BadBalanceFile(FileFault.WORKBOOK)
    try:
        text = decode(data)
    except UnicodeError:
        raise BadBalanceFile(FileFault.NOT_TEXT) from None
    if data.startswith(_OTHER_BINARIES) or "\0" in text[:4096]:
        raise BadBalanceFile(FileFault.NOT_TEXT)
    return text
