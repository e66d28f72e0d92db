import json
from copy import deepcopy

import pytest

from tests.promises.kept import VERSION_1
from tests.web.servers import Player, client, ok, running


@pytest.fixture
def elsewhere(tmp_path):
    with running(tmp_path) as address, client(address) as api:
        yield api


@pytest.fixture
def played(api):
    player = Player(api)
    player.finish_shoe(banker="15", tie="5")
    ok(player.send("PUT", "/top-ups/1", {"amount": "7.50"}))
    player.deal(player="10")
    asked = ok(api.post("/training/questions", json={"drill": "totals", "learner": "Äijä"}))
    ok(api.put(f"/training/questions/{asked['id']}/answer", json={"answer": "1", "seconds": 2}))
    exam = ok(api.post("/training/exams", json={"learner": "Äijä"}))
    ok(api.post(f"/training/exams/{exam['id']}/end", json={}))
    return player


def exported(player):
    return ok(player.api.post("/data/export", json={"tokens": [player.token, "unknown"]}))


def take(api, document):
    return api.post("/data/import", content=json.dumps(document))


def test_tables_and_learners_arrive_whole_and_a_second_import_changes_nothing(played, elsewhere):
    document = exported(played)
    for _time in range(2):
        assert ok(take(elsewhere, document))["tokens"] == [played.token]
    moved = Player(elsewhere, played.token)
    assert moved.get("/coups") == played.get("/coups")
    assert moved.get()["balance"] == played.get()["balance"]
    assert ok(elsewhere.get("/training/learners")) == ok(played.api.get("/training/learners"))
    assert moved.deal(banker="10")["serial"] == played.get()["coups"] + 1


def test_no_secret_of_a_shoe_that_can_still_be_dealt_is_exported(played):
    before, document = played.get(), exported(played)
    assert played.get() == before
    secrets = [played.get("/shoes/1")["secret"], ok(played.send("POST", "/shoes/2/end"))["secret"]]
    assert [secret in json.dumps(document) for secret in secrets] == [True, False]


def test_a_table_that_has_moved_on_is_not_replaced(played):
    document = exported(played)
    played.deal(banker="10")
    before = played.get()
    [token] = ok(take(played.api, document))["tokens"]
    assert played.get() == before
    assert token == played.token


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:7]):
            yield from places(inner, (*path, key))


def test_a_damaged_export_is_refused_and_changes_nothing(played, elsewhere):
    document = exported(played)
    for *path, last in list(places(document))[1:]:
        holder = damaged = deepcopy(document)
        for key in path:
            holder = holder[key]
        holder[last] = {"not": holder[last]}
        assert take(elsewhere, damaged).status_code == 422, (path, last)
    document["tables"][0]["balance"] = "99999.00"
    assert take(elsewhere, document).status_code == 422
    assert Player(elsewhere, played.token).send("GET").status_code == 401
    assert len(ok(elsewhere.get("/training/learners"))["learners"]) == 1


def test_the_kept_export_opens_whole(elsewhere):
    document = json.loads((VERSION_1 / "export.json").read_text(encoding="utf-8"))
    [token], [table] = ok(take(elsewhere, document))["tokens"], document["tables"]
    found = Player(elsewhere, token).get()
    assert (found["balance"], found["coups"]) == (table["balance"], 3)
    assert ok(elsewhere.get("/training/progress"))["drills"][0]["asked"] == 1
