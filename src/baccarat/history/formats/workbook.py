"""Spreadsheets, a row at a time: memory follows what a sheet holds, not the size that it claims."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, time
from itertools import takewhile
from types import SimpleNamespace
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from baccarat.errors import BaccaratError
from baccarat.history import limits
from baccarat.i18n import N_, _, printable

ZIP = N_("This is a zip archive, not a workbook. Unpack it and use the history inside.")
DOCUMENT = N_("This is a Word or other text document. Copy the history into a workbook or CSV.")
PDF = N_("This is a PDF file. Export the history from its source as a workbook or CSV.")
SQLITE = N_("This is an SQLite database. Export the table that holds the history as CSV.")
LOCKED = N_("This file is locked with a password. Save a copy without the password.")
DAMAGED = N_("This file is cut off, damaged or not a workbook. Get a new copy, or save it as CSV.")
TOO_LARGE = N_("The workbook unpacks to too much. Save the history as CSV, which may be any size.")

_SIGNATURES = (b"PK\3\4", b"PK\5\6", b"\xd0\xcf\x11\xe0", b"%PDF-", b"SQLite format 3\0")
_ROW_OR_STRING = re.compile(rb"[<:](row|si|table-row)\b")

_Rows = Iterable[tuple[int, Sequence[object]]]  # As a library gives them, padding included.
_Sheets = Iterator[tuple[str, bool, _Rows]]


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: Iterator[tuple[int, list[object]]]  # Filled rows, numbered from 1; index 0 is column A.


def is_container(start: bytes) -> bool:
    """Whether a file begins as a workbook does, or as something often mistaken for one."""
    return start.startswith(_SIGNATURES)


def sheets(file: IO[bytes]) -> Iterator[Sheet]:
    """The worksheets in order. A sheet's rows are read, if at all, before the next sheet."""
    spent = Counter[str]()  # Shared, so that many sheets cannot multiply the limits.
    with _reporting_damage():
        for name, hidden, rows in _sheets(file):
            yield Sheet(name, hidden, _filled(name, rows, spent))


def _refuse_if(condition: object, message: str) -> None:
    if condition:
        raise BaccaratError(_(message))


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (BaccaratError, ImportError):
        raise
    except Exception as error:  # Bad bytes make the libraries raise nearly anything.
        if isinstance(error.__cause__, BaccaratError):  # openpyxl wraps what `_Archive` raises.
            raise error.__cause__ from None
        locked = "encrypted" in str(error)  # Neither xlrd nor zipfile has a class for it.
        raise BaccaratError(_(LOCKED if locked else DAMAGED)) from error


def _filled(sheet: str, rows: _Rows, spent: Counter[str]) -> Iterator[tuple[int, list[object]]]:
    with _reporting_damage():
        for number, padded in rows:
            spent["cells"] += len(padded) + 1
            _refuse_if(number > limits.MOST_ROWS or spent["cells"] > limits.MOST_CELLS, TOO_LARGE)
            values = list(padded)
            while values and values[-1] in (None, ""):
                values.pop()
            if not values:
                continue
            length = sum(len(value) for value in values if isinstance(value, str))
            spent["text"] += length
            _refuse_if(spent["text"] > limits.MOST_TEXT, TOO_LARGE)
            if len(values) > limits.MOST_COLUMNS:
                raise limits.too_many_columns()
            if length > limits.LONGEST_ROW:
                raise limits.row_too_long(f"{printable(sheet)}!A{number}")
            yield number, list(map(_plain, values))


def _plain(value: object) -> object:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date()
    return None if value == "" else value


