"""Tell whether a file leaves out the cards that are printed on the felt.

Many logs record only the cards that came from the shoe. A log that lacks the printed card may also
be from another table, or have it wrong, so the number of cards in each row is the main evidence.
"""

from collections.abc import Sequence
from typing import Literal

from baccarat.errors import BaccaratError
from baccarat.game.cards import write_cards
from baccarat.game.table import Table
from baccarat.history.cells.cards import CardCodes
from baccarat.history.rules.coup_facts import Hands, facts_finder, split_order
from baccarat.history.rules.printed_cards import first_mismatch, insert_printed, printed_cards
from baccarat.i18n import _

# A row's cards as they are written: either the two hands, or one group in shoe order.
WrittenRow = Sequence[CardCodes]
# A few rows may have too many cards by mistake. The rows with too few must outnumber them by this.
_SHORT_ROWS_FOR_EACH_LONG = 4
# A third of all coups take six cards, and half of the hands take three. So a file that writes every
# card has such a row far more often than once in this many.
_ROWS_FOR_EACH_LONG = 10


def _hands(row: WrittenRow, table: Table) -> Hands:
    return (row[0], row[1]) if len(row) == 2 else split_order(row[0], table.chart)


def _follows_the_rules(row: WrittenRow, table: Table) -> bool:
    hands = _hands(row, table)
    facts = facts_finder(table.chart)(*hands)
    return bool(
        facts and not (facts.wrong_decision or first_mismatch(hands, printed_cards(table.printed)))
    )


def _is_short(row: WrittenRow) -> bool:
    return any(len(cards) < 4 // len(row) for cards in row)


def _is_long(row: WrittenRow) -> bool:
    return any(len(cards) > 6 // len(row) for cards in row)


def printed_cards_are(
    sample: Sequence[WrittenRow], table: Table
) -> Literal["written", "omitted", "unclear"]:
    """Return what the rows of a sample show about the table's printed cards."""
    printed, rows = printed_cards(table.printed), [row for row in sample if any(row)]
    if not printed:
        return "written"
    filled = [insert_printed(row, printed) for row in rows]
    lacking = sum(bool(first_mismatch(_hands(row, table), printed)) for row in rows)
    right_as_written, right_if_filled = (
        sum(_follows_the_rules(row, table) for row in version) for version in (rows, filled)
    )
    if 2 * lacking <= len(rows) and right_as_written >= right_if_filled:
        return "written"
    # A short row makes a whole coup only with the printed cards. A long one has no room for them.
    short = sum(
        _is_short(row) and not _is_short(full) for row, full in zip(rows, filled, strict=True)
    )
    long = sum(map(_is_long, filled))
    if short > _SHORT_ROWS_FOR_EACH_LONG * long:
        return "omitted"
    return "written" if _ROWS_FOR_EACH_LONG * long > len(rows) and short <= long else "unclear"


def unclear_error(table: Table) -> BaccaratError:
    message = _(
        "It is not clear whether the file leaves out what is printed on the felt: {cards}. "
        "Write that in its place in every coup, or choose another table."
    )
    cards = write_cards([card for card in table.printed if card])
    return BaccaratError(message.format(cards=cards), table.printed)
