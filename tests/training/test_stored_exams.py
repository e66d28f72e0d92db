"""Questions and exams as stored data, and moving exams between data folders."""

import json
import sqlite3
from contextlib import ExitStack, closing
from copy import deepcopy
from random import Random

import pytest

import baccarat
from baccarat.errors import BaccaratError, StorageError
from baccarat.game.fairness.commitment import rules_text
from baccarat.storage import Database
from baccarat.training import DRILLS, Trainer, exam_store
from baccarat.training.class_list import class_csv
from baccarat.training.exam_documents import exam_document, exam_from, score_document
from baccarat.training.exam_store import export_exams, merge_exams
from baccarat.training.exams import exam_html
from baccarat.training.marking import mark
from baccarat.training.progress import MIGRATIONS
from baccarat.training.question_documents import question_document, question_from
from tests.promises.kept import VERSION_1

ODD_TABLE = {
    "name": "odd",
    "minimum": "2.50",
    "commission": "4%",
    "rounding": {"unit": "0.25", "direction": "up", "of": "commission"},
    "side_bets": ["dragon-7", {"name": "ä", "lines": [{"when": {"winner": "tie"}, "pays": "7:3"}]}],
}


@pytest.fixture
def folders(tmp_path):
    with ExitStack() as stack:
        yield [stack.enter_context(Trainer(data=tmp_path / name)) for name in "abc"]


def exported(trainer):
    with trainer._progress.transaction() as sql:
        return json.loads(json.dumps(export_exams(sql, "")))


def merged(trainer, exams):
    with trainer._progress.transaction() as sql:
        return merge_exams(sql, "", exams)


def answer_some(exam, random, count):
    for _step in range(count):
        if question := exam.question:
            guess = random.choice(question.choices or ["0", "1234"])
            given = question.solution if random.random() < 0.8 else guess
            exam.answer(question, given, random.uniform(0, 9))
    return exam


@pytest.mark.parametrize("table", ["standard", "ez", "tiger", ODD_TABLE])
def test_every_question_is_rebuilt_exactly_in_every_language(tmp_path, table):
    with Trainer(table, data=tmp_path, seed=1) as trainer:
        asked = [trainer.ask(drill, 3) for drill in DRILLS * 12]
    for question in asked:
        document = json.loads(json.dumps(question_document(question)))
        rebuilt = question_from(document, rules_text(trainer.table))
        assert rebuilt == question
        for code in ("en", "fi", "zh"):
            with baccarat.language(code):
                shown = [
                    (one.to_dict(), mark(one, (one.choices or ["5"])[0], 1).to_dict())
                    for one in (rebuilt, question)
                ]
            assert shown[0] == shown[1]


@pytest.mark.parametrize("code", ["en", "fi", "zh"])
def test_a_sheet_is_rebuilt_without_drawing_a_question(folders, monkeypatch, code):
    exam = answer_some(folders[0].exam(7), Random(1), 100)
    monkeypatch.delattr("baccarat.training.exams.new_question")
    [document] = exported(folders[0])
    with baccarat.language(code):
        assert exam_html(exam_from(document, "")) == exam_html(exam)


def test_an_answer_that_cannot_be_saved_can_be_given_again(folders):
    exam = folders[0].exam(7)
    with folders[0]._progress.transaction() as connection:
        pass
    connection.execute("PRAGMA query_only = ON")
    with pytest.raises(StorageError):
        exam.answer(first := exam.question, first.solution, 5)
    connection.execute("PRAGMA query_only = OFF")
    exam.answer(first, first.solution, 5)
    assert (exam.correct, exam.seconds, exported(folders[0])[0]["correct"]) == (1, 5, 1)


def history(document):
    sheet = document["sheet"]
    end = [] if sheet["handed_in_after"] is None else ["handed in"]
    return [document["id"], *sheet["answers"], *end]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 6))]
)
def test_exams_moved_about_in_any_order_end_the_same_with_nothing_lost(folders, seed):
    random, ever = Random(seed), []
    for _turn in range(30):
        here, there = random.sample(folders, 2)
        going_on = [document for document in exported(here) if not document["finished"]]
        if random.random() < 0.4:
            merged(there, exported(here))
            continue
        fresh = not going_on or random.random() < 0.1
        exam = here.exam(7) if fresh else exam_from(random.choice(going_on), "")
        answer_some(exam, random, random.randint(0, 4))
        if random.random() < 0.15:
            exam.finish()
        here._save_exam(exam)
        ever.append(history(exam_document(exam)))
    for here in random.sample(folders, 3):
        for there in folders:
            merged(there, exported(here))
    whole = exported(folders[0])
    assert exported(folders[1]) == exported(folders[2]) == whole
    furthest = [one for one in ever if not any(x != one == x[: len(one)] for x in ever)]
    assert sorted(str(history(document)) for document in whole) == sorted(set(map(str, furthest)))
    assert merged(folders[0], whole) == {"already_here": len(whole)}


def test_a_merge_says_what_it_did(folders):
    here, there, _third = folders
    exam = here.exam(7)
    start = exported(here)
    assert merged(there, start) == {"added": 1}
    exam.answer(exam.question, "1", 1)
    assert merged(there, exported(here)) == {"continued": 1}
    assert merged(there, start) == {"already_here": 1}
    other = exam_from(start[0], "")
    other.answer(other.question, "2", 1)
    assert merged(there, [exam_document(other)]) == {"copied": 1}


