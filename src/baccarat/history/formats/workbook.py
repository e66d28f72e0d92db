"""Read .xlsx, .xlsb, .xls and .ods workbooks a row at a time.

Memory use depends on what a sheet holds, and not on the size that it claims to have. Only the parts
that hold values are read, so a font or a chart cannot make a workbook unreadable.
"""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time
from itertools import takewhile
from posixpath import basename, dirname, join, normpath
from types import SimpleNamespace
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from baccarat.errors import BaccaratError
from baccarat.history import limits
from baccarat.i18n import N_, _, printable

ZIP_MESSAGE = N_("This is a zip archive, not a workbook. Unpack it and use the history inside.")
DOCUMENT_MESSAGE = N_(
    "This is a Word or other text document. Copy the history into a workbook or CSV."
)
LOCKED_MESSAGE = N_("This file is locked with a password. Save a copy without the password.")
DAMAGED_MESSAGE = N_(
    "This file is cut off, damaged or not a workbook. Get a new copy, or save it as CSV."
)
TOO_LARGE = N_("The workbook unpacks to too much. Save the history as CSV, which may be any size.")
UNORDERED_MESSAGE = N_(
    "The workbook stores its rows out of order. Open it, and save it again or as CSV."
)

# How a zip, an empty zip and an .xls begin.
SIGNATURES = (b"PK\3\4", b"PK\5\6", b"\xd0\xcf\x11\xe0")
_ROW_OR_STRING = re.compile(rb"[<:](row|si|table-row)\b")

_Rows = Iterable[tuple[int, dict[int, object]]]  # A row's number, and its values by column from 0.
_Sheets = Iterator[tuple[str, bool, _Rows]]  # A name, whether it is hidden, and the rows.
_Links = dict[str, tuple[str, str]]  # For each id, the kind of the linked part and its name.


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: Iterator[tuple[int, list[object]]]  # Filled rows, numbered from 1; index 0 is column A.


def sheets(file: IO[bytes]) -> Iterator[Sheet]:
    """Yield the worksheets in order. Read a sheet's rows, if at all, before taking the next."""
    # All sheets share these counts, so that many sheets cannot multiply the limits.
    used = Counter[str]()
    with _reporting_damage():
        file.seek(0)
        for name, hidden, rows in (
            _sheets_in_archive(_Archive(file)) if file.read(2) == b"PK" else _xls(file)
        ):
            yield Sheet(name, hidden, _non_empty_rows(name, rows, used))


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
        locked = "encrypted" in str(error)  # xlrd and zipfile have no special exception for this.
        raise BaccaratError(_(LOCKED_MESSAGE if locked else DAMAGED_MESSAGE)) from error


def _non_empty_rows(
    sheet: str, rows: _Rows, used: Counter[str]
) -> Iterator[tuple[int, list[object]]]:
    """Yield the rows that are not empty, as lists, while enforcing the limits."""
    previous = 0
    with _reporting_damage():
        for number, cells in rows:
            values = {
                at: _simplify_cell(value) for at, value in cells.items() if value not in (None, "")
            }
            width = max(values, default=-1) + 1
            length = sum(len(value) for value in values.values() if isinstance(value, str))
            used["cells"] += max(width, len(cells)) + 1
            used["text"] += length
            if width > limits.MOST_COLUMNS:
                raise limits.too_many_columns()
            _refuse_if(number > limits.MOST_ROWS or used["cells"] > limits.MOST_CELLS, TOO_LARGE)
            _refuse_if(used["text"] > limits.MOST_TEXT, TOO_LARGE)
            if length > limits.LONGEST_ROW:
                raise limits.row_too_long(f"{printable(sheet)}!A{number}")
            if values:
                # Rows out of order are refused, as sorting them would need them all in memory.
                _refuse_if(number <= previous, UNORDERED_MESSAGE)
                previous = number
                yield number, list(map(values.get, range(width)))


