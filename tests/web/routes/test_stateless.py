from pathlib import Path
from random import Random

import pytest

import baccarat
from baccarat.web import limits
from baccarat.web.documents import table_rules_data
from tests.variants import random_variant
from tests.web.histories import HISTORY
from tests.web.servers import ok

OWN_BET = {
    "name": "edges-it",
    "lines": [
        {"when": {"winner": "banker", "margin": 1, "banker_cards": 3}, "pays": 20},
        {"when": {"winner": "banker", "margin": [1, 2]}, "pays": "2.5"},
    ],
}


def explained(api, **body):
    return ok(api.post("/explain", json=body))


def test_explaining_gives_what_the_command_gives(api, cli):
    answer = explained(api, cards="2 2 3 4 5", stakes={"banker": "11.11"})
    printed = cli("deal 2 2 3 4 5 --bet banker=11.11 --json").json
    assert {key: answer[key] for key in printed} == printed
    assert answer["bets"][0]["net"] == "10.55"


def test_frames_show_one_card_at_a_time(api):
    frames = explained(api, player="2 3 9", banker="5 6 K")["frames"]
    assert [len(f["player"]["cards"] + f["banker"]["cards"]) for f in frames] == [1, 2, 3, 4, 5, 6]
    assert [frame["next"] for frame in frames] == [*["banker", "player"] * 2, "banker", None]
    assert [f["chart_cell"] for f in frames] == [None] * 4 + [{"banker": 1, "third": 9}] * 2
    assert "9" not in " ".join(note["text"] for note in frames[3]["notes"])
    [shortcut] = [note["text"] for note in frames[4]["notes"] if note["kind"] == "shortcut"]
    assert "9 − 10 = −1; halved toward zero, 0; plus 3 is 3" in shortcut


@pytest.mark.parametrize(
    ("cards", "cell"), [("6 2 K 3", {"banker": 5, "third": None}), ("9 2 K 3", None)]
)
def test_the_chart_cell_without_a_third_card(api, cards, cell):
    assert explained(api, cards=cards)["frames"][-1]["chart_cell"] == cell


def test_every_example_in_the_chart_reaches_its_cell(api):
    rules = ok(api.get("/rules"))
    entries = [entry for row in rules["banker_chart"] for entry in row]
    assert len(entries) == 88
    for entry in entries:
        coup = baccarat.deal(entry["example"])
        third = coup.player.cards[2].value if len(coup.player.cards) == 3 else None
        assert len(set(coup.cards)) == len(coup.cards), "One deck could not deal it."
        assert (coup.banker.start, third) == (entry["banker"], entry["third"])
        assert entry["draws"] == (len(coup.banker.cards) == 3)
    actions = [entry["action"] for entry in rules["player_chart"]]
    assert actions == ["draw"] * 6 + ["stand"] * 2 + ["natural"] * 2


@pytest.mark.parametrize("seed", range(12))
def test_a_tables_charts_and_examples_follow_its_own_rules(seed):
    table = random_variant(Random(seed))
    drawing = table_rules_data(table)["drawing"]
    entries = [entry for row in drawing["banker_chart"] for entry in row]
    shown = {(entry["banker"], entry["third"]) for entry in entries if entry["example"]}
    for entry in filter(lambda entry: entry["example"], entries):
        coup = baccarat.deal(entry["example"], table=table)
        third = coup.player.cards[2].value if len(coup.player.cards) == 3 else None
        assert (coup.banker.start, third) == (entry["banker"], entry["third"])
        assert entry["draws"] == (len(coup.banker.cards) == 3)
    for entry in filter(lambda entry: entry["example"], drawing["player_chart"]):
        coup = baccarat.deal(entry["example"], table=table)
        assert coup.player.start == entry["total"]
        assert (entry["action"] == "draw") == (len(coup.player.cards) == 3)
    for coup in baccarat.Shoe.shuffled(table, seed):
        third = coup.player.cards[2].value if len(coup.player.cards) == 3 else None
        assert coup.natural or (coup.banker.start, third) in shown
    assert (drawing["shortcut"], drawing["chemin_de_fer"]) == ([], "")


def test_the_felt_prints_a_main_bets_exceptions(api):
    tables = {table["name"]: table["bets"] for table in ok(api.get("/rules"))["tables"]}
    assert list(tables)[:2] == ["short", "standard"]
    assert (tables["standard"][1]["pays"], tables["standard"][1]["small_print"]) == (
        "0.95 to 1",
        [],
    )
    assert tables["tiger"][1]["pays"] == "1 to 1"
    assert tables["tiger"][1]["small_print"] == ["Banker wins with a total of 6 → 0.5 to 1"]
    assert tables["tiger"][3]["pays"] == "12 / 20 to 1"


def test_pricing_gives_what_the_command_gives(api, cli, toml):
    path = toml(
        '[[lines]]\nwhen = { winner = "banker", margin = 1, banker_cards = 3 }\npays = 20\n'
        '[[lines]]\nwhen = { winner = "banker", margin = [1, 2] }\npays = 2.5\n',
        "edges-it",
    )
    body = {"bets": ["banker", "tiger-pair", OWN_BET], "table": "ez", "decks": 6, "remove": "4h 8s"}
    command = "odds --json --table ez --decks 6 --remove 4h,8s --bet banker --bet tiger-pair --bet"
    assert ok(api.post("/odds", json=body)) == cli(command, path).json