def edited(document, path, value):
    part = document = deepcopy(document)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return document


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["day"], "=1+1"),
        (["day"], "2026-02-30"),
        (["day"], ""),
        (["seed"], "=1+1"),
        (["seed"], "-7"),
        (["correct"], 20),
        (["passed"], True),
        (["asked"], 10**30),
        (["id"], "../x"),
        (["sheet", "version"], 2),
        (["sheet", "pass_mark"], 0),
        (["sheet", "answers", 0, 0], "0"),
        (["sheet", "answers", 0, 1], -1),
        (["sheet", "answers", 0, 2], False),
        (["sheet", "questions", 13, "bet"], "examples/bet.toml"),
        (["sheet", "questions", 13, "stake"], 0.5),
    ],
)
def test_an_edited_exam_is_refused(folders, path, value):
    exam = folders[0].exam(7)
    assert exam.question.solution != "0"
    exam.answer(exam.question, exam.question.solution, 1)
    [document] = exported(folders[0])
    with pytest.raises((ValueError, BaccaratError)):
        merged(folders[1], [document, edited(document, path, value)])
    assert exported(folders[1]) == []


def paths(part, path=()):
    if isinstance(part, dict | list):
        for key in part if isinstance(part, dict) else range(len(part)):
            yield (*path, key)
            yield from paths(part[key], (*path, key))


def test_a_damaged_exam_is_refused_or_else_opens(folders):
    random = Random(1)
    answer_some(folders[0].exam(7), random, 12)
    [document] = exported(folders[0])
    for path in random.sample(list(paths(document)), 150):
        value = random.choice([None, True, -1, 3, 10**40, float("nan"), "", "Ks", "\ud800", [], {}])
        try:
            merged(folders[1], [edited(document, path, value)])
        except (ValueError, BaccaratError):
            continue
    for kept in exported(folders[1]):
        assert "</html>" in exam_html(answer_some(exam_from(kept, ""), random, 100))


def test_a_full_folder_refuses_an_exam_and_drops_none(folders, monkeypatch):
    monkeypatch.setattr(exam_store, "MOST_EXAMS", 2)
    first, _second = folders[0].exam(), folders[0].exam()
    with pytest.raises(BaccaratError, match="at most 2 exams"):
        folders[0].exam()
    first.finish()
    assert [document["finished"] for document in exported(folders[0])] == [True, False]


def test_too_many_copies_of_one_exam_are_refused(folders):
    row = "0" * 32, "2026-01-02"
    copies = [score_document(*row, str(seed), 3, 20, False) for seed in range(51)]
    assert merged(folders[0], copies[:50]) == {"added": 1, "copied": 49}
    with pytest.raises(BaccaratError, match="At most 50 copies"):
        merged(folders[0], copies)


def test_a_stored_exam_of_version_1_keeps_opening(folders):
    """Never regenerate this file. A change that breaks it needs a new format version."""
    kept = json.loads((VERSION_1 / "exam.json").read_text(encoding="utf-8"))
    assert merged(folders[0], [kept]) == {"added": 1}
    assert exported(folders[0]) == [kept]
    assert "You passed, with 19 of 20" in exam_html(exam_from(kept, ""))


def version_2(folder, rows):
    with (
        closing(Database(folder, "training.sqlite3", MIGRATIONS[:2])) as old,
        old.transaction() as sql,
    ):
        sql.executemany("INSERT INTO exams VALUES ('', ?, ?, ?, ?, ?)", rows)
    return Trainer(data=folder)


def test_an_exam_of_version_2_has_one_id_in_every_folder_and_export(tmp_path):
    twice, other = ["2026-01-02", "7", 19, 20, 1], ["2026-01-01", "8", 3, 20, 0]
    with (
        version_2(tmp_path / "a", [twice, other, twice]) as here,
        version_2(tmp_path / "b", [twice]) as there,
    ):
        assert merged(there, exported(here)) == {"added": 2, "already_here": 1}
        assert merged(there, [other, twice, twice]) == {"already_here": 3}
        assert exported(there) == exported(here)
        assert (here.learners()[0]["exams"], here.learners()[0]["exam_correct"]) == (3, 19)
        for bad in (["=1", "7", 19, 20, 1], ["2026-01-02", "7", 21, 20, 1], [*other[:4], 1]):
            with pytest.raises((ValueError, BaccaratError)):
                merged(there, [bad])


def test_a_formula_in_an_exam_never_reaches_the_csv(tmp_path, folders):
    with version_2(tmp_path, [["=1+1", "@SUM(1)", 99, 20, 1]]) as trainer:
        assert class_csv(trainer.learners()).splitlines()[1].endswith(",1,20,20,True,,")
        assert merged(folders[0], exported(trainer)) == {"added": 1}
        with closing(sqlite3.connect(tmp_path / "training.sqlite3")) as sql, sql:
            sql.execute("UPDATE exams SET day = '=1+1', seed = '@SUM(1)'")
        assert class_csv(trainer.learners()).splitlines()[1].endswith(",'@SUM(1),'=1+1")
