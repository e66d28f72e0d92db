"""Workbooks of every kind: what is read from them, and how they are refused."""

import io
import random
import struct
import zipfile
from contextlib import suppress
from datetime import date, datetime, time

import openpyxl
import pytest
import xlwt
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from xlwt.CompoundDoc import XlsDoc

from baccarat.errors import BaccaratError
from baccarat.history.formats.workbook import is_container, sheets

LONG = "x" * 32_000
VALUES = ["Egalité", 7, -0.95, True, date(2024, 5, 6), datetime(2024, 5, 6, 12), time(6), "#REF!"]
ODS = "application/vnd.oasis.opendocument.spreadsheet"


def read(data):
    return [(sheet.name, sheet.hidden, list(sheet.rows)) for sheet in sheets(io.BytesIO(data))]


def rows_of(data):
    return read(data)[0][2]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(rows, string="", before="", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(io.BytesIO(saved(openpyxl.Workbook()))) as empty:
        parts = {name: empty.read(name).decode() for name in empty.namelist()}
    strings = f'<Override PartName="/s.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", strings)
    parts["s.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{string}</t></si></sst>'
    sheet = f'<worksheet xmlns="{SHEET_MAIN_NS}"><dimension ref="A1"/>{rows}</worksheet>'
    return zipped(parts | {"xl/worksheets/sheet1.xml": before + sheet}, method)


def record(kind, body=b""):
    def number(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + number(n >> 7)

    return number(kind) + number(len(body)) + body


def wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def xlsb(rows, string="", start=0, width=1000):
    """Each row is its number and its cells; a cell is its record's kind and its value."""
    sheet = [record(148, struct.pack("<4I", 0, 0, 0, width - 1)), record(145)]
    for row, cells in rows:
        sheet.append(record(0, struct.pack("<I", row - 1)))
        for column, (kind, value) in enumerate(cells, start):
            sheet.append(record(kind, struct.pack("<II", column, 0) + value))
    links = "".join(f'<link Id="{name}" Target="worksheets/{name}.bin"/>' for name in "ab")
    parts = {
        "xl/_rels/workbook.bin.rels": f"<all>{links}</all>",
        "xl/workbook.bin": record(156, bytes(8) + wide("a") + wide("S"))
        + record(156, b"\1" + bytes(7) + wide("b") + wide("Old")),
        "xl/worksheets/a.bin": b"".join(sheet) + record(146),
        "xl/worksheets/b.bin": b"",
        "xl/sharedStrings.bin": record(19, b"\0" + wide(string)),
    }
    return zipped(parts)


def ods_row(*cells, times=1):
    start = f'<table:table-row table:number-rows-repeated="{times}">'
    return f"{start}{''.join(cells)}</table:table-row>"


def ods_cell(text="", attributes="", times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}" {attributes}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def ods(rows, hidden_rows="", manifest=""):
    spaces = " ".join(f'xmlns:{n}="{n}"' for n in ("office", "style", "table", "text", "calcext"))
    content = (
        f'<all {spaces}><style:style style:name="h"><style:table-properties table:display="false"/>'
        f'</style:style><table:table table:name="S">{rows}</table:table>'
        f'<table:table table:name="Old" table:style-name="h">{hidden_rows}</table:table></all>'
    )
    return zipped({"mimetype": ODS, "content.xml": content, "META-INF/manifest.xml": manifest})


def ole(stream_name, content=b"x"):
    XlsDoc().save(file := io.BytesIO(), content)
    old, new = (
        (name + "\0").encode("utf-16-le").ljust(64, b"\0") + struct.pack("<H", 2 * len(name) + 2)
        for name in ("Workbook", stream_name)
    )
    return file.getvalue().replace(old, new)


def sample_xlsx():
    book = openpyxl.Workbook()
    book.active.title = "S"
    for column, value in enumerate(VALUES, 3):
        book.active.cell(3, column, value)
    book.create_chartsheet("Chart")
    book.create_sheet("Old").sheet_state = "hidden"
    return saved(book)


def sample_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for column, value in enumerate(VALUES[:-1], 2):
        code = "d.m.yyyy" if isinstance(value, date | time) else "General"
        sheet.write(2, column, value, xlwt.easyxf(num_format_str=code))
    sheet.row(2).set_cell_error(9, "#REF!")
    book.add_sheet("Old").visibility = 1
    return saved(book)


def sample_xlsb():
    numbers = [(5, struct.pack("<d", number)) for number in (7, -0.95, 45418, 45418.5, 0.25)]
    cells = [(7, bytes(4)), *numbers[:2], (4, b"\1"), *numbers[2:], (3, b"\x17")]
    return xlsb([(3, cells)], "Egalité", start=2)


def sample_ods():
    typed = [
        ("float", "value", 7),
        ("currency", "value", -0.95),
        ("boolean", "boolean-value", "true"),
        ("date", "date-value", "2024-05-06"),
        ("date", "date-value", "2024-05-06T12:00:00"),
        ("time", "time-value", "PT06H00M00S"),
    ]
    cells = [ods_cell("?", f'office:value-type="{t}" office:{k}="{v}"') for t, k, v in typed]
    error = ods_cell("#REF!", 'office:string-value="" calcext:value-type="error"')
    return ods(ods_row(times=2) + ods_row(ods_cell(times=2), ods_cell("Egalité"), *cells, error))


SAMPLES = [sample_xlsx, sample_xls, sample_xlsb, sample_ods]


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_format_gives_the_same_values_in_the_same_places(sample):
    assert is_container(sample()[:16])
    values = [None, None, *VALUES]
    if sample is sample_xlsb:
        values[6:9] = 45418, 45418.5, 0.25  # pyxlsb does not tell dates from numbers.
    expected = [("S", False, [(3, values)]), ("Old", True, [])]
    assert repr(read(sample())) == repr(expected)


def test_text_is_no_container():
    assert not any(map(is_container, [b"", b"PK,winner\n", b"SQLite,winner\n"]))


def test_a_formula_gives_its_result():
    cells = '<c><f>1+1</f><v>2</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c>'
    assert rows_of(xlsx(f"<row>{cells}</row>")) == [(1, [2, "#DIV/0!"])]


def test_ods_spaces_comments_and_repeats():
    note = "<table:table-cell><office:annotation><text:p>no</text:p></office:annotation>"
    text = '<text:p>a<text:s text:c="9999999999"/>b</text:p><text:p>c</text:p>'
    cell = f"{note}{text}</table:table-cell>"
    data = ods(ods_row(cell, ods_cell("P", times=2), times=2))
    assert rows_of(data) == [(row, ["a b\nc", "P", "P"]) for row in (1, 2)]


def test_a_sheet_may_be_left_half_read():
    book = sheets(io.BytesIO(ods(ods_row(ods_cell("P")) * 2000, ods_row(ods_cell("B")))))
    assert next(next(book).rows) == (1, ["P"])
    assert list(next(book).rows) == [(1, ["B"])]


def test_far_cells_and_formatting_to_the_edge_are_read():
    far = [(1_000_000, [None] * 998 + [1])]
    row = '<row r="1000000"><c r="ALK1000000"><v>1</v></c><c r="XFD1000000" s="1"/></row>'
    assert rows_of(xlsx(row)) == far
    assert rows_of(xlsb([(1_000_000, [(4, b"\1"), (1, b"")])], start=998)) == far
    one = ods_cell("1", 'office:value-type="float" office:value="1"')
    blank = ods_row(ods_cell(times=16_384), times=999_999)
    assert rows_of(ods(blank + ods_row(ods_cell(times=998), one, ods_cell(times=15_000)))) == far


def one_string_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for row in range(5_000):
        sheet.write(row, 0, LONG)
    return saved(book)


def looping_xls():
    data = bytearray(ole("Workbook"))
    root = data.index("Root Entry".encode("utf-16-le"))
    struct.pack_into("<ii", data, root + 116, 1, 7 * 512)  # Short streams live in sectors 1 to 7.
    struct.pack_into("<ii", data, root + 128 + 116, 0, 100)
    struct.pack_into("<ii", data, 60, 0, 1)  # Their links are in sector 0, and all say 0.
    data[512:1024] = bytes(512)
    struct.pack_into("<i", data, 512 * (1 + struct.unpack_from("<i", data, 76)[0]), -2)
    return bytes(data)


TOO_MUCH, TOO_WIDE, DAMAGED = "unpacks to too much", "more than 1,000 columns", "damaged"
SHARED_ROW = '<row><c t="s"><v>0</v></c></row>'
BOF = struct.pack("<6H", 0x809, 16, 0x600, 5, 0, 0) + bytes(8)
REFUSED = {
    "one string, xlsx": (lambda: xlsx(SHARED_ROW * 100_000, LONG), TOO_MUCH),
    "one string, xlsb": (
        lambda: xlsb([(row, [(7, bytes(4))]) for row in range(1, 5_000)], LONG, width=1),
        TOO_MUCH,
    ),
    "one string, xls": (one_string_xls, TOO_MUCH),
    "one string, ods": (lambda: ods(ods_row(ods_cell(LONG), times=100_000)), TOO_MUCH),
    "repeated rows": (lambda: ods(ods_row(ods_cell("P" * 1000), times=10**12)), TOO_MUCH),
    "repeated cells": (lambda: ods(ods_row(ods_cell("P", times=10**12))), TOO_WIDE),
    "far column": (lambda: xlsx('<row><c r="ALM1"><v>1</v></c></row>'), TOO_WIDE),
    "far row": (lambda: xlsx('<row r="999999999999"/>'), TOO_MUCH),
    "padded rows": (lambda: xlsx('<row><c r="XFD1"/></row>' * 2000), TOO_MUCH),
    "claimed width": (lambda: xlsb([(1, [])], width=2**31), DAMAGED),
    "long row": (lambda: xlsx(SHARED_ROW, LONG * 4), "At Sheet!A1, a row"),
    "zip bomb": (lambda: xlsx("<row/>" * 10**7), TOO_MUCH),
    "endless row": (lambda: xlsx("".join(f'<c s="{n}"/>' for n in range(10**6))), TOO_MUCH),
    "bzip2": (lambda: xlsx("", method=zipfile.ZIP_BZIP2), DAMAGED),
    "entities": (lambda: xlsx("&a;", before='<!DOCTYPE w [<!ENTITY a "b">]>'), DAMAGED),
    "looping sectors": (looping_xls, DAMAGED),
    "zip": (lambda: zipped({"shoe.csv": "P"}), "zip archive"),
    "empty zip": (lambda: zipped({}), "zip archive"),
    "docx": (lambda: zipped({"word/document.xml": ""}), "Word"),
    "doc": (lambda: ole("WordDocument"), "Word"),
    "odt": (lambda: zipped({"mimetype": ODS.replace("spreadsheet", "text")}), "text document"),
    "pdf": (lambda: b"%PDF-1.7\n", "PDF"),
    "sqlite": (lambda: b"SQLite format 3\0", "SQLite"),
    "locked xlsx": (lambda: ole("EncryptedPackage"), "password"),
    "locked xls": (lambda: ole("Workbook", BOF + struct.pack("<HH", 0x2F, 6)), "password"),
    "locked ods": (lambda: ods("", manifest="<m:encryption-data/>"), "password"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals(case):
    build, words = REFUSED[case]
    data = build()
    assert is_container(data)
    with pytest.raises(BaccaratError, match=words):
        read(data)


@pytest.mark.parametrize("sample", SAMPLES)
def test_damage_raises_nothing_else_and_prints_nothing(sample, capfd):
    data, chance = sample(), random.Random(1)
    for cut in (10, len(data) // 2):
        with pytest.raises(BaccaratError, match=DAMAGED):
            read(data[:cut])
    for _ in range(100):
        damaged = bytearray(data)
        for at in chance.sample(range(len(data)), 3):
            damaged[at] = chance.randrange(256)
        with suppress(BaccaratError):
            read(bytes(damaged))
    assert capfd.readouterr() == ("", "")
