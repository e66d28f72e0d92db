"""The columns of `deal_shoes`, and how packed coups are unpacked into them."""

from itertools import product
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, as_int64, compiled, inlined, unsigned
from baccarat.game.drawing import winner_of
from baccarat.game.printed import OPENING_PLACES, Printed
from baccarat.simulation.arrays.packing import FIELD_BITS, OPENING_BITS, PackedShoes
from baccarat.simulation.engine.paylines import SIDES

NO_CARD = -1
_FIELD_MASK = 2**FIELD_BITS - 1
_BOTH_TOTALS_MASK = 2 ** (2 * FIELD_BITS) - 1
# The winner, indexed by a packed coup's two totals together. Banker's is in the higher bits.
_WINNERS = np.array(
    [
        SIDES.index(winner_of(player, banker))
        for banker, player in product(range(_FIELD_MASK + 1), repeat=2)
    ],
    np.int8,
)
_COUPS_AT_ONCE = 4096  # This many packed coups stay in the fastest cache while they are unpacked.


class Columns(NamedTuple):
    """One array for each column, with an item for each coup."""

    shoe: Array
    coup: Array
    winner: Array
    player_total: Array
    banker_total: Array
    p1: Array
    p2: Array
    p3: Array
    b1: Array
    b2: Array
    b3: Array


def column_types(last_shoe: int) -> list[np.dtype[np.signedinteger]]:
    """Return the type of each of `Columns`. They are signed, so that subtracting them is safe."""
    shoe = np.int32 if last_shoe <= np.iinfo(np.int32).max else np.int64
    return [np.dtype(shoe), np.dtype(np.int16), *[np.dtype(np.int8)] * (len(Columns._fields) - 2)]


def opening_columns(printed: Printed) -> tuple[list[str], dict[str, int]]:
    """Return the names of the first four cards' columns, as two groups.

    The first holds those that come from the shoe, in order. The second gives the value of each card
    that is printed on the felt.
    """
    places = dict(zip(OPENING_PLACES, printed, strict=True))
    on_felt = {name: card.value for name, card in places.items() if card}
    return [name for name in places if name not in on_felt], on_felt


@inlined
def _unpack_field(packed: Array, rows: range, field: int, offset: int, column: Array) -> None:
    for row in rows:
        column[row] = as_int64(packed[row] >> FIELD_BITS * field & _FIELD_MASK) + offset


@compiled
def _unpack(packed: PackedShoes, openings: tuple[Array, ...], columns: Columns) -> None:
    """Fill in `columns`. `openings` holds the column for each of the first four fields."""
    coups = packed.coups
    for first in range(0, len(coups), _COUPS_AT_ONCE):
        rows = range(unsigned(first), unsigned(min(first + _COUPS_AT_ONCE, len(coups))))
        # This would be slower as a loop, because each field's shift would not be a constant.
        _unpack_field(coups, rows, 0, 0, openings[0])
        _unpack_field(coups, rows, 1, 0, openings[1])
        _unpack_field(coups, rows, 2, 0, openings[2])
        _unpack_field(coups, rows, 3, 0, openings[3])
        _unpack_field(coups, rows, 4, 0, columns.player_total)
        _unpack_field(coups, rows, 5, 0, columns.banker_total)
        _unpack_field(coups, rows, 6, NO_CARD, columns.p3)
        _unpack_field(coups, rows, 7, NO_CARD, columns.b3)
        for row in rows:
            columns.winner[row] = _WINNERS[coups[row] >> OPENING_BITS & _BOTH_TOTALS_MASK]
    first = 0
    for shoe, length in enumerate(packed.lengths):
        for coup in range(length):
            columns.shoe[unsigned(first + coup)] = packed.first_number + shoe
            columns.coup[unsigned(first + coup)] = coup + 1
        first += length


def unpack(packed: PackedShoes, printed: Printed, columns: Columns, first_row: int) -> None:
    """Write the packed coups into `columns`, from `first_row` on."""
    own = Columns(*(column[first_row : first_row + len(packed.coups)] for column in columns))
    from_shoe, on_felt = opening_columns(printed)
    # The column of a printed card first gets a field that the coup's opening does not use.
    _unpack(packed, tuple(getattr(own, name) for name in (*from_shoe, *on_felt)), own)
    for name, value in on_felt.items():
        getattr(own, name).fill(value)
