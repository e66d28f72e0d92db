"""`deal_shoes`, which gives simulated coups as arrays, and its result."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import TypeVar

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import BaccaratError, whole_number
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.table import Table
from baccarat.i18n import _, number
from baccarat.presentation.notebook import MOST_ROWS, notebook_html
from baccarat.presentation.tables import FigureTable
from baccarat.simulation.arrays.before_coups import (
    ROADS_BYTES,
    UNSEEN_BYTES,
    road_columns,
    unseen_counts,
)
from baccarat.simulation.arrays.columns import Columns, column_types, unpack
from baccarat.simulation.arrays.packing import deal_part, dealing_rules, endings_by_code, parts_of
from baccarat.simulation.arrays.request import Request
from baccarat.simulation.engine.output import run_sentences, shoes_heading
from baccarat.simulation.engine.pools import Pool, thread_pool
from baccarat.simulation.engine.runner import MOST_UNITS, MOST_WORKERS, seed_or_new

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True, eq=False)
class DealtShoes:
    """The result of `deal_shoes`. Every array has one item for each coup, in the order of play."""

    table: Table
    seed: int
    shoes: int
    coups: int
    _request: Request
    _columns: Columns
    _lengths: Array  # The number of coups in each shoe.
    _first_cards: Array  # The value of each shoe's first card, which is shown at some tables.

    def to_columns(self) -> dict[str, Array]:
        """Return the coups as read-only arrays, ready for a data frame.

        `shoe` and `coup` count from 1. `winner` is 0 for Player, 1 for Banker and 2 for a tie. `p1`
        to `p3` and `b1` to `b3` are the values of the hands' cards, with -1 for a card not dealt.
        """
        return self._columns._asdict()

    def unseen(self) -> Array:
        """Return how many cards of each value are unseen before each coup.

        The shape is (coups, 10), as `expected_values` takes it. Burned cards are unseen, except for
        the one that is shown.
        """
        self._request.check_room(self.coups * UNSEEN_BYTES)
        return unseen_counts(self.table, self._columns, self._lengths, self._first_cards)

    def roads(self) -> dict[str, Array]:
        """Return the roads before each coup, as a betting system sees them.

        `last` and `streak` are the latest run's side and length. Each derived road has three
        arrays, like `small_road_last`, `small_road_if_player` and `small_road_if_banker`. Red is 1,
        blue is -1, and no mark is 0.
        """
        self._request.check_room(self.coups * ROADS_BYTES)
        return road_columns(self._columns, self._lengths)

    def __repr__(self) -> str:
        return f"<DealtShoes: {self.shoes} shoes, {self.coups} coups, seed {self.seed}>"

    def _repr_html_(self) -> str:
        first = zip(*(column[:MOST_ROWS].tolist() for column in self._columns), strict=True)
        rows = [list(map(str, row)) for row in first]
        return notebook_html(
            shoes_heading(self.shoes, self.coups / self.shoes),
            FigureTable(list(Columns._fields), rows),
            _(
                "These are the first {shown} of {count} coups.",
                shown=len(rows),
                count=number(self.coups),
            ),
            run_sentences(self.seed, partial=False),
        )


def deal_shoes(
    shoes: int,
    *,
    table: TableSource = "standard",
    seed: int | None = None,
    workers: int | None = None,
    skip: int = 0,
) -> DealtShoes:
    """Deal `shoes` shoes, which are the ones that `simulate` deals from the same seed.

    `skip` leaves out that many of the seed's first shoes, so that a long run can go in parts.
    """
    shoes, skip = (
        whole_number(shoes, "shoes", 1, MOST_UNITS),
        whole_number(skip, "skip", 0, MOST_UNITS),
    )
    workers = None if workers is None else whole_number(workers, "workers", 1, MOST_WORKERS)
    if skip and seed is None:
        raise BaccaratError(_("To skip shoes, give the seed that deals them."), skip)
    rules, seed = load_table(table), seed_or_new(seed)
    request = Request(rules, table, seed, shoes, skip)
    request.check_room_to_deal()
    with thread_pool(workers) as pool:
        deal = partial(deal_part, dealing_rules(rules), endings_by_code(rules.chart), seed)
        parts = _run_all(pool, [partial(deal, part) for part in parts_of(shoes, skip)])
        *first_rows, coups = accumulate((len(part.coups) for part in parts), initial=0)
        # The first check was of an estimate, which can be low at an unusual table.
        request.check_room(coups * request.coup_bytes)
        columns = Columns(*(np.empty(coups, kind) for kind in column_types(skip + shoes)))
        placed = zip(parts, first_rows, strict=True)
        _run_all(pool, [partial(unpack, part, rules.printed, columns, row) for part, row in placed])
    for column in columns:
        column.flags.writeable = False  # `unseen` and `roads` are worked out from these arrays.
    lengths = np.concatenate([part.lengths for part in parts])
    first_cards = np.concatenate([part.first_cards for part in parts])
    return DealtShoes(rules, seed, shoes, coups, request, columns, lengths, first_cards)


def _run_all(pool: Pool, tasks: Iterable[Callable[[], Result]]) -> list[Result]:
    waiting = [pool.start(task) for task in tasks]
    return [wait() for wait in waiting]
