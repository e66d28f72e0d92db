"""Finding the header: by the names that are known, or else as the words above the values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from baccarat.history.cells.cards import hand_and_total, read_cards
from baccarat.history.cells.names import NEW_SHOE, name_key, names_a_coup, proposal_of, senses
from baccarat.history.cells.numbers import read_amount
from baccarat.history.cells.words import is_blank, read_day, read_winner, tidy
from baccarat.history.findings import Log
from baccarat.history.formats.grids import Grid, NewShoe, Row, cells_of, peek, usual_width
from baccarat.history.limits import HEADER_ROWS, MOST_COLUMNS, SAMPLE_ROWS
from baccarat.history.settings import Settings
from baccarat.i18n import _


class Header(NamedTuple):
    known: int  # How many of its names are.
    first: int
    last: int  # A header of two rows has groups above names.
    names: list[str]


@lru_cache(maxsize=4096)
def shape(text: str) -> str:
    """Roughly what a cell holds: "", "number", "hand", "result", "card" or "text"."""
    if is_blank(text):
        return ""
    if read_amount(text) is not None or read_day(text):
        return "number"
    cards = read_cards(hand_and_total(text)[0]) or ()
    return (
        "hand"
        if len(cards) > 1
        else "result"
        if read_winner(text, {})
        else "card"
        if cards
        else "text"
    )


def _under_groups(groups: Sequence[str], names: Sequence[str]) -> list[str]:
    """A merged cell such as "Player" holds its text only above the first of its columns."""
    joined, group = [], ""
    for above, name in zip_longest(map(str.strip, groups), map(str.strip, names), fillvalue=""):
        group = above or group
        both = f"{group} {name}".strip()
        fits = name and (proposal_of(both).roles or "bet" in senses(group))
        joined.append(both if fits else name or above)
    return joined


class _Rows:
    def __init__(self, rows: Sequence[list[str]], settings: Settings) -> None:
        self.rows, self._codes = [row[: MOST_COLUMNS + 1] for row in rows], settings.codes
        given = (
            n
            for ns in settings.columns.values()
            for n in ([ns, *ns.split(",")] if isinstance(ns, str) else ns)
        )
        self._wanted = {key for key in map(name_key, given) if not key.isdigit()}
        shapes = [
            Counter(map(self._shape, cells)) for cells in zip_longest(*self.rows, fillvalue="")
        ]
        self._results = {c for c, n in enumerate(shapes) if 2 * n["result"] > n.total() - n[""]}
        self._typed = [c for c, n in enumerate(shapes) if 0 < n.total() - n[""] >= 2 * n["text"]]

    def _shape(self, text: str) -> str:
        return "result" if self._codes and read_winner(text, self._codes) else shape(text[:200])

    def _is_value(self, column: int, text: str) -> bool:
        """A "Player" among other results is one of them, and names no column."""
        found = self._shape(text)
        return found in ("number", "hand") or (found == "result" and column in self._results)

    def known(self, names: Sequence[str]) -> int:
        roles, values = [], 0
        # Among other cards, 2c is no name for the second card.
        cards = [name for name in names if shape(name[:200]) == "card"]
        dealt = len(cards) > 3 and [proposal_of(c).roles for c in cards[:2]] != [
            ("card_1",),
            ("card_2",),
        ]
        for column, name in enumerate(names):
            if name_key(name[:200]) in self._wanted:
                roles.append("winner")
            elif self._is_value(column, name) or (dealt and name in cards):
                values += 1
            else:
                roles += proposal_of(name).roles[:1]
        distinct = len(set(roles)) + min(1, len(roles) - len(set(roles)))
        return distinct if names_a_coup(roles) and values < len(roles) else 0

    def by_names(self) -> Header | None:
        best = None
        for index, names in enumerate(self.rows[:HEADER_ROWS]):
            choices = [Header(self.known(names), index, index, names)]
            above = self.rows[index - 1] if index else []
            groups = [cell for c, cell in enumerate(above) if not self._is_value(c, cell)]
            if sum(bool(senses(cell) & {"player", "banker"}) for cell in groups) > 1:
                joined = _under_groups(above, names)
                choices.append(Header(self.known(joined), index - 1, index, joined))
            for header in choices:
                if header.known > (best.known if best else 0):
                    best = header
            if best and best.known > 1 and index > best.last:
                break
        return best

    def by_shapes(self) -> Header | None:
        """The fullest row of words above the first row of values."""
        best, most = None, 0
        for index, row in enumerate(self.rows[:HEADER_ROWS]):
            cells = [(c, row[c]) for c in self._typed if c < len(row) and shape(row[c][:200])]
            values = sum(self._is_value(*cell) or shape(cell[1][:200]) == "card" for cell in cells)
            if 2 * len(cells) >= len(self._typed) and 2 * values >= len(cells) > 0:
                return best
            filled = sum(bool(cell.strip()) for cell in row)
            is_mark = filled == 1 and NEW_SHOE.match(tidy("".join(row)))
            if filled > most and not is_mark and 2 * len(cells) > len(self._typed):
                best, most = Header(0, index, index, row), filled
        # Nothing but words: the first row is a header if the others never repeat it.
        first = next((n for n, row in enumerate(self.rows) if "".join(row).strip()), None)
        if first is None or any(
            set(self.rows[first]) & set(r) - {""} for r in self.rows[first + 1 :]
        ):
            return None
        return Header(0, first, first, self.rows[first]) if len(self.rows) > first + 1 else None


def find_header(rows: Sequence[list[str]], settings: Settings) -> Header | None:
    start = _Rows(rows, settings)
    named = start.by_names()
    if named and named.known > 1:
        return named
    # One known word may be a title, like "Results", above a header that is all unknown.
    shaped = start.by_shapes()
    return shaped if shaped and (not named or shaped.first > named.last) else named


def heads_a_table(header: Header | None, rows: Sequence[list[str]]) -> bool:
    """Whether this is more than a title above a list."""
    if header is None or header.known > 1:
        return header is not None
    width, share = usual_width(rows[header.last + 1 :])
    filled = sum(bool(name.strip()) for name in header.names)
    return width == len(header.names) and filled > 1 and share > 0.5


def grid_under(header: Header | None, rows: Iterable[Row], log: Log) -> Grid:
    if header is None:
        first, rows = peek(rows, SAMPLE_ROWS)
        return Grid([""] * max(map(len, cells_of(first)), default=0), rows)
    rows = iter(rows)
    marks: list[Row] = []
    for place, cells in list(islice(rows, header.last + 1))[: header.first]:
        texts = cells if isinstance(cells, list) else []
        if sum(shape(text[:200]) == "hand" for text in texts) > 1:
            log.note("left_over", _("Cards above the header. Move the header to the top."), place)
        elif text := "".join(texts).strip():
            log.note("skipped", _("Text above the header."), place)
            if NEW_SHOE.match(tidy(text)):
                marks = [(place, NewShoe())]
    return Grid([name.strip() for name in header.names], chain(marks, rows))
