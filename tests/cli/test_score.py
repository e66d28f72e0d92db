import csv
import os
import random
import subprocess
import sys

import pytest

import baccarat
from baccarat.history import audit
from baccarat.roads import Roads
from baccarat.scoring import ScoreFile, history_text, read_scorecards
from baccarat.scoring.entries import STANDARD_DEALING
from baccarat.scoring.lines import parse_entry

HEADER = "shoe,coup,player_cards,banker_cards,player_total,banker_total,winner"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "evening.csv"


@pytest.fixture
def score(cli, path):
    return lambda *lines, options="": cli(f"score {options}", path, stdin="\n".join(lines) + "\n")


def saved(path):
    return [list(map(str, scorecard.entries)) for scorecard in read_scorecards(path)]


def test_an_evening_audits_and_draws_as_it_was_entered(cli, score, path):
    run = score("b'", "p.", "t:", "b 7-5", "n", "name Friday", "2 2 3 4 5", "p", "q", "b")
    assert (run.status, run.err) == (0, "")
    assert saved(path) == [["b'", "p.", "t:", "b 7-5"], ["2 2 3 4 5", "p"]]
    assert cli("roads --json --shoe 1", path).json == Roads("B' P. T: B").to_dict()
    assert "2: Friday" in path.read_text(encoding="utf-8")
    assert (audit(path).coups, cli("audit", path).status) == (6, 0)


def test_a_misdeal_is_recorded_only_if_flagged_and_the_audit_finds_it(cli, score, path):
    run = score("2 3 / 2 4", "2 3 / 2 4 !")
    assert "flag it as a misdeal" in run.err
    assert (saved(path), cli("audit", path).status) == ([["2 3 / 2 4 !"]], 1)


def test_corrections_and_undoing_them(score, path):
    score("b", "b", "p", "fix 1 t", "insert 2 p.", "delete 3", "fix 3 b", "u")
    assert saved(path) == [["t", "p.", "p"]]
    score("n", "u", "u", "b")
    assert saved(path) == [["t", "p.", "b"]]
    assert "nothing to undo" in score("u", "u", "u", "u").err
    assert path.read_text(encoding="utf-8").count("\n") == 1


@pytest.mark.parametrize("seed", range(5))
def test_random_lines_and_restarts_leave_what_a_simple_model_does(score, path, seed):
    chance, shoes = random.Random(seed), [[]]
    coups = ["b", "p", "t", "b'", "p. 8", "t: 6-6", "9 2 K 3", "2 2 3 4 5", "2 3 / 2 4 !"]
    for _sitting in range(4):
        lines, shoes = [], [shoe for shoe in shoes if shoe] or [[]]
        for _line in range(12):
            shoe, coup = shoes[-1], chance.choice(coups)
            kind = chance.choice(["", "", "", "fix", "insert", "delete", "n", "u"]) if shoe else ""
            at = chance.randrange(len(shoe) or 1)
            if kind == "n":
                shoes.append([])
                lines.append("n")
            elif kind == "u":
                lines += [f"fix {at + 1} {coup}", "u"]
            elif kind:
                shoe[at : at + (kind != "insert")] = [] if kind == "delete" else [coup]
                lines.append(f"{kind} {at + 1} {'' if kind == 'delete' else coup}")
            else:
                shoe.append(coup)
                lines.append(coup)
        assert score(*lines).err == ""
        expected = [
            [parse_entry(coup, STANDARD_DEALING) for coup in shoe] for shoe in shoes if shoe
        ]
        assert [list(card.entries) for card in read_scorecards(path)] == expected


MISTAKES = ["x", "bp", "b p", "b 3-7", "t 1-2", "9 2 K 3 5", "2 3 x", "fix", "fix 2", "fix x b"]
MISTAKES += ["fix 3 b", "fix 0 b", "insert 4 b", "delete 1 b", "fix 1 2 3", "name", "name \x1b[2J"]


@pytest.mark.parametrize(
    "mistake", [*MISTAKES, pytest.param("fix " + "9" * 5000 + " b", id="long")]
)
def test_a_mistake_gets_one_line_and_changes_nothing(score, path, mistake):
    score("b", "p")
    before = path.read_bytes()
    run = score(mistake)
    assert (run.status, run.err.count("\n"), path.read_bytes()) == (2, 1, before)
    score(mistake, "t")
    assert saved(path) == [["b", "p", "t"]]


