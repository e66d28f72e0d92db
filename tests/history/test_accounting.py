"""Each row is a coup or is skipped for a reason, and what is left over is reported."""

import json

import pytest

from baccarat import BaccaratError
from baccarat.history import limits
from tests.history.histories import as_csv, as_workbook, audited, found, notes, own_rows

COUP = ["player_cards", "banker_cards", "winner"]
ROWS = [{name: row[name] for name in COUP} for row in own_rows(60)]


def taking_turns(tables):
    """Each table repeats a coup number once."""
    head = ["table", "shoe", "coup", "player", "banker"]
    return [head, *([t, 1, n, "9 K", "2 3"] for n in (1, 2, 3, 2) for t in range(tables))]


@pytest.mark.parametrize("tables", [64, 65, 300])
def test_many_tables_may_take_turns(tables):
    assert audited(taking_turns(tables)).faults == tables


def test_too_many_tables_are_reported():
    result = audited(taking_turns(limits.OPEN_SHOES + 1))
    assert result.verdict != "clean"
    assert "Sort the file" in notes(result)


def test_a_second_set_of_coups_beside_the_first_is_asked_about(cli):
    others = own_rows(120)[60:]
    rows = [
        row | {"uno": other["player_cards"], "dos": other["banker_cards"]}
        for row, other in zip(ROWS, others, strict=True)
    ]
    run = cli("audit - --json", stdin=as_csv(rows).encode())
    assert (run.status, "--column ignore=uno,dos" in run.err) == (2, True)
    assert audited(rows, columns={"ignore": "uno,dos"}).verdict == "clean"


def test_money_that_was_not_checked_makes_it_partial():
    assert audited([row | {"profit": 10 - n} for n, row in enumerate(ROWS)]).verdict == "partial"


def test_every_column_is_listed():
    result = audited([row | {"mood": "fine"} for row in ROWS])
    assert [(c.name, c.role) for c in result.columns][-1] == ("mood", "ignore")
    assert result.verdict == "clean"


@pytest.mark.parametrize("where", ["below", "beside"])
def test_a_tally_is_no_coup(where):
    rows = [COUP, *(list(row.values()) for row in ROWS)]
    for n, tally in enumerate([["Banker", 28], ["Player", 26], ["Tie", 6], ["Total", 60]]):
        if where == "beside":
            rows[n + 1] += [None, *tally]
        else:
            rows += [[], tally] if not n else [tally]
    result = audited(as_workbook(Log=rows))
    assert (result.coups, result.verdict) == (60, "clean")


def test_a_sheet_of_notes_is_skipped_and_one_of_coups_is_not():
    remarks = [["Remember the commission"], ["Ask about Tuesday"]]
    assert audited(as_workbook(Log=ROWS, Notes=remarks)).verdict == "clean"
    coded = [["winner"], *([n % 3] for n in range(30))]
    result = audited(as_workbook(Log=ROWS, More=coded))
    assert (result.coups, result.verdict) == (60, "partial")


def test_the_coups_are_found_after_other_long_lists():
    document = {"ticks": [{"n": n, "text": "tick " * 100} for n in range(3_000)], "coups": ROWS}
    result = audited(json.dumps(document))
    assert (result.coups, result.verdict) == (60, "clean")


def test_a_row_for_each_card_as_it_comes_is_one_coup():
    rows = []
    for row in own_rows(40):
        opening = {name: " ".join(row[name].split()[:2]) for name in COUP[:2]}
        whole = {name: row[name] for name in COUP}
        rows += [{"coup": row["coup"], **part} for part in (opening | {"winner": ""}, whole)]
    result = audited(rows)
    assert (result.coups, found(result)) == (40, [])


def test_each_hand_may_have_its_own_mark_for_a_natural():
    def natural(row, side):
        return len(row[f"{side}_cards"].split()) == 2 and row[f"{side}_total"] in "89"

    rows = [
        row | {f"{side}_natural": natural(row, side) for side in ("player", "banker")}
        for row in own_rows(60)
    ]
    assert audited(rows).verdict == "clean"
    rows[9]["banker_natural"] ^= True
    assert found(audited(rows)) == [(10, "winner")]


def test_names_of_tables_are_no_results():
    with pytest.raises(BaccaratError, match="No column of cards"):
        audited([{"room": f"B{n:02}", "table name": f"B{n}", "open": "yes"} for n in range(1, 9)])


def test_text_that_starts_in_ascii_may_go_on_in_utf_8():
    result = audited("winner\n" + "banker\nplayer\n" * 20_000 + "庄\n")
    assert (result.encoding, result.coups, result.faults) == ("utf-8", 40_001, 0)
