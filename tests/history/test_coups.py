"""Letting the coups out, for pandas or as the project's own CSV."""

import csv
import io
import subprocess
import sys
from decimal import Decimal

import pandas as pd
import pytest

from baccarat.history import Ambiguity, read
from tests.history.histories import SAMPLES, as_csv, audited, file_of, found, own_rows, played
from tests.history.invented import invent


def converted(cli, content):
    return cli("convert -", stdin=file_of(content).read())


def test_the_coups_are_those_that_were_played():
    for coup, settled in zip(read(file_of(own_rows())), played(), strict=True):
        assert (coup.shoe, coup.coup) == (settled.shoe, settled.number)
        assert coup.player_cards.split() == list(map(str, settled.coup.player.cards))
        assert (coup.winner, coup.net or 0) == (settled.coup.winner, settled.net)


def test_they_go_into_pandas():
    frame = pd.DataFrame(coup.to_dict() for coup in read(file_of(own_rows())))
    assert frame.winner.tolist() == [settled.coup.winner for settled in played()]
    assert frame.bet_tie.count() == 40


def test_the_own_format_converts_to_itself(cli):
    rows = list(csv.DictReader(io.StringIO(converted(cli, own_rows()).out)))
    filled = [{name: cell for name, cell in row.items() if cell} for row in rows]
    assert filled == [{name: cell for name, cell in row.items() if cell} for row in own_rows()]


@pytest.mark.parametrize("seed", range(40))
def test_converting_repairs_nothing(cli, seed):
    content = invent(seed, share=0.01).content
    run = converted(cli, content)
    if run.status == 2:
        assert run.out == ""
        with pytest.raises(Ambiguity):
            audited(content)
    else:
        before, after = audited(content), audited(run.out)
        assert (after.coups, found(after)) == (before.coups, found(before))


def test_converting_says_that_a_row_could_not_be_read(cli):
    run = cli("convert", SAMPLES / "faults.csv")
    assert run.status == 0
    assert "could not be read whole: 1." in run.err
    assert "could not be read" not in cli("convert", SAMPLES / "clean.csv").err


def test_reading_does_not_load_the_checks():
    code = (
        "import sys; from baccarat.cli.main import main; from baccarat.history import read\n"
        "list(read(sys.argv[1])); main(['convert', sys.argv[1]]); main(['roads', sys.argv[1]])\n"
        "sys.exit('baccarat.history.checks' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", code, SAMPLES / "clean.csv"], capture_output=True)
    assert (run.returncode, b"shoe,coup" in run.stdout) == (0, True)


def test_the_rows_of_one_coup_are_joined():
    head = ["coup", "player", "banker", "bet", "stake", "net"]
    rows = [[1, "9 K", "2 3", "player", 10, 10], [1, "9 K", "2 3", "tie", 5, -5]]
    (coup,) = read(file_of(as_csv([head, *rows])))
    assert (coup.stakes, coup.net) == ({"player": Decimal(10), "tie": Decimal(5)}, Decimal(5))
