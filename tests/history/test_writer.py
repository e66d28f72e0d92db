import errno

import pytest

import baccarat
from baccarat.game.multipliers import parse_multipliers
from baccarat.game.play import settle_stakes
from baccarat.game.table import coup_at
from baccarat.history import audit
from baccarat.history.writer import HistoryWriter
from tests.test_outputs import with_size_limit


def test_two_sittings_cannot_share_a_file(cli, tmp_path):
    table = baccarat.load_table()
    with HistoryWriter(path := tmp_path / "log.csv", table, table.bets.values()):
        second = cli("play --history", path, stdin="b 10\n")
    assert (second.status, "another running copy" in second.err) == (2, True)
    assert cli("play --history", path, stdin="b 10\n").status == 0
    assert audit(path).coups == 1


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOSYS])
def test_a_history_is_written_on_a_file_system_without_locks(cli, tmp_path, monkeypatch, code):
    def flock(file, flags):
        raise OSError(code, "no locks here")

    monkeypatch.setattr("portalocker.portalocker.LOCKER", flock)
    for _game in range(2):
        run = cli("play --history", path := tmp_path / "log.csv", stdin="b 10\n")
        assert (run.status, run.err) == (0, "")
    assert audit(path).coups == 2


def test_a_failed_write_leaves_no_half_row(cli, tmp_path):
    run = with_size_limit(
        512, "play", "--history", path := tmp_path / "log.csv", input="b 1\n" * 30
    )
    assert (run.returncode, path.read_text()[-1]) == (2, "\n")
    cli("play --history", path, stdin="b 1\n" * 3)
    assert (audit(path).verdict, audit(path).shoes) == ("clean", 2)


@pytest.mark.parametrize(("cut", "status"), [(1, 0), (2, 2), (30, 2)])
def test_a_row_that_is_already_cut_off_is_not_built_on(cli, tmp_path, cut, status):
    cli("play --history", path := tmp_path / "log.csv", stdin="b 10\n")
    path.write_bytes(before := path.read_bytes()[:-cut])
    assert cli("play --history", path, stdin="b 10\n").status == status
    assert (path.read_bytes() == before) is bool(status)


def test_a_table_with_multipliers_has_a_column_for_them(tmp_path):
    table, path = baccarat.load_table("multiplier"), tmp_path / "log.csv"
    for drawn in ("9s=3,Kh=2", "-"):
        coup = coup_at(table, "9s 2d Kc 3c", parse_multipliers(drawn))
        with HistoryWriter(path, table, [table.bets["player"]]) as writer:
            writer.write(settle_stakes(table, coup, {"player": 10}, 1, 1))
        # A whole last row is built on, even without its line break.
        path.write_text(path.read_text().rstrip())
    header, *rows = path.read_text().splitlines()
    assert header.endswith(",winner,multipliers,bet_player-multiplied,net")
    assert rows == [
        "1,1,9s Kc,2d 3c,9,5,player,9s=3 Kh=2,10.00,28.00",
        "2,1,9s Kc,2d 3c,9,5,player,-,10.00,8.00",
    ]
