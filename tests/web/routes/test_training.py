import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

import baccarat
from baccarat import load_table
from baccarat.web import limits
from baccarat.web.app_state import AppState
from baccarat.web.service import questions
from tests.web.servers import client, ok, running


def ask(api, drill, **more):
    return ok(api.post("/training/questions", json={"drill": drill, **more}))


def answer(api, question, given):
    body = {"answer": given, "seconds": 1.5}
    return api.put(f"/training/questions/{question['id']}/answer", json=body)


def progress(api, drill):
    return next(d for d in ok(api.get("/training/progress"))["drills"] if d["drill"] == drill)


def test_an_answer_counts_once_and_both_front_ends_see_it(api, cli, data):
    question = ask(api, "totals")
    total = baccarat.total(question["player"])
    assert answer(api, question, "eleven").status_code == 422
    verdict = ok(answer(api, question, str((total + 1) % 10)))
    assert (verdict["correct"], verdict["solution"]) == (False, str(total))
    assert ok(answer(api, question, str(total))) == verdict
    assert progress(api, "totals")["scores"][verdict["cell"]]["weak"]

    cli("train totals --questions 2 --data", data, stdin="1\n2\n")
    assert progress(api, "totals")["asked"] == 3
    printed = cli("train totals --progress --json --data", data).json
    assert printed["drills"] == [progress(api, "totals")]


def test_a_whole_coup_goes_on_until_it_is_called(api):
    for _coup in range(8):
        question = ask(api, "coup")
        assert len(question["player"] + question["banker"]) == 4
        while question:
            coup = baccarat.deal(player=question["player"], banker=question["banker"])
            call = f"card-{coup.next}" if coup.next else f"{coup.winner}-wins"
            verdict = ok(answer(api, question, call.replace("tie-wins", "tie")))
            assert verdict["correct"]
            question = verdict["follow_up"]
        assert coup.winner
    assert (progress(api, "coup")["asked"], progress(api, "coup")["correct"]) == (8, 8)


def test_old_questions_are_closed(api, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_QUESTIONS", 2)
    asked = [ask(api, "player") for _question in range(3)]
    assert [answer(api, question, "draw").status_code for question in asked] == [404, 200, 200]


@contextmanager
def started(data):
    with running(data) as address, client(address) as api:
        yield api


def solution(data, question):
    with closing(sqlite3.connect(data / "training.sqlite3")) as sql:
        return questions._find(sql, question["id"].partition(".")[0]).open_step.solution


def answer_rightly(api, data, question):
    body = {"answer": solution(data, question), "seconds": 1.5}
    return ok(api.put(f"/training/questions/{question['id']}/answer", json=body))


def test_an_exam_goes_on_after_a_restart_and_its_sheet_opens_after_another(tmp_path):
    with started(tmp_path) as api:
        exam = ok(api.post("/training/exams", json={"seed": 7, "learner": "Äijä"}))
        address = f"/training/exams/{exam['id']}"
        while exam["answered"] < 11:
            verdict = answer_rightly(api, tmp_path, last := exam["question"])
            exam = ok(api.get(address))
        ok(api.post("/training/exams", json={"learner": "another"}))
    with started(tmp_path) as api:
        assert ok(answer(api, last, "tie")) == verdict
        assert ok(api.get(address)) == exam
        [listed] = ok(api.get("/training/exams?learner=äijä"))["exams"]
        assert (listed["id"], listed["answered"], listed["correct"]) == (exam["id"], 11, None)
        assert {row["exams"] for row in ok(api.get("/training/learners"))["learners"]} == {0}
        while exam["question"]:
            answer_rightly(api, tmp_path, exam["question"])
            exam = ok(api.get(address))
    with started(tmp_path) as api:
        assert "You passed, with 20 of 20" in exam["result"]["html"]
        assert ok(api.get(address)) == ok(api.post(f"{address}/end", json={})) == exam
        assert "Jakajan nosto" in api.get(address, headers={"Accept-Language": "fi"}).text
        api.delete("/training/learners?learner=Äijä")
        assert api.get(address).status_code == 404


def test_an_exams_clock_never_goes_back_and_belongs_to_one_question(api):
    exam = ok(api.post("/training/exams", json={}))
    address, first = f"/training/exams/{exam['id']}", exam["question"]

    def clock(seconds):
        body = {"question": first["id"], "seconds": seconds}
        return ok(api.put(f"{address}/clock", json=body))["seconds_on_question"]

    assert [clock(9), clock(4), clock(10**9)] == [9, 9, 480]
    ok(answer(api, first, "1"))
    assert clock(30) == ok(api.get(address))["seconds_on_question"] == 0
    second = ok(api.get(address))["question"]
    ok(api.post(f"{address}/end", json={}))
    assert answer(api, second, "1").status_code == 422
    api.delete(address)
    terms = {key: exam[key] for key in ("asked", "pass_mark", "time_limit")}
    assert ok(api.get("/training/exams")) == {"exams": [], "terms": terms}


def test_an_exam_from_the_terminal_has_a_sheet_in_the_browser(api, cli, data):
    cli("train exam --seed 7 --data", data, stdin="1\nq\n")
    [listed] = ok(api.get("/training/exams"))["exams"]
    assert (listed["seed"], listed["answered"], listed["finished"]) == ("7", 1, True)
    assert (
        "handed in with 19 questions"
        in ok(api.get(f"/training/exams/{listed['id']}"))["result"]["html"]
    )


def test_answers_that_are_sent_at_once_count_once(api):
    question, before = ask(api, "player"), progress(api, "player")["asked"]
    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(lambda x: ok(answer(api, question, x)), ["draw", "stand"] * 2))
    assert verdicts == verdicts[:1] * 4
    assert progress(api, "player")["asked"] == before + 1
    late = {"answer": "draw", "seconds": 1, "must_be_open": True}
    assert api.put(f"/training/questions/{question['id']}/answer", json=late).status_code == 409


