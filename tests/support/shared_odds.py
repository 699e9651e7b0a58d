"""Working out a set of rules' odds takes seconds, so one run of the tests does it only once."""

import pickle
from contextlib import contextmanager
from hashlib import sha256
from unittest.mock import patch

from filelock import FileLock

from domain.strategy.charts import openings


@contextmanager
def odds_shared_in(folder):
    """The first process to need them runs the real code, and the others read its result."""

    def shared_openings(rules):
        file = folder / f"odds-{sha256(repr(rules).encode()).hexdigest()}"
        with FileLock(f"{file}.lock"):
            if not file.exists():
                file.write_bytes(pickle.dumps(openings(rules)))
            return pickle.loads(file.read_bytes())

    with (
        patch("domain.strategy.charts.openings", shared_openings),
        patch("domain.training.challenge.openings", shared_openings),
    ):
        yield
