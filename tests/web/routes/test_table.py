import json
import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from io import BytesIO

import pytest

import baccarat
from baccarat.history import audit
from baccarat.odds import analyse
from baccarat.roads import Roads
from baccarat.web import limits, verify
from tests.game.fairness.test_verification import documented_order
from tests.web.servers import Player, client, ok, running


def test_a_coup_is_settled_as_the_library_settles_it(player):
    balance = Decimal(1000)
    for serial in range(1, 9):
        dealt = player.deal(banker="11.11", tie="5")
        coup, table = baccarat.deal(dealt["cards"]), baccarat.load_table()
        nets = [table.settle(coup, "banker", "11.11").net, table.settle(coup, "tie", 5).net]
        balance += sum(nets)
        assert [bet["net"] for bet in dealt["bets"]] == list(map(str, nets))
        assert (dealt["serial"], dealt["winner"]) == (serial, coup.winner)
        assert dealt["balance"] == player.get()["balance"] == str(balance)
        assert player.get(f"/coups/{serial}") == dealt


def test_a_repeated_request_settles_once(player):
    player.shuffle()
    with ThreadPoolExecutor(8) as pool:
        request = "PUT", "/coups/1", {"stakes": {"player": "10"}}
        answers = list(pool.map(lambda _tab: player.send(*request), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert len({answer.text for answer in answers}) == 1
    assert player.send("PUT", "/coups/1", {"stakes": {"player": "10.00"}}).status_code == 200
    assert player.get()["coups"] == 1
    assert Decimal(player.get()["balance"]) == 1000 + Decimal(answers[0].json()["net"])


@pytest.mark.parametrize(
    ("serial", "stakes", "status", "words"),
    [
        (1, {"banker": "10"}, 409, "already dealt"),
        (3, {}, 409, "number 2"),
        (2, {"banker": "600", "player": "600"}, 422, "balance is only"),
        (2, {"dragon-7": "5"}, 422, "no bet “dragon-7”"),
        (2, {"banker": "0"}, 422, "not above zero"),
        (2, {"banker": "1.005"}, 422, "stakes.banker"),
        (2, {"banker": "-5"}, 422, "stakes.banker"),
        (2, {"banker": 10.5}, 422, "stakes.banker"),
        (10**30, {}, 422, "serial"),
    ],
)
def test_a_refused_coup_changes_nothing(player, serial, stakes, status, words):
    player.deal()
    before = player.get()
    answer = player.send("PUT", f"/coups/{serial}", {"stakes": stakes})
    assert answer.status_code == status
    assert words in answer.json().get("field", answer.json()["message"])
    assert player.get() == before


def test_amounts_take_a_point_in_finnish_too(api):
    api.headers["Accept-Language"] = "fi"
    [bet] = Player(api, bankroll="1500.50").deal(tie="1000.25")["bets"]
    assert bet["stake"] == "1000.25"
    assert "1\xa0000,25" in bet["explanation"]


def test_the_commitment_comes_before_the_seed_and_the_seed_before_the_cards(player):
    sealed = player.get()["shoe"]
    assert (sealed["seed"], sealed["burn_card"], sealed["cards_left"]) == (None, None, 416)
    assert player.send("PUT", "/coups/1", {}).json()["code"] == "seed_needed"
    assert player.send("POST", "/shoes/1/end").json()["code"] == "seed_needed"
    assert player.send("PUT", "/shoes/1/seed", {"seed": "two\nlines"}).status_code == 422
    assert player.shuffle("mine")["commitment"] == sealed["commitment"]
    assert player.shuffle("mine")["seed"] == "mine"
    assert player.send("PUT", "/shoes/1/seed", {"seed": "other"}).status_code == 409
    assert player.send("PUT", "/shoes/2/seed", {"seed": "early"}).status_code == 404


def test_no_answer_holds_the_secret_or_an_unseen_card(api):
    answers = []
    api.event_hooks["response"] = [lambda response: answers.append(response.read().decode())]
    player = Player(api, table="short")
    dealt = player.deal(banker="5")
    for path in (
        *("", "/coups", "/coups/1", "/coups/2", "/history.csv", "/shoes/1", "/shoes/1?coups=2"),
        *("/shoes/1/odds", "/shoes/1/odds?coups=2", "/shoes/1/record", "/shoes/2"),
    ):
        player.send("GET", path)
    said = "\n".join(answers)
    secret = ok(player.send("POST", "/shoes/1/end"))["secret"]

    order = documented_order(1, secret, "seed")
    assert dealt["cards"] == order[: len(dealt["cards"])]
    assert secret not in said
    # With one deck every card is unique, so any other card in an answer would be a leak.
    plain = said.replace(player.token, "").translate(str.maketrans("♠♥♦♣", "shdc"))
    plain = re.sub(r'example":"[^"]*"', "", plain)  # The chart's examples are not from any shoe.
    named = re.findall(r"\b(?:[A2-9TJQK]|10)[shdc]\b", plain)
    assert {card.replace("10", "T") for card in named} == set(dealt["cards"])


def test_the_odds_count_burned_cards_as_unseen(player):
    seen = [player.shuffle()["burn_card"], *player.deal()["cards"]]
    odds = player.get("/shoes/1/odds")
    assert sum(odds["counts"]) == 416 - len(seen) > player.get()["shoe"]["cards_left"]
    expected = analyse(remove=seen).bets["banker"].expected_value
    assert odds["bets"]["banker"]["expected_value"] == str(expected)
    assert sum(player.get("/shoes/1/odds?coups=0")["counts"]) == 415


def test_the_shoe_changes_between_coups_and_its_record_verifies(api):
    player = Player(api, table="short")
    promised = player.get()["shoe"]["commitment"]
    coups = player.finish_shoe(banker="7.77")

    ended, sealed = player.get("/shoes/1"), player.get("/shoes/2")
    assert (ended["ended_by"], ended["cut_card_out"]) == ("cut_card", True)
    roads = Roads(baccarat.deal(coup["cards"]) for coup in coups).to_dict()
    assert ended["roads"] == json.loads(json.dumps(roads))
    assert player.get(f"/shoes/1?coups={len(coups) - 1}")["secret"] is None
    assert (sealed["secret"], sealed["roads"]["bead_plate"]) == (None, [])
    assert sealed["commitment"] != promised
    found = verify(player.get("/shoes/1/record"), commitment=promised)
    assert (found.faults, found.coups, found.complete) == ((), len(coups), True)
    following = player.deal()
    assert (following["shoe"], following["number"], following["serial"]) == (2, 1, len(coups) + 1)


def test_a_shoe_ended_early_ends_once(player):
    player.deal()
    assert player.send("GET", "/shoes/1/record").status_code == 409
    assert ok(player.send("POST", "/shoes/1/end")) == ok(player.send("POST", "/shoes/1/end"))
    assert player.get()["shoe"]["number"] == 2
    found = verify(player.get("/shoes/1/record"))
    assert (found.verified, found.coups, found.complete) == (True, 1, False)


def test_a_top_up_counts_once_and_leaves_the_shoe(player):
    player.deal()
    shoe = player.get("/shoes/1")
    for _repeat in range(2):
        assert ok(player.send("PUT", "/top-ups/1", {"amount": "0.10"}))["balance"] == "1000.10"
    assert player.send("PUT", "/top-ups/1", {"amount": "5"}).status_code == 409
    assert player.send("PUT", "/top-ups/3", {"amount": "5"}).status_code == 409
    assert player.get("/shoes/1") == shoe


@pytest.mark.parametrize("table", ["standard", "ez", "no-commission", "tiger"])
def test_the_history_comes_in_pages_and_audits_clean(api, monkeypatch, table):
    monkeypatch.setattr(limits, "LONGEST_PAGE", 4)
    player = Player(api, table=table, side_bets=["perfect-pair"])
    stakes = dict.fromkeys((bet["name"] for bet in player.get()["rules"]["bets"]), "3.33")
    for _shoe in range(2):
        shoe = [player.deal(**stakes) for _coup in range(4)] + [player.deal()]
        player.send("POST", f"/shoes/{shoe[0]['shoe']}/end")
    assert [c["serial"] for c in player.get("/coups?until=7&limit=3")["coups"]] == [7, 6, 5]
    found = audit(BytesIO(player.send("GET", "/history.csv").content))
    assert (found.coups, found.shoes, found.findings) == (10, 2, ())
    assert found.checked["payout"] >= 8


def test_a_table_is_reached_only_with_its_token(api, data, player):
    other = Player(api)
    player.deal()
    assert other.get()["coups"] == 0
    assert len(player.token) >= 43
    assert player.token.encode() not in (data / "tables.sqlite3").read_bytes()
    routes = ok(api.get(api.base_url.join("/openapi.json")))["paths"]
    guarded = [
        (m, p) for p, methods in routes.items() for m in methods if re.search("v1/table\\b", p)
    ]
    assert len(guarded) >= 12
    for method, path in guarded:
        url = re.sub("{.*?}", "1", path.removeprefix("/api/v1"))
        body = {"seed": "x"} if "seed" in url else {"amount": "1"} if "top" in url else {}
        for headers in ({}, {"Authorization": f"Bearer {player.token[:-1]}"}):
            assert api.request(method, url, json=body, headers=headers).status_code == 401, url


def test_a_deleted_table_makes_room_under_the_limit(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MOST_TABLES", 2)
    with running(tmp_path) as address, client(address) as api:
        _kept, deleted = Player(api), Player(api)
        deleted.deal(player="1")
        full = api.post("/tables", json={})
        assert (full.status_code, full.json()["code"]) == (409, "limit")
        assert deleted.send("DELETE").status_code == 204
        assert Player(api).get("/coups") == {"coups": []}
        assert deleted.send("GET").status_code == 401


def test_a_top_up_says_whether_it_is_new(player):
    answers = [player.send("PUT", "/top-ups/1", {"amount": "5"}) for _again in range(2)]
    assert [(a.status_code, a.json()["balance"]) for a in answers] == [
        (201, "1005.00"),
        (200, "1005.00"),
    ]
