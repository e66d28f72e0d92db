"""Laying results out on the bead plate, the big road and the three derived roads.

A *run* is a series of wins by the same hand, ignoring ties. The big road shows each run as a
column. The *derived roads* compare the length of a run with that of an earlier one. The *ask road*
shows what they would get after the next win. docs/rules.md gives the rules with a picture.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from itertools import groupby
from typing import Annotated

from baccarat.game.drawing import Side
from baccarat.game.output.data import HandName, WinnerName, hand_name
from baccarat.presentation.data import Json, Rows, plain
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.roads.cells import ROWS, RUNS_BACK, Bead, Colour, Mark, Ring
from baccarat.roads.pairs import PAIR_MARKS
from baccarat.roads.results import Result, Results, parse_results
from baccarat.roads.svg import roads_svg

# A scorecard lays its roads out again at every press, and a frozen dataclass is slow to create.
# Cells never change, so equal ones can be shared. This many are enough for several whole shoes.
_CELLS_KEPT = 2048
_bead = lru_cache(_CELLS_KEPT, typed=True)(Bead)
_ring = lru_cache(_CELLS_KEPT, typed=True)(Ring)
_mark = lru_cache(_CELLS_KEPT, typed=True)(Mark)


@dataclass(frozen=True, slots=True, init=False)
class Roads:
    """The roads of one shoe, made from coups, from winners, or from text like "BBPTP".

    Each road's cells are in the order of play. `ask[winner][road]` is the colour that a derived
    road would get if `winner` won the next coup.
    """

    bead_plate: tuple[Bead, ...]
    big_road: tuple[Ring, ...]
    big_eye_boy: tuple[Mark, ...]
    small_road: tuple[Mark, ...]
    cockroach_pig: tuple[Mark, ...]
    ask: Mapping[str, Mapping[str, Colour | None]] = field(compare=False)

    def __init__(self, results: Results) -> None:
        parsed = parse_results(results)
        winners = [result.winner for result in parsed if result.winner is not Side.TIE]
        wins = [coup for coup, result in enumerate(parsed, 1) if result.winner is not Side.TIE]
        runs = _run_lengths(winners)
        roads = {
            "bead_plate": tuple(
                _bead(i // ROWS, i % ROWS, i + 1, *r) for i, r in enumerate(parsed)
            ),
            "big_road": _big_road(parsed, runs),
            **{name: _derived_road(runs, wins, back) for name, back in RUNS_BACK.items()},
            "ask": {
                s.value: _latest_colours(_run_lengths([*winners, s]))
                for s in (Side.BANKER, Side.PLAYER)
            },
        }
        for name, road in roads.items():
            object.__setattr__(self, name, road)

    def svg(self) -> str:
        """Return all the roads as one picture, labelled in the current language."""
        names = ("bead_plate", "big_road", *RUNS_BACK)
        return roads_svg({name: getattr(self, name) for name in names}, self.ask)

    def to_dict(self) -> Json:
        """Return what `baccarat roads --json` prints."""
        return plain(roads_data(self))

    def to_rows(self) -> Rows:
        """Return one row for each cell. Fields that the cell's road does not have are None."""
        blank = dict.fromkeys(part.name for kind in (Ring, Mark) for part in fields(kind))
        roads = {road: cells for road, cells in self.to_dict().items() if road != "ask"}
        return [{"road": road} | blank | cell for road, cells in roads.items() for cell in cells]

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        letters = [
            bead.winner[0].upper() + PAIR_MARKS[bead.player_pair, bead.banker_pair]
            for bead in self.bead_plate
        ]
        # Without spaces, the marks in "B.P." could be taken for separators.
        separator = " " if any(len(letter) > 1 for letter in letters) else ""
        return f"Roads({separator.join(letters)!r})"


class _CellData(TypedDict):
    column: int
    row: int
    coup: Annotated[int, Field("The number of the coup that made the cell, from 1.")]


class BeadData(_CellData):
    winner: Annotated[WinnerName | None, Field("Null while opening ties wait on the big road.")]
    player_pair: bool
    banker_pair: bool


class RingData(BeadData):
    ties: int


class MarkData(_CellData):
    colour: Colour


class RoadsData(TypedDict):
    """The roads record the past and predict nothing."""

    bead_plate: list[BeadData]
    big_road: list[RingData]
    big_eye_boy: list[MarkData]
    small_road: list[MarkData]
    cockroach_pig: list[MarkData]
    ask: dict[HandName, dict[str, Colour | None]]


