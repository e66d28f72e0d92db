"""The chances of evenly spaced nets, and the arithmetic on them."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil, log, sqrt

import numpy as np

from baccarat.odds.six_cards.sequences import Array

# With more nets than this on both sides, a Fourier transform adds two grids faster than a loop.
MOST_LOOPED = 60


class Grid:
    """`chances[i]` is the chance of a net of `start + i * step` cents. They may sum to less than 1.

    A net that falls between two points of a grid is *rounded*: its chance is shared between them in
    the proportion that keeps its mean. `rounding` is the sum of the squared steps of all the
    roundings that have gone into one net, and so is 0 for an exact grid.
    """

    def __init__(self, start: int, step: int, chances: Array, rounding: int = 0) -> None:
        self.start, self.step, self.chances, self.rounding = start, step, chances, rounding

    def __len__(self) -> int:
        return len(self.chances)

    def nets(self) -> Array:
        return self.start + np.arange(len(self)) * float(self.step)

    @cached_property
    def _few_chances(self) -> list[tuple[int, float]] | None:
        """Return each possible net's place and chance, or None if there are too many for a loop."""
        places = np.flatnonzero(self.chances)
        if len(places) > MOST_LOOPED:
            return None
        return list(zip(places.tolist(), self.chances[places].tolist(), strict=True))

    def net_error(self, chance: float) -> int:
        """Return a distance by which rounding has moved a net with at most this chance.

        Each rounding has a mean of zero and a range of one step, so Hoeffding's inequality applies.
        """
        return ceil(sqrt(self.rounding * log(2 / chance) / 2))

    def split(self, net: int) -> tuple["Grid", "Grid"]:
        """Return the part below `net`, and the rest."""
        count = min(max(0, -((self.start - net) // self.step)), len(self))
        return (
            Grid(self.start, self.step, self.chances[:count], self.rounding),
            Grid(self.start + count * self.step, self.step, self.chances[count:], self.rounding),
        )

    def between(self, lowest: int, highest: int) -> "Grid":
        return self.split(lowest)[1].split(highest + 1)[0]

    def rounded(self, step: int) -> "Grid":
        """Return the grid with a larger step."""
        if step == self.step:
            return self
        chances = _shared(np.arange(len(self)) * (self.step / step), self.chances)
        return Grid(self.start, step, chances, self.rounding + step**2)

    def plus(self, other: "Grid") -> "Grid":
        """Return the distribution of the sum of a net from this grid and one from `other`."""
        step = max(self.step, other.step)
        first, second = self.rounded(step), other.rounded(step)
        length = len(first)
        if not length or not len(second):
            chances = np.zeros(0)
        elif second._few_chances is not None:
            chances = np.zeros(length + len(second) - 1)
            for place, chance in second._few_chances:
                chances[place : place + length] += chance * first.chances
        else:
            chances = _convolve_by_fourier(first.chances, second.chances)
        return Grid(first.start + second.start, step, chances, first.rounding + second.rounding)

    def merged(self, other: "Grid") -> "Grid":
        """Return the chances of both grids together. They must be exact, and in line."""
        if not len(self) or not len(other):
            return self if len(self) else other
        lower, upper = sorted((self, other), key=lambda grid: grid.start)
        offset = (upper.start - lower.start) // self.step
        chances = np.zeros(max(len(lower), offset + len(upper)))
        chances[: len(lower)] = lower.chances
        chances[offset : offset + len(upper)] += upper.chances
        return Grid(lower.start, self.step, chances)


def grid_of(chance_of_net: Mapping[int, float], step: int) -> Grid:
    """Put the nets on a grid, rounding those that fall between its points."""
    start = min(chance_of_net)
    places = np.array([(net - start) / step for net in chance_of_net])
    exact = all((net - start) % step == 0 for net in chance_of_net)
    chances = _shared(places, np.array(list(chance_of_net.values())))
    return Grid(start, step, np.trim_zeros(chances, "b"), 0 if exact else step**2)


def _shared(places: Array, chances: Array) -> Array:
    """Share each chance between the whole numbers on either side of its place."""
    below = places.astype(np.int64)
    share_above, size = places - below, int(below.max(initial=0)) + 2
    stays = np.bincount(below, chances * (1 - share_above), size)
    return np.asarray(stays + np.bincount(below + 1, chances * share_above, size), float)


def _convolve_by_fourier(first: Array, second: Array) -> Array:
    length = len(first) + len(second) - 1
    # The transform is fastest for a size that is a small number times a power of two.
    size = min(odd << (length // odd).bit_length() for odd in (1, 3, 5, 9))
    spectrum = np.fft.rfft(first, size)
    spectrum *= spectrum if second is first else np.fft.rfft(second, size)
    return np.fft.irfft(spectrum, size)[:length]
