"""Tests that exit status 1 always means faults were found, and that no error shows a traceback."""

import os
import subprocess
import sys

import pytest

from baccarat.cli import total
from baccarat.odds import analyse
from tests.history.histories import SAMPLES

CLEAN = str(SAMPLES / "clean.csv")


def run(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-m", "baccarat", *arguments], timeout=60, **options)


@pytest.mark.parametrize("arguments", [("audit", CLEAN), ("convert", CLEAN), ("rules", "--json")])
def test_output_that_cannot_be_written(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    closed = run(*arguments, stdout=writing)
    os.close(writing)
    assert (closed.returncode, b"Traceback" in closed.stderr) == (141, False)
    if os.path.exists("/dev/full"):  # noqa: PTH110
        with open("/dev/full", "w") as full:  # noqa: PTH123
            failed = run(*arguments, stdout=full)
            assert run(*arguments, stdout=full, stderr=full).returncode == 2
        assert (failed.returncode, failed.stderr[-18:]) == (2, b"the disk is full.\n")


@pytest.mark.parametrize("stream", [0, 1, 2])
def test_a_closed_stream(stream):
    done = run("play", stdin=subprocess.DEVNULL, preexec_fn=lambda: os.close(stream))
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("command", ["play", "train", "train totals"])
def test_an_endless_line(cli, tmp_path, monkeypatch, command):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    done = cli(command, stdin="\0" * 100_000)
    assert (done.status, "over 10,000 characters" in done.err) == (2, True)


def test_redirected_output_is_utf_8_whatever_the_code_page():
    done = run("deal", "9s", "2h", "Kd", "3c", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "9♠" in done.stdout.decode()


def test_a_fault_in_the_program_has_a_status_of_its_own(cli, monkeypatch):
    monkeypatch.setattr(total, "run", lambda args: 1 / 0)
    done = cli("total 5 8")
    assert (done.status, done.err.count("\n"), "ZeroDivisionError" in done.err) == (70, 1, True)


@pytest.mark.parametrize("count", [200, 100_000])
def test_the_largest_shoes_are_shown_to_the_last_digit(cli, count):
    ways = analyse([], counts=[count] * 10).total_ways
    assert f"{ways:,}" in cli("odds --counts", ",".join([str(count)] * 10)).out


@pytest.mark.parametrize(
    "text",
    [
        "decks" + ".a" * 2_000 + " = 1",
        "decks" + '."a b"' * 300 + " = 1",
        "k" + ".a" * 49_000 + " = 1",
        "decks = 0x" + "f" * 5_000,
        "version = 0b" + "1" * 50_000,
    ],
    ids=len,
)
def test_absurd_settings_are_refused(cli, toml, text):
    for option in ("--table", "--bet"):
        done = cli("odds", option, toml(text))
        assert (done.status, "nested over 40 deep" in done.err) == (2, True)


def test_typed_results_have_a_limit(cli):
    assert "at most 10,000" in cli("roads", "BP" * 5_001).err


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
def test_digits_may_be_grouped_as_the_program_prints_them(cli, space):
    assert cli("deal --json --seed", f"1{space}000").out == cli("deal --json --seed 1000").out
