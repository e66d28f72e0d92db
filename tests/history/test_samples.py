import csv
import io
import json

import pytest

from tests.history.histories import SAMPLES, as_csv, as_workbook, audited, found

EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
TABLES = {
    "clean.csv": ("utf-8", ","),
    "faults.csv": ("utf-8", ","),
    "shoe-order.tsv": ("utf-8", "\t"),
    "spreadsheet-fi.csv": ("cp1252", ";"),
    "spreadsheet-zh.csv": ("utf-8-sig", ","),
}


def text_of(name):
    return (SAMPLES / name).read_text(encoding=TABLES.get(name, ["utf-8"])[0])


def assert_as_expected(name, content):
    codes = {"0": "P", "1": "B", "2": "T"} if "options" in EXPECTED[name] else None
    result = audited(content, codes=codes)
    assert result.coups == EXPECTED[name]["coups"]
    assert found(result) == list(map(tuple, EXPECTED[name]["findings"]))


@pytest.mark.parametrize("name", EXPECTED)
def test_samples_from_a_file_and_from_standard_input(cli, name):
    expected = EXPECTED[name]
    options = expected.get("options", [])
    piped = cli("audit - --json", *options, stdin=(SAMPLES / name).read_bytes())
    for run in (cli("audit --json", SAMPLES / name, *options), piped):
        assert run.json["coups"] == expected["coups"]
        assert [[f["record"], f["kind"]] for f in run.json["findings"]] == expected["findings"]
        assert run.status == bool(expected["findings"])


def test_digits_are_refused_without_their_codes(cli):
    run = cli("audit", SAMPLES / "results-digits.txt")
    assert (run.status, run.out) == (2, "")
    assert "--codes" in run.err


TEXT_CHANGES = {
    "upper": str.upper,
    "lower": str.lower,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "no last line end": str.rstrip,
    "title": lambda text: "Baccarat log, table 3\nExported: 2024-05-01\n\n" + text,
    "fence": lambda text: f"```\n{text}```\n",
    **{
        encoding: lambda text, encoding=encoding: text.encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030")
    },
}


@pytest.mark.parametrize("change", TEXT_CHANGES)
@pytest.mark.parametrize("name", EXPECTED)
def test_saved_again_as_text(name, change):
    assert_as_expected(name, TEXT_CHANGES[change](text_of(name)))


ROW_CHANGES = {
    **{mark: lambda rows, mark=mark: as_csv(rows, delimiter=mark) for mark in ",;\t|"},
    "quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "spaced": lambda rows: as_csv([[f" {cell} " for cell in row] for row in rows]),
    "reversed": lambda rows: as_csv([row[::-1] for row in rows]),
    "empty rows": lambda rows: as_csv([r for row in rows for r in (row, [""] * len(row))]),
    "empty columns": lambda rows: as_csv([["", *row, ""] for row in rows]),
    "separator line": lambda rows: "sep=;\n" + as_csv(rows, delimiter=";"),
    "workbook": lambda rows: as_workbook(Log=[[], ["My log"], *rows]),
}


@pytest.mark.parametrize("change", ROW_CHANGES)
@pytest.mark.parametrize("name", TABLES)
def test_saved_again_from_a_spreadsheet(name, change):
    rows = list(csv.reader(io.StringIO(text_of(name)), delimiter=TABLES[name][1]))
    assert_as_expected(name, ROW_CHANGES[change](rows))


def test_places_are_where_a_person_would_look():
    def places(content):
        return [finding.place for finding in audited(content).findings]

    assert places(text_of("spreadsheet-zh.csv")) == ["line 9"]  # Its header takes three lines.
    assert places(text_of("markers.json")) == ["index 7"]
    assert places(text_of("arrays.jsonl")) == ["line 4"]
    rows = [[], [], [None, "player", "banker"], [None, "9 K", "2 3 4"]]
    assert places(as_workbook(One=rows)) == ["row 4"]
    assert places(as_workbook(One=[], Two=rows)) == ["sheet Two, row 4"]
    nested = {"shoes": [{"hands": [{"player": "9 K", "banker": "2 3 4"}]}]}
    assert places(json.dumps(nested)) == ["index 0, in shoes[0].hands"]
