"""Unbiased shuffling, either with the operating system's randomness or repeatably from a key."""

import hashlib
import secrets
import struct
from collections.abc import Callable
from itertools import count

from baccarat.errors import whole_number
from baccarat.game.cards import DECK, Card

LARGEST_SEED = 2**128 - 1


def check_seed(seed: object) -> int:
    return whole_number(seed, "seed", 0, LARGEST_SEED)


def seed_key(seed: int, shoe: int) -> bytes:
    """Return the key for shoe number `shoe` of a seed. Changing it would change seeded cards."""
    return f"baccarat seed {check_seed(seed)} shoe {shoe}".encode()


def keyed_randbelow(key: bytes) -> Callable[[int], int]:
    """Return a function like `secrets.randbelow` whose results are determined by `key`.

    It uses SHA-256, because `random` may give other numbers in another version of Python.
    """
    words = (
        word
        for block in count()
        for word in struct.unpack(">8I", hashlib.sha256(key + block.to_bytes(4, "big")).digest())
    )

    def below(bound: int) -> int:
        # Skip the words above the last multiple of `bound`, which would favour small results.
        limit = 2**32 - 2**32 % bound
        return int(next(word for word in words if word < limit)) % bound

    return below


def shuffle(decks: int, key: bytes | None = None) -> tuple[Card, ...]:
    """Return `decks` decks in a Fisher-Yates shuffle. The same `key` gives the same order."""
    below = secrets.randbelow if key is None else keyed_randbelow(key)
    cards = list(DECK * decks)
    for last in range(len(cards) - 1, 0, -1):
        other = below(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)
