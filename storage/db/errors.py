class DatabaseProblem(Exception):
    """The database cannot be used. The message is for the operator, and names the way out."""

    place: str | None = None  # the database's path or address, once it is known


class WrongDatabase(DatabaseProblem):
    """No second try can help: the address must change, or the program."""
