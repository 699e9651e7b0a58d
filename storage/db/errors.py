"""The ways in which a database can be unusable."""

from collections.abc import Iterable


class DatabaseProblem(Exception):
    """The database cannot be used. The message is for the operator, and names the way out."""

    place: str | None = None  # This is the database's path or address, once it is known.


class DamagedDatabase(DatabaseProblem):
    """SQLite cannot make sense of the file."""


class RejectedRow(DatabaseProblem):
    """One change broke a rule of the schema. The database works for all the others."""


class ServerBusy(DatabaseProblem):
    """One server's lock could not be had. The database works for all the others."""

    def __init__(self, server_ids: Iterable[int]) -> None:
        super().__init__(
            f"Server {', '.join(map(str, sorted(server_ids)))} is locked by a long change, such as "
            "an import or a new season. Try again when that has ended."
        )


class WrongDatabase(DatabaseProblem):
    """No second try can help, because the address or the program must change."""


class NewerDatabase(WrongDatabase):
    @classmethod
    def shown_by(cls, evidence: str) -> "NewerDatabase":
        return cls(
            f"It is from a newer version ({evidence}), and has been left as it was. "
            "Upgrade the bot, or restore a backup."
        )
