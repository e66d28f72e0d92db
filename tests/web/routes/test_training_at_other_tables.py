"""Stored questions, shoes and quizzes keep the rules of the table at which they were asked."""

import pytest

from tests.web.servers import client, ok, running


@pytest.mark.slow
def test_stored_questions_reopen_under_their_own_chart_after_the_table_has_changed(tmp_path):
    always_draws = {"name": "mine", "drawing": {"player": 7, "against": [7] * 10}}
    with running(tmp_path, always_draws) as address, client(address) as api:
        asked = [ok(api.post("/training/questions", json={"drill": "banker"})) for _ in range(8)]
        ok(api.post("/training/questions", json={"drill": "settle"}))
        ok(api.put("/training/quizzes/game", json={"question": "7 7 K K 2 2"}))
        assert ok(api.get("/training/quizzes/game"))["question"]
        assert not ok(api.get("/training/quizzes/game?table=gold"))["question"]
    with running(tmp_path, {"name": "mine"}) as address, client(address) as api:
        for question in asked:
            answer = {"answer": "draw", "seconds": 1}
            assert ok(api.put(f"/training/questions/{question['id']}/answer", json=answer))[
                "correct"
            ]
        assert not any(drill["asked"] for drill in ok(api.get("/training/progress"))["drills"])
        assert not ok(api.get("/training/quizzes/game"))["question"]
        # The rest of the stored shoe was dealt under the old chart, so it must not be used.
        for _coup in range(5):
            question = ok(api.post("/training/questions", json={"drill": "settle"}))
            ok(api.get(f"/training/questions/{question['id']}"))


def test_scores_under_another_chart_survive_an_export(laptop, phone):
    gold = laptop.app_state.trainer("gold")
    gold.answer(gold.ask("banker"), "draw", 1)
    phone.take(laptop.export())
    assert phone.app_state.trainer("gold").to_rows() == gold.to_rows() != []
    assert phone.app_state.trainer("standard").to_rows() == []


def test_the_reasons_follow_the_table_that_is_asked_for(api):
    assert "86 of its 88" in ok(api.get("/rules/why"))["summary"][0]
    assert "at this table" in ok(api.get("/rules/why?table=gold"))["summary"][0]