def _simplify_cell(value: object) -> object:
    """Turn a whole float into an int, and a datetime at midnight into a date."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value.date() if isinstance(value, datetime) and value.time() == time.min else value


class _Archive:
    """A zip whose parts are checked against the limits before they are parsed."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = ZipFile(file)
        self.parts = {part.filename.lower(): part for part in self._zip.infolist()}

    def _open(self, name: str, most: int) -> IO[bytes]:
        part = self.parts[name]
        plausible = limits.LARGEST_TREE + limits.TIGHTEST_PACKING * part.compress_size
        _refuse_if(part.file_size > min(most, plausible), TOO_LARGE)
        # zipfile unpacks the other compression methods all at once, with no limit on the size.
        _refuse_if(part.compress_type > ZIP_DEFLATED, DAMAGED_MESSAGE)
        return self._zip.open(part)

    def read(self, name: str) -> bytes:
        # Without a size, zipfile would unpack more than the part declares.
        return self._open(name, limits.LARGEST_PART).read(self.parts[name].file_size)

    def elements(self, name: str, *tags: str, most: int = limits.LARGEST_PART) -> Iterator[Any]:
        """Yield each XML element with one of these tags, once it is complete.

        A "table" is also yielded as it starts. Namespaces are removed, because they are the only
        way in which Strict Open XML differs here.
        """
        from defusedxml.ElementTree import iterparse

        with self._open(name, most) as content:
            # The parsed XML is discarded only after each row or string, so first check that there
            # is no huge stretch without one.
            while len(block := content.read(limits.LARGEST_TREE)) == limits.LARGEST_TREE:
                _refuse_if(not _ROW_OR_STRING.search(block), TOO_LARGE)
        parents = []
        for event, element in iterparse(self._open(name, most), ("start", "end")):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                element.attrib = {key.rpartition("}")[2]: text for key, text in element.items()}
                parents.append(element)
                if element.tag == "table" and "table" in tags:
                    yield element
            elif parents.pop().tag in tags:
                yield element
                for parent in parents:
                    del parent[:]

    def links(self, name: str) -> _Links:
        """Return the parts that an Office part refers to. The name "" stands for the whole file."""
        listing = join(dirname(name), "_rels", f"{basename(name)}.rels")
        links = {}
        for link in self.elements(listing, "Relationship") if listing in self.parts else ():
            target = normpath(join(dirname(name), link.get("Target"))).lstrip("/")
            links[link.get("Id")] = basename(link.get("Type")), target.lower()
        return links


def _sheets_in_archive(archive: _Archive) -> _Sheets:
    main = dict(archive.links("").values()).get("officeDocument", "")
    links = archive.links(main)
    if "worksheet" in dict(links.values()):
        return (_xlsb if main.endswith(".bin") else _xlsx)(archive, main, links)
    _refuse_if(any(name.startswith("xl/") for name in archive.parts), DAMAGED_MESSAGE)
    kind = archive.read("mimetype") if "mimetype" in archive.parts else b""
    _refuse_if(
        "word/document.xml" in archive.parts or b"opendocument.text" in kind, DOCUMENT_MESSAGE
    )
    _refuse_if(b"opendocument.spreadsheet" not in kind, ZIP_MESSAGE)
    _refuse_if(b"encryption-data" in archive.read("meta-inf/manifest.xml"), LOCKED_MESSAGE)
    return _ods(archive)


