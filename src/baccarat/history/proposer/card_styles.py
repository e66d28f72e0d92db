"""Infer how a file writes its cards (its `CardStyle`), by comparing many of its cells."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from baccarat.game.table import Table
from baccarat.history.cells.cards import ANY_TEN, CARDS
from baccarat.history.cells.words import Codes
from baccarat.history.columns.layout import CardStyle, ColumnLayout, ColumnUse
from baccarat.history.columns.readers.hands import HandReader
from baccarat.history.findings import Unreadable
from baccarat.history.formats.grids import Grid
from baccarat.history.proposer.omitted_cards import WrittenRow, printed_cards_are, unclear_error
from baccarat.history.writer import is_own_header
from baccarat.i18n import _

_ENOUGH_FOR_PADDING = 5  # The fewest rows that can show that zeros fill the empty places.
_ENOUGH_FOR_SIX = 10  # The fewest rows that can show that six cards are always written.
_ENOUGH_FOR_A_COURT = 60  # Among this many cards, an honest deal all but surely shows a court card.
_ENOUGH_FOR_A_ZERO = 30  # Among this many hands, one all but surely starts with a ten or a court.
_ENOUGH_RANKS = 9  # A file that records values has the ranks from ace to nine, at least.
_OPENING_CARDS = 4  # Every coup starts with this many cards, so none of them is padding.


def _digit_runs(grid: Grid, uses: Sequence[ColumnUse]) -> list[str]:
    """Return the cells like 043, if the file writes hands with a digit for each card.

    It does if most cells are runs of digits, and some run has a 0 that is not part of a 10.
    """
    texts = [t for row in grid.sample for use in uses for c in use.columns if (t := row[c].strip())]
    runs = [text for text in texts if text.isdecimal() and re.fullmatch("[0-9]{2,6}", text)]
    is_usual = 2 * len(runs) > len(texts) and any("0" in run.replace("10", "") for run in runs)
    return runs if is_usual else []


def _written_rows(
    grid: Grid, uses: Sequence[ColumnUse], codes: Codes, table: Table
) -> list[WrittenRow]:
    """Return the cards of each readable row of the sample, as they are written."""
    reader, rows = HandReader(grid, uses, codes, table), list[WrittenRow]()
    for row in grid.sample:
        with suppress(Unreadable):
            rows.append([reader.cards_in(row, use.columns) for use in uses])
    return rows


def with_style(
    grid: Grid, uses: Sequence[ColumnUse], codes: Codes, table: Table
) -> list[ColumnUse]:
    """Return these uses of card columns with the style that the sample shows."""
    style = CardStyle(digits=bool(_digit_runs(grid, uses)))
    rows = _written_rows(grid, [use._replace(style=style) for use in uses], codes, table)
    # There is either one use for the whole coup, or one for each hand.
    opening = [
        card for row in rows for cards in row for card in cards[: _OPENING_CARDS // len(uses)]
    ]
    coup_sizes = [sum(map(len, row)) for row in rows if len(row[0]) > 1]
    unsuited_ranks = {CARDS[card].rank for card in set(opening) if not CARDS[card].suit}
    has_zeros = any(ANY_TEN in cards for row in rows for cards in row if len(cards) > 1)
    # Honest coups average five cards, so six in nearly every row include some that were not dealt.
    padded = (
        has_zeros
        and len(coup_sizes) >= _ENOUGH_FOR_PADDING
        and 10 * coup_sizes.count(6) >= 9 * len(coup_sizes)
    )
    # A lack of J, Q and K shows that the file records values, but only if there are zeros in their
    # place or the sample is large. In a padded file, only a zero among the opening cards shows it.
    can_judge = has_zeros or (
        len(opening) >= _ENOUGH_FOR_A_COURT and len(unsuited_ranks) >= _ENOUGH_RANKS
    )
    style = style._replace(
        by_value=ANY_TEN in opening if padded else can_judge and not unsuited_ranks & {*"JQK"},
        padded=padded,
        always_six=len(uses) == 1 and len(coup_sizes) >= _ENOUGH_FOR_SIX and set(coup_sizes) == {6},
        omits_printed=printed_cards_are(rows, table) == "omitted",
    )
    return [use._replace(style=style) for use in uses]


def require_clear_style(layout: ColumnLayout) -> None:
    """Refuse a file that may or may not leave out the printed cards.

    The project's own file is known to have them.
    """
    grid, table = layout.grid, layout.table
    if any(table.printed) and not is_own_header(grid.names):
        for uses in layout.card_groups():
            if (
                printed_cards_are(_written_rows(grid, uses, layout.codes, table), table)
                == "unclear"
            ):
                raise unclear_error(table)


def style_notes(layout: ColumnLayout) -> Iterator[str]:
    """Yield sentences that tell the user which style was inferred."""
    for uses in layout.card_groups()[:1]:
        style, runs = uses[0].style, _digit_runs(layout.grid, uses)
        if len(runs) >= _ENOUGH_FOR_A_ZERO and min(runs)[0] != "0":
            yield _("No hand starts with 0. A spreadsheet may have dropped the first zeros.")
        if style.by_value:
            yield _("Cards are recorded by value, so tens and court cards cannot be told apart.")
        if style.omits_printed:
            yield _(
                "The file leaves out what is printed on the felt, so that is added to each coup."
            )
        if style.padded:
            yield _("A 0 in the place of a card that the rules do not deal means no card.")
        elif style.always_six:
            yield _("Every row has six cards. Those that the coup does not need are left out.")
