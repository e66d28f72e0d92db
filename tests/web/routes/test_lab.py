import subprocess
import sys

import pytest

from baccarat.odds import analyse, risk
from baccarat.web.lab_validation import draft_faults
from tests.web.servers import Player, client, running

LINE = '[[lines]]\nwhen = { winner = "tie" }\npays = 8\n'
TIE = 'name = "mine"\ntitle = "<b>Mine</b>"\n' + LINE


def post(api, path, **body):
    answer = api.post(f"/lab/{path}", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_a_catalogue_bet_goes_from_file_to_draft_and_back(api):
    toml = api.get("/lab/catalogue/nines").json()["toml"]
    bet = post(api, "bet", toml=toml, decks=6)
    assert bet["house_edge"] == float(analyse(["nines"], decks=6).bets["nines"].house_edge)
    assert post(api, "file", draft=bet["draft"]) == {"toml": toml, "faults": []}


def test_a_name_is_never_a_path(api):
    assert "Unknown bet" in api.get("/lab/catalogue/pyproject.toml").json()["message"]


def test_a_line_that_never_applies_is_marked(api):
    lines = post(api, "bet", toml=TIE + LINE)["lines"]
    assert [line["applies"] for line in lines] == [True, False, True]


def test_the_par_sheet_keeps_a_title_as_text(api):
    html = post(api, "par-sheet", toml=TIE)["html"]
    assert "&lt;b&gt;Mine" in html
    assert "Effects of removal" in html


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("lines = [", "not valid TOML"),
        (LINE.replace("winner", "winer"), "Did you mean “winner”?"),
        (LINE * 21, "at most 20 paylines"),
        (LINE.replace('winner = "tie"', 'player_ranks = "K Q"') * 5, "at most 4 conditions"),
        (LINE + "#" * 5_000, "at most 5,000 characters"),
    ],
    ids=["syntax", "key", "lines", "ranks", "length"],
)
def test_a_bad_or_costly_bet_is_refused_everywhere(api, toml, words):
    for path, body in (
        ("/lab/bet", {"toml": toml}),
        ("/lab/par-sheet", {"toml": toml}),
        ("/lab/trip", {"toml": toml, "stakes": [{"amount": "1"}], "coups": 1}),
        ("/tables", {"own_bet": toml}),
    ):
        answer = api.post(path, json=body)
        assert answer.status_code == 422
        assert words in answer.json()["message"]


def test_a_shoe_prices_every_bet_that_it_can(api):
    shoe = post(api, "shoe", seen="4 5 6 7", toml=TIE, table="standard")
    edges = {bet["name"]: bet for bet in shoe["bets"]}
    exact = analyse(["dragon-7"], remove="4 5 6 7").bets["dragon-7"]
    assert edges["dragon-7"]["house_edge"] == float(exact.house_edge)
    assert round(edges["dragon-7"]["full_shoe_edge"], 4) == 0.0761
    assert (shoe["bets"][0]["own"], edges["mine"]["hit_rate"]) == (True, edges["tie"]["hit_rate"])
    assert "Perfect Pair" in [bet["title"] for bet in shoe["unpriced"]]


def test_an_unfinished_bet_does_not_hold_up_the_shoe(api):
    *_others, unpriced = post(api, "shoe", toml="oops")["unpriced"]
    assert "not valid TOML" in unpriced["reason"]


@pytest.mark.parametrize(("coups", "amount"), [(1, "0.01"), (200, "25"), (10_000, "1000000")])
def test_a_trip_is_the_librarys_and_fits_its_chart(api, coups, amount):
    stakes = [{"bet": "banker", "amount": amount}, {"amount": amount}]
    trip = post(api, "trip", stakes=stakes, coups=coups, toml=TIE, table="ez")
    exact = risk({"banker": amount, "tie": amount}, coups, table="ez")
    assert (trip["mean"], trip["ahead"]) == (str(exact.mean), exact.ahead)
    bars, ticks = trip["chart"]["bars"], trip["chart"]["ticks"]
    assert sum(bar["probability"] for bar in bars) == pytest.approx(1)
    assert all(0 <= part["place"] <= 1 for part in bars + ticks)
    assert 2 <= len(ticks) <= 8