class _Archive(ZipFile):
    """A zip that checks each part before a library gets to unpack it."""

    def open(self, name: Any, *args: Any, **options: Any) -> IO[bytes]:
        part = self.getinfo(name)
        streamed = re.fullmatch(r"content\.xml|xl/worksheets/[^/]+\.xml", name)
        most = limits.LARGEST_SHEET if streamed else limits.LARGEST_PART
        plausible = limits.LARGEST_TREE + limits.TIGHTEST_PACKING * part.compress_size
        _refuse_if(part.file_size > min(most, plausible), TOO_LARGE)
        _refuse_if(part.compress_type > ZIP_DEFLATED, DAMAGED)  # The others unpack all at once.
        with super().open(part) as content:
            # XML is dropped after each row or string. Whatever lies between them is held whole.
            while len(block := content.read(limits.LARGEST_TREE)) == limits.LARGEST_TREE:
                _refuse_if(not (name.endswith(".bin") or _ROW_OR_STRING.search(block)), TOO_LARGE)
        return super().open(part)

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        # Asked for everything, zipfile would unpack past the size that the part declares.
        with self.open(name) as content:
            return content.read(self.getinfo(name).file_size)


def _sheets(file: IO[bytes]) -> _Sheets:
    file.seek(0)
    start = file.read(4)
    _refuse_if(start == b"%PDF", PDF)
    _refuse_if(start == b"SQLi", SQLITE)
    if not start.startswith(b"PK"):
        return _xls(file)
    archive = _Archive(file)
    parts = archive.namelist()
    if "xl/workbook.xml" in parts:
        return _xlsx(file, archive)
    if "xl/workbook.bin" in parts:
        return _xlsb(archive)
    kind = archive.read("mimetype") if "mimetype" in parts else b""
    _refuse_if("word/document.xml" in parts or b"opendocument.text" in kind, DOCUMENT)
    _refuse_if(b"opendocument.spreadsheet" not in kind, ZIP)
    _refuse_if(b"encryption-data" in archive.read("META-INF/manifest.xml"), LOCKED)
    return _ods(archive)


def _xlsx(file: IO[bytes], archive: ZipFile) -> _Sheets:
    from openpyxl.reader.excel import ExcelReader

    warnings.filterwarnings("ignore", module="openpyxl")  # It warns of all that it could not save.
    reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.archive = archive
    reader.read_chartsheet = lambda *_chart: None  # It would load them whole, pictures and all.
    reader.read()
    for sheet in reader.wb.worksheets:
        sheet.reset_dimensions()  # Or rows are cut or padded to the size that the sheet claims.
        yield sheet.title, sheet.sheet_state != "visible", enumerate(sheet.values, 1)


def _xlsb(archive: ZipFile) -> _Sheets:
    import pyxlsb
    from xlrd import error_text_from_code

    errors = {hex(code): text for code, text in error_text_from_code.items()}

    def rows(index: int) -> _Rows:
        with book.get_sheet(index) as sheet:
            size = sheet.dimension  # Every row is padded to it. A chart has none.
            _refuse_if(size and size.c + size.w > limits.WIDEST_SHEET, DAMAGED)
            for row in sheet.rows(sparse=True):
                yield row[0].r + 1, [errors.get(cell.v, cell.v) for cell in row]

    book = pyxlsb.Workbook(archive)
    # pyxlsb skips the first field of a sheet's record, which says whether it is hidden.
    states = pyxlsb.BIFF12Reader(archive.open("xl/workbook.bin"))
    first_field = SimpleNamespace(read=lambda record, *_details: record.read_int())
    states.handlers = {pyxlsb.biff12.SHEET: first_field}
    for index, (name, (_kind, state)) in enumerate(zip(book.sheets, states, strict=True), 1):
        yield name, state != 0, rows(index)


class _Chain(dict[int, int]):
    """Links that can each be followed once, because xlrd would go round a loop for ever."""

    def __getitem__(self, sector: int) -> int:
        return self.pop(sector)


