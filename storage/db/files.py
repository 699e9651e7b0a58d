"""A SQLite file on the disk: who may use it, and the files that lie beside it."""

import logging
import os
import sqlite3
import sys
import time
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from storage.db.errors import DatabaseProblem

log = logging.getLogger(__name__)

OWNER_ONLY = 0o600

_LOG_SUFFIXES = ("-wal", "-shm")
_SUFFIXES = (*_LOG_SUFFIXES, "")
_MODE_IN_HEADER = slice(18, 20)
_NO_LOG_MODE = b"\x01\x01"


def is_writable(file: Path) -> bool:
    """SQLite also writes files of its own in the folder."""
    return os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)


def make_private(file: Path) -> None:
    try:
        for part in (Path(f"{file}{suffix}") for suffix in _SUFFIXES):
            if part.exists() and part.stat().st_mode & 0o077:
                part.chmod(OWNER_ONLY)
    except PermissionError:
        log.warning(
            "%s belongs to another user, so the bot cannot keep others from reading it. Whoever "
            "reads it knows the cards to come.",
            file,
        )


def locked(file: Path) -> AbstractContextManager[object]:
    """Keep a second bot away from the file."""
    try:
        return FileLock(f"{file}.lock", blocking=False, thread_local=False).acquire()
    except Timeout:
        raise DatabaseProblem(
            "Another bot is running on this file. Stop it first, or use PostgreSQL to run several."
        ) from None


def beside(file: Path | None) -> Path:
    """Return the file's folder or, for PostgreSQL, the data folder."""
    return file.parent if file else user_data_path("discord-blackjack", appauthor=False)


def name_for_copy(file: Path | None, label: str) -> Path:
    name = file.name if file else "postgresql.db"
    return beside(file) / f"{name}.{label}-{time.time_ns()}.backup"


def move(file: Path, target: Path, suffixes: tuple[str, ...] = _SUFFIXES) -> None:
    for suffix in suffixes:
        with suppress(FileNotFoundError):
            Path(f"{file}{suffix}").rename(f"{target}{suffix}")


def stop_using_log(file: Path) -> None:
    """Give the file a backup's header, so that a copy of it can later be told from a live one.

    Nothing changes if another program has the file open.
    """
    with suppress(sqlite3.Error), closing(sqlite3.connect(file, timeout=0)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")


def set_aside_foreign_log(file: Path) -> None:
    """SQLite would replay a killed bot's write-ahead log into a backup that took the file's place.

    A file's header says that it uses a log before it has one, and a backup's header never does.
    Call this before connecting, since closing the file drops this process's locks on it.
    """
    if not Path(f"{file}-wal").exists():
        return
    with file.open("rb") as stream:
        mode = stream.read(_MODE_IN_HEADER.stop)[_MODE_IN_HEADER]
    if mode == _NO_LOG_MODE:
        move(file, kept := name_for_copy(file, "replaced"), _LOG_SUFFIXES)
        sync(file.parent)
        log.warning("%s was replaced, so the old file's last changes are now %s-wal.", file, kept)


def sync(path: Path) -> None:
    """Return once a file, or a folder's list of files, is on the disk."""
    if sys.platform == "win32" and path.is_dir():
        return  # Windows cannot open a folder.
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, fsync stops at the disk's cache.
            import fcntl

            with suppress(OSError):  # A network share cannot do it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