def test_cards_one_at_a_time(score, path):
    run = score("2", "T", "3", "q", "Q", "9", "u", "5", "J", "2 3")
    assert "Player has 5, so it draws.\nPlayer gets the next card." in run.out
    assert "Type Q for a queen" in run.err
    assert "not finished" in run.err
    assert saved(path) == [["2 T 3 Q 5 J"]]


def test_a_capital_q_is_a_queen(score, path):
    score("Q", "2", "9", "3")
    assert saved(path) == [["Q 2 9 3"]]


def test_a_whole_coup_takes_the_place_of_an_unfinished_one(score, path):
    run = score("2 3", "b", "4", "9 2 K 3")
    assert run.out.count("takes the place") == 2
    assert saved(path) == [["b", "9 2 K 3"]]


def test_the_odds_are_shown_only_while_all_cards_are_known(score):
    chance = baccarat.odds.analyse(remove="9 2 K 3").probabilities["banker"]
    assert f"Banker {float(chance):.2%}" in score("9 2 K 3").out
    assert "next coup, from" not in score("b", "9 2 K 3").out


def test_the_run_is_remarked_on(score):
    assert "Eight in a row comes in about one shoe in four." in score(*"bbbbtbbbb").out


def test_in_finnish_and_chinese(score, path):
    run = score("j'", "pelaaja", "korjaa 2 t", "lisää 1 p", "uusi", "kumoa", options="--lang fi")
    assert (run.err, "Kenkä 1 jatkuu." in run.out) == ("", True)
    assert score("庄", "闲。", "撤销", "删除 1", options="--lang zh").err == ""
    assert saved(path) == [["b'", "t", "b"]]