def _xlsx(archive: _Archive, main: str, links: _Links) -> _Sheets:
    from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
    from openpyxl.utils import coordinate_to_tuple
    from openpyxl.utils import datetime as dates

    def linked(kind: str, *tags: str) -> Iterator[Any]:
        name = dict(links.values()).get(kind, "")
        return archive.elements(name, *tags) if name in archive.parts else iter(())

    def text(string: Any) -> str:
        runs = [string, *string.findall("r")]  # Any other child is a guide to pronunciation.
        return "".join(run.findtext("t", "") for run in runs)

    def value(cell: Any) -> object:
        kind, written = cell.get("t", "n"), cell.findtext("v")
        if kind == "inlineStr" or not written:
            return "".join(map(text, cell.findall("is"))) or written
        if kind != "n":
            return parsers.get(kind, str)(written)
        if is_date.get(int(cell.get("s") or 0)):
            with suppress(OverflowError, ValueError):
                return dates.from_excel(float(written), epoch)
        return int(written) if written.isdecimal() else float(written)

    def rows(name: str) -> _Rows:
        number = 0
        for row in archive.elements(name, "row", most=limits.LARGEST_SHEET):
            number, column, cells = int(float(row.get("r", number + 1))), 0, {}
            for cell in row.findall("c"):
                column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
                cells[column - 1] = value(cell)
            yield number, cells

    strings = list(map(text, linked("sharedStrings", "si")))
    parsers: dict[str, Any] = {
        "s": lambda index: strings[int(index)],
        "b": lambda flag: flag in ("1", "true"),
        "d": dates.from_ISO8601,
    }
    formats, is_date, epoch = dict(BUILTIN_FORMATS), {}, dates.WINDOWS_EPOCH
    for style in linked("styles", "numFmt", "cellXfs"):
        if style.tag == "numFmt":
            formats[int(style.get("numFmtId"))] = style.get("formatCode")
        for index, cell_style in enumerate(style):
            is_date[index] = is_date_format(formats.get(int(cell_style.get("numFmtId", 0))))
    for entry in archive.elements(main, "workbookPr", "sheet"):
        if entry.get("date1904") in ("1", "true"):
            epoch = dates.MAC_EPOCH
        elif entry.get("id") and (link := links[entry.get("id")])[0] == "worksheet":
            yield entry.get("name"), entry.get("state", "visible") != "visible", rows(link[1])


def _xlsb(archive: _Archive, main: str, links: _Links) -> _Sheets:
    """Read the sheets of an .xlsb.

    pyxlsb is used only to split the records, because its own sheets skip several kinds of cell.
    """
    from pyxlsb import BIFF12Reader, biff12
    from pyxlsb.reader import RecordReader
    from xlrd import error_text_from_code

    def records(name: str, *kinds: int) -> Any:
        reader = BIFF12Reader(io.BytesIO(archive.read(name)))
        unparsed = SimpleNamespace(read=lambda body, _kind, size: RecordReader(body.read(size)))
        reader.handlers = dict.fromkeys(kinds, unparsed)
        return reader

    def rich_text(body: Any) -> object:
        body.skip(1)
        return body.read_string()

    shared = dict(links.values()).get("sharedStrings", "")
    found = records(shared, biff12.SI) if shared in archive.parts else ()
    strings = [rich_text(body) for _kind, body in found]
    # The keys are the record numbers of [MS-XLSB]. The second of a pair is for a formula's result.
    parsers = {
        1: lambda _blank: None,
        2: RecordReader.read_float,
        **dict.fromkeys((3, 11), lambda body: error_text_from_code.get(body.read_byte(), "#N/A")),
        **dict.fromkeys((4, 10), lambda body: bool(body.read_byte())),
        **dict.fromkeys((5, 9), RecordReader.read_double),
        **dict.fromkeys((6, 8), RecordReader.read_string),
        7: lambda body: strings[body.read_int()],
        62: rich_text,
    }
    # These records are like the first seven, but omit the column, which is the next one.
    short = {kind + 11: kind for kind in range(1, 8)}

    def rows(name: str) -> _Rows:
        number, column, cells = 0, -1, dict[int, object]()
        for kind, body in records(name, biff12.ROW, *parsers, *short):
            if kind == biff12.ROW:
                yield number, cells
                number, column, cells = body.read_int() + 1, -1, {}
            else:
                column = column + 1 if kind in short else body.read_int()
                _refuse_if(column >= limits.WIDEST_SHEET, DAMAGED_MESSAGE)
                body.skip(4)  # The style.
                cells[column] = parsers[short.get(kind, kind)](body)
        yield number, cells

    for _kind, body in records(main, biff12.SHEET):
        state, _number = body.read_int(), body.read_int()
        kind, name = links.get(body.read_string(), ("", ""))
        if kind == "worksheet":
            yield body.read_string(), state != 0, rows(name)