def next_in_round(api, drill, **body):
    return ok(api.post(f"/training/rounds/{drill}/next", json=body))


def test_a_full_table_keeps_its_coup_score_level_and_boxes_over_restarts(tmp_path):
    def step(app_state, question):
        given = solution(tmp_path, question)
        return questions.answer_question(app_state, question["id"], given, 1)["follow_up"]

    def boxes(question):
        return [seat["box"] for seat in question["seats"]]

    owed = ["0.00"] * 7
    for _coup in range(4):
        with closing(AppState(tmp_path, load_table(), lazy=True)) as app_state:
            question = questions.continue_round(app_state, "settle", level=3)["question"]
            assert boxes(question) == owed
            for _step in range(4):
                question = step(app_state, question)
        with closing(AppState(tmp_path, load_table(), lazy=True)) as app_state:
            round = questions.continue_round(app_state, "settle", level=1)
            assert round["question"] == question | {"verdict": None}
            while question:
                owed, question = boxes(question), step(app_state, question)
    assert (round["level"], [mark["correct"] for mark in round["marks"]]) == (3, [True] * 3)


def test_a_round_has_ten_questions_and_outlives_the_limit_on_questions(api, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_QUESTIONS", 1)
    for count in range(10):
        round = next_in_round(api, "player")
        assert len(round["marks"]) == count
        other = next_in_round(api, "player", replaces=round["question"]["id"])
        assert next_in_round(api, "player", replaces=round["question"]["id"]) == other != round
        ask(api, "totals"), ask(api, "totals")
        ok(answer(api, other["question"], "draw"))
    assert len(ok(api.get("/training/rounds/player"))["marks"]) == 10
    assert ok(api.get("/training/rounds/player?learner=another"))["question"] is None
    assert next_in_round(api, "player")["marks"] == []


def test_a_quiz_keeps_its_open_question_and_its_first_answer(api, monkeypatch):
    def put(question, **more):
        kept = ok(api.put("/training/quizzes/totals", json={"question": question, **more}))
        assert kept == ok(api.get("/training/quizzes/totals"))
        return tuple(kept.values())

    monkeypatch.setattr(limits, "OPEN_QUESTIONS", 1)
    id = ask(api, "totals")["id"]
    assert put(id) == put("other") == put("other", answer="1") == (id, None)
    ask(api, "totals"), ask(api, "totals")
    ok(api.get(f"/training/questions/{id}"))
    assert put(id, answer="2") == put(id, answer="3") == (id, "2")
    assert put("other") == ("other", None)
    assert put("third", replaces="other") == ("third", None)
    assert api.get("/training/quizzes/unknown").status_code == 422


@pytest.mark.parametrize(
    ("name", "namesake"),
    [
        ("bob ö", "Bob Ö"),
        ("Bob  O\u0308", "Bob Ö"),
        ("first Learner", ""),
        ("Ensimmäinen oppija", ""),
        ("第一位学员", ""),
    ],
)
def test_a_name_that_is_listed_is_not_added_again(api, name, namesake):
    before = ok(api.post("/training/learners", json={"name": "Bob Ö"}))["learners"]
    after = ok(api.post("/training/learners", json={"name": name}))
    assert (after["namesake"], after["learners"]) == (namesake, before)