def _xls(file: IO[bytes]) -> _Sheets:
    import xlrd

    def value(kind: int, content: Any) -> object:
        if kind == xlrd.XL_CELL_DATE:
            with suppress(OverflowError):
                moment = xlrd.xldate_as_datetime(content, book.datemode)
                return moment.time() if 0 <= content < 1 else moment
        if kind == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[content]
        return bool(content) if kind == xlrd.XL_CELL_BOOLEAN else content

    def rows(index: int) -> _Rows:
        # This is Book.get_sheet without the hyperlinks, which xlrd lays out cell by cell.
        book._position = book._sh_abs_posn[index]
        book.getbof(xlrd.biffh.XL_WORKSHEET)
        sheet = xlrd.sheet.Sheet(book, book._position, "", index)
        sheet.handle_hlink = sheet.handle_quicktip = lambda _record: None
        sheet.read(book)
        for row in range(sheet.nrows):
            yield row + 1, list(map(value, sheet.row_types(row), sheet.row_values(row)))

    _refuse_if(file.seek(0, io.SEEK_END) > limits.LARGEST_PART, TOO_LARGE)
    file.seek(0)
    quiet = SimpleNamespace(write=lambda _warning: None)
    document = xlrd.compdoc.CompDoc(file.read(), logfile=quiet)
    streams = {entry.name for entry in document.dirlist if entry.parent == 0}
    _refuse_if("EncryptedPackage" in streams, LOCKED)  # A locked .xlsx is wrapped like an .xls.
    _refuse_if("WordDocument" in streams, DOCUMENT)
    document.SSAT = _Chain(enumerate(document.SSAT))
    stream = document.get_named_stream("Workbook") or document.get_named_stream("Book")
    book = xlrd.open_workbook(file_contents=stream, logfile=quiet, on_demand=True, ragged_rows=True)
    for index, name in enumerate(book.sheet_names()):
        yield name, bool(book._sheet_visibility[index]), rows(index)


def _ods(archive: ZipFile) -> _Sheets:
    def rows() -> _Rows:
        number = 1
        for _tag, row in takewhile(lambda found: found[0] == "table-row", elements):
            repeats = max(1, int(_attributes(row).get("number-rows-repeated", 1)))
            if values := _ods_row(row):
                yield from ((number + repeat, values) for repeat in range(repeats))
            number += repeats

    elements, hidden = _ods_elements(archive), set()
    for tag, element in elements:
        attributes = _attributes(element)
        if tag == "style" and any(_attributes(part).get("display") == "false" for part in element):
            hidden.add(attributes["name"])
        elif tag == "begin" and "name" in attributes:  # The nameless cache links to other files.
            yield attributes["name"], attributes.get("style-name") in hidden, rows()


def _attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _ods_elements(archive: ZipFile) -> Iterator[tuple[str, Any]]:
    """Each table as it begins, and each style, row and table as it ends and is dropped."""
    from defusedxml.ElementTree import iterparse

    parents = []
    for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
        if event == "start":
            parents.append(element)
            if element.tag.endswith("}table"):
                yield "begin", element
        elif parents.pop().tag.endswith(("}style", "}table-row", "}table")):
            yield element.tag.rpartition("}")[2], element
            for parent in parents:
                del parent[:]


def _ods_row(row: Any) -> list[object]:
    values: list[object] = []
    column = 0
    for cell in row:
        attributes = _attributes(cell)
        repeats = max(1, int(attributes.get("number-columns-repeated", 1)))
        if (value := _ods_value(cell, attributes)) != "":
            if column + repeats > limits.MOST_COLUMNS:
                raise limits.too_many_columns()
            values += [None] * (column - len(values)) + [value] * repeats
        column += repeats
    return values


def _ods_value(cell: Any, attributes: dict[str, str]) -> object:
    with suppress(KeyError, ValueError):  # A duration, say, is taken as it is shown.
        match attributes["value-type"]:
            case "float" | "percentage" | "currency":
                return float(attributes["value"])
            case "boolean":
                return attributes["boolean-value"] == "true"
            case "date":
                return datetime.fromisoformat(attributes["date-value"])
            case "time":
                return datetime.strptime(attributes["time-value"], "PT%HH%MM%SS").time()
    for space in cell.iter():
        if space.tag.endswith(("}s", "}tab", "}line-break")):
            space.text = " "  # One for a whole run, which may claim any length.
    # A comment's paragraphs lie deeper than the cell's own.
    return "\n".join("".join(part.itertext()) for part in cell if part.tag.endswith("}p"))
