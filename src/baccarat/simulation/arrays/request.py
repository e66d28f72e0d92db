"""Refuses a request for arrays that are too large to hold, and says how to go in parts."""

from os import PathLike
from typing import NamedTuple

from baccarat.errors import BaccaratError
from baccarat.game.cards import DECK
from baccarat.game.files.tables import TableSource
from baccarat.game.table import Table, cards_burned
from baccarat.i18n import _, number
from baccarat.simulation.arrays import memory
from baccarat.simulation.arrays.columns import column_types
from baccarat.simulation.arrays.packing import PACKED_BYTES

_CARDS_IN_A_COUP = 4.94  # The mean, with the standard chart.
_TYPICAL_FIRST_CARD = 6  # It burns about as many cards as the average first card does.
# The advice on a request that is too large suggests parts of at most this many shoes.
_SHOES_IN_A_PART = 100_000
# It leaves room for this many times the columns: for those of the part before, for `unseen` and
# `roads`, and for the user's own work with them.
_ROOM_FOR_A_PART = 10


class Request(NamedTuple):
    """The arguments of `deal_shoes`. `source` is the table as the user gave it."""

    table: Table
    source: TableSource
    seed: int
    shoes: int
    skip: int

    @property
    def coup_bytes(self) -> int:
        return sum(kind.itemsize for kind in column_types(self.skip + self.shoes))

    def estimated_bytes(self, shoes: int) -> int:
        """Estimate the size of the columns for this many shoes, without dealing them."""
        table = self.table
        cards = table.decks * len(DECK) - table.cut_card - cards_burned(table, _TYPICAL_FIRST_CARD)
        # A shoe usually goes on for about a coup and a half after the cut card.
        coups = max(cards / (_CARDS_IN_A_COUP - sum(map(bool, table.printed))), 0) + 1.5
        return round(shoes * coups * self.coup_bytes)

    def check_room_to_deal(self) -> None:
        """Raise an error unless the columns should fit, beside the packed coups that fill them."""
        size = self.estimated_bytes(self.shoes)
        self.check_room(size, scratch=size * PACKED_BYTES // self.coup_bytes)

    def check_room(self, size: int, scratch: int = 0) -> None:
        """Raise an error unless arrays of `size` bytes fit, with `scratch` more bytes to spare."""
        if not memory.fits(size + scratch):
            message = _(
                "These arrays for {shoes} shoes would take about {size}, which is more memory than "
                "is free. Deal the same shoes in parts:",
                shoes=number(self.shoes),
                size=memory.size_words(size),
            )
            raise BaccaratError(f"{message}\n{self._loop_over_parts()}", self.shoes)

    def _loop_over_parts(self) -> str:
        """Return Python code that deals the shoes in parts that fit."""
        part, end = _SHOES_IN_A_PART, self.skip + self.shoes
        while part > 1 and not (
            part < self.shoes and memory.fits(_ROOM_FOR_A_PART * self.estimated_bytes(part))
        ):
            part //= 10
        shoes = f"min({part:_}, {end:_} - skip)" if self.shoes % part else f"{part:_}"
        # A table that is not a name or a path cannot be written out, so it gets a variable's name.
        is_text = isinstance(self.source, str | PathLike)
        table = repr(str(self.source)) if is_text else "table"
        return (
            f"for skip in range({self.skip:_}, {end:_}, {part:_}):\n"
            f"    part = deal_shoes({shoes}, table={table}, seed={self.seed}, skip=skip)"
        )
