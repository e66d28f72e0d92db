import baccarat
from baccarat.web import limits
from tests.web.servers import ok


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
    questions = [ask(api, "player") for _question in range(3)]
    assert [answer(api, question, "draw").status_code for question in questions] == [404, 200, 200]
