"""Unbiased shuffles: from the operating system, or repeatably from a key."""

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
    return f"baccarat seed {check_seed(seed)} shoe {shoe}".encode()


def keyed_randbelow(key: bytes) -> Callable[[int], int]:
    """Uniform integers below a bound. SHA-256, unlike `random`, is the same in every Python."""
    words = (
        word
        for block in count()
        for word in struct.unpack(">8I", hashlib.sha256(key + block.to_bytes(4, "big")).digest())
    )

    def below(bound: int) -> int:
        fair = 2**32 - 2**32 % bound
        return int(next(word for word in words if word < fair)) % bound

    return below


def shuffle(decks: int, key: bytes | None = None) -> tuple[Card, ...]:
    """Fisher-Yates, from the last card down, over `decks` copies of `DECK`."""
    below = secrets.randbelow if key is None else keyed_randbelow(key)
    cards = list(DECK * decks)
    for last in range(len(cards) - 1, 0, -1):
        other = below(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)
