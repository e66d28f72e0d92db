"""The Lab with fees, multipliers, insurance, streaks, meters and the user's own table."""

import pytest

from baccarat.game.files.locating import built_in
from tests.web.servers import ok

GOLD = 'name = "mine"\ntie = "tie-9"\n[drawing]\nagainst = [3, 3, 3, 5, 5, 5, 5, 5, 3, 3]\n'
MULTIPLIERS = "[multipliers]\ncards = { 8 = 1 }\nvalues = { 2 = 938, 3 = 62 }\n"


def copy_of(api, name):
    return ok(api.get(f"/lab/catalogue/{name}"))["toml"]


def post(api, path, **body):
    return ok(api.post(f"/lab/{path}", json=body))


def refusal(api, path, **body):
    answer = api.post(path, json=body)
    assert answer.status_code == 422, answer.text
    return answer.json()["message"]


@pytest.mark.parametrize(
    ("name", "where", "edge", "words"),
    [
        ("player-multiplied", {"table": "multiplier"}, 1.1128, "in stakes and fees"),
        ("tie-multiplied", {"table_toml": MULTIPLIERS}, 7.2183, "The multiplier on line 1"),
        ("banker-streak", {"table": "standard"}, 9.4006, "A streak of 10"),
        ("dragon-dragon", {"table": "standard"}, 68.1854, "83,168.48"),
        ("dragon-dragon", {"table": "standard", "meter": "83168.48"}, 0, "10% of the meter"),
        ("player-insurance", {"table": "standard"}, None, "+0.084397"),
    ],
)
def test_a_new_kind_of_bet_is_priced_and_has_no_draft_to_lose_its_keys(
    api, name, where, edge, words
):
    bet = post(api, "bet", toml=copy_of(api, name), **where)
    assert edge is None or 100 * bet["house_edge"] == pytest.approx(edge, abs=5e-5)
    assert words in str(bet)
    assert bet["draft"] is None


def test_a_meter_keeps_its_point_in_every_language(api):
    body = {"toml": copy_of(api, "dragon-dragon"), "table": "standard", "meter": "83168.48"}
    bet = ok(api.post("/lab/bet", json=body, headers={"Accept-Language": "fi"}))
    assert bet["house_edge"] == pytest.approx(0, abs=1e-6)


def test_every_tool_follows_a_table_given_as_text(api):
    asked = {"toml": copy_of(api, "player"), "table_toml": GOLD}
    assert 100 * post(api, "bet", **asked)["house_edge"] == pytest.approx(1.1470, abs=5e-5)
    assert "1.1470" in post(api, "par-sheet", **asked)["html"]
    trip = post(api, "trip", stakes=[{"amount": "100"}], coups=100, **asked)
    assert trip["mean"] == "-114.70"
    opened = ok(api.post("/tables", json={"table_toml": GOLD, "own_bet": asked["toml"]}))
    assert not opened["rules"]["drawing"]["banker_chart"][6][7]["draws"]


@pytest.mark.slow
@pytest.mark.parametrize("table", built_in("tables"))
def test_the_shoe_lists_every_bet_that_fits_a_table(api, table):
    catalogue = {bet["title"] for bet in post(api, "table", table=table)["catalogue"]}
    shoe = post(api, "shoe", table=table)
    listed = [bet["title"].removesuffix(" (when offered)") for bet in shoe["bets"]]
    left_out = catalogue - {*listed, *(bet["title"] for bet in shoe["unpriced"])}
    assert not left_out
    assert ("Banker (7 Up)" in listed) == (table == "7-up")
    assert {"Banker Streak", "Dragon Dragon"}.isdisjoint(listed)
    assert all(bet["house_edge"] == bet["full_shoe_edge"] for bet in shoe["bets"])


@pytest.mark.parametrize("key", ["banker", "side_bets"])
def test_a_table_given_as_text_reads_no_file(api, toml, key):
    path = toml('name = "on-disk"\n[[lines]]\nwhen = { winner = "tie" }\npays = 8')
    text = f"{key} = '{path}'"
    for route in ("/lab/table", "/lab/shoe", "/tables"):
        assert "No file is read here" in refusal(api, route, table_toml=text)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("banker-streak", "lasts for several coups"),
        ("player-insurance", "made after four cards"),
        ("dragon-dragon", "keeps a meter"),
    ],
)
def test_a_bet_that_cannot_be_played_says_why(api, name, words):
    text = copy_of(api, name)
    assert words in post(api, "bet", toml=text)["why_not_playable"]
    assert words in refusal(api, "/tables", own_bet=text)
    assert words in refusal(api, "/tables", table_toml=f'tie = "{name}"')


def test_a_fee_cannot_hide_behind_a_known_name_nor_a_chart_behind_a_known_table(api):
    line = '[[lines]]\nwhen = { winner = "tie" }\npays = 9\n'
    for heading in ('name = "tie-9"\n', 'name = "mine"\ntitle = "Tie (9 to 1)"\n'):
        ok(api.post("/tables", json={"own_bet": heading + line}))
        assert "rules are different" in refusal(
            api, "/tables", own_bet=f"{heading}fee = 0.1\n{line}"
        )
    assert "already exists" in refusal(api, "/tables", table_toml=GOLD.replace("mine", "standard"))