def _bead_data(cell: Bead | Ring) -> BeadData:
    return {
        "column": cell.column,
        "row": cell.row,
        "coup": cell.coup,
        "winner": cell.winner.value if cell.winner else None,
        "player_pair": cell.player_pair,
        "banker_pair": cell.banker_pair,
    }


def _marks_data(marks: Iterable[Mark]) -> list[MarkData]:
    return [
        {"column": mark.column, "row": mark.row, "coup": mark.coup, "colour": mark.colour}
        for mark in marks
    ]


def roads_data(roads: Roads) -> RoadsData:
    return {
        "bead_plate": list(map(_bead_data, roads.bead_plate)),
        "big_road": [{**_bead_data(ring), "ties": ring.ties} for ring in roads.big_road],
        "big_eye_boy": _marks_data(roads.big_eye_boy),
        "small_road": _marks_data(roads.small_road),
        "cockroach_pig": _marks_data(roads.cockroach_pig),
        "ask": {hand_name(Side(side)): dict(colours) for side, colours in roads.ask.items()},
    }


def _run_lengths(entries: Iterable[object]) -> list[int]:
    return [len(list(run)) for _entry, run in groupby(entries)]


def _cell_positions(runs: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Yield the column and row of every cell, for runs of the given lengths.

    A run starts in the first free cell of the top row and goes down. Once it meets the bottom or a
    used cell, it turns right and stays on that row.
    """
    used: set[tuple[int, int]] = set()
    top = 0
    for length in runs:
        while (top, 0) in used:
            top += 1
        column, row = top, 0
        for _entry in range(length):
            used.add((column, row))
            yield column, row
            if column == top and row + 1 < ROWS and (column, row + 1) not in used:
                row += 1
            else:
                column += 1


def _big_road(results: Sequence[Result], runs: Sequence[int]) -> tuple[Ring, ...]:
    rings = [_ring(0, 0, 1, None)] if results else []
    cells = _cell_positions(runs)
    for coup, result in enumerate(results, 1):
        tie = result.winner is Side.TIE
        if not tie and rings[-1].winner is None:
            next(cells)  # The first win fills the cell that is already there, with any ties.
        elif not tie:
            rings.append(_ring(*next(cells), coup, None))
        ring = rings[-1]
        rings[-1] = _ring(
            ring.column,
            ring.row,
            coup=ring.coup if tie else coup,
            winner=ring.winner if tie else result.winner,
            ties=ring.ties + tie,
            player_pair=ring.player_pair or result.player_pair,
            banker_pair=ring.banker_pair or result.banker_pair,
        )
    return tuple(rings)


def _mark_colour(runs: Sequence[int], run: int, position: int, back: int) -> Colour | None:
    """Return the colour that a win adds to a derived road, or None if it is too early for one.

    `runs` holds the lengths of the runs. The win is at index `position` in the run at index `run`.
    """
    # This win starts a run. The mark is red if the run that just ended is as long as the one `back`
    # runs before it.
    if position == 0 and run > back:
        return "red" if runs[run - 1] == runs[run - 1 - back] else "blue"
    # This win extends a run. The mark is blue if the run has just become longer than the one `back`
    # runs before it.
    if position > 0 and run >= back:
        return "blue" if runs[run - back] == position else "red"
    return None


def _derived_road(runs: Sequence[int], wins: Sequence[int], back: int) -> tuple[Mark, ...]:
    """Lay out one derived road. `wins` holds the number of each coup that was not a tie."""
    colours = [
        colour
        for run, length in enumerate(runs)
        for position in range(length)
        if (colour := _mark_colour(runs, run, position, back))
    ]
    # Once a road has its first mark, every win adds one. So the marks belong to the last wins.
    coups = wins[len(wins) - len(colours) :]
    cells = _cell_positions(_run_lengths(colours))
    return tuple(
        _mark(*cell, coup, colour) for cell, coup, colour in zip(cells, coups, colours, strict=True)
    )


def _latest_colours(runs: Sequence[int]) -> dict[str, Colour | None]:
    """Return the colour that the last win in `runs` adds to each derived road."""
    return {
        name: _mark_colour(runs, len(runs) - 1, runs[-1] - 1, back)
        for name, back in RUNS_BACK.items()
    }
