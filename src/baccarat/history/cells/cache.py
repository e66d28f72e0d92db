"""A cache for the work done on each row, since a long history repeats the same values."""

from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
CACHE_SIZE = 20_000  # This is several times the number of deals that follow the rules.


class BoundedCache(dict[Key, Value], Generic[Key, Value]):
    """A dict that computes missing values, and empties itself when it has `most` of them.

    A hit costs only a dict look-up, which is faster than `lru_cache`. Loops over rows keep the
    bound `__getitem__`, because calling it is faster than indexing a subclass of dict.
    """

    def __init__(self, compute: Callable[[Key], Value], most: int = 2_000) -> None:
        self._compute, self._max_size = compute, most

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._max_size:
            self.clear()
        value = self[key] = self._compute(key)
        return value
