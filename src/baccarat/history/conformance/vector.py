"""A test vector, which is one test case for another engine."""

from dataclasses import dataclass

from baccarat.game.coup import Coup
from baccarat.game.settlement import Settlement


@dataclass(frozen=True, slots=True)
class Vector:
    """A coup, with every bet of the table settled on it. `covers` says what it is there to test."""

    coup: Coup
    settlements: tuple[Settlement, ...]
    covers: tuple[str, ...]
