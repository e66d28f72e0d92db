"""Text in rows: CSV, TSV and their relatives, or a list of results."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TextIO

from baccarat.errors import BaccaratError
from baccarat.history.cells.cards import read_cards
from baccarat.history.cells.names import senses
from baccarat.history.findings import LINE, Place, place_words
from baccarat.history.formats.grids import Grid, Inspection, Row, cells_of, usual_width
from baccarat.history.formats.headers import Header, find_header, grid_under, heads_a_table
from baccarat.history.formats.lists import list_codes, list_grid
from baccarat.history.limits import HEADER_ROWS, LONGEST_ROW, row_too_long
from baccarat.history.settings import Settings
from baccarat.i18n import _, quoted

_SEPARATORS = "\t;,|，"
_WHOLE_LINE, _ALIGNED, _SPACES = "\x1f", r"\s{2,}", r"\s+"
# A word, and the card or total that it introduces: "Player 9s", "Banker has: K".
_LABELLED = re.compile(
    r"(?<![^\W\d_])([^\W\d_]{1,12})(?: (?:has|had|hand|cards|total|score))?[ :=(\['\"]{1,4}"
    r"(?=\d|[AKQJT][shdc]?\b|[♠♥♦♣])"
)


def lines_of(text: TextIO) -> Iterator[str]:
    """A line that is over the limit comes cut, and still over it."""
    return iter(partial(text.readline, LONGEST_ROW + 2), "")


def _pieces(text: TextIO) -> Iterator[tuple[Place, str]]:
    """Lines of any length, cut between words."""
    number, held = 1, ""
    while piece := text.readline(4096):
        line, held = held + piece, ""
        if len(piece) == 4096 and (last := re.search(r"\W(\w{1,20})\Z", line[-21:])):
            line, held = line[: -len(last[1])], last[1]
        yield (LINE, number), line
        number += piece.endswith("\n")
    yield (LINE, number), held


def _spaced_rows(lines: Iterator[str], gap: str) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_ROW + 1:
            raise row_too_long(place_words((LINE, number)))
        yield (LINE, number), re.split(gap, line.strip())


def _separated_rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    """A quotation mark that is never closed spoils its own line, and no other."""
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    taken: list[str] = []  # The lines of the row that is being read.
    again: deque[str] = deque()
    number, width, size = 1, 0, 0

    def feed() -> Iterator[str]:
        nonlocal size
        while line := again.popleft() if again else next(lines, ""):
            size = size + len(line) if taken else len(line)
            taken.append(line)
            if size > len(line) and line.count(separator) + 1 >= width > 1 and '"' not in line:
                raise csv.Error  # A whole row, and no part of a cell.
            if size > LONGEST_ROW + 1:
                raise row_too_long(place_words((LINE, number)))
            yield line

    while True:
        try:
            for cells in read(feed(), strict=True):
                if taken[-1][-1] != "\n" and 1 < len(cells) < width:
                    cut = _("The file ends in the middle of this row. It seems to be cut off.")
                    yield (LINE, number), cut
                else:
                    yield (LINE, number), cells
                number, width = number + len(taken), len(cells)
                taken.clear()
            return
        except csv.Error:
            line, *rest = taken
            again.extendleft(reversed(rest))
            taken.clear()
            unclosed = _("A quotation mark is opened and never closed.")
            yield (LINE, number), unclosed if line.count('"') % 2 else next(read([line]))
            number += 1


def _rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    return (_spaced_rows if separator in (_ALIGNED, _SPACES) else _separated_rows)(lines, separator)


def _first_rows(start: str, separator: str) -> list[list[str]]:
    return cells_of(islice(_rows(iter(io.StringIO(start)), separator), 2 * HEADER_ROWS))


def _tells_a_coup(line: str) -> bool:
    words = [word for word in _LABELLED.findall(line[:500]) if not re.fullmatch("[A-Za-z]", word)]
    return {"player", "banker"} <= {sense for word in words for sense in senses(word)}


def _refuse_sentences(lines: list[str]) -> None:
    """Any line of such a log would pass for a header, as it names both hands."""
    told = list(filter(_tells_a_coup, lines))
    if 2 * len(told) > len(lines):
        message = _(
            "The coups are written as sentences, like {line}, which cannot be read. Save them in "
            "columns, under a header such as player_cards,banker_cards,winner.",
            line=quoted(told[0]),
        )
        raise BaccaratError(message, told[0])


def _table(start: str, lines: list[str], settings: Settings) -> tuple[Header | None, str]:
    """The separator that shows the most known names, or else the first to give even rows."""
    sizes = [len(read_cards(line) or ()) for line in lines if not re.search('[\t;|"]', line)]
    coup_a_line = not settings.columns and 2 * sum(4 <= size <= 6 for size in sizes) >= len(lines)
    best: tuple[tuple[int, bool], Header | None, str] = (-1, False), None, _WHOLE_LINE
    for separator in (*(mark for mark in _SEPARATORS if mark in start), _ALIGNED, _SPACES):
        rows = _first_rows(start, separator)
        header = find_header(rows, settings)
        width, share = usual_width(rows[header.last + 1 :] if header else rows)
        known = header.known if header and heads_a_table(header, rows) else 0
        if separator in (_ALIGNED, _SPACES) and (
            best[0] > (0, False) or (header and len(header.names) != width)
        ):
            continue  # Spaces also part the words of a title, and a hand's cards.
        score = known, width > 1 and share > 0.5 and not coup_a_line
        if score > best[0]:
            best = score, header, separator
    if best[0] > (0, False):
        return best[1:]
    return find_header(_first_rows(start, _WHOLE_LINE), settings), _WHOLE_LINE


def text_grid(text: TextIO, start: str, inspection: Inspection) -> Grid:
    settings, start = inspection.settings, start[:LONGEST_ROW]
    lines = [line.strip() for line in start.splitlines()[: 2 * HEADER_ROWS] if line.strip()]
    header, separator = _table(start, lines, settings)
    if not settings.columns and (
        not header or header.known < 2 or _tells_a_coup(" ".join(header.names))
    ):
        _refuse_sentences(lines)
    is_table = heads_a_table(header, _first_rows(start, separator))
    if not is_table and (codes := list_codes(lines, settings)) is not None:
        inspection.format = "list"
        return list_grid(_pieces(text), codes, inspection.log)
    inspection.format = "tsv" if separator == "\t" else "csv"
    return grid_under(header, _rows(lines_of(text), separator), inspection.log)
