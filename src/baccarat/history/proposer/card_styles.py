"""Infer a file's `CardStyle`: those habits in writing cards that no single cell can show."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from baccarat.history.cells.cards import ANY_TEN, CARDS
from baccarat.history.cells.words import Codes
from baccarat.history.columns.layout import CardStyle, ColumnLayout, ColumnUse
from baccarat.history.columns.readers.hands import HandReader
from baccarat.history.findings import Unreadable
from baccarat.history.formats.grids import Grid
from baccarat.i18n import _

_ENOUGH_FOR_PADDING = 5  # The fewest rows that can show that zeros fill the empty places.
_ENOUGH_FOR_SIX = 10  # The fewest rows that can show that six cards are always written.
_ENOUGH_FOR_A_COURT = 60  # Among this many cards, an honest deal all but surely shows a court card.
_ENOUGH_FOR_A_ZERO = 30  # Among this many hands, one all but surely starts with a ten or a court.


def _digit_runs(grid: Grid, uses: Sequence[ColumnUse]) -> list[str]:
    """Return the cells like 043, if the file writes hands with a digit for each card.

    It does if most cells are runs of digits, and some run has a 0 that is not part of a 10.
    """
    texts = [t for row in grid.sample for use in uses for c in use.columns if (t := row[c].strip())]
    runs = [text for text in texts if text.isdecimal() and re.fullmatch("[0-9]{2,6}", text)]
    is_usual = 2 * len(runs) > len(texts) and any("0" in run.replace("10", "") for run in runs)
    return runs if is_usual else []


def with_style(grid: Grid, uses: Sequence[ColumnUse], codes: Codes) -> list[ColumnUse]:
    """Return these uses of card columns with the style that the sample shows."""
    style = CardStyle(digits=bool(_digit_runs(grid, uses)))
    reader, rows = HandReader(grid, [use._replace(style=style) for use in uses], codes), []
    for row in grid.sample:
        with suppress(Unreadable):
            rows.append([reader.cards_in(row, use.columns) for use in uses])
    opening = [card for row in rows for cards in row for card in cards[: 4 // len(uses)]]
    sizes = [sum(map(len, row)) for row in rows if len(row[0]) > 1]
    ranks = {CARDS[card].rank for card in set(opening) if not CARDS[card].suit}
    zeros = any(ANY_TEN in cards for row in rows for cards in row if len(cards) > 1)
    # Honest coups average five cards, so six in nearly every row include some that were not dealt.
    padded = zeros and len(sizes) >= _ENOUGH_FOR_PADDING and 10 * sizes.count(6) >= 9 * len(sizes)
    no_courts = zeros or (len(opening) >= _ENOUGH_FOR_A_COURT and len(ranks) >= 9)
    style = style._replace(
        by_value=ANY_TEN in opening if padded else no_courts and not ranks & {*"JQK"},
        padded=padded,
        always_six=len(uses) == 1 and len(sizes) >= _ENOUGH_FOR_SIX and set(sizes) == {6},
    )
    return [use._replace(style=style) for use in uses]


def style_notes(layout: ColumnLayout) -> Iterator[str]:
    """Yield sentences that tell the user which style was inferred."""
    for uses in layout.card_groups()[:1]:
        style, runs = uses[0].style, _digit_runs(layout.grid, uses)
        if len(runs) >= _ENOUGH_FOR_A_ZERO and min(runs)[0] != "0":
            yield _("No hand starts with 0. A spreadsheet may have dropped the first zeros.")
        if style.by_value:
            yield _("Cards are recorded by value, so tens and court cards cannot be told apart.")
        if style.padded:
            yield _("A 0 in the place of a card that the rules do not deal means no card.")
        elif style.always_six:
            yield _("Every row has six cards. Those that the coup does not need are left out.")