class _SingleUseChain(dict[int, int]):
    """Links between sectors.

    Each can be followed only once, because xlrd would follow a loop for ever.
    """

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
            yield row + 1, dict(enumerate(map(value, sheet.row_types(row), sheet.row_values(row))))

    _refuse_if(file.seek(0, io.SEEK_END) > limits.LARGEST_PART, TOO_LARGE)
    file.seek(0)
    quiet = SimpleNamespace(write=lambda _warning: None)
    document = xlrd.compdoc.CompDoc(file.read(), logfile=quiet)
    streams = {entry.name for entry in document.dirlist if entry.parent == 0}
    # A locked .xlsx is wrapped like an .xls.
    _refuse_if("EncryptedPackage" in streams, LOCKED_MESSAGE)
    _refuse_if("WordDocument" in streams, DOCUMENT_MESSAGE)
    document.SSAT = _SingleUseChain(enumerate(document.SSAT))
    stream = document.get_named_stream("Workbook") or document.get_named_stream("Book")
    book = xlrd.open_workbook(file_contents=stream, logfile=quiet, on_demand=True, ragged_rows=True)
    for index, name in enumerate(book.sheet_names()):
        yield name, bool(book._sheet_visibility[index]), rows(index)


def _ods(archive: _Archive) -> _Sheets:
    def rows() -> _Rows:
        number = 1
        for row in takewhile(lambda element: element.tag == "table-row", elements):
            repeats = max(1, int(row.get("number-rows-repeated", 1)))
            if cells := _ods_row(row):
                yield from ((number + repeat, cells) for repeat in range(repeats))
            number += repeats

    tags, hidden, current_table = ("style", "table-row", "table"), set(), None
    elements = archive.elements("content.xml", *tags, most=limits.LARGEST_SHEET)
    for element in elements:
        if element.tag == "style" and any(part.get("display") == "false" for part in element):
            hidden.add(element.get("name"))
        # A table with no name is a cache of another file's cells.
        elif element.tag == "table" and element.get("name") and element is not current_table:
            current_table = element
            yield element.get("name"), element.get("style-name") in hidden, rows()


def _ods_row(row: Any) -> dict[int, object]:
    column, cells = 0, dict[int, object]()
    for cell in row:
        repeats = max(1, int(cell.get("number-columns-repeated", 1)))
        if (value := _ods_value(cell)) != "":
            if column + repeats > limits.MOST_COLUMNS:
                raise limits.too_many_columns()
            cells |= dict.fromkeys(range(column, column + repeats), value)
        column += repeats
    return cells


def _ods_value(cell: Any) -> object:
    # Any other value, such as a duration, is read as the text that the cell shows.
    with suppress(KeyError, ValueError):
        match cell.get("value-type"):
            case "float" | "percentage" | "currency":
                return float(cell.attrib["value"])
            case "boolean":
                return cell.attrib["boolean-value"] == "true"
            case "date":
                return datetime.fromisoformat(cell.attrib["date-value"])
            case "time":
                return datetime.strptime(cell.attrib["time-value"], "PT%HH%MM%SS").time()
    for space in cell.iter():
        if space.tag in ("s", "tab", "line-break"):
            space.text = " "  # Use one space for a whole run, since a run may claim any length.
    # Take only the cell's own paragraphs. Those of a comment are nested deeper.
    return "\n".join("".join(paragraph.itertext()) for paragraph in cell.findall("p"))