def test_a_trip_with_one_possible_net_has_a_chart(api):
    push = "[[lines]]\nwhen = { cards = '4-6' }\npays = 0"
    trip = post(api, "trip", stakes=[{"amount": "5"}], coups=9, toml=push)
    assert [bar["place"] for bar in trip["chart"]["bars"]] == [0.5]


def test_a_table_keeps_its_own_bet_over_a_restart(tmp_path):
    with running(tmp_path) as address, client(address) as api:
        token = Player(api, own_bet=TIE).token
    with running(tmp_path) as address, client(address) as api:
        table = api.get("/table", headers={"Authorization": f"Bearer {token}"}).json()
    bet = table["rules"]["bets"][-1]
    assert (bet["name"], bet["title"], bet["pays"]) == ("mine", "<b>Mine</b>", "8 to 1")


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ('name = "big"', "a name of its own"),
        ('name = "Dragon 7"', "a name of its own"),  # A history reads it as dragon-7.
        ('name = "mine"\ntitle = "dragon 7"', "a title of its own"),
        ('name = "mine"\ntitle = { en = "Mine", fi = "Iso" }', "a title of its own"),
    ],
)
def test_a_changed_bet_is_not_played_as_a_catalogue_bet(api, heading, words):
    refusal = api.post("/tables", json={"own_bet": f"{heading}\n{LINE}"})
    assert refusal.status_code == 422
    assert words in refusal.json()["message"]


def test_an_unchanged_bet_may_keep_its_catalogue_name(api):
    toml = api.get("/lab/catalogue/big").json()["toml"]
    player = Player(api, own_bet=toml.replace("my-big", "big").replace("My Big", "Big"))
    assert player.get()["rules"]["bets"][-1]["title"] == "Big"


def test_a_changed_copy_is_played_and_recorded_under_its_own_name(api):
    toml = api.get("/lab/catalogue/dragon-7").json()["toml"]
    player = Player(api, own_bet=toml.replace("pays = 40", "pays = 50"))
    bet = player.get()["rules"]["bets"][-1]
    assert (bet["title"], bet["pays"]) == ("My Dragon 7", "50 to 1")
    assert "bet_my-dragon-7," in player.send("GET", "/history.csv").text


def test_the_lab_needs_none_of_the_libraries_that_the_site_lacks():
    script = """if True:
        import sys, tempfile
        sys.modules.update(dict.fromkeys(["scipy", "numba", "matplotlib", "rich"]))
        from baccarat import load_table
        from baccarat.web.app_state import AppState
        from baccarat.web.service import lab
        with tempfile.TemporaryDirectory() as folder:
            app_state = AppState(folder, load_table())
            toml = lab.copy_bet(app_state, name="nines")["toml"]
            lab.make_par_sheet(app_state, toml=toml)
            lab.price_trip(app_state, stakes=[{"amount": "1"}], coups=5, toml=toml)
            app_state.close()
    """
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(("code", "title"), [("fi", "Oma Iso"), ("zh", "自定义大")])
def test_a_copy_has_a_title_in_every_language(api, code, title):
    player = Player(api, own_bet=api.get("/lab/catalogue/big").json()["toml"])
    headers = {"Authorization": f"Bearer {player.token}", "Accept-Language": code}
    assert api.get("/table", headers=headers).json()["rules"]["bets"][-1]["title"] == title


def draft(name="mine", **line):
    whole = {"when": {"winner": ["tie"]}, "has": [], "pays": "8", "commission": False} | line
    return {"name": name, "title": {}, "lines": [whole]}


def cards(**menus):
    return draft(has=[{"in": ["player"], **menus}])


