"""Text as an attachment."""

import asyncio
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.render.screen import Download
from bot.service.refusals import TooLargeToAttach

LARGEST_FILE = 9_000_000  # Discord takes 10 MiB
_LARGEST_TEXT = 40_000_000  # what might still fit when zipped


class BoundedText(StringIO):
    def write(self, text: str, /) -> int:
        if self.tell() > _LARGEST_TEXT:
            raise TooLargeToAttach
        return super().write(text)


async def download(filename: str, text: str) -> Download:
    file = await asyncio.to_thread(_packed, filename, text)
    if len(file.data) > LARGEST_FILE:
        raise TooLargeToAttach
    return file


def _packed(filename: str, text: str) -> Download:
    data = text.encode()
    if len(data) <= LARGEST_FILE:
        return Download(filename, data)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(filename, data)
    return Download(f"{filename}.zip", packed.getvalue())
