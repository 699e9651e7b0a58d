"""Long-lived objects that are found by their class, so that no central list names them."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

T = TypeVar("T")


class Registry:
    """`registry[Kind]` is the one `Kind(registry)`, which is built on first use."""

    def __init__(self) -> None:
        self._parts: dict[object, Any] = {}

    def __getitem__(self, kind: Callable[[Self], T]) -> T:
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: T = self._parts[kind]
        return part

    def __setitem__(self, kind: Callable[[Self], object], part: object) -> None:
        self._parts[kind] = part
