"""Rows of cells, from whatever format, and finding the header among them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from baccarat.game.drawing import Side
from baccarat.history.cells.names import NEW_SHOE, name_key, names_a_coup, possible_roles, senses
from baccarat.history.cells.words import read_cards, read_whole, read_winner, tidy
from baccarat.history.findings import Log, Place
from baccarat.history.limits import HEADER_ROWS, MOST_COLUMNS, SAMPLE_ROWS, too_many_columns
from baccarat.i18n import _

_HAND_AND_TOTAL = re.compile(r"(.{2,60}?) ?[(=] ?(\d\d?)\)?")
# Cells; or why the row cannot be read; or None where a new shoe starts.
Row: TypeAlias = tuple[Place, list[str] | str | None]


@dataclass(slots=True)
class Reading:
    """What the user said of a file, and what reading it has shown."""

    columns: Mapping[str, str]
    codes: Mapping[str, Side]
    sheet: str | None = None
    encoding: str | None = None
    format: str = ""
    log: Log = field(default_factory=Log)


class Grid:
    """Rows under column names. The first rows are at hand as a sample."""

    def __init__(self, names: Sequence[str], rows: Iterable[Row], *, named: bool = True) -> None:
        if len(names) > MOST_COLUMNS:
            raise too_many_columns()
        self.names, self.named = names, named
        self.sheet: str | None = None
        first, self.rows = peek(rows, SAMPLE_ROWS)
        self.sample = [cells for _place, cells in first if isinstance(cells, list)]

    def values(self, column: int) -> list[str]:
        return [cells[column] for cells in self.sample if column < len(cells)]


def peek(rows: Iterable[Row], count: int) -> tuple[list[Row], Iterator[Row]]:
    rest = iter(rows)
    first = list(islice(rest, count))
    return first, chain(first, rest)


def cells_of(rows: Iterable[Row]) -> list[list[str]]:
    return [cells if isinstance(cells, list) else [] for _place, cells in rows]


def usual_width(rows: Iterable[Sequence[str]]) -> tuple[int, float]:
    """The commonest number of cells in a row, and the share of rows that have it."""
    widths = Counter(len(cells) for cells in rows if cells)
    width, count = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
    return width, count / max(1, widths.total())


class Header(NamedTuple):
    score: int  # How many of its names are known.
    first: int
    last: int  # A header of two rows has groups above names.
    names: list[str]


def _under_groups(groups: Sequence[str], names: Sequence[str]) -> list[str]:
    """A merged cell such as "Player" holds its text only above the first of its columns."""
    joined, group = [], ""
    for index in range(max(len(groups), len(names))):
        above = groups[index].strip() if index < len(groups) else ""
        name = names[index].strip() if index < len(names) else ""
        group = above or group
        both = f"{group} {name}".strip()
        fits = name and (possible_roles(both) or "bet" in senses(group))
        joined.append(both if fits else name or above)
    return joined


def find_header(rows: Sequence[list[str]], reading: Reading) -> Header | None:
    """The row that names the most known columns."""
    wanted = {name_key(n) for names in reading.columns.values() for n in (names, *names.split(","))}
    wanted = {key for key in wanted if not key.isdigit()}

    def holds_results(column: int) -> bool:
        cells = [row[column] for row in rows if column < len(row) and row[column].strip()]
        return 2 * sum(bool(read_winner(cell, {})) for cell in cells) > len(cells)

    results: dict[int, bool] = {}

    def score(names: Sequence[str]) -> int:
        known = []
        for column, name in enumerate(names[:MOST_COLUMNS]):
            if name_key(name) in wanted:
                known.append("winner")
            elif roles := possible_roles(name):
                # A "Player" among other results is one of them, and names no column.
                if read_winner(name, {}) or roles[0].endswith("_cards"):
                    if column not in results:
                        results[column] = holds_results(column)
                    if results[column]:
                        continue
                known.append(roles[0])
        figures = sum(read_whole(name) is not None for name in names)
        distinct = len(set(known)) + min(1, len(known) - len(set(known)))
        return distinct if names_a_coup(known) and figures < len(known) else 0

    best = None
    for index, names in enumerate(rows[:HEADER_ROWS]):
        choices = [Header(score(names), index, index, names)]
        if index and sum(bool(senses(cell) & {"player", "banker"}) for cell in rows[index - 1]) > 1:
            joined = _under_groups(rows[index - 1], names)
            choices.append(Header(score(joined), index - 1, index, joined))
        for header in choices:
            if header.score > (best.score if best else 0):
                best = header
        if best and best.score > 1 and index > best.last:
            break
    return best


def heads_a_table(header: Header | None, rows: Sequence[list[str]]) -> bool:
    """Whether this is more than a title, such as "Results", above a list."""
    if header is None or header.score > 1:
        return header is not None
    width, share = usual_width(rows[header.last + 1 :])
    return width == len(header.names) > 1 and share > 0.5


def with_totals_apart(grid: Grid) -> Grid:
    """A column of cells like "9 K (9)" or "9 K = 9" becomes two: the hands and their totals."""

    def parts(text: str) -> list[str]:
        both = _HAND_AND_TOTAL.fullmatch(text.strip())
        return [both[1], both[2]] if both and len(read_cards(both[1]) or ()) > 1 else [text, ""]

    def holds_both(column: int) -> bool:
        values = [value for value in grid.values(column)[:20] if value.strip()]
        return 2 * sum(bool(parts(value)[1]) for value in values) > len(values)

    def split(cells: Sequence[str], how: Callable[[str], list[str]]) -> list[str]:
        return [
            part for c, cell in enumerate(cells) for part in (how(cell) if c in found else [cell])
        ]

    if not (found := set(filter(holds_both, range(len(grid.names))))):
        return grid
    names = split(grid.names, lambda name: [name, f"{name} (total)"])
    rows = ((p, split(row, parts) if isinstance(row, list) else row) for p, row in grid.rows)
    wider = Grid(names, rows, named=grid.named)
    wider.sheet = grid.sheet
    return wider


def grid_under(header: Header | None, rows: Iterable[Row], reading: Reading) -> Grid:
    """Without a header, columns go by their numbers."""
    if header is None:
        first, rows = peek(rows, SAMPLE_ROWS)
        width = max(map(len, cells_of(first)), default=0)
        return Grid([str(column + 1) for column in range(width)], rows, named=False)
    rows = iter(rows)
    marks: list[Row] = []
    for place, cells in list(islice(rows, header.last + 1))[: header.first]:
        if text := "".join(cells or "").strip():
            reading.log.note("skipped", _("Text above the header."), place)
            if NEW_SHOE.match(tidy(text)):
                marks = [(place, None)]
    return Grid([name.strip() for name in header.names], chain(marks, rows))
