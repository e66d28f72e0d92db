import csv
import signal
import subprocess
import sys
from decimal import Decimal

import pytest

from baccarat import BaccaratError, load_table
from baccarat.cli.bet_entry import parse_stakes, short_names
from baccarat.game.table_bets import with_bets
from tests.catalogue import ORDINARY_BETS


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize(
    ("line", "stakes"),
    [
        ("b 10", {"banker": "10"}),
        ("B10, t=1", {"banker": "10", "tie": "1"}),
        ("25 player", {"player": "25"}),
        ("jakaja 1 000,50", {"banker": "1 000,50"}),
        ("p8", {"player": "8"}),
        ("panda-8 5 d2", {"panda-8": "5", "dragon-7": "2"}),
    ],
)
def test_bet_entry(line, stakes):
    assert parse_stakes(line, load_table("ez")) == stakes


@pytest.mark.parametrize("line", ["b", "10", "b 1 b 2", "x 5", "b 5 x 5", "b 5 t", "="])
def test_unclear_bet_entry_is_refused(line):
    with pytest.raises(BaccaratError):
        parse_stakes(line, load_table())


def test_every_short_name_finds_its_bet():
    table = with_bets(load_table(), ORDINARY_BETS)
    for name, short in short_names(table).items():
        assert parse_stakes(f"{short} 5", table) == {name: "5"}


def test_a_whole_shoe_from_a_pipe(cli, tmp_path):
    path = tmp_path / "history.csv"
    run = cli("play --seed 1 --history", path, stdin="b 10 pp 1\nw\nr\n?\nrules\n" + "\n" * 90)
    played = rows(path)
    assert (run.status, len(played), played[-1]["shoe"]) == (0, 92, "2")
    assert [(row["bet_banker"], row["net"]) for row in played[:3]] == [
        ("10.00", "8.50"),
        ("", ""),
        ("10.00", "-11.00"),
    ]
    balance = 1000 + sum(Decimal(row["net"] or 0) for row in played)
    assert f"You leave with {balance:,}" in run.out
    assert run.out.index("cut card is out") < run.out.index("last coup of the shoe")
    assert "Shoe 2 is shuffled" in run.out
    assert "Big eye boy" in run.out


def test_finnish_play(cli):
    run = cli("play --seed 1 --lang fi", stdin="j 10,50\nlisää 1 000\nlopeta\nj 5\n")
    assert "Pelattuja kierroksia: 1." in run.out
    assert "Saldosi on lopuksi 2\xa0009,97." in run.out


def test_a_refused_line_deals_nothing(cli):
    run = cli("play --seed 1 --bankroll 20", stdin="b 21\nb -1\nb 1.005\nb ten\nb 5\n")
    assert (run.status, len(run.err.splitlines())) == (2, 4)
    assert "Coups played: 1." in run.out


def test_a_history_is_continued_and_never_overwritten(cli, tmp_path):
    path = tmp_path / "history.csv"
    cli("play --history", path, stdin="b 1\n\n")
    first = path.read_bytes()
    path.write_bytes(first.rstrip())
    cli("play --history", path, stdin="w\n")
    assert path.read_bytes().startswith(first)
    assert [(row["shoe"], row["coup"]) for row in rows(path)] == [
        ("1", "1"),
        ("1", "2"),
        ("2", "1"),
    ]

    kept = path.read_bytes()
    assert cli("play --table ez --history", path, stdin="w\n").status == 2
    assert path.read_bytes() == kept


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_a_settled_coup_survives_being_stopped(tmp_path, stop, status):
    path = tmp_path / "history.csv"
    with subprocess.Popen(
        [sys.executable, "-m", "baccarat", "play", "--history", path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as game:
        print("b 10", file=game.stdin, flush=True)
        assert any("coup 2" in line for line in game.stdout)
        game.send_signal(stop)
        assert ("Coups played: 1." in game.stdout.read()) == (status == 0)
        assert game.wait() == status
    assert len(rows(path)) == 1


def test_a_long_run_is_remarked_on_once(cli):
    # This seed's shoe opens with five Banker wins, a tie and a Player win.
    assert "in a row" not in cli("play --seed 268", stdin="w\n" * 4).out
    out = cli("play --seed 268", stdin="w\n" * 7).out
    assert out.count("in a row") == 1
    assert "Five in a row comes in about nine shoes in ten. A run says nothing about" in out
