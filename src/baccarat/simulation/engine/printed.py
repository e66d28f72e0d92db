"""The parts of dealing that differ at a table with cards printed on the felt.

A printed card has no position in the shoe. So a coup's code is made of fewer of the shoe's cards,
and the bets on single cards read a copy of the shoe into which the printed ones are inserted.
"""

import numpy as np

from baccarat.compiled import Array, inlined
from baccarat.compiled.simd import Simd, fill, load, store, where
from baccarat.game.cards import DECK, SUITS, Card
from baccarat.game.printed import OPENING_PLACES, Printed
from baccarat.simulation.engine.generator import LANES

OPENING = len(OPENING_PLACES)
_FROM_SHOE = -1
_VALUES = np.array([card.value for card in DECK], np.uint16)


def printed_indices(printed: Printed) -> Array | None:
    """Return the index in `DECK` of each opening place's card, or None if nothing is printed.

    A card without a suit is given one. No bet that asks about suits is allowed at such a table.
    """
    if not any(printed):
        return None
    cards = (card and Card(card.rank, card.suit or SUITS[0]) for card in printed)
    return np.array([DECK.index(card) if card else _FROM_SHOE for card in cards], np.int64)


@inlined
def _next_value(printed: Array, place: int, values: Array, position: int) -> tuple[Simd, int]:
    """Return the value of the card in an opening place, and the shoe's position after that card."""
    if printed[place] == _FROM_SHOE:
        return load(values, position * LANES, LANES), position + 1
    return fill(_VALUES[printed[place]], LANES), position


@inlined
def _total(first: Simd, second: Simd) -> Simd:
    both = first + second
    return where(both < 10, both, both - 10)


@inlined
def find_printed_codes(printed: Array, values: Array, codes: Array, cards: int) -> None:
    """Fill `codes` for each position that has six of the shoe's `cards` left."""
    for start in range(cards - 5):
        p1, position = _next_value(printed, 0, values, start)
        b1, position = _next_value(printed, 1, values, position)
        p2, position = _next_value(printed, 2, values, position)
        b2, position = _next_value(printed, 3, values, position)
        fifth = load(values, position * LANES, LANES)
        sixth = load(values, (position + 1) * LANES, LANES)
        code = _total(p1, p2) * 1000 + _total(b1, b2) * 100 + fifth * 10 + sixth
        store(codes, start * LANES, code)


@inlined
def insert_printed(
    printed: Array | None,
    coups: Array,
    cards: Array,
    starts: Array,
    coup_cards: Array,
    coup_starts: Array,
) -> None:
    """Fill `coup_cards` and `coup_starts`. The arrays are those of a `Block`."""
    if printed is None:
        return
    for lane in range(LANES):
        row = 0
        for coup in range(coups[lane]):
            coup_starts[coup, lane], position = row, np.int64(starts[coup, lane])
            for place in range(OPENING):
                if printed[place] == _FROM_SHOE:
                    coup_cards[row + place, lane] = cards[position, lane]
                    position += 1
                else:
                    coup_cards[row + place, lane] = printed[place]
            # Copying both third cards avoids a branch. The next coup overwrites the unused ones.
            for third in range(2):
                coup_cards[row + OPENING + third, lane] = cards[position + third, lane]
            row += OPENING + starts[coup + 1, lane] - position
        coup_starts[coups[lane], lane] = row