def test_totals_and_roads(api):
    assert ok(api.post("/total", json={"cards": "9 9 9"}))["total"] == 7
    roads = ok(api.post("/roads", json={"results": "BPPP"}))
    assert [mark["colour"] for mark in roads["big_eye_boy"]] == ["blue", "red"]


def test_no_request_makes_the_server_read_a_file(api, toml, monkeypatch):
    bet = toml('[[lines]]\nwhen = { winner = "tie" }\npays = 8\n', "bet")
    table = toml("decks = 2\n", "table")
    monkeypatch.chdir(bet.parent)
    opened, open_file = [], Path.open
    monkeypatch.setattr(Path, "open", lambda p, *a, **k: opened.append(p) or open_file(p, *a, **k))
    for answer in (
        api.post("/tables", json={"table": table.name}),
        api.post("/tables", json={"side_bets": [bet.name]}),
        api.post("/explain", json={"cards": "9 9 K K", "stakes": {bet.name: "5"}}),
        api.post("/explain", json={"table": table.name}),
        api.post("/odds", json={"bets": [bet.name]}),
        api.post("/odds", json={"table": table.name}),
        api.post("/training/questions", json={"drill": "payouts", "table": table.name}),
        api.get("/training/progress", params={"table": table.name}),
        api.post("/audit", params={"table": table.name}, content=HISTORY),
    ):
        assert answer.status_code == 422
        assert answer.json()["message"].startswith("Unknown")
    api.post("/audit", params={"name": bet.name}, content=b"winner,bet_bet.toml,net\ntie,5,40\n")
    assert not {bet.name, table.name} & {path.name for path in opened}


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("/explain", {"cards": "Z"}, "“Z” is not a card"),
        ("/explain", {"player": "4 5 3", "banker": "2 2"}, "natural"),
        ("/explain", {"cards": "2 2", "stakes": {"banker": "0"}}, "not above zero"),
        ("/odds", {"counts": [0] * 10}, "Too few cards"),
        ("/odds", {"bets": [OWN_BET] * (limits.MOST_OWN_BETS + 1)}, "At most 4"),
        ("/odds", {"bets": [{"name": "x", "lines": OWN_BET["lines"] * 11}]}, "at most 20"),
        (
            "/odds",
            {"bets": [{"name": "x", "lines": [{"when": {"player_ranks": "A K"}, "pays": 1}] * 5}]},
            "at most 4 conditions",
        ),
        ("/odds", {"bets": [{"name": "x", "lines": [{"when": {"luck": 1}, "pays": 1}]}]}, "luck"),
    ],
)
def test_bad_or_costly_input_is_refused_with_the_reason(api, path, body, words):
    answer = api.post(path, json=body)
    assert (answer.status_code, answer.json()["code"]) == (422, "bad_input")
    assert words in answer.json()["message"]


@pytest.mark.parametrize(
    ("path", "body", "field", "words"),
    [
        ("/explain", {"card": "2"}, "body.card", "That was not understood. Check what you"),
        ("/explain", {"table": ""}, "body.table", "A field is empty. Fill it in"),
        ("/odds", {"bets": ["tie"] * 41}, "body.bets", "That is too many. Give at most 40."),
        ("/odds", {"counts": [1]}, "body.counts", "That is too few. Give at least 10."),
        ("/roads", {"results": "B" * 4001}, "body.results", "Use at most 4,000 characters."),
        ("/training/exams", {"seed": -1}, "body.seed", "too small. Give at least 0."),
        ("/training/exams", {"seed": 2**53}, "body.seed", "too large. Keep it under"),
    ],
)
def test_a_malformed_request_gets_a_plain_sentence_and_its_field(api, path, body, field, words):
    answer = api.post(path, json=body)
    found = answer.json()
    assert (answer.status_code, found["code"], found["field"]) == (422, "bad_input", field)
    assert words in found["message"]
    assert field not in found["message"]
    assert found["reason"] not in found["message"]


def test_an_old_token_or_address_is_told_where_to_go(api):
    gone = api.get("/table", headers={"Authorization": "Bearer old"}).json()
    assert gone["message"].endswith("Choose another table, or open a new one.")
    assert f"The game is at {api.base_url.join('/')}," in api.get("/nowhere").json()["message"]


def test_a_bet_on_any_of_the_cards_is_priced_or_refused_with_the_reason(api):
    def priced(count):
        line = {"has": [{"in": "player", "colour": "red", "count": count}], "pays": 5}
        return api.post("/odds", json={"decks": 8, "bets": [{"name": "red", "lines": [line]}]})

    assert priced("all").json()["bets"]["red"]["lines"][0]["ways"] == "931384842205824"
    assert (priced(4).status_code, "can never hold" in priced(4).text) == (422, True)


def test_the_reasons_for_the_chart_are_those_of_the_command(api, cli):
    printed = cli("rules --why --json").json["why"]
    answer = ok(api.get("/rules/why"))["why"]
    assert [{key: cell[key] for key in printed[0]} for cell in answer] == printed


@pytest.mark.parametrize(
    ("cards", "working"),
    [("5 8", "5 + 8 − 10 = 3"), ("K 7", "10 + 7 − 10 = 7"), ("Q 10 J", "10 + 10 + 10 − 30 = 0")],
)
def test_a_total_is_also_shown_with_its_tens_taken_away(api, cards, working):
    assert ok(api.post("/total", json={"cards": cards}))["subtraction"].endswith(f": {working}")


def test_a_total_under_ten_has_no_tens_to_take_away(api):
    assert ok(api.post("/total", json={"cards": "A 8"}))["subtraction"] is None
