"""Recognise the rows that hold no coup: headers, comments, tallies and marks for a new shoe.

A *tally* is a summary such as "Banker 45, Player 40", which often stands below the coups.
"""

from collections import Counter
from collections.abc import Sequence

from baccarat.history.cells.headings import NEW_SHOE, REMARK, SUMMARY, name_key
from baccarat.history.cells.words import BLANKS, VOID, read_result, tidy
from baccarat.history.columns.layout import TOTALS, WINS, ColumnLayout
from baccarat.history.formats.headers import cell_type
from baccarat.history.formats.lists import is_tally
from baccarat.i18n import N_

REPEATED_HEADER, NEW_SHOE_MARK, OTHER_TEXT = (
    N_("The header again."),
    N_("Marks a new shoe."),
    N_("Text that holds no coup."),
)
_LONGEST_TALLY = 5  # The most rows in a sheet that is nothing but a tally.
_GAME_ROLES = (
    "cards",
    "player_cards",
    "banker_cards",
    "winner",
    "results",
    "status",
    *TOTALS,
    *WINS,
)


class RowSkipper:
    """Decides which rows to skip. It must see the rows in order, to notice a footer."""

    def __init__(self, layout: ColumnLayout) -> None:
        grid = layout.grid
        self._game_columns = layout.columns(*_GAME_ROLES)
        self._names = list(map(name_key, grid.names))
        used = [use for use in layout.uses if use.role != "ignore"]
        types = {
            c: Counter(cell_type(row[c]) for row in grid.sample)
            for use in used
            for c in use.columns
        }
        self._usual_types = {
            c: usual for c, counts in types.items() for usual, _n in counts.most_common(1) if usual
        }
        # One row more than the longest tally is enough to show that the sheet is not one.
        rows = [
            tidy(", ".join(filter(str.strip, row))) for row in grid.sample[: _LONGEST_TALLY + 1]
        ]
        # A short sheet may be nothing but a tally. If its first figure is 1, the figures are more
        # likely coup numbers.
        self._all_tally = (
            1 < len(rows) <= _LONGEST_TALLY
            and is_tally(", ".join(rows))
            and not rows[0].endswith(" 1")
        ) and not (layout.uses_of(*TOTALS))
        self.after_blank_row = self._all_tally  # Whether an empty row has come since the last coup.
        self._in_footer = False

    def resume(self) -> None:
        """Note that a coup was read, so that any empty row above did not end the coups."""
        self.after_blank_row, self._in_footer = self._all_tally, False

    def reason(self, row: Sequence[str], *, has_result: bool, flawed: bool) -> str | None:
        """Return why a row without hands is skipped, or None if it should be read as a coup.

        An empty row gives "", and is skipped without a note. `flawed` says that a cell was
        unreadable.
        """
        texts = [text for cell in row if (text := tidy(cell))]
        if not texts:
            self.after_blank_row = True
            return ""
        headings_repeated = sum(
            name_key(cell) == name != "" for cell, name in zip(row, self._names, strict=True)
        )
        if headings_repeated >= min(2, len(row)) and (flawed or not has_result):
            return REPEATED_HEADER
        game_texts = [
            text for column in self._game_columns if (text := tidy(row[column])) not in BLANKS
        ]
        if any(read_result(text, {}) == VOID for text in game_texts):
            return N_("A coup marked as void.")
        types = [cell_type(cell) for cell in row]
        alike = sum(types[column] == usual for column, usual in self._usual_types.items())
        # A row is odd if at most half of its cells have their column's usual type.
        is_odd = self._all_tally or (2 * alike <= len(self._usual_types) and "hand" not in types)
        if any(map(SUMMARY.match, texts)) or (is_odd and is_tally(", ".join(texts))):
            self._in_footer = self.after_blank_row
            return N_("A tally.")
        if has_result and not flawed and not (is_odd and self._in_footer):
            return None
        if any(map(NEW_SHOE.match, texts)):
            return NEW_SHOE_MARK
        # A row under the header may give units, like "(EUR)".
        is_units = all(text[0] in "([" and not any(map(str.isdigit, text)) for text in texts)
        if not game_texts or (not has_result and (is_units or REMARK.match(texts[0]))):
            return OTHER_TEXT
        if (
            is_odd
            and self.after_blank_row
            and (len(texts) > 1 or not alike)
            and "card" not in types
        ):
            self._in_footer = True
            return OTHER_TEXT
        return None
