import io
import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat import BaccaratError
from baccarat.history import audit, read_roads
from baccarat.history.cells import numbers as cells
from baccarat.history.limits import LONGEST_ROW, LONGEST_SHOE
from baccarat.history.report.data import audit_data
from baccarat.history.report.page import audit_html
from tests.history.histories import SAMPLES, as_workbook, audited, file_of, found

BOOK = as_workbook(Log=[["player", "banker"], ["9 K", "2 3"]])
COUP = '{"player": "9 K", "banker": "2 3"}'
LONG = "x" * (LONGEST_ROW + 20_000)


def with_far_cell():
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as book, zipfile.ZipFile(data, "w") as copy:
        for name in book.namelist():
            copy.writestr(name, book.read(name).replace(b'r="B2"', b'r="XFD1048576"'))
    return data.getvalue()


REFUSED = {
    "empty": (b"", "empty"),
    "blank": (" \n\n", "empty"),
    "only a mark": (b"\xef\xbb\xbf", "empty"),
    "only a header": ("player_cards,banker_cards\n", "no coups"),
    "empty array": ("[]", "no coups"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 40, "a picture"),
    "zeros": (bytes(5000), "neither text"),
    "prose": ("Dear diary,\ntoday I lost.\n", "--column"),
    "other data": ("city,people\nOulu,200000\n", "--column"),
    "one hand": ("player_cards,x\n9 K,1\n", "--column banker_cards"),
    "digits": ("round,result\n1,0\n2,1\n", "--codes"),
    "colours": ("R,B,R,R,B,G\n", "--codes"),
    "huge number": ("[" + "9" * 5000 + "]", "no coups"),
    "unknown words": ("round,winner\n1,red\n2,blue\n", "--codes"),
    "cut-off workbook": (BOOK[:2000], "cut off"),
    "cut-off json": ('[{"player": "9', "cut off"),
    "broken after a marker": ('[{"marker": "new shoe"}, {"round": oops}]', "not valid JSON"),
    "python, not json": ("{'player': '9 K'}\n", "not valid JSON"),
    "long field": (f"player,banker,note\n9 K,2 3,{LONG}\n", "limit"),
    "long json field": (f'[{COUP}, {{"note": "{LONG}"}}]', "limit"),
    "long json line": (f'{COUP}\n{COUP}\n{{"note": "{LONG}"}}\n', "limit"),
    "wide": ("player,banker" + ",x" * 2000 + "\n9 K,2 3\n", "columns"),
    "deep": ("[" * 100_000, "nested"),
    "deep line": (f"{COUP}\n{COUP}\n" + '{"a":' * 5000 + "1" + "}" * 5000, "nested"),
    "far cell": (with_far_cell(), "1,000 columns"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refused_with_the_cause(cli, name):
    content, cause = REFUSED[name]
    run = cli("audit -", stdin=content)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
    assert len(run.err) < 900


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--column winer=winner", "Did you mean"),
        ("--column winner=victor", "no column"),
        ("--column winner", "winner=call"),
        ("--column stake=1,2", "one column"),
        ("--column bet_lucky=net", "--bet"),
        ("--codes 0=X", "P, B or T"),
        ("--codes 0=P,0=B", "twice"),
        ("--encoding klingon", "utf-8"),
        ("--encoding base64", "utf-8"),
    ],
)
def test_bad_options(cli, options, cause):
    run = cli(f"audit {options}", SAMPLES / "clean.csv")
    assert (run.status, cause in run.err) == (2, True)


def test_a_missing_file_a_folder_and_a_file_open_as_text(tmp_path):
    for source, cause in [
        (tmp_path / "x", "no such"),
        (tmp_path, "folder"),
        (io.StringIO("B"), "rb"),
    ]:
        with pytest.raises(BaccaratError, match=cause):
            audit(source)


@pytest.mark.parametrize(
    "content",
    [
        "player,banker,winner\n9 K,2 3,P\n9 K,2 3",
        f'[{COUP}, {{"player": "9',
        f"[{COUP},",
        f'{COUP}\n{{"player": "9',
    ],
)
def test_a_file_cut_off_after_some_coups_is_not_clean(content):
    assert found(audited(content)) == [(2, "unreadable")]


