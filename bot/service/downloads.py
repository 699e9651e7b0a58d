"""Packing text into a file that Discord accepts as an attachment."""

from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from bot.service.refusals import TooLargeToAttach

LARGEST_FILE = 9_000_000  # Discord takes 10 MiB.
_LARGEST_TEXT = 40_000_000  # This many bytes might still fit when they are zipped.


class File(NamedTuple):
    filename: str
    data: bytes


def pack(filename: str, pieces: Iterable[str]) -> File:
    """Join the pieces, and zip them if that is the only way to make them fit."""
    text = BytesIO()
    for piece in pieces:
        text.write(piece.encode())
        if text.tell() > _LARGEST_TEXT:
            raise TooLargeToAttach
    if text.tell() <= LARGEST_FILE:
        return File(filename, text.getvalue())
    zipped = BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        archive.writestr(filename, text.getvalue())
    if zipped.tell() > LARGEST_FILE:
        raise TooLargeToAttach
    return File(f"{filename}.zip", zipped.getvalue())
