import errno

import pytest

import baccarat
from baccarat.history import audit
from baccarat.history.writer import HistoryWriter
from tests.test_outputs import with_size_limit


def test_two_sittings_cannot_share_a_file(cli, tmp_path):
    with HistoryWriter(path := tmp_path / "log.csv", baccarat.load_table().bets.values()):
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
