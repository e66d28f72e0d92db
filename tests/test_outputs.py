"""Tests that writing a file never destroys another kind of file or leaves half of one."""

import subprocess
import sys

import pytest

from tests.promises.kept import VERSION_1

HISTORY = VERSION_1 / "history.csv"
OUTPUTS = {
    "report.html": ["audit", HISTORY, "--report"],
    "mapping.toml": ["audit", HISTORY, "--save-mapping"],
    "roads.svg": ["roads", "BBPBPPPT" * 8, "--svg"],
    "sheet.csv": ["odds", "--report"],
    "sheet.html": ["odds", "--report"],
    "plot.svg": ["count", "tie", "--perfect", "--shoes", "2", "--plot"],
}


def with_size_limit(most, *arguments, **options):
    """Run `baccarat` in a process in which no file may grow past `most` bytes."""
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [sys.executable, "-m", "baccarat", *map(str, arguments)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
        capture_output=True,
        text=True,
        **options,
    )


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_replaces_only_its_own_kind(cli, tmp_path, name):
    path = tmp_path / name
    for precious in (HISTORY, VERSION_1 / "bet.toml"):
        path.write_bytes(precious.read_bytes())
        run = cli(*OUTPUTS[name], path)
        assert (run.status, "holds something other than" in run.err) == (2, True)
        assert path.read_bytes() == precious.read_bytes()
    path.unlink()
    assert [cli(*OUTPUTS[name], path).status for _again in range(2)] == [0, 0]


@pytest.mark.parametrize("name", ["report.html", "mapping.toml", "roads.svg", "sheet.csv"])
def test_a_failed_write_leaves_the_old_file_whole(cli, tmp_path, name):
    cli(*OUTPUTS[name], path := tmp_path / name)
    whole = path.read_bytes()
    run = with_size_limit(50, *OUTPUTS[name], path)
    assert (run.returncode, "limit on its size" in run.stderr) == (2, True)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (whole, [path])


def test_a_link_and_the_files_mode_are_kept(cli, tmp_path):
    (real := tmp_path / "real.svg").touch(0o600)
    (link := tmp_path / "link.svg").symlink_to(real)
    cli("roads BBP --svg", link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert real.read_text().startswith("<svg")
