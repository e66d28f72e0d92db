import pytest

from baccarat.training import DRILLS, Trainer


def solutions(drill, folder, count):
    """Return the right answers to the questions of seed 1, as a learner would type them."""
    typed = []
    with Trainer(data=folder, seed=1) as trainer:
        for _question in range(count):
            question = trainer.ask(drill)
            while question:
                typed.append(question.solution)
                question = trainer.answer(question, question.solution, 0).follow_up
    return "\n".join(typed) + "\n"


@pytest.mark.parametrize("drill", DRILLS)
def test_a_perfect_round_is_kept(cli, tmp_path, drill):
    typed = solutions(drill, tmp_path / "rehearsal", 4)
    run = cli(f"train {drill} --seed 1 --questions 4 --data", tmp_path, stdin=typed)
    assert run.status == 0
    assert "4 of 4 right" in run.out
    assert "100%" in run.out
    [kept] = cli(f"train {drill} --progress --json --data", tmp_path).json["drills"]
    assert (kept["asked"], kept["correct"]) == (4, 4)


def test_a_wrong_answer_is_explained_in_finnish(cli, tmp_path):
    wrong = {"draw\n": "e", "stand\n": "Nostaa"}[solutions("banker", tmp_path / "rehearsal", 1)]
    run = cli("train --lang fi --seed 1 --data", tmp_path, stdin=f"3\n{wrong}\nq\n")
    assert run.status == 0
    assert "Väärin." in run.out
    assert "joten Jakaja" in run.out
    assert "Sait 0/1 oikein" in run.out


def test_a_slip_is_asked_again_and_a_script_is_told(cli, tmp_path):
    run = cli("train player --questions 1 --data", tmp_path, stdin="maybe\nd\n")
    assert run.status == 2
    assert "“maybe”" in run.err
    assert " of 1 right" in run.out


def test_reset_forgets_only_the_named_drill(cli, tmp_path):
    for drill in ("player", "banker"):
        cli(f"train {drill} --data", tmp_path, stdin="d\n")
    assert cli("train --reset --data", tmp_path).status == 2
    assert cli("train banker --reset --data", tmp_path).status == 0
    drills = cli("train --progress --json --data", tmp_path).json["drills"]
    assert [drill["asked"] for drill in drills] == [0, 1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("options", "words"),
    [("bankr", "Did you mean “banker”?"), ("--questions 0", "from 1"), ("--json", "--progress")],
)
def test_bad_options_are_refused(cli, tmp_path, options, words):
    run = cli(f"train {options} --data", tmp_path)
    assert run.status == 2
    assert words in run.err


def test_damaged_progress_is_left_untouched(cli, tmp_path):
    (tmp_path / "training.sqlite3").write_text("my notes\n" * 200)
    run = cli("train totals --data", tmp_path)
    assert run.status == 2
    assert "is damaged" in run.err
    assert (tmp_path / "training.sqlite3").read_text() == "my notes\n" * 200
