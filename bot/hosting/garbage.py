"""The garbage collector's settings."""

import gc


def tune_garbage_collection() -> None:
    """Exclude start-up objects from collection, and collect less often while presses are served."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 2, 2)
