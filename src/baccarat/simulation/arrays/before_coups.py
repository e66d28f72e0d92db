"""What a player knows before each coup: the unseen cards, and the roads."""

import numpy as np

from baccarat.compiled import Array, as_int64, compiled, unsigned
from baccarat.game.composition import full_shoe
from baccarat.game.table import Table
from baccarat.roads.cells import RUNS_BACK
from baccarat.simulation.arrays.columns import NO_CARD, Columns, opening_columns
from baccarat.simulation.trips.scoreboard import MARGIN, DerivedRoad, after_coup, empty_roads

_VALUES = 10
_MARK_COLUMNS = [f"{road}_{field}" for road in RUNS_BACK for field in DerivedRoad._fields]
# The bytes that each coup takes. A count or a streak can pass 127, so those take two.
UNSEEN_BYTES = 2 * _VALUES
ROADS_BYTES = 1 + 2 + len(_MARK_COLUMNS)


@compiled
def _count_unseen(
    full: Array, shown: Array, lengths: Array, cards: tuple[Array, ...], unseen: Array, left: Array
) -> None:
    """Fill in `unseen`. `left` is scratch space, whose extra last cell is the index `NO_CARD`."""
    row = 0
    for shoe in range(len(lengths)):
        for value in range(_VALUES):
            left[value] = full[value]
        left[shown[shoe]] -= 1
        for _coup in range(lengths[shoe]):
            for value in range(_VALUES):
                unseen[unsigned(row), value] = left[value]
            for column in cards:
                left[column[unsigned(row)]] -= 1
            row += 1


def unseen_counts(table: Table, columns: Columns, lengths: Array, first_cards: Array) -> Array:
    """Return the number of unseen cards of each value, before each coup."""
    full = np.array(full_shoe(table.decks).values, np.int16)
    shown = first_cards if table.burn == "value" else np.full_like(first_cards, NO_CARD)
    from_shoe, _on_felt = opening_columns(table.printed)
    cards = tuple(getattr(columns, name) for name in (*from_shoe, "p3", "b3"))
    unseen = np.empty((len(columns.coup), _VALUES), np.int16)
    _count_unseen(full, shown, lengths, cards, unseen, np.zeros(_VALUES + 1, np.int16))
    return unseen


@compiled
def _follow_roads(
    lengths: Array, winners: Array, last: Array, streak: Array, marks: Array, runs: Array
) -> None:
    """Fill in `last`, `streak` and `marks`. `runs` is scratch space, as `after_coup` needs it."""
    first = 0
    for length in lengths:
        roads = empty_roads()
        for row in range(unsigned(first), unsigned(first + length)):
            last[row], streak[row] = roads.last, roads.streak
            for number in range(len(roads.derived)):
                road = roads.derived[number]
                marks[number, 0, row], marks[number, 1, row], marks[number, 2, row] = road
            roads = after_coup(roads, runs, as_int64(winners[row]))
        first += length


def road_columns(columns: Columns, lengths: Array) -> dict[str, Array]:
    """Return the fields of the `Scoreboard` that a betting system is given before each coup."""
    coups = len(columns.coup)
    last, streak = np.empty(coups, np.int8), np.empty(coups, np.int16)
    marks = np.empty((len(RUNS_BACK), len(DerivedRoad._fields), coups), np.int8)
    runs = np.zeros(MARGIN + int(lengths.max()), np.int64)
    _follow_roads(lengths, columns.winner, last, streak, marks, runs)
    by_name = dict(zip(_MARK_COLUMNS, marks.reshape(-1, coups), strict=True))
    return {"shoe": columns.shoe, "coup": columns.coup, "last": last, "streak": streak} | by_name
