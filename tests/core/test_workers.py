import os
import time

import pytest
from pebble import ProcessExpired

from bot.core.workers import Workers


@pytest.mark.parametrize(
    ("job", "error"),
    [
        ((time.sleep, 3600), TimeoutError),
        ((exec, "import os, time; time.sleep(0.5); os._exit(1)"), ProcessExpired),
    ],
)
def test_a_worker_that_hangs_or_dies_is_replaced(job, error):
    with Workers(timeout=2) as workers:
        first = workers.submit(os.getpid).result()
        with pytest.raises(error):
            workers.submit(*job).result()
        assert workers.submit(os.getpid).result() not in (first, os.getpid())


def test_an_error_in_a_job_reaches_its_caller_and_spares_the_worker():
    with Workers() as workers:
        first = workers.submit(os.getpid).result()
        with pytest.raises(ValueError, match="ten"):
            workers.submit(int, "ten").result()
        assert workers.submit(os.getpid).result() == first