@pytest.mark.parametrize(
    "content",
    [
        'player,banker\n9 K,2 3\n"9 K,2 3\n"9 K",2 3 4\n',
        "shoe,coup,player,banker\n1,1,9 K,2 3\n1,2\n1,3,9 K,2 3 4\n",
        "player,banker\n9 K,2 3\n9,K,2,3\n9 K,2 3 4\n",
        f'{COUP}\n{{"player": oops}}\n{{"player": "9 K", "banker": "2 3 4"}}\n',
        f'[{COUP}, 17, {{"player": "9 K", "banker": "2 3 4"}}]',
    ],
)
def test_one_bad_row_never_stops_the_rest(content):
    assert found(audited(content)) == [(2, "unreadable"), (3, "draw")]


def test_a_list_longer_than_any_shoe_is_audited_but_has_no_roads():
    results = "BPT" * LONGEST_SHOE
    assert audited(results).coups == len(results)
    with pytest.raises(BaccaratError, match="Mark where shoes start"):
        read_roads(file_of(results))


@pytest.mark.parametrize(
    ("text", "mark", "cents"),
    [
        ("1,234.50", "", 123450),
        ("1.234,50 €", "", 123450),
        ("1\xa0234,5", "", 123450),
        ("1,000", "", 100000),
        ("1,000", ",", 100),
        ("1.000", ".", 100),
        ("1.000", ",", 100000),
        ("−9.50", "", -950),
        ("(9.50)", "", -950),
        ("9.50-", "", -950),
        ("2.5e1", "", 2500),
        ("9.499999999999998", "", 950),
    ],
)
def test_amounts(text, mark, cents):
    assert cells.read_amount(text, mark) == cents * cells.MICROS_A_CENT


@pytest.mark.parametrize("text", ["1,2,3", "1.2.3", "ten", "inf", "(5", "1e999", "12,34.5"])
def test_not_amounts(text):
    assert cells.read_amount(text) is None


def survives(content):
    with suppress(BaccaratError):
        result = audited(content)
        assert result.coups > 0
        json.dumps(audit_data(result), allow_nan=False)
        audit_html(result)


NAMES = st.sampled_from(
    [
        "player",
        "banker",
        "cards",
        "winner",
        "result",
        "shoe",
        "coup",
        "bet",
        "bets",
        "stake",
        "net",
        "payout",
        "bet_tie",
        "p1",
        "p2",
        "b1",
        "b2",
        "player_total",
        "banker_total",
        "tie",
        "results",
        "rank",
        "suit",
        "hands",
        "table",
        "player_pair",
    ]
)
CELLS = st.sampled_from(
    ["", "9 K", "2 3 4", "K", "0", "7", "12", "B", "tie", "10.5", "-1", "x", '"', "new shoe", "BPT"]
) | st.text(max_size=6)
VALUES = st.recursive(
    CELLS | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner, max_size=5),
    max_leaves=20,
)


@given(st.binary(max_size=200))
def test_any_bytes_raise_only_the_products_error(data):
    survives(data)


@given(st.lists(NAMES, min_size=1), st.lists(st.lists(CELLS, max_size=7)), st.sampled_from(",;\t "))
def test_any_table_raises_only_the_products_error(names, rows, separator):
    survives("\n".join(map(separator.join, [names, *rows])))


@given(st.lists(VALUES, max_size=4))
def test_any_json_raises_only_the_products_error(values):
    survives(json.dumps(values))
    survives("\n".join(map(json.dumps, values)))


@given(st.sampled_from([BOOK, *(p.read_bytes() for p in sorted(SAMPLES.rglob("*.*")))]), st.data())
def test_any_damage_raises_only_the_products_error(sample, data):
    start = data.draw(st.integers(0, len(sample)))
    end = data.draw(st.integers(start, start + 8) | st.just(len(sample)))
    survives(sample[:start] + data.draw(st.binary(max_size=8)) + sample[end:])


def test_a_whole_last_row_without_a_line_end_is_not_cut_off():
    assert audited("player,banker" + "\n9 K,2 3" * 700).faults == 0


def test_codes_in_one_column_do_not_stop_the_winners_in_another():
    assert audited("result,winner\n0,B\n1,P\n").coups == 2
