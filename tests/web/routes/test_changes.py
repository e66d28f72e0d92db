"""A client that names its changes can tell what became of each."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.servers import Player, client, ok, running

# Each is sent to a new table, which has been shuffled unless the change is the seed.
CHANGES = {
    "deal": ("PUT", "/coups/1", {"stakes": {"banker": "25"}}),
    "top-up": ("PUT", "/top-ups/1", {"amount": "50"}),
    "seed": ("PUT", "/shoes/1/seed", {"seed": "mine"}),
    "end": ("POST", "/shoes/1/end", None),
}


@pytest.fixture(params=CHANGES)
def change(request, player):
    method, path, body = CHANGES[request.param]
    if request.param != "seed":
        player.shuffle()
    return lambda name: player.send(method, path + (f"?change_id={name}" if name else ""), body)


def was_made(player, name):
    return ok(player.send("POST", f"/changes/{name}/withdraw"))["made"]


def test_only_the_same_id_or_none_makes_a_repeat(player, change):
    first = ok(change("mine"))
    table = player.get()
    for name in ("mine", None):
        assert (change(name).status_code, change(name).json()) == (200, first)
    assert change("theirs").json()["code"] == "out_of_turn"
    assert [was_made(player, name) for name in ("mine", "theirs", "mine")] == [True, False, True]
    assert player.get() == table


def test_a_withdrawn_change_that_arrives_late_is_refused(player, change):
    table = player.get()
    assert not was_made(player, "late")
    assert change("late").json()["code"] == "id_used"
    assert (player.get(), was_made(player, "late")) == (table, False)
    ok(change("next"))
    assert change("late").status_code == 409


def test_an_id_names_one_change_of_one_table(api, player):
    top_up = {"amount": "1"}
    ok(player.send("PUT", "/top-ups/1?change_id=a", top_up))
    assert player.send("PUT", "/top-ups/2?change_id=a", top_up).json()["code"] == "id_used"
    assert player.get()["balance"] == "1001.00"
    assert not was_made(Player(api), "a")
    assert player.send("PUT", f"/top-ups/2?change_id={'a' * 65}", top_up).status_code == 422


def test_a_withdrawal_that_races_its_change_tells_the_truth(player):
    with ThreadPoolExecutor(2) as pool:
        for attempt in range(20):
            before = player.get()["top_ups"]
            path = f"/top-ups/{before + 1}?change_id={attempt}"
            sent = pool.submit(player.send, "PUT", path, {"amount": "1"})
            made = pool.submit(was_made, player, attempt).result()
            assert (sent.result().is_success, player.get()["top_ups"]) == (made, before + made)


def test_ids_outlive_a_restart(tmp_path):
    with running(tmp_path) as address, client(address) as api:
        player = Player(api)
        ok(player.send("PUT", "/top-ups/1?change_id=made", {"amount": "1"}))
    with running(tmp_path) as address, client(address) as api:
        assert was_made(Player(api, player.token), "made")
