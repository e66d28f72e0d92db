"""The cells of the roads, and the size of the boards."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from baccarat.game.drawing import Side

ROWS = 6
RUNS_BACK = {"big_eye_boy": 1, "small_road": 2, "cockroach_pig": 3}
Colour: TypeAlias = Literal["red", "blue"]


@dataclass(frozen=True, slots=True)
class Bead:
    column: int
    row: int
    winner: Side
    player_pair: bool
    banker_pair: bool


@dataclass(frozen=True, slots=True)
class Ring:
    """A cell of the big road. `winner` is None while opening ties wait for a first winner."""

    column: int
    row: int
    winner: Side | None
    ties: int = 0
    player_pair: bool = False
    banker_pair: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    column: int
    row: int
    colour: Colour


Cell: TypeAlias = Bead | Ring | Mark
# For each hand that could win next, the colour that each derived road would then get.
AskRoad: TypeAlias = Mapping[str, Mapping[str, Colour | None]]
