"""Where the header may be: by the names that are known, or as the words above the values."""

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
from baccarat.history.cells.words import NONE, is_blank, read_day, read_winner, tidy
from baccarat.history.findings import LINE, ROW, SHEET_ROW
from baccarat.history.formats.grids import (
    GridRow,
    cells_of,
    peek,
)
from baccarat.history.limits import HEADER_ROWS, MOST_COLUMNS
from baccarat.history.settings import Settings, each_name
from baccarat.i18n import _


class Header(NamedTuple):
    known: int  # How many of its names are.
    first: int
    last: int  # A header of two rows has groups above names.
    names: list[str]


@lru_cache(maxsize=4096)
def cell_type(text: str) -> str:
    """Classify a cell roughly, as "", "number", "hand", "result", "card" or "text"."""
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
    """Each name with its group. A merged cell has its text only above the first of its columns."""
    pairs, group = [], ""
    for text, name in zip_longest(map(str.strip, above), map(str.strip, names), fillvalue=""):
        group = text or group
        pairs.append((group if name else text, name))
    return pairs


def _under_groups(above: Sequence[str], names: Sequence[str]) -> list[str]:
    joined, times = [], Counter(map(str.strip, names))
    for group, name in _groups(above, names):
        both = f"{group} {name}".strip()
        belongs = times[name] > 1 or heading_roles(both).roles or "bet" in senses(group)
        joined.append(both if belongs else name or group)
    return joined


class _FirstRows:
    def __init__(self, rows: Sequence[list[str]], settings: Settings) -> None:
        self.rows, self._codes = [row[: MOST_COLUMNS + 1] for row in rows], settings.codes
        given = [name for names in settings.columns.values() for name in each_name(names)]
        given += [part for name in given for part in name.split(",")]
        self._user_names = {key for key in map(name_key, given) if not key.isdigit()}
        self._columns = list(zip_longest(*self.rows, fillvalue=""))
        types = [Counter(map(self._type_of, cells)) for cells in self._columns]
        self._result_columns = {
            c for c, n in enumerate(types) if 2 * n["result"] > n.total() - n[""]
        }
        self._value_columns = [
            c for c, n in enumerate(types) if 0 < n.total() - n[""] >= 2 * n["text"]
        ]

    def _type_of(self, text: str) -> str:
        return "result" if self._codes and read_winner(text, self._codes) else cell_type(text[:200])

    def _is_value(self, column: int, text: str) -> bool:
        """A "Player" among other results is one of them, and names no column."""
        found = self._type_of(text)
        return found in ("number", "hand") or (found == "result" and column in self._result_columns)

    def known(self, names: Sequence[str]) -> int:
        """How many of these are the user's names or usual ones, if they could head coups."""
        user_names, roles, values = set(), list[str](), 0
        # Among other cards, 2c is no name for the second card.
        cards = [name for name in names if cell_type(name[:200]) == "card"]
        numbered = [heading_roles(card).roles for card in cards[:2]] == [("card_1",), ("card_2",)]
        dealt = cards if len(cards) > 3 and not numbered else []
        copies = self.rows.count(list(names))
        for column, name in enumerate(names):
            times = self._columns[column].count(name) if name else 0
            # A word that many other rows have in this column, such as Win, is no heading.
            is_value = self._is_value(column, name) or name in dealt or times > copies + 2
            recurs = is_value and times > 1
            if (key := name_key(name[:200])) in self._user_names and not recurs:
                user_names.add(key)
            elif is_value:
                values += 1
            else:
                roles += heading_roles(name).roles[:1]
        if values >= len(roles) + len(user_names) or not (user_names or names_a_coup(roles)):
            return 0
        return len(user_names) + min(len(roles), len(set(roles)) + 1)

    def _has_groups_above(self, index: int) -> bool:
        """Whether two merged cells above span like names, or two hands span words."""
        above, names = self.rows[index - 1] if index else [], self.rows[index]
        if not above or any(
            self._is_value(*c) or cell_type(c[1][:200]) == "card" for c in enumerate(above)
        ):
            return False
        spans = groupby(_groups(above, names), itemgetter(0))
        groups = [(group, [name for _group, name in span]) for group, span in spans]
        merged = [
            under[:2] for group, under in groups if group and len(under) > 1 and all(under[:2])
        ]
        if any(one == other for one, other in pairwise(merged)):
            return True
        hands = sum(bool(senses(group) & {"player", "banker"}) for group, _under in groups)
        in_words = all(cell_type(name[:200]) in ("", "text", "result") for name in names)
        return bool(merged) and hands > 1 and in_words

    def at(self, first: int, last: int) -> Header:
        names = (
            _under_groups(self.rows[first], self.rows[last]) if first < last else self.rows[last]
        )
        return Header(self.known(names), first, last, names)

    def _ending_at(self, index: int) -> Header:
        return self.at(index - self._has_groups_above(index), index)

    def by_names(self) -> Header | None:
        best = None
        for index in range(min(HEADER_ROWS, len(self.rows))):
            header = self._ending_at(index)
            if header.known > (best.known if best else 0):
                best = header
            if best and best.known > 1 and index > best.last:
                break
        return best

    def by_cell_types(self) -> list[Header | None]:
        """The fullest row of words above the first row of values."""
        best, most = None, 0
        for index, row in enumerate(self.rows[:HEADER_ROWS]):
            cells = [
                (c, row[c]) for c in self._value_columns if c < len(row) and cell_type(row[c][:200])
            ]
            values = sum(
                self._is_value(*cell) or cell_type(cell[1][:200]) == "card" for cell in cells
            )
            if 2 * len(cells) >= len(self._value_columns) and 2 * values >= len(cells) > 0:
                return [best]
            filled = sum(bool(cell.strip()) for cell in row)
            is_mark = filled == 1 and NEW_SHOE.match(tidy("".join(row)))
            if filled > most and not is_mark and 2 * len(cells) > len(self._value_columns):
                best, most = self._ending_at(index)._replace(known=0), filled
        # Nothing but words. A first row that never recurs is a header, or else a rare result.
        first = next((n for n, row in enumerate(self.rows) if "".join(row).strip()), 0)
        below = set(chain.from_iterable(self.rows[first + 1 :])) - {""}
        if not below or below & set(self.rows[first]):
            return [None]
        return [Header(0, first, first, self.rows[first]), None]


def row_numbers(rows: Sequence[GridRow]) -> list[object]:
    """As an editor or a spreadsheet shows them. Lists in JSON are counted from 1."""
    places = enumerate((place for place, _cells in rows), 1)
    return [place[-1] if place[0] in (LINE, ROW, SHEET_ROW) else n for n, place in places]


def first_rows(
    rows: Iterable[GridRow], settings: Settings
) -> tuple[list[GridRow], Iterator[GridRow]]:
    """Enough rows to hold the header and show what is under it, and then all the rows."""
    given = (settings.header or NONE).partition("-")[0]
    return peek(rows, 2 * HEADER_ROWS + (0 if given == NONE else int(given)))


def possible_headers(rows: Sequence[GridRow], settings: Settings) -> list[Header | None]:
    """The likeliest comes first. None stands for a file without a header."""
    if settings.header == NONE:
        return [None]
    start = _FirstRows(cells_of(rows), settings)
    if settings.header:
        filled = {n: i for i, n in enumerate(row_numbers(rows)) if "".join(start.rows[i]).strip()}
        found = [filled[n] for n in map(int, settings.header.split("-")) if n in filled]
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
