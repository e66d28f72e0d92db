"""Find the rows that may be a file's header.

A header is recognised by headings that are known, or else as a row of words above rows of values.
It may take two rows: *groups* such as "Player" in merged cells, above names such as "Card 1".
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise, zip_longest
from operator import itemgetter
from typing import NamedTuple

from baccarat.errors import BaccaratError
from baccarat.history.cells.cards import hand_and_total, read_cards
from baccarat.history.cells.headings import NEW_SHOE, heading_roles, name_key, names_a_coup, senses
from baccarat.history.cells.numbers import read_amount
from baccarat.history.cells.words import CELL_PREFIX, NONE, is_blank, read_day, read_winner, tidy
from baccarat.history.findings import LINE, ROW, SHEET_ROW
from baccarat.history.formats.grids import (
    GridRow,
    cells_of,
    peek,
)
from baccarat.history.limits import HEADER_ROWS, MOST_COLUMNS
from baccarat.history.settings import Settings, each_name
from baccarat.i18n import _

_FEWEST_CARDS_IN_A_COUP = 4
_MOST_STRAY_HEADINGS = 2  # How often a heading may recur in its column, outside repeated headers.


class Header(NamedTuple):
    """A possible header. `first` and `last` are its rows' indices, and differ if it has groups."""

    known: int  # How many of its names are recognised.
    first: int
    last: int
    names: list[str]


def cell_type(text: str) -> str:
    """Classify a cell roughly, as "", "number", "hand", "result", "card" or "text"."""
    return _cell_type(text[:CELL_PREFIX])


@lru_cache(maxsize=4096)
def _cell_type(text: str) -> str:
    if is_blank(text):
        return ""
    if read_amount(text) is not None or read_day(text):
        return "number"
    cards = read_cards(hand_and_total(text)[0]) or ()
    if len(cards) > 1:
        return "hand"
    if read_winner(text, {}):
        return "result"
    return "card" if cards else "text"


def _groups(above: Sequence[str], names: Sequence[str]) -> list[tuple[str, str]]:
    """Pair each name with its group. A merged cell has its text only in its first column."""
    pairs, group = [], ""
    for text, name in zip_longest(map(str.strip, above), map(str.strip, names), fillvalue=""):
        group = text or group
        pairs.append((group if name else text, name))
    return pairs


def _under_groups(above: Sequence[str], names: Sequence[str]) -> list[str]:
    """Return the names, each joined to its group where the group adds to its meaning."""
    joined, times = [], Counter(map(str.strip, names))
    for group, name in _groups(above, names):
        both = f"{group} {name}".strip()
        belongs = times[name] > 1 or heading_roles(both).roles or "bet" in senses(group)
        joined.append(both if belongs else name or group)
    return joined


