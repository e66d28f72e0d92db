"""Small files of the kinds that are easiest to misread."""

import json

import pytest

from tests.history.histories import SAMPLES

HARD = SAMPLES / "hard"
EXPECTED = {
    f"{folder}/{name}": expected
    for folder in ("hard", "misread")
    for name, expected in json.loads((SAMPLES / folder / "expected.json").read_bytes()).items()
}


@pytest.mark.parametrize("name", EXPECTED)
def test_it_is_read_rightly_or_asked_about(cli, name):
    expected = EXPECTED[name]
    run = cli("audit --json", SAMPLES / name, *expected.get("options", []))
    assert expected.get("says", "") in run.out + run.err
    assert "never_says" not in expected or expected["never_says"] not in run.out + run.err
    if run.status == 2:
        assert expected.get("may_ask") or not expected["coups"]
        assert run.out == ""
    else:
        assert run.json["coups"] == expected["coups"]
        assert run.json["shoes"] == expected.get("shoes", run.json["shoes"])
        assert [[f["record"], f["kind"]] for f in run.json["findings"]] == expected["findings"]


@pytest.mark.parametrize(
    "name",
    [
        "misread/lists-padded-with-ties.json",
        "misread/a-shoe-a-line.txt",
        "misread/aligned-under-notes.txt",
    ],
)
def test_it_needs_no_question(cli, name):
    assert cli("audit", SAMPLES / name, *EXPECTED[name].get("options", [])).status != 2


def test_a_hidden_sheet_is_named_and_can_be_chosen(cli):
    result = cli("audit --json", HARD / "hidden-sheet.xlsx").json
    assert result["verdict"] == "partial"
    (note,) = (note["message"] for note in result["notes"] if "hidden" in note["message"])
    name = note.rpartition("--sheet ")[2].strip('"')
    chosen = cli("audit --json", HARD / "hidden-sheet.xlsx", "--sheet", name).json
    assert {column["sheet"] for column in chosen["columns"]} == {name}


def test_findings_say_when_they_rest_on_an_inference(cli):
    inferred = cli("audit --json", HARD / "own-headings.xlsx").json["findings"]
    assert [(f["inferred"], "inferred" in f["message"]) for f in inferred] == [
        (False, False),
        (True, True),
    ]
    named = cli("audit --json", HARD / "totals-all-wrong.csv").json["findings"]
    assert not any(finding["inferred"] for finding in named)


def test_roads_ask_about_an_unknown_result_too(cli):
    run = cli("roads", HARD / "unknown-letter.csv")
    assert (run.status, run.out) == (2, "")
    assert "--codes D=T" in run.err