@pytest.mark.parametrize(
    ("unfinished", "field", "words"),
    [
        (draft(name=" "), "name", "Give the bet a name"),
        (draft() | {"title": {"en": "a\tb"}}, "title", "one line"),
        (draft(when={}), "lines.0.when", "needs a condition"),
        (draft(when={"banker_total": []}), "lines.0.when.banker_total", "“Banker's total is …”"),
        (draft(pays=""), "lines.0.pays", "Write the pay like"),
        (draft(commission=True), "lines.0.pays", "A commission needs"),
        (draft(has=[{"in": []}]), "lines.0.has.0.in", "“Cards of”"),
        (cards(colour=["red"], suit=["s"]), "lines.0.has.0.colour", "No card fits"),
        (cards(run=[True], same=["rank"]), "lines.0.has.0.run", "cannot be of one rank"),
        (cards(groups=["2+2"]), "lines.0.has.0.groups", "“Groups of” needs “Alike in”"),
        (cards(groups=["2+2"], count=[1]), "lines.0.has.0.count", "not both"),
        (cards(count=[5]), "lines.0.has.0.count", "fewer under “How many”"),
        (
            draft(
                has=[{"in": ["coup"], "suit": [s], "count": [n]} for s in "shd" for n in range(6)]
            ),
            "lines",
            "too many different things",
        ),
        (
            draft() | {"lines": draft(when={"player_ranks": ["K Q"]})["lines"] * 5},
            "lines",
            "most 4",
        ),
    ],
)
def test_a_fault_is_placed_and_worded_as_the_menus_have_it(api, unfinished, field, words):
    [fault] = post(api, "file", draft=unfinished)["faults"]
    assert fault["field"] == field
    assert words in fault["message"]


def test_a_shoe_keeps_its_bets_in_the_tables_order(api):
    for seen in ("", "4* 5* 6*"):
        bets = post(api, "shoe", seen=seen, table="standard")["bets"]
        assert [bet["name"] for bet in bets[:3]] == ["player", "banker", "tie"]


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        (LINE, "costs you 14.36 for every 100 that you stake. It wins about once in 11 coups."),
        (LINE.replace("tie", "banker"), "wins you 312.74 for every 100"),
        (LINE.replace("tie", "banker"), "It wins about 46 coups in 100."),
        ("[[lines]]\nwhen = { cards = '4-6' }\npays = 0", "breaks even. It never wins."),
    ],
)
def test_a_price_is_said_in_sentences(api, toml, words):
    assert words in post(api, "bet", toml=toml, table="standard")["summary"]


def test_a_shoe_is_said_in_sentences(api):
    assert post(api, "shoe", table="standard")["summary"].startswith("No bet below favours you")
    only_tens = post(api, "shoe", seen="A* 2* 3* 4* 5* 6* 7* 8* 9*")["summary"]
    assert "bets below favour you" in only_tens
    assert "wins you" in only_tens


def test_an_evening_is_said_in_sentences(api):
    trip = post(
        api, "trip", stakes=[{"bet": "banker", "amount": "25"}], coups=200, table="standard"
    )
    loss = -risk({"banker": 25}, 200).percentiles[5]
    assert trip["summary"].startswith("On average, over 200 coups, you lose 52.90.")
    assert trip["percentiles"]["rows"][1] == ["The worst 1 in 20", f"-{loss} or worse"]


@pytest.mark.parametrize(("bankroll", "ruin"), [("500", "17.43%"), ("24.99", "100.00%")])
def test_an_evening_with_a_bankroll_leads_as_the_command_does(api, cli, bankroll, ruin):
    stakes = [{"bet": "banker", "amount": "25"}]
    trip = post(api, "trip", stakes=stakes, coups=200, table="standard", bankroll=bankroll)
    assert trip["figures"][1] == ["Chance that the money runs out", ruin]
    assert trip["ruin"] == pytest.approx(trip["chart"]["bars"][0]["probability"])
    printed = cli(f"risk --bet banker=25 --coups 200 --bankroll {bankroll}").out
    assert printed.splitlines()[1] == trip["summary"]


def test_a_bet_priced_at_other_decks_says_what_the_table_has(api):
    assert post(api, "bet", toml=TIE, table="standard", decks=8)["table_note"] is None
    note = post(api, "bet", toml=TIE, table="standard", decks=1)["table_note"]
    assert "8 decks, where its house edge is 14.36%" in note


def test_only_a_last_payline_may_have_no_conditions():
    tie, otherwise = draft()["lines"][0], draft(when={})["lines"][0]
    assert draft_faults(draft() | {"lines": [tie, otherwise]}) == []
    for lines, field in [
        ([tie, otherwise, tie], "lines.1.when"),
        ([tie, otherwise | {"pays": ""}], "lines.1.pays"),
    ]:
        assert [path for path, _words in draft_faults(draft() | {"lines": lines})] == [field]
