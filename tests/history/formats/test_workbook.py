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
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS
from xlwt.CompoundDoc import XlsDoc

from baccarat.errors import BaccaratError
from baccarat.history.formats.workbook import SIGNATURES, sheets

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


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def link(name, kind, target):
    return f'<Relationship Id="{name}" Type="{REL_NS}/{kind}" Target="{target}"/>'


def xlsx(rows, string="", before="", method=zipfile.ZIP_DEFLATED):
    parts, links = unzipped(saved(openpyxl.Workbook())), "xl/_rels/workbook.xml.rels"
    parts[links] = parts[links].replace("</", link("s", "sharedStrings", "../s.xml") + "</")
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
            place = b"" if 12 <= kind <= 18 else struct.pack("<I", column)  # Short ones have none.
            sheet.append(record(kind, place + bytes(4) + value))
    links = "".join(link(name, "worksheet", f"worksheets/{name}.bin") for name in "ab")
    links += link("s", "sharedStrings", "sharedStrings.bin")
    parts = {
        "_rels/.rels": f"<all>{link('w', 'officeDocument', 'xl/workbook.bin')}</all>",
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
    assert sample().startswith(SIGNATURES)
    values = [None, None, *VALUES]
    if sample is sample_xlsb:
        values[6:9] = 45418, 45418.5, 0.25  # The styles of an .xlsb are not read.
    expected = [("S", False, [(3, values)]), ("Old", True, [])]
    assert repr(read(sample())) == repr(expected)


STRICT = "http://purl.oclc.org/ooxml/"
VALID_CHANGES = {
    "an empty fill": {"<fill><patternFill /></fill>": "<fill/>"},
    "an odd font": {'<family val="2" />': '<family val="34"/>'},
    "strict": {SHEET_MAIN_NS: STRICT + "spreadsheetml/main", REL_NS: STRICT + "relationships"},
    "another main part": {"workbook.xml": "Book2.xml"},
    "another folder": {"xl/": "data/"},
    "relative links": {'Target="/xl/': 'Target="./'},
}


@pytest.mark.parametrize("name", VALID_CHANGES)
def test_how_an_xlsx_is_packed_or_styled_does_not_matter(name):
    parts = unzipped(sample_xlsx())
    for old, new in VALID_CHANGES[name].items():
        assert any(old in text for text in parts.values())
        parts = {key.replace(old, new): text.replace(old, new) for key, text in parts.items()}
    assert repr(read(zipped(parts))) == repr(read(sample_xlsx()))


def test_dates_may_count_from_1904_or_be_written_out():
    book = openpyxl.Workbook()
    book.epoch = datetime(1904, 1, 1)
    book.active.append([date(2024, 5, 6)])
    written = xlsx('<row><c t="d"><v>2024-05-06</v></c></row>')
    assert rows_of(saved(book)) == rows_of(written) == [(1, [date(2024, 5, 6)])]


def test_xlsx_cells_may_be_out_of_order_and_in_several_fonts():
    runs = "<r><t>9 </t></r><r><t>K</t></r><rPh><t>not shown</t></rPh>"
    cells = f'<c r="C1" t="inlineStr"><is>{runs}</is></c><c r="A1"><v>{2**60 + 1}</v></c>'
    assert rows_of(xlsx(f"<row>{cells}</row>")) == [(1, [2**60 + 1, None, "9 K"])]


def test_every_kind_of_xlsb_cell_is_read_in_its_long_and_its_short_form():
    bodies = [b"", struct.pack("<I", 7 << 2 | 2), b"\x17", b"\1", struct.pack("<d", 0.5)]
    bodies += [wide("own"), bytes(4)]
    cells = [*enumerate(bodies, 1), *enumerate(bodies, 12), (62, b"\0" + wide("rich"))]
    values = [None, 7, "#REF!", True, 0.5, "own", "shared"]
    assert rows_of(xlsb([(1, cells)], "shared", width=1)) == [(1, [*values, *values, "rich"])]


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


def numbered_rows(*numbers):
    return "".join(f'<row r="{number}"><c><v>1</v></c></row>' for number in numbers)


def without(missing):
    return zipped({name: text for name, text in unzipped(sample_xlsx()).items() if name != missing})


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
    "padded rows": (lambda: xlsx('<row><c r="ALL1"><v>1</v></c></row>' * 21_000), TOO_MUCH),
    "impossible column": (lambda: xlsb([(1, [(1, b"")])], start=2**31), DAMAGED),
    "rows out of order, xlsx": (lambda: xlsx(numbered_rows(1, 3, 2)), "out of order"),
    "a row twice": (lambda: xlsx(numbered_rows(1, 1)), "out of order"),
    "rows out of order, xlsb": (lambda: xlsb([(n, [(4, b"\1")]) for n in (2, 1)]), "out of order"),
    "a missing sheet": (lambda: without("xl/worksheets/sheet1.xml"), DAMAGED),
    "missing links": (lambda: without("_rels/.rels"), DAMAGED),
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
    "locked xlsx": (lambda: ole("EncryptedPackage"), "password"),
    "locked xls": (lambda: ole("Workbook", BOF + struct.pack("<HH", 0x2F, 6)), "password"),
    "locked ods": (lambda: ods("", manifest="<m:encryption-data/>"), "password"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals(case):
    build, words = REFUSED[case]
    data = build()
    assert data.startswith(SIGNATURES)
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
