"""Remembering what was worked out, since a long history repeats itself."""

from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
CACHE_SIZE = 20_000  # Several times the number of lawful deals.


class BoundedCache(dict[Key, Value], Generic[Key, Value]):
    """As bounded as lru_cache, but a hit costs only a dict's look-up.

    Loops over rows keep its bound `__getitem__`, which is quicker than indexing a subclass of dict.
    """

    def __init__(self, compute: Callable[[Key], Value], most: int = 2_000) -> None:
        self._compute, self._most = compute, most

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._compute(key)
        return value
