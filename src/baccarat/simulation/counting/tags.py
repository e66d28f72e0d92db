"""Balanced whole-number tags that follow a bet's effects of removal."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from baccarat.compiled import Array
from baccarat.game.composition import full_shoe

HIGHEST_TAG = 4  # People can still count with these.
# A higher level must improve the correlation by this much to be worth the effort.
WORTHWHILE = 0.015
_CARDS = np.array(full_shoe(1).values)


def correlation(tags: Sequence[int] | Array, effects: Sequence[float]) -> Array:
    """Over the cards of a deck, for one list of tags or for each row of many."""
    centred = np.asarray(tags) - (np.asarray(tags) @ _CARDS / 52)[..., None]
    sizes = np.sqrt(centred**2 @ _CARDS * (np.square(effects) @ _CARDS))
    return np.asarray(centred @ (_CARDS * effects) / np.where(sizes, sizes, np.inf))


def derive_tags(effects: Sequence[float]) -> tuple[int, ...]:
    """Scale the effects to each level, try every way to round them, and keep the best balanced."""
    unit = np.array(effects) / np.abs(effects).max()
    roundings = np.array(list(product((0, 1), repeat=10)))
    scaled = np.floor(np.outer(np.arange(1, 8 * HIGHEST_TAG + 1) / 8, unit)).astype(int)
    tags = (scaled[:, None] + roundings).reshape(-1, 10)
    levels = np.abs(tags).max(axis=1)
    usable = (tags @ _CARDS == 0) & (levels > 0) & (levels <= HIGHEST_TAG)
    scores = np.where(usable, correlation(tags, effects) - WORTHWHILE * levels, -np.inf)
    return tuple(tags[scores.round(9).argmax()].tolist())
