"""The search's step for the column that holds each coup's multipliers."""

import re
from collections.abc import Iterator

from baccarat.history.cells.headings import MULTIPLIER_WORDS
from baccarat.history.cells.multipliers import read_multipliers
from baccarat.history.cells.numbers import read_amount
from baccarat.history.columns.layout import Basis, ColumnUse
from baccarat.history.proposer.candidate import Candidate
from baccarat.history.proposer.sample import SampleColumn
from baccarat.history.writer import MULTIPLIERS_COLUMN
from baccarat.i18n import _, quoted

_CARD_WITH_SUIT = re.compile("[0-9AJQKT][shdc♠♥♦♣]|[♠♥♦♣][0-9AJQKT]", re.IGNORECASE)


def _is_named(column: SampleColumn) -> bool:
    return bool(column.words & MULTIPLIER_WORDS)


def holds_multipliers(column: SampleColumn) -> bool:
    """Return whether the cells look like "5s=8 Kh=2", or the heading is the project's own.

    A column of plain numbers does not count whatever its heading is, since it may hold a bet's odds
    or the steps of a betting system.
    """
    if column.mostly(lambda text: read_multipliers(text) or None):
        return True
    return column.name.lower() == MULTIPLIERS_COLUMN and not column.mostly(read_amount)


def unread_multipliers(reading: Candidate) -> Iterator[str]:
    """Yield a warning for each column that seems to hold multipliers in an unknown notation."""
    for column in () if reading.uses_of("multipliers") else reading.free_columns():
        if _is_named(column) and column.mostly(_CARD_WITH_SUIT.search):
            message = _("The column {name} may hold multipliers. Write them like 5s=8 Kh=2.")
            yield message.format(name=quoted(column.name))


def multipliers_column(reading: Candidate) -> Iterator[Candidate]:
    """Assign the multipliers by their look or their heading, as no rule can confirm them."""
    found = list(filter(holds_multipliers, reading.free_columns()))
    if found and not reading.uses_of("multipliers"):
        # Of several, the fullest is taken, since another may list only the cards that were dealt.
        column = max(found, key=lambda column: (_is_named(column), sum(map(len, column.cells))))
        basis: Basis = "named" if _is_named(column) else "inferred"
        reading = reading.plus(0, ColumnUse("multipliers", (column.index,), basis))
    yield reading
