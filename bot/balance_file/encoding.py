"""Bytes into text, however the file was saved."""

import codecs
import io

from bot.balance_file.faults import BadBalanceFile, FileFault

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_BINARIES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"SQLite format")
# UTF-32's mark begins with UTF-16's, so it goes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SAMPLE = 4096


def encoding_of(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise BadBalanceFile(FileFault.WORKBOOK)
    encoding = _guess(data)
    if data.startswith(_OTHER_BINARIES) or "\0" in open_text(data, encoding).read(_SAMPLE):
        raise BadBalanceFile(FileFault.NOT_TEXT)
    return encoding


def open_text(data: bytes, encoding: str) -> io.TextIOWrapper:
    """Decodes as it is read, so that a large file is not held twice."""
    # A bad byte can spoil only a name: in an id or a balance, its replacement is refused.
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline="")


def _guess(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    if sample[1::2].count(0) > len(sample) / 4:
        return "utf-16-le"
    if sample[::2].count(0) > len(sample) / 4:
        return "utf-16-be"
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    try:
        while text.read(1 << 20):
            pass
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
