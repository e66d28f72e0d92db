"""Stored scorecards: every press is kept, once, and nothing that is refused changes one."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from baccarat import BaccaratError, StorageError
from baccarat.scoring import Scorecard
from baccarat.scoring.output import score_data
from tests.web.devices import rows_in
from tests.web.servers import client, served

BANKER = {"winner": "banker"}


def start(api, **details):
    token = api.post("/scorecards", json=details).json()["token"]
    api.headers["Authorization"] = f"Bearer {token}"
    return token


def send(api, revision, change_id=None, **change):
    params = {"change_id": change_id} if change_id else {}
    return api.post("/scorecard/changes", params=params, json={"revision": revision, **change})


@pytest.mark.parametrize("seed", range(5))
def test_undo_reverses_any_changes_in_turn_even_across_restarts(phone, seed):
    random, token, states = Random(seed), phone.start_scorecard(), [Scorecard()]
    lines = ["b", "b", "p", "t", "p. 8-3", "2 2 3 4 5", "2 3 / K 7 !", "4", "K 9"]
    for _step in range(80):
        action = random.choice(["append"] * 4 + ["undo"] * 2 + ["correct", "insert", "remove"])
        line, coup = random.choice(lines), None if action == "append" else random.randint(1, 4)
        before = phone.scorecard(token)
        try:
            phone.press(token, line, action, coup)
        except BaccaratError:
            assert phone.scorecard(token) == before
            continue
        if action == "undo":
            states.pop()
        elif action == "append":
            states.append(states[-1].enter(line))
        elif action == "remove":
            states.append(states[-1].remove(coup))
        else:
            states.append(getattr(states[-1], action)(coup, line))
        if random.random() < 0.05:
            phone.restart()
        stored = phone.scorecard(token)
        assert stored == stored | score_data(states[-1]) | {"can_undo": len(states) > 1}


def test_a_retry_is_counted_once_and_its_id_serves_no_other_change(api):
    start(api)
    assert send(api, 0, "a", entry=BANKER).status_code == 201
    assert send(api, 1, "b", action="undo").status_code == 201
    again = send(api, 0, "a", entry=BANKER)
    assert (again.status_code, again.json()["coups"]) == (200, [])
    assert send(api, 0, "a", entry={"winner": "tie"}).json()["code"] == "id_used"
    assert send(api, 2, "a", entry=BANKER).json()["code"] == "id_used"


def test_of_many_tabs_that_press_at_once_only_one_succeeds(api):
    start(api)
    with ThreadPoolExecutor(6) as tabs:
        statuses = tabs.map(lambda tab: send(api, 0, tab, entry=BANKER).status_code, "abcdef")
    assert sorted(statuses) == [201, *[409] * 5]
    assert api.get("/scorecard").json()["tallies"]["coups"] == 1


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"entry": {}},
        {"entry": BANKER | {"cards": "4"}},
        {"entry": BANKER | {"misdeal": True}},
        {"entry": BANKER | {"player_total": 9}},
        {"entry": BANKER | {"banker_total": 10**30}},
        {"entry": {"cards": ""}},
        {"entry": {"cards": "4 2", "misdeal": True}},
        {"entry": {"player": "4 5"}},
        {"entry": {"line": "\x00"}},
        {"entry": BANKER, "coup": 1},
        {"entry": BANKER, "action": "correct"},
        {"entry": BANKER, "action": "insert", "coup": 3},
        {"action": "remove", "coup": -1},
    ],
    ids=str,
)
def test_a_bad_change_is_refused_and_stores_nothing(api, data, change):
    start(api)
    send(api, 0, entry=BANKER)
    before = rows_in(data)
    assert send(api, 1, "id", **change).status_code == 422
    assert rows_in(data) == before


def test_naming_a_shoe_does_not_get_in_the_way_of_a_press(api):
    token = start(api)
    assert api.patch("/scorecard", json={"name": " <b>Pöytä 3 "}).json()["name"] == "<b>Pöytä 3"
    assert api.patch("/scorecard", json={"name": "a\nb"}).status_code == 422
    assert send(api, 0, entry={"cards": "9h 9h K K"}).status_code == 201
    assert "Too many" in api.patch("/scorecard", json={"decks": 1}).json()["message"]
    [listed] = api.post("/scorecards/list", json={"tokens": ["gone", token]}).json()["scorecards"]
    assert (listed["token"], listed["name"], listed["coups"]) == (token, "<b>Pöytä 3", 1)


def test_a_deleted_scorecard_leaves_nothing_and_is_not_silently_left_out_of_a_history(api, data):
    before, token = rows_in(data), start(api)
    send(api, 0, entry=BANKER)
    api.delete("/scorecard")
    assert rows_in(data) == before
    assert api.post("/scorecards/history.csv", json={"tokens": [token]}).status_code == 401


def test_a_changed_coup_in_the_database_is_noticed(phone):
    phone.start_scorecard("b")
    with closing(sqlite3.connect(phone.folder / "tables.sqlite3")) as sql, sql:
        sql.execute("""UPDATE scorecards SET content = replace(content, '"b"', '"p"')""")
    with pytest.raises(StorageError, match="damaged"):
        phone.restart()


@pytest.mark.slow
def test_a_press_that_was_answered_survives_a_kill(tmp_path):
    with served(tmp_path) as (_process, address), client(address) as api:
        token = start(api)
        answered = send(api, 0, entry={"cards": "2 2 3"}).json()
    with served(tmp_path) as (_process, address), client(address) as api:
        headers = {"Authorization": f"Bearer {token}"}
        assert api.get("/scorecard", headers=headers).json() == answered
