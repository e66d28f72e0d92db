"""The cells that the roads are made of.

Columns and rows count from 0, at the top left. A cell's `coup` is the number of the coup that made
it. Coups count from 1, and ties are counted too.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from baccarat.game.drawing import Side

ROWS = 6
# For each derived road, how many runs back it looks on the big road.
RUNS_BACK = {"big_eye_boy": 1, "small_road": 2, "cockroach_pig": 3}
Colour: TypeAlias = Literal["red", "blue"]


@dataclass(frozen=True, slots=True)
class Bead:
    """A cell of the bead plate, which shows every coup."""

    column: int
    row: int
    coup: int
    winner: Side
    player_pair: bool
    banker_pair: bool


@dataclass(frozen=True, slots=True)
class Ring:
    """A cell of the big road, which shows a win and the ties that followed it.

    `coup` is the win. If the shoe has had only ties so far, it is 1 and `winner` is None.
    """

    column: int
    row: int
    coup: int
    winner: Side | None
    ties: int = 0
    player_pair: bool = False
    banker_pair: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """A cell of a derived road: the big eye boy, the small road or the cockroach pig."""

    column: int
    row: int
    coup: int
    colour: Colour


Cell: TypeAlias = Bead | Ring | Mark
# For each hand that could win next, the colour that each derived road would then get.
AskRoad: TypeAlias = Mapping[str, Mapping[str, Colour | None]]
