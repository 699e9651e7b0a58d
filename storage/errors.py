class DatabaseProblem(Exception):
    """The database cannot be used. The message is for the operator, and names the way out."""

    place = ""  # the database's path or address, once it is known
