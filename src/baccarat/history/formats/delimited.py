"""Read text files: CSV, TSV, columns separated by spaces, or a plain list of results."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice, pairwise
from typing import TextIO

from baccarat.history.cells.cards import read_cards
from baccarat.history.cells.words import NONE
from baccarat.history.findings import LINE, Place, place_words
from baccarat.history.formats.grids import FileContext, Grid, GridRow
from baccarat.history.formats.headers import first_rows, possible_headers
from baccarat.history.formats.lists import as_list
from baccarat.history.formats.sentences import tells_a_coup, written_as_sentences
from baccarat.history.formats.splits import TableSplit, chosen_grid
from baccarat.history.limits import HEADER_ROWS, LONGEST_ROW, row_too_long
from baccarat.history.settings import Settings
from baccarat.i18n import _

_USUAL_SEPARATORS = ("tab", ";", ",", "|", "，")
# The character for each named separator. With "none" a line is one cell, but it still goes through
# the CSV reader, with an unused character, because it may be in quotes.
_SEPARATOR_CHARACTERS = {"tab": "\t", NONE: "\x1f"}
_VERY_EVEN = 2  # The highest evenness that `_table_scores` gives.
_SPACED_CELL = {"aligned": re.compile(r"\S+(?:\s\S+)*"), "spaces": re.compile(r"\S+")}


def bounded_lines(text: TextIO) -> Iterator[str]:
    """Yield lines without holding a huge one. A line over the limit is cut just past it."""
    return iter(partial(text.readline, LONGEST_ROW + 2), "")


def _pieces(text: TextIO, size: int) -> Iterator[tuple[Place, str]]:
    """Yield lines of any length in pieces of about `size` characters, cut between words."""
    number, held = 1, ""
    while piece := text.readline(size):
        line, held = held + piece, ""
        if len(piece) == size and (last := re.search(r"\W(\w{1,20})\Z", line[-21:])):
            line, held = line[: -len(last[1])], last[1]
        yield (LINE, number), line
        number += piece.endswith("\n")
    yield (LINE, number), held


def _aligned_headings(line: str, usual: Sequence[tuple[int, int]]) -> list[str] | None:
    """Split a header line at the starts, or else the ends, of the columns below it.

    This is for aligned text in which long headings are only one space apart. `usual` has the span
    of each column.
    """
    for edges in zip(*usual, strict=True):
        if all(" " in f" {line} "[edge : edge + 2] for edge in edges):
            parts = (line[a:b].strip() for a, b in pairwise([0, *edges, len(line)]))
            if len(cells := list(filter(None, parts))) == len(usual):
                return cells
    return None


def _spaced_rows(lines: Iterator[str], separator: str) -> Iterator[GridRow]:
    """Split lines at runs of spaces: any run for "spaces", and two or more for "aligned"."""
    cell, first = _SPACED_CELL[separator], list(islice(lines, 2 * HEADER_ROWS))
    spans = [[found.span() for found in cell.finditer(line)] for line in first]
    width = max(Counter(map(len, spans)).most_common(1), default=(0, 0))[0]
    columns = zip(*(row for row in spans if len(row) == width), strict=True)
    usual = [Counter(column).most_common(1)[0][0] for column in columns]
    for number, line in enumerate(chain(first, lines), 1):
        if len(line) > LONGEST_ROW + 1:
            raise row_too_long(place_words((LINE, number)))
        cells = cell.findall(line)
        if separator == "aligned" and len(cells) < width and not re.search(r"\d", line):
            cells = _aligned_headings(line.rstrip(), usual) or cells
        yield (LINE, number), cells


def _separated_rows(lines: Iterator[str], separator: str) -> Iterator[GridRow]:
    """Split lines as CSV, in such a way that an unclosed quotation mark spoils only its own line.

    The standard reader would swallow the following lines into the quoted cell. When that is
    noticed, the first line is reported, and the others are read again.
    """
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    taken: list[str] = []  # The lines of the row that is being read.
    to_reread: deque[str] = deque()
    number, width, size = 1, 0, 0

    def feed() -> Iterator[str]:
        nonlocal size
        while line := to_reread.popleft() if to_reread else next(lines, ""):
            size = size + len(line) if taken else len(line)
            taken.append(line)
            if size > len(line) and line.count(separator) + 1 >= width > 1 and '"' not in line:
                raise csv.Error  # This looks like a whole row, so it is not part of a quoted cell.
            if size > LONGEST_ROW + 1:
                raise row_too_long(place_words((LINE, number)))
            yield line

    while True:
        try:
            for cells in read(feed(), strict=True):
                if taken[-1][-1] != "\n" and 1 < len(cells) < width:
                    problem = _("The file ends in the middle of this row. It seems to be cut off.")
                    yield (LINE, number), problem
                else:
                    yield (LINE, number), cells
                number, width = number + len(taken), len(cells)
                taken.clear()
            return
        except csv.Error:
            line, *rest = taken
            to_reread.extendleft(reversed(rest))
            taken.clear()
            unclosed = _("A quotation mark is opened and never closed.")
            yield (LINE, number), unclosed if line.count('"') % 2 else next(read([line]))
            number += 1


def _rows(lines: Iterator[str], separator: str) -> Iterator[GridRow]:
    if separator in _SPACED_CELL:
        return _spaced_rows(lines, separator)
    return _separated_rows(lines, _SEPARATOR_CHARACTERS.get(separator, separator))


def _splits_at(separator: str, start: str, settings: Settings) -> list[TableSplit]:
    rows, _rest = first_rows(_rows(iter(io.StringIO(start)), separator), settings)
    return [TableSplit(rows, header, separator) for header in possible_headers(rows, settings)]


def _table_scores(split: TableSplit) -> tuple[int, int]:
    """Return how many headings are known, and how even the rows are.

    Evenness is 1 if most rows have the same number of cells, and `_VERY_EVEN` if over nine in ten
    do and the header has that number too.
    """
    width, share = split.body_width()
    evenness = (share > 0.5) + (share > 0.9 and split.header_fits()) if width > 1 else 0
    return split.header.known if split.header and split.is_table() else 0, evenness


def _holds_a_coup_a_line(lines: Sequence[str]) -> bool:
    """Return whether at least half of the lines are four to six cards, like "9 5 K 2".

    Return False if they all hold equally many plain numbers, which could be columns of anything.
    """
    sizes = [len(read_cards(line) or ()) for line in lines if not re.search('[\t;|"]', line)]
    coups = [size for size in sizes if 4 <= size <= 6]
    in_columns = len(set(coups)) == 1 and not re.search(r"[^\d\s,]", "".join(lines[1:]))
    return 2 * len(coups) >= len(lines) and not in_columns


def _plausible_splits(start: str, lines: Sequence[str], settings: Settings) -> list[TableSplit]:
    """Return the splits that no other beats in known headings and evenness.

    Usually there is one.
    """
    if settings.separator:
        return _splits_at(settings.separator, start, settings)
    separators = [
        name for name in _USUAL_SEPARATORS if _SEPARATOR_CHARACTERS.get(name, name) in start
    ]
    splits = [split for name in separators for split in _splits_at(name, start, settings)]
    # Spaces also separate the words of a title and the cards of a hand, so they are tried only if
    # no other separator gives a table.
    for name in _SPACED_CELL:
        if not any(
            known or evenness == _VERY_EVEN for known, evenness in map(_table_scores, splits)
        ):
            splits += filter(TableSplit.header_fits, _splits_at(name, start, settings))
    scores = list(map(_table_scores, splits))
    # A score is beaten if another is at least as high in both parts. (0, 0) is no table at all.
    beaten = {
        (0, 0),
        *(a for a in scores for b in scores if a != b and a[0] <= b[0] and a[1] <= b[1]),
    }
    kept = [split for split, score in zip(splits, scores, strict=True) if score not in beaten]
    # A wrongly split row of cards can look like known headings. So also keep any split with very
    # even rows whose header is higher up.
    top = min((split.header.first for split in kept if split.header), default=0)
    splits = kept + [
        split
        for split, (_known, evenness) in zip(splits, scores, strict=True)
        if evenness == _VERY_EVEN and split.header and split.header.first < top
    ]
    # Also try each line as one cell, if no split was found or the lines look like a coup's cards.
    if not splits or (max(scores)[0] < 2 and _holds_a_coup_a_line(lines)):
        splits += _splits_at(NONE, start, settings)
    return splits


def _refuse_sentences(lines: Sequence[str], splits: Sequence[TableSplit]) -> None:
    """Raise an error if most lines describe coups in sentences.

    Otherwise one of them would be taken for a header, because it names both hands.
    """
    headers = [split.header for split in splits if split.header and split.is_table()]
    if any(header.known > 1 and not tells_a_coup(" ".join(header.names)) for header in headers):
        return
    sentences = list(filter(tells_a_coup, lines))
    if 2 * len(sentences) > len(lines):
        raise written_as_sentences(sentences[0])


def text_grid(text: TextIO, start: str, context: FileContext) -> Grid:
    """Return a text file as a grid. `start` is the beginning of the same text."""
    settings, start = context.settings, start[:LONGEST_ROW]
    lines = [line.strip() for line in start.splitlines()[: 2 * HEADER_ROWS] if line.strip()]
    splits = _plausible_splits(start, lines, settings)
    if not settings.columns:
        _refuse_sentences(lines, splits)
    if grid := as_list(lines, partial(_pieces, text), splits, context):
        context.format = "list"
        return grid

    def rows_of(split: TableSplit) -> Iterator[GridRow]:
        context.format = "tsv" if split.separator == "tab" else "csv"
        return _rows(bounded_lines(text), split.separator or NONE)

    return chosen_grid(splits, rows_of, context)
