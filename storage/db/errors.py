"""The ways in which a database can be unusable."""


class DatabaseProblem(Exception):
    """The database cannot be used. The message is for the operator, and names the way out."""

    place: str | None = None  # the database's path or address, once it is known


class WrongDatabase(DatabaseProblem):
    """No second try can help: the address must change, or the program."""

    @classmethod
    def from_newer_release(cls, evidence: str) -> "WrongDatabase":
        return cls(
            f"It is from a newer version ({evidence}), and has been left as it was. "
            "Upgrade the bot, or restore a backup."
        )
