"""Tests which columns `convert` keeps, and that it warns about the others."""

import csv
import io

import pytest

from baccarat.history import read
from tests.history.histories import as_csv, audited, file_of, found, own_rows
from tests.promises.kept import VERSION_1, VERSION_2

ROWS = own_rows(60)
CARDS = ["player_cards", "banker_cards"]
LOST = "These columns are not carried over: "


def pairs_of(row):
    return tuple(row[hand][0] == row[hand][3] for hand in CARDS)


def marks(row, style):
    player, banker = pairs_of(row)
    if style == "one column":
        return {"pairs": ["none", "Player", "Banker", "both"][player + 2 * banker]}
    yes, no = {"yes and no": ("yes", "no"), "ticks": ("x", "")}[style]
    return {"player_pair": yes if player else no, "banker_pair": yes if banker else no}


def convert(cli, rows, options=""):
    run = cli(f"convert - {options}", stdin=rows if isinstance(rows, str) else as_csv(rows))
    assert run.status == 0, run.err
    return run


def test_one_coup_with_a_pair_and_no_cards(cli):
    run = convert(cli, "winner,player_pair,banker_pair\nB,yes,no\n")
    (coup,) = read(file_of(run.out))
    assert (coup.winner, coup.player_pair, coup.banker_pair) == ("banker", True, False)
    assert LOST not in run.err


@pytest.mark.parametrize("names", [["winner"], [*CARDS, "winner"]], ids=["no cards", "cards"])
@pytest.mark.parametrize("style", ["yes and no", "ticks", "one column"])
def test_pairs_survive_with_their_faults(cli, style, names):
    rows = [{name: row[name] for name in names} | marks(row, style) for row in ROWS]
    wrong = next(n for n, row in enumerate(ROWS) if not any(pairs_of(row)))
    rows[wrong] |= marks(next(row for row in ROWS if any(pairs_of(row))), style)
    original, result = as_csv(rows), convert(cli, rows).out
    before, after = (cli("roads - --json", stdin=text).json for text in (original, result))
    assert after == before
    assert all(any(bead[f"{s}_pair"] for bead in after["bead_plate"]) for s in ("player", "banker"))
    before, after = audited(original), audited(result)
    assert (after.verdict, after.coups) == (before.verdict, 60)
    assert found(after) == found(before) == [(wrong + 1, "winner")] * (len(names) > 1)


@pytest.mark.parametrize("kept", [VERSION_1, VERSION_2], ids=["version 1", "version 2"])
def test_each_version_of_the_history_file_converts_to_itself(cli, kept):
    def cells(text):
        return [{k: v for k, v in row.items() if v} for row in csv.DictReader(io.StringIO(text))]

    text = (kept / "history.csv").read_text()
    run = convert(cli, text)
    assert (cells(run.out), len(run.err.splitlines())) == (cells(text), 1)
    assert ("player_pair" in run.out) == (kept == VERSION_2)
    assert audited(text).verdict == "clean"


def test_a_mapping_of_version_2_opens():
    text = "a,b,c,d,e,f\n4 4,ohi,2 2,ohi,1,kaksi\n2 3,4,7 K,ohi,1,kaksi\n9 K,ohi,2 3,ohi,1,ohi\n"
    assert found(audited(text, mapping=VERSION_2 / "mapping.toml")) == [(2, "winner")] * 2


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("dealer", lambda row: "Ann"),
        ("table", lambda row: "7"),
        ("mood", lambda row: "fine"),
        ("result", lambda row: row["winner"]),
        ("natural", lambda row: "no"),
    ],
)
def test_a_column_that_is_not_carried_over_is_named(cli, name, cell):
    options = f"--column natural={name}" * (name == "natural")
    err = convert(cli, [row | {name: cell(row)} for row in ROWS], options).err
    assert err.splitlines()[1:] == [f"{LOST}“{name}”."]


def test_a_net_without_stakes_is_named(cli):
    rows = [{name: row[name] for name in (*CARDS, "net")} for row in ROWS]
    assert f"{LOST}“net”." in convert(cli, rows, "--column net=net").err


def test_a_stake_on_an_unknown_bet_is_named(cli):
    text = "winner,bet,stake,net\nP,player,5,5\nP,banker,5,-5\nP,tie,5,-5\nB,{},5,-5\n"
    options = "--column winner=winner --column bet=bet"
    assert "“moon” is not a known bet" in convert(cli, text.format("moon"), options).err
    assert "carried over" not in convert(cli, text.format("tie"), options).err


def test_labels_that_become_numbers_are_named(cli):
    rows = [row | {"shoe": "A" + row["shoe"], "coup": "r" + row["coup"]} for row in ROWS]
    assert "the labels in “shoe” and “coup”." in convert(cli, rows).err


def test_the_totals_of_a_call_are_named(cli):
    assert "not the totals" in convert(cli, "coup,winner\n1,Banker wins 7 over 6\n").err