class _FirstRows:
    """The first rows of a file, in which the header is looked for."""

    def __init__(self, rows: Sequence[list[str]], settings: Settings) -> None:
        # One column over the limit is enough for the file to be refused later.
        self.rows, self._codes = [row[: MOST_COLUMNS + 1] for row in rows], settings.codes
        given = [name for names in settings.columns.values() for name in each_name(names)]
        given += [part for name in given for part in name.split(",")]
        self._user_names = {key for key in map(name_key, given) if not key.isdigit()}
        self._columns = list(zip_longest(*self.rows, fillvalue=""))
        types = [Counter(map(self._type_of, cells)) for cells in self._columns]
        # These are the columns in which most of the filled cells are results. "" counts the blanks.
        self._result_columns = {
            c for c, n in enumerate(types) if 2 * n["result"] > n.total() - n[""]
        }
        # These are the columns in which at most half of the filled cells are plain text.
        self._value_columns = [
            c for c, n in enumerate(types) if 0 < n.total() - n[""] >= 2 * n["text"]
        ]

    def _type_of(self, text: str) -> str:
        return "result" if self._codes and read_winner(text, self._codes) else cell_type(text)

    def _is_value(self, column: int, text: str) -> bool:
        """Return whether a cell is data.

        In a column of results, "Player" is a result and not a heading.
        """
        found = self._type_of(text)
        return found in ("number", "hand") or (found == "result" and column in self._result_columns)

    def known(self, names: Sequence[str]) -> int:
        """Count the names that are recognised, as usual headings or as the user's.

        Headings that repeat a role add only one to the count, however many they are. Return 0 if
        the row looks more like data, or if its headings could not describe a coup.
        """
        user_names, roles, values = set(), list[str](), 0
        # In a row of cards, "2c" is the two of clubs, and not a heading for the second card.
        cards = [name for name in names if cell_type(name) == "card"]
        numbered = [heading_roles(card).roles for card in cards[:2]] == [("card_1",), ("card_2",)]
        real_cards = cards if len(cards) >= _FEWEST_CARDS_IN_A_COUP and not numbered else []
        copies_of_row = self.rows.count(list(names))
        for column, name in enumerate(names):
            times_in_column = self._columns[column].count(name) if name else 0
            # A word that many other rows have in this column, such as Win, is no heading.
            is_value = (
                self._is_value(column, name)
                or name in real_cards
                or times_in_column > copies_of_row + _MOST_STRAY_HEADINGS
            )
            # A name that the user gave is a heading even if it looks like data, unless it recurs.
            recurs = is_value and times_in_column > 1
            if (key := name_key(name[:CELL_PREFIX])) in self._user_names and not recurs:
                user_names.add(key)
            elif is_value:
                values += 1
            else:
                roles += heading_roles(name).roles[:1]
        if values >= len(roles) + len(user_names) or not (user_names or names_a_coup(roles)):
            return 0
        return len(user_names) + min(len(roles), len(set(roles)) + 1)

    def _has_groups_above(self, index: int) -> bool:
        """Return whether the row above this one holds groups.

        It does if two of its merged cells have the same names under them, or if it names both hands
        and this row holds words.
        """
        above, names = self.rows[index - 1] if index else [], self.rows[index]
        if not above or any(
            self._is_value(*c) or cell_type(c[1]) == "card" for c in enumerate(above)
        ):
            return False
        spans = groupby(_groups(above, names), itemgetter(0))
        groups = [(group, [name for _group, name in span]) for group, span in spans]
        # The first two names under each merged cell are enough to compare the groups.
        first_names = [
            under[:2] for group, under in groups if group and len(under) > 1 and all(under[:2])
        ]
        if any(one == other for one, other in pairwise(first_names)):
            return True
        hands = sum(bool(senses(group) & {"player", "banker"}) for group, _under in groups)
        in_words = all(cell_type(name) in ("", "text", "result") for name in names)
        return bool(first_names) and hands > 1 and in_words

    def at(self, first: int, last: int) -> Header:
        """Return the header that takes the rows from `first` to `last`."""
        names = (
            _under_groups(self.rows[first], self.rows[last]) if first < last else self.rows[last]
        )
        return Header(self.known(names), first, last, names)

    def _ending_at(self, index: int) -> Header:
        return self.at(index - self._has_groups_above(index), index)

    def by_names(self) -> Header | None:
        """Return the header with the most recognised names.

        Once a header has several of them, the search stops at the first later row that is no
        better.
        """
        best = None
        for index in range(min(HEADER_ROWS, len(self.rows))):
            header = self._ending_at(index)
            if header.known > (best.known if best else 0):
                best = header
            if best and best.known > 1 and index > best.last:
                break
        return best

    def by_cell_types(self) -> list[Header | None]:
        """Return the possible headers, judging only by the types of the cells.

        That is usually just the fullest row of words above the first row of values. None in the
        list stands for no header.
        """
        best, most = None, 0
        for index, row in enumerate(self.rows[:HEADER_ROWS]):
            cells = [(c, row[c]) for c in self._value_columns if c < len(row) and cell_type(row[c])]
            values = sum(self._is_value(*cell) or cell_type(cell[1]) == "card" for cell in cells)
            # The data starts at the first row that fills at least half of the value columns, and
            # has values in at least half of those.
            if 2 * len(cells) >= len(self._value_columns) and 2 * values >= len(cells) > 0:
                return [best]
            filled = sum(bool(cell.strip()) for cell in row)
            marks_new_shoe = filled == 1 and NEW_SHOE.match(tidy("".join(row)))
            # A header has a heading over most of the value columns.
            if filled > most and not marks_new_shoe and 2 * len(cells) > len(self._value_columns):
                best, most = self._ending_at(index)._replace(known=0), filled
        # The file has only words. If those of the first row never recur, that row may be a header
        # or a coup with a rare result. Both possibilities are then returned.
        first = next((n for n, row in enumerate(self.rows) if "".join(row).strip()), 0)
        below = set(chain.from_iterable(self.rows[first + 1 :])) - {""}
        if not below or below & set(self.rows[first]):
            return [None]
        return [Header(0, first, first, self.rows[first]), None]


def row_numbers(rows: Sequence[GridRow]) -> list[object]:
    """Number the rows as an editor or a spreadsheet does. Lists in JSON count from 1."""
    places = enumerate((place for place, _cells in rows), 1)
    return [place[-1] if place[0] in (LINE, ROW, SHEET_ROW) else n for n, place in places]


def first_rows(
    rows: Iterable[GridRow], settings: Settings
) -> tuple[list[GridRow], Iterator[GridRow]]:
    """Return enough rows for the header and some under it, and an iterator of all the rows."""
    given = (settings.header or NONE).partition("-")[0]
    return peek(rows, 2 * HEADER_ROWS + (0 if given == NONE else int(given)))


def possible_headers(rows: Sequence[GridRow], settings: Settings) -> list[Header | None]:
    """Return the possible headers, with the likeliest first. None stands for no header."""
    if settings.header == NONE:
        return [None]
    start = _FirstRows(cells_of(rows), settings)
    if settings.header:
        filled = {n: i for i, n in enumerate(row_numbers(rows)) if "".join(start.rows[i]).strip()}
        found = [filled[n] for n in map(int, settings.header.split("-")) if n in filled]
        # The setting is one row, like "3", or two, like "3-4". Each of them must have been found.
        if len(found) <= settings.header.count("-"):
            message = _("The header cannot be at row {row}: nothing is there.", row=settings.header)
            raise BaccaratError(message, settings.header)
        return [start.at(found[0], found[-1])]
    named = start.by_names()
    if named and named.known > 1:
        return [named]
    # One known word may be a title, like "Results", above a header that is all unknown.
    by_types = start.by_cell_types()
    return by_types if not named or (by_types[0] and by_types[0].first > named.last) else [named]