def test_without_a_file_it_says_that_nothing_is_saved(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = cli("score", stdin="b\nlist\n")
    assert ("Nothing is saved" in run.out, "Bead plate" in run.out) == (True, True)
    assert list(tmp_path.iterdir()) == []


def test_it_promises_to_save_only_when_it_has_a_file_to_save_in(cli, score, path):
    promise = "Each coup is saved in"
    assert promise in score("b").out
    assert promise not in cli("score", stdin="b\n").out
    path.write_text("Shopping: milk, bread\n", encoding="utf-8")
    refused = score("b")
    assert (refused.status, promise in refused.out) == (2, False)


def test_a_full_shoe_is_followed_by_a_new_one(score, path):
    score(*"bp" * 100, "x", "t")
    assert list(map(len, saved(path))) == [200, 1]


@pytest.mark.parametrize(
    "content",
    [
        b"Dear diary\n",
        b"\n",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"winner\nbanker\n",
        f"{HEADER},winner\n".encode(),
        f'{HEADER}\n"1: cut off'.encode(),
        f"{HEADER}\n1: Hyvä,1,,,,,tie\n".encode("cp1252"),
        f"{HEADER}\n".encode("utf-16"),
    ],
)
def test_any_other_file_is_left_as_it_is(score, path, content):
    path.write_bytes(content)
    run = score("b", "u", "u")
    assert (run.status, run.out, path.read_bytes()) == (2, "", content)


def test_a_folder_or_a_device_is_refused(cli, tmp_path):
    assert cli("score", tmp_path).status == cli("score", os.devnull).status == 2


def test_a_games_history_keeps_its_stakes(cli, score, path):
    cli("play --seed 1 --history", path, stdin="b 10\np 5\n")
    before = path.read_bytes()
    run = score("u", "b", "p.", "4 2 4 3")
    assert ("left as it is" in run.out, "no columns player_pair" in run.err) == (True, True)
    assert path.read_bytes().startswith(before)
    assert saved(path)[1] == ["b", "4 2 4 3"]
    assert cli("play --seed 1 --history", path, stdin="b 10\n").status == 0
    assert (audit(path).coups, cli("audit", path).status) == (5, 0)


@pytest.mark.parametrize(
    "row",
    [
        "1,1,,,,,tie,a note",
        "1,1,9 K,2 3,,,banker,",
        "1,7,,,,,tie,",
        "1,1,,,,,tie,,more",
        "1,1,,,,,b",
    ],
)
@pytest.mark.parametrize("end", ["", "\n"])
def test_a_shoe_with_more_than_a_scorecard_holds_is_not_rewritten(score, path, row, end):
    path.write_bytes(f"{HEADER},note\n{row}{end}".encode())
    score("u", "fix 1 p", "b", "u", "p")
    assert path.read_bytes() == f"{HEADER},note\n{row}\n2,1,,,,,player,\n".encode()


def test_a_file_from_a_spreadsheet_goes_on_in_its_own_form(score, path):
    header = "\ufeffWinner;note;" + ";".join(HEADER.split(",")[:-1])
    path.write_bytes(f"{header}\r\ntie;hyvä;1;1;;;;\r\nBanker;;2;1;;;;\r\n;;;;;;;\r\n".encode())
    score("p", "insert 1 t")
    rows = path.read_bytes().decode().split("\r\n")
    assert rows[:2] == [header, "tie;hyvä;1;1;;;;"]
    assert rows[2:] == ["tie;;2;1;;;;", "banker;;2;2;;;;", "player;;2;3;;;;", ""]


def test_a_file_from_a_data_frame_is_continued(score, path):
    path.write_text(f"{HEADER}\n1.0,1,,,5.0,7.0,banker\n", encoding="utf-8")
    score("p")
    assert saved(path) == [["b 7-5", "p"]]


def test_adding_coups_writes_what_the_library_writes_at_once(path):
    with ScoreFile(path) as file:
        for line in "b", "9 2", "K 3", "p 7", "t'", "b":
            file.save(file.scorecard.enter(line))
            assert path.read_text(encoding="utf-8") == history_text([file.scorecard])


def test_a_converted_history_is_continued(cli, score, path):
    path.write_text(cli("convert -", stdin="B P T").out, encoding="utf-8")
    score("b")
    assert saved(path) == [["b", "p", "t", "b"]]


def test_a_name_stays_text_and_survives_a_restart(score, path):
    score('name =1+1, "[bold]";', "b")
    assert '=1+1, "[bold]";' in score("p", "list").out
    labels = [row["shoe"] for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines())]
    assert labels == ['1: =1+1, "[bold]";'] * 2


def test_a_second_copy_is_refused_and_a_killed_one_has_saved_its_lines(score, path):
    command = [sys.executable, "-m", "baccarat", "score", path, "--lang", "en"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, encoding="utf-8") as first:
        first.stdin.write("b\np\n")
        first.stdin.flush()
        next(line for line in first.stdout if "Coups played: 2" in line)
        assert "another running copy" in score("t").err
        first.kill()
    score("t")
    assert saved(path) == [["b", "p", "t"]]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows enforces the lock on every program.")
@pytest.mark.parametrize("how", ["appended", "replaced", "deleted"])
def test_a_change_by_another_program_is_not_overwritten(path, how):
    with ScoreFile(path) as file:
        file.save(file.scorecard.enter("b"))
        theirs = path.read_bytes() + b"1,2,,,,,tie,,,\n"
        if how != "appended":
            path.unlink()
        if how != "deleted":
            path.write_bytes(theirs)
        with pytest.raises(baccarat.BaccaratError, match="not saved"):
            file.save(file.scorecard.enter("p"))
        assert len(file.scorecard.entries) == 1
    assert how == "deleted" or path.read_bytes() == theirs


@pytest.mark.parametrize("line", ["p", "insert 1 p", "name a long name"])
def test_a_failed_write_is_undone_and_is_not_confirmed(score, path, line):
    resource = pytest.importorskip("resource")
    score("b", "t")
    before = path.read_bytes()
    room = len(before) + 5
    run = subprocess.run(
        [sys.executable, "-B", "-m", "baccarat", "score", path, "--lang", "en"],
        input=f"{line}\n",
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (run.returncode, "limit on its size" in run.stderr) == (2, True)
    assert (path.read_bytes(), "Coups played: 3" in run.stdout) == (before, False)
