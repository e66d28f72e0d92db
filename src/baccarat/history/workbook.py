"""Spreadsheets. A workbook is read a sheet at a time, once its size is known to be safe."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from baccarat.errors import BaccaratError, unknown
from baccarat.history.cells.words import cell_text
from baccarat.history.findings import ROW, Place, place_words
from baccarat.history.formats.grids import (
    Grid,
    Reading,
    Row,
    cells_of,
    find_header,
    grid_under,
    heads_a_table,
    peek,
)
from baccarat.history.formats.lists import is_list, list_grid
from baccarat.history.limits import (
    HEADER_ROWS,
    LARGEST_WORKBOOK,
    LONGEST_ROW,
    MOST_CELLS,
    row_too_long,
)
from baccarat.i18n import N_, _, number, printable, quoted

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .xlsb and .ods; the older .xls.
SHEET_ROW = N_("sheet {0}, row {1}")
_FILLED_CELL = re.compile(
    rb"""[<:]c\s[^<>]{0,200}?\br=["']([A-Za-z]+)(\d{1,20})["'][^<>/]{0,200}>"""
)


def sheet_grid(rows: Iterable[Row], reading: Reading) -> Grid:
    """Cells as a table or, if they are all results, as a list."""
    first, rows = peek(rows, 2 * HEADER_ROWS)
    start = cells_of(first)
    header = find_header(start, reading)
    if not heads_a_table(header, start) and is_list(map(", ".join, start), reading):
        lines = ((p, ", ".join(c) if isinstance(c, list) else c or "new shoe") for p, c in rows)
        return list_grid(lines, reading)
    return grid_under(header, rows, reading)


def _too_large() -> BaccaratError:
    message = _(
        "The workbook is over the limit of {size} MB unpacked or {cells} cells a sheet. "
        "Save the history as CSV, which has no such limit.",
        size=LARGEST_WORKBOOK // 2**20,
        cells=number(MOST_CELLS),
    )
    return BaccaratError(message)


def _check_extent(part: IO[bytes]) -> None:
    """One far cell would make the reader lay out every empty cell before it."""
    rows, columns, tail = 0, 0, b""
    while chunk := part.read(2**20):
        found = _FILLED_CELL.findall(tail + chunk)
        for letters in {letters.upper()[:8] for letters, _row in found}:
            columns = max(columns, sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])))
        rows, tail = max([rows, *(int(row) for _letters, row in found)]), chunk[-500:]
        if rows * columns > MOST_CELLS:
            raise _too_large()


def _check_size(data: bytes) -> None:
    if len(data) > LARGEST_WORKBOOK:
        raise _too_large()
    if data.startswith(SIGNATURES[0]):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_WORKBOOK:
                raise _too_large()
            # Reading each part also shows up one that is larger than it claims.
            for entry in archive.infolist():
                with archive.open(entry) as part:
                    _check_extent(part)


@contextmanager
def _opening() -> Iterator[None]:
    from python_calamine import CalamineError

    damage = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
    try:
        yield
    except BaccaratError:
        raise
    except BaseException as error:
        # The reader is written in Rust, and its panics are no Exception.
        if not isinstance(error, (*damage, ValueError)) and "Panic" not in type(error).__name__:
            raise
        message = _(
            "This is not a workbook that can be read: it may be cut off, damaged or locked with "
            "a password ({reason}).",
            reason=printable(error),
        )
        raise BaccaratError(message) from None


def _rows(cells: Iterable[Iterable[object]], sheet: str | None) -> Iterator[Row]:
    with _opening():
        for row, values in enumerate(cells, 1):
            place: Place = (ROW, row) if sheet is None else (SHEET_ROW, sheet, row)
            texts = list(map(cell_text, values))
            if sum(map(len, texts)) > LONGEST_ROW:
                raise row_too_long(place_words(place))
            yield place, texts


def sheets(file: io.RawIOBase, reading: Reading) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each sheet that has cells, or only the chosen one."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    data = io.BufferedReader(file).read(LARGEST_WORKBOOK + 1)
    with _opening():
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    chosen = [n for n in names if reading.sheet is None or n.lower() == reading.sheet.lower()]
    if names and not chosen:
        opening = _("The workbook has no sheet {name}.", name=quoted(reading.sheet))
        raise unknown(opening, reading.sheet, names)
    for name in chosen:
        with _opening():
            sheet = book.get_sheet_by_name(name)
        if sheet.start is not None:
            yield name, _rows(sheet.iter_rows(), name if len(names) > 1 else None)
