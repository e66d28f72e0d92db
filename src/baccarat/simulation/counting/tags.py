"""Parses a user's tags, and derives balanced tags from a bet's effects of removal.

Tags are *balanced* if they add up to zero over a deck. Their *level* is the largest absolute tag.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import BaccaratError, whole_number
from baccarat.game.cards import DECK
from baccarat.game.composition import full_shoe
from baccarat.i18n import _, quoted

HIGHEST_TAG = 4  # The highest level derived, because people must be able to count with the tags.
# A higher level must improve the correlation by this much to be worth the effort.
LEAST_CORRELATION_GAIN = 0.015
# A key card is one whose effect is at least KEY_CARD times any other's. A single large tag is easy
# to count, so that tag may be higher and needs to improve the correlation less.
KEY_CARD, HIGHEST_KEY_TAG, WORTHWHILE_FOR_KEY = 3, 12, 0.002
LARGEST_TAG = 1000  # The limit for a user's own tags.
_DECK_BY_VALUE = np.array(full_shoe(1).values)
_VALUE_OF = {card.rank: card.value for card in DECK} | {"0": 0, "10": 0, "1": 1}


def read_tags(given: Iterable[int] | Mapping[Any, int]) -> tuple[int, ...]:
    """Return ten tags by value, from a list of ten or from a mapping of card names to tags.

    Cards that a mapping leaves out get the tag 0.
    """
    if not isinstance(given, Mapping):
        tags = tuple(map(_tag, given))
        if len(tags) != 10:
            message = _("Give ten tags, for the values 0 (tens and courts) to 9, not {found}.")
            raise BaccaratError(message.format(found=len(tags)), tags)
        return tags
    named: dict[int, int] = {}
    for name, tag in given.items():
        if (value := _VALUE_OF.get(str(name).strip().upper())) is None:
            message = _("There is no card {name} to tag. The cards are A, 2 to 9, and T.")
            raise BaccaratError(message.format(name=quoted(name)), name)
        if named.setdefault(value, _tag(tag)) != tag:
            message = _("Cards of one value share a tag, but {name} is given a second one.")
            raise BaccaratError(message.format(name=quoted(name)), name)
    return tuple(named.get(value, 0) for value in range(10))


def _tag(given: object) -> int:
    return whole_number(given, _("A tag"), -LARGEST_TAG, LARGEST_TAG)


def by_name(tags: Sequence[int]) -> str:
    """Format tags as `--tags` takes them, like "A=1,8=-2,T=1"."""
    pairs = zip("A23456789T", (*tags[1:], tags[0]), strict=True)
    return ",".join(f"{name}={tag}" for name, tag in pairs if tag)


def deck_sum(tags: Sequence[int]) -> int:
    return int(_DECK_BY_VALUE @ tags)


def correlation(tags: Sequence[int] | Array, effects: Sequence[float]) -> Array:
    """Return the correlation of the tags with the effects, over the 52 cards of a deck.

    `tags` is one list of ten, or an array with such a list in each row.
    """
    centred = np.asarray(tags) - (np.asarray(tags) @ _DECK_BY_VALUE / 52)[..., None]
    sizes = np.sqrt(centred**2 @ _DECK_BY_VALUE * (np.square(effects) @ _DECK_BY_VALUE))
    return np.asarray(centred @ (_DECK_BY_VALUE * effects) / np.where(sizes, sizes, np.inf))


def derive_tags(effects: Sequence[float]) -> tuple[int, ...]:
    """Return the balanced tags that follow the effects best, preferring low levels.

    The candidates are the effects scaled in steps of an eighth, with each tag rounded both ways.
    """
    unit = np.array(effects) / np.abs(effects).max()
    second, largest = np.sort(np.abs(unit))[-2:]
    has_key = largest >= KEY_CARD * second
    highest = HIGHEST_KEY_TAG if has_key else HIGHEST_TAG
    roundings = np.array(list(product((0, 1), repeat=10)))
    scaled = np.floor(np.outer(np.arange(1, 8 * highest + 1) / 8, unit)).astype(int)
    tags = (scaled[:, None] + roundings).reshape(-1, 10)
    levels = np.abs(tags).max(axis=1)
    usable = (tags @ _DECK_BY_VALUE == 0) & (levels > 0) & (levels <= highest)
    effort = LEAST_CORRELATION_GAIN * levels
    if has_key:
        others = np.delete(np.abs(tags), np.abs(unit).argmax(), axis=1).max(axis=1)
        effort = LEAST_CORRELATION_GAIN * others + WORTHWHILE_FOR_KEY * levels
    scores = np.where(usable, correlation(tags, effects) - effort, -np.inf)
    return tuple(tags[scores.round(9).argmax()].tolist())
