"""The settings of the allocator and of the garbage collector."""

import ctypes
import gc
import platform

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # These are glibc's names, from mallopt(3).


def tune_allocator() -> None:
    """glibc would give each thread a heap of its own, and keep a file's memory once it is sent."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**20)


def tune_garbage_collection() -> None:
    """Exclude start-up objects from collection, and collect less often while presses are served."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 2, 2)
