"""Text in rows: CSV, TSV and their relatives, or a list of results."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TextIO

from baccarat.errors import BaccaratError
from baccarat.history.cells.names import senses
from baccarat.history.cells.words import read_cards
from baccarat.history.findings import LINE, Place, place_words
from baccarat.history.formats.grids import (
    Grid,
    Header,
    Reading,
    Row,
    cells_of,
    find_header,
    grid_under,
    heads_a_table,
    usual_width,
)
from baccarat.history.formats.lists import is_list, list_grid
from baccarat.history.limits import HEADER_ROWS, LONGEST_ROW, row_too_long
from baccarat.i18n import _, quoted

_SEPARATORS = "\t;,|，"
_WHOLE_LINE, _ALIGNED, _SPACES = "\n", "  ", " "
# A word, and the card or total that it introduces: "Player 9s", "Banker has: K".
_LABELLED = re.compile(
    r"(?<![^\W\d_])([^\W\d_]{1,12})(?: (?:has|had|hand|cards|total|score))?[ :=(\['\"]{1,4}"
    r"(?=\d|[AKQJT][shdc]?\b|[♠♥♦♣])"
)
_BLOCK = 2**14
_LINES_IN_A_ROW = 50  # A quoted cell may hold line breaks; past this, the quote was a slip.


def _blocks(text: TextIO) -> Iterator[list[str]]:
    done = 0
    while block := text.read(_BLOCK):
        lines = io.StringIO(block + text.readline(LONGEST_ROW + 2)).readlines()
        done += len(lines)
        # A block is shorter than the limit, so only a line that runs on past it can be over.
        if len(lines[-1]) > LONGEST_ROW + 1:
            raise row_too_long(place_words((LINE, done)))
        yield lines


def numbered_lines(text: TextIO) -> Iterator[tuple[int, str]]:
    return enumerate(chain.from_iterable(_blocks(text)), 1)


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


def _quoted_row(
    line: str, separator: str, waiting: deque[tuple[int, str]], lines: Iterator[tuple[int, str]]
) -> list[str] | str:
    """Read on through line breaks in quotes, but leave the next rows whole if none closes."""
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    if line.count('"') % 2 == 0:
        return next(read([line]))
    waiting.extend(islice(lines, _LINES_IN_A_ROW - len(waiting)))
    reader = read([line, *(text for _number, text in waiting)], strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return _("A quotation mark is opened and never closed.")
    for _line in range(reader.line_num - 1):
        waiting.popleft()
    return cells


def _rows(lines: Iterator[tuple[int, str]], separator: str) -> Iterator[Row]:
    waiting: deque[tuple[int, str]] = deque()
    cells: list[str] | str
    width = 0
    splits_simply = not separator.startswith(" ")
    for number, line in lines:
        if splits_simply and '"' not in line and line[-1] == "\n":
            cells = line[:-1].split(separator)
            width = len(cells)
            yield (LINE, number), cells
            continue
        waiting.append((number, line))
        while waiting:
            number, line = waiting.popleft()
            if not splits_simply:
                cells = re.split(r"\s{2,}" if separator == _ALIGNED else r"\s+", line.strip())
            elif '"' in line:
                cells = _quoted_row(line, separator.replace(_WHOLE_LINE, "\t"), waiting, lines)
            else:
                cells = line.rstrip("\n").split(separator)
            if line[-1] != "\n" and 1 < len(cells) < width and isinstance(cells, list):
                cells = _("The file ends in the middle of this row. It seems to be cut off.")
            width = len(cells) if isinstance(cells, list) else 0
            yield (LINE, number), cells


def _first_rows(start: str, separator: str) -> list[list[str]]:
    lines = enumerate((line[:LONGEST_ROW] for line in io.StringIO(start)), 1)
    return cells_of(islice(_rows(lines, separator), 2 * HEADER_ROWS))


def _best_header(
    start: str, separators: Iterable[str], reading: Reading
) -> tuple[Header | None, str]:
    found = [(find_header(_first_rows(start, mark), reading), mark) for mark in separators]
    return max(found, key=lambda pair: pair[0].score if pair[0] else 0)


def _spaced_header(start: str, reading: Reading) -> tuple[Header, str] | None:
    """Spaces also part the words of a title, so the rows below must have the same columns."""
    for separator in (_ALIGNED, _SPACES):
        rows = _first_rows(start, separator)
        header = find_header(rows, reading)
        if (
            header
            and header.score > 1
            and usual_width(rows[header.last + 1 :])[0] == len(header.names)
        ):
            return header, separator
    return None


def _separator_without_header(start: str, reading: Reading) -> str:
    lines = [line for line in start.splitlines()[:HEADER_ROWS] if line.strip()]
    sizes = [len(read_cards(line) or ()) for line in lines if not re.search('[\t;|"]', line)]
    if not reading.columns and 2 * sum(4 <= size <= 6 for size in sizes) > len(lines):
        return _WHOLE_LINE
    for separator in (*_SEPARATORS, _ALIGNED, _SPACES):
        width, share = usual_width(_first_rows(start, separator))
        if width > 1 and share > 0.5:
            return separator
    return _WHOLE_LINE


def _tells_a_coup(line: str) -> bool:
    words = [word for word in _LABELLED.findall(line[:500]) if not re.fullmatch("[A-Za-z]", word)]
    return {"player", "banker"} <= {sense for word in words for sense in senses(word)}


def _refuse_sentences(start: str, header: Header | None, reading: Reading) -> None:
    """Any line of such a log would pass for a header, as it names both hands."""
    if reading.columns or (header and not _tells_a_coup(" ".join(header.names))):
        return
    lines = [line.strip() for line in start.splitlines()[:HEADER_ROWS] if line.strip()]
    told = list(filter(_tells_a_coup, lines))
    if 2 * len(told) > len(lines) and not is_list(lines, reading):
        message = _(
            "The coups are written as sentences, like {line}, which cannot be read. Save them in "
            "columns, under a header such as player_cards,banker_cards,winner.",
            line=quoted(told[0]),
        )
        raise BaccaratError(message, told[0])


def text_grid(text: TextIO, start: str, reading: Reading) -> Grid:
    """The separator is the one that shows the most known column names in the file's `start`."""
    header, separator = _best_header(start, [m for m in _SEPARATORS if m in start] or ",", reading)
    _refuse_sentences(start, header, reading)
    if not heads_a_table(header, _first_rows(start, separator)):
        if spaced := _spaced_header(start, reading):
            header, separator = spaced
        elif is_list(start.splitlines()[: 2 * HEADER_ROWS], reading):
            reading.format = "list"
            return list_grid(_pieces(text), reading)
        elif header is None or len(header.names) == 1:
            header, separator = _best_header(start, [_WHOLE_LINE], reading)
    if header is None:
        separator = _separator_without_header(start, reading)
    reading.format = "tsv" if separator == "\t" else "csv"
    return grid_under(header, _rows(numbered_lines(text), separator), reading)
