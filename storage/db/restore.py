"""Replacing a casino with a backup. What was there is always kept."""

from pathlib import Path

from storage.db import backup, engines, files, urls
from storage.db.database import Database, open_database
from storage.db.errors import DamagedDatabase, NewerDatabase, WrongDatabase

_LABEL = "replaced"


async def restore(source: Database, address: str) -> Path | None:
    """Replace all rows or none. Return where the casino that was at `address` is now, if any."""
    file = engines.file_of(urls.read_url(address))
    if str(file) == source.place:
        raise WrongDatabase("DATABASE_URL names the backup itself. Point it at the casino.")
    try:
        return await _replace_rows(source, address)
    except (DamagedDatabase, NewerDatabase):
        if not file:
            raise WrongDatabase(
                "DATABASE_URL names a database of a newer version. Restore into an empty one."
            ) from None
    kept = files.name_for_copy(file, _LABEL)
    with files.locked(file):
        files.move(file, kept)
    await _replace_rows(source, address)
    return kept


async def _replace_rows(source: Database, address: str) -> Path | None:
    kept = None
    async with open_database(address, alone=True) as target:
        if await target.read(backup.holds_rows):
            await target.backup(kept := files.name_for_copy(target.file, _LABEL))
        await target.copy_from(source, replace=True)
    return kept
