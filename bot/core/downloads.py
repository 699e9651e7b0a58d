"""Packing text into a file that Discord accepts as an attachment."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.core.refusal import Refused
from bot.ui.i18n import _
from bot.ui.screen import Download

LARGEST_FILE = 9_000_000  # Discord takes 10 MiB.
_LARGEST_TEXT = 40_000_000  # This many bytes might still fit when they are zipped.


def pack(filename: str, pieces: Iterable[str]) -> Download:
    """Join the pieces, and zip them if that is the only way to make them fit."""
    text = BytesIO()
    for piece in pieces:
        text.write(piece.encode())
        _check_size(text, _LARGEST_TEXT)
    if text.tell() <= LARGEST_FILE:
        return Download(filename, text.getvalue())
    zipped = BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        archive.writestr(filename, text.getvalue())
    _check_size(zipped, LARGEST_FILE)
    return Download(f"{filename}.zip", zipped.getvalue())


def _check_size(written: BytesIO, most: int) -> None:
    if written.tell() > most:
        raise Refused(_("That is too large for Discord. Ask the bot's host (see /privacy)."))
