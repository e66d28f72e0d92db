"""Questions about a history, answered through a pseudo-terminal."""

import json
import os
import sys
from contextlib import ExitStack

import pytest

from baccarat.cli.main import main
from baccarat.history import Ambiguity, audit
from baccarat.history.ambiguity import Preview
from tests.history.histories import played

pty = pytest.importorskip("pty")

CODES = ["210"["pbt".index(settled.coup.winner[0])] for settled in played(40)]
CHOICE, SAVE, CTRL_D = "Type the number", "Save this reading", "\x04"


@pytest.fixture
def log(tmp_path, monkeypatch):
    """The file gives results as digits, whose meaning only the user can know."""
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "log.csv"
    path.write_text("coup,winner\n" + "".join(f"{n},{c}\n" for n, c in enumerate(CODES, 1)))
    return path


@pytest.fixture
def at_terminal(monkeypatch):
    """Run `baccarat` in this process with the keys typed ahead. Return its status and output."""

    def run(command, keys, redirected=()):
        keyboard, terminal = pty.openpty()
        # An unexpected prompt reads Ctrl-D, so it cannot hang the test.
        os.write(keyboard, (keys + CTRL_D * 5).encode())
        with ExitStack() as stack, monkeypatch.context() as patch:
            screen = stack.enter_context(open("screen.txt", "w+", encoding="utf-8"))  # noqa: PTH123
            screen.isatty = lambda: "stdout" not in redirected
            stdin = stack.enter_context(os.fdopen(terminal, encoding="utf-8"))
            stack.callback(os.close, keyboard)
            if "stdin" in redirected:
                stdin.isatty = lambda: False
            for name, stream in (("stdin", stdin), ("stdout", screen), ("stderr", screen)):
                patch.setattr(sys, name, stream)
            patch.setenv("NO_COLOR", "1")
            patch.setenv("COLUMNS", "400")
            status = main(command.split())
            screen.seek(0)
            return status, screen.read()

    return run


def answers(path):
    with pytest.raises(Ambiguity) as asked:
        audit(path)
    return asked.value.answers


@pytest.mark.parametrize("number", [1, 2])
def test_the_chosen_reading_is_used_and_saved(at_terminal, cli, log, number):
    status, screen = at_terminal("convert log.csv", f"{number}\ny\n\n")
    codes = answers(log)[number - 1]["codes"]
    written = cli("convert log.csv --mapping log.mapping.toml").out
    assert [row.split(",")[6] for row in written.splitlines()[1:]] == [codes[c] for c in CODES]
    assert (status, written in screen) == (0, True)
    assert screen.index("coup  winner") < screen.index("1. ") < screen.index(CHOICE)
    assert "--mapping log.mapping.toml" in screen


@pytest.mark.parametrize(
    ("command", "result"),
    [
        ("audit", "40 coups read"),
        ("roads", "Big road"),
        ("system flat --trips 400 --workers 1 --replay", "Percentile"),
    ],
)
def test_every_command_asks(at_terminal, log, command, result):
    status, screen = at_terminal(f"{command} log.csv", "1\n\n")
    assert (status, screen.count(CHOICE), screen.count(SAVE), result in screen) == (0, 1, 1, True)
    assert not list(log.parent.glob("*.toml"))


def test_a_wrong_answer_is_asked_again(at_terminal, log):
    status, screen = at_terminal("audit log.csv", "0\n99\n\n²x\n1\nmaybe\nno\n")
    assert (status, screen.count(CHOICE), screen.count(SAVE)) == (0, 5, 2)


@pytest.mark.parametrize("keys", ["q\n", CTRL_D])
def test_no_reading_need_be_chosen(at_terminal, log, keys):
    status, screen = at_terminal("audit log.csv", keys)
    assert (status, "--column winner=NAME" in screen, SAVE in screen) == (2, True, False)


@pytest.mark.parametrize("keys", [CTRL_D, "y\n" + CTRL_D, "y\nnowhere/a.toml\nn\n", "y\n.\nn\n"])
def test_not_saving_loses_no_result(at_terminal, log, keys):
    status, screen = at_terminal("audit log.csv", "1\n" + keys)
    assert (status, "40 coups read" in screen, "Saved" in screen) == (0, True, False)


def test_no_file_is_replaced_unasked(at_terminal, log):
    (mapping := log.with_name("log.mapping.toml")).write_text("version = 1\n")
    history = log.read_text()
    at_terminal("audit log.csv", "1\ny\nlog.csv\ny\n\n\nn\n")
    assert (log.read_text(), mapping.read_text()) == (history, "version = 1\n")
    at_terminal("audit log.csv", "1\ny\n\ny\n")
    assert audit(log, mapping=mapping).coups == 40


def test_the_option_to_save_needs_no_offer(at_terminal, log):
    _status, screen = at_terminal("audit log.csv --save-mapping mine.toml", "2\n")
    assert SAVE not in screen
    assert audit(log, mapping="mine.toml").mapping["codes"] == answers(log)[1]["codes"]


def test_a_further_question_keeps_the_first_answer(at_terminal, log):
    log.write_text("winner\n" + "banker\nplayer\n" * 400 + "remis\n" + "tie\n" * 600 + "nul\n")
    status, screen = at_terminal("audit log.csv --encoding cp1252", "1\n1\ny\n\n")
    assert (status, screen.count(CHOICE), screen.count(SAVE)) == (0, 2, 1)
    saved = audit(log, mapping="log.mapping.toml")
    assert (saved.coups, saved.encoding) == (1402, "cp1252")


def test_a_list_in_json_can_be_chosen(at_terminal, log):
    lists = {"morning": [{"winner": "banker"}] * 30, "evening": [{"result": "player"}] * 20}
    log.write_text(json.dumps(lists))
    screens = [at_terminal("audit log.csv", f"{number}\n\n")[1] for number in (1, 2)]
    assert sorted("20 coups read" in screen for screen in screens) == [False, True]


@pytest.mark.parametrize(
    ("command", "redirected"),
    [
        ("audit log.csv --json", ()),
        ("roads log.csv --json", ()),
        ("audit log.csv", ["stdin"]),
        ("convert log.csv", ["stdout"]),
    ],
)
def test_elsewhere_a_question_is_an_error(at_terminal, log, command, redirected):
    status, screen = at_terminal(command, "1\n", redirected)
    assert (status, CHOICE in screen, "--codes" in screen) == (2, False, True)


def test_a_pipe_cannot_be_read_again(at_terminal, log):
    reader, writer = os.pipe()
    os.write(writer, log.read_bytes())
    os.close(writer)
    status, screen = at_terminal(f"audit /dev/fd/{reader}", "1\n")
    os.close(reader)
    assert (status, CHOICE in screen, "--codes" in screen) == (2, False, True)


def test_a_question_without_offers_is_an_error(at_terminal, log):
    log.write_text("item,shop\nmilk,corner\nbread,market\n")
    status, screen = at_terminal("audit log.csv", "1\n")
    assert (status, CHOICE in screen, "Say what a column holds" in screen) == (2, False, True)


def test_ctrl_c_stops_quietly(at_terminal, log, monkeypatch):
    def interrupted(_prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupted)
    status, screen = at_terminal("audit log.csv", "")
    assert (status, "1. " in screen, "Error" in screen) == (130, True, False)


def test_columns_that_do_not_fit_go_below():
    names = [f"column{n}" for n in range(20)]
    lines = Preview(None, names, {}, [["庄"] * 20]).lines(40)
    assert max(map(len, lines)) <= 40
    assert [word for line in lines for word in line.split() if word != "庄"] == names
