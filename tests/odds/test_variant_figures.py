"""The odds of other games agree with published figures, and say what they assume."""

import csv
from dataclasses import replace
from fractions import Fraction

import pytest

from baccarat import BaccaratError, load_table
from baccarat.game.files.locating import built_in
from baccarat.odds import analyse, expected_values, streaks
from tests.variants import MULTIPLIED_BETS

LIGHTNING = {
    "multipliers": {
        "cards": dict.fromkeys(range(1, 6), 1),
        "values": dict.fromkeys((2, 3, 4, 5, 8), 1),
    },
    **MULTIPLIED_BETS,
}


def priced(bet, **options):
    (odds,) = analyse([bet], **options).bets.values()
    return odds


def percent(share, places=4):
    return f"{float(100 * share):.{places}f}"


def edges(odds, *names):
    return " ".join(percent(odds.bets[name].house_edge) for name in names)


def test_gold():
    odds = analyse(table="gold")
    assert edges(odds, "player", "banker", "tie") == "1.1470 1.1439 4.9080"
    assert list(odds.ways.values()) == [2232878486302976, 2290212297375744, 475307491824640]


def test_gold_with_player_standing_on_five():
    gold = load_table("gold")
    drawing = {"player": 4, "against": list(gold.chart.against)}
    odds = analyse(table={"drawing": drawing, "tie": gold.bets["tie"].name})
    assert edges(odds, "player", "banker", "tie") == "1.3855 0.9180 7.5546"


@pytest.mark.parametrize(
    ("decks", "expected"), [(6, "2.6049 2.5592 4.0503 8.8616"), (8, "2.5926 2.5793 4.0929 8.7634")]
)
def test_seven_up(decks, expected):
    odds = analyse(table="7-up", decks=decks)
    assert edges(odds, "player", "banker", "tie", "super-7s") == expected


def test_the_multiplier_table():
    returns = [
        percent(bet.return_to_player, 8) for bet in analyse(table="multiplier").bets.values()
    ]
    assert returns == ["98.88724580", "98.74059461", "92.78173791", "92.52741762", "92.52741762"]


def test_one_to_five_cards_with_five_multipliers():
    assert percent(priced("player", table=LIGHTNING).return_to_player) == "103.4853"
    tie = priced("tie", table=LIGHTNING)
    assert tie.largest_pay == 1_310_720
    assert tie.largest_liability == 1_310_720 * load_table().maximum
    assert sum(tie.lines[0].multipliers.values()) == 1


def test_kill_and_banker_streak():
    assert edges(analyse(["kill", "banker-streak"]), "kill", "banker-streak") == "13.7559 9.4006"


def test_insurance_by_situation_and_with_known_cards():
    situations = priced("player-insurance").situations
    values = [f"{float(situations[at].expected_value):.6f}" for at in [(5, 6), (0, 5), (0, 7)]]
    assert values == ["0.084397", "0.001185", "-0.152035"]
    on_banker = {
        "offered": [{"player_start": 5, "banker_start": 4}],
        "lines": [
            {"when": {"winner": "banker"}, "pays": 2},
            {"when": {"winner": "tie"}, "pays": 0},
        ],
    }
    assert f"{float(priced(on_banker).expected_value):.6f}" == "-0.018352"
    known = priced("player-insurance", known="2 K 3 6")
    assert (known.offered, list(known.situations)) == (1, [(5, 6)])
    assert (
        "not offered" in analyse("player-insurance", known="2 K 7 6").unpriced["player-insurance"]
    )


def test_dragon_dragon(cli):
    empty = priced("dragon-dragon")
    assert f"{float(empty.return_to_player):.6f}" == "0.318146"
    assert f"{float(empty.break_even_meter):.2f}" == "83168.48"
    full = cli("odds --bet dragon-dragon --meter 83168.48 --json").json["bets"]["dragon-dragon"]
    assert full["house_edge"] == pytest.approx(0, abs=1e-7)
    assert full["break_even_meter"] == float(empty.break_even_meter)
    assert full["lines"][0]["pays"] == str(Fraction("83167.48"))
    assert priced("dragon-dragon", meter=empty.break_even_meter).house_edge == 0
    assert "counted as paying nothing" in cli("odds --bet dragon-dragon").out
    assert "counted as paying nothing" not in cli("odds --bet dragon-dragon --meter 0").out


def test_a_streak_that_ignores_ties():
    streak = {"when": {"winner": "player"}, "ignore": {"winner": "tie"}, "pays": {1: 0, 3: 6}}
    odds = analyse([{"name": "run", "streak": streak, "fee": 0.5}], table="7-up", removal=True)
    win = Fraction(odds.ways["player"], odds.ways["player"] + odds.ways["banker"])
    push, run = win * (1 - win), odds.bets["run"]
    assert run.expected_value == 6 * win**3 - (1 - push - win**3) - Fraction(1, 2)
    assert [line.length for line in run.lines] == [1, 3, None]
    after = priced(run.bet, table="7-up", remove="4")
    assert run.removal[4] == after.expected_value - run.expected_value


def test_the_longest_and_rarest_streak_can_be_shown():
    bet = priced({"streak": {"when": {"same_rank": True}, "pays": {100: 5}}})
    assert "× 10^34" in bet._repr_html_()
    assert bet.to_dict()["lines"][0]["one_in"] is None


def test_a_streak_is_not_priced_where_it_has_no_odds():
    assert "without known cards" in analyse("banker-streak", known="9").unpriced["banker-streak"]
    streak = {"when": {"winner": "player"}, "ignore": {"winner": "tie"}, "pays": {2: 3}}
    only_ties = analyse([{"name": "run", "streak": streak}], counts=[20] + [0] * 9)
    assert "ignores every coup" in only_ties.unpriced["run"]


def test_runs_follow_the_table():
    for table in ("gold", "7-up"):
        chance = analyse([], table=table).probabilities["player"]
        assert streaks(2, table=table).lengths[2].player == pytest.approx(float(chance**2))


def test_expected_values_follows_a_chart_and_a_fee():
    bet = {"fee": 0.1, "lines": [{"when": {"winner": "tie"}, "pays": 9}]}
    counts = [20, 4, 4, 4, 3, 2, 1, 5, 8, 8]
    exact = priced(bet, table="gold", counts=counts).expected_value
    assert expected_values([counts], [bet], table="gold")[0, 0] == pytest.approx(float(exact))


@pytest.mark.parametrize(
    ("table", "bet"),
    [
        ("7-up", "tie"),
        ("multiplier", "tie"),
        ("standard", "player-insurance"),
        ("standard", "banker-streak"),
    ],
)
def test_expected_values_refuses_the_other_rules(table, bet):
    with pytest.raises(BaccaratError, match="not supported here"):
        expected_values([[8] * 10], [bet], table=table)


@pytest.mark.parametrize("name", ["player", "banker"])
def test_a_target_pay_allows_for_the_fee_and_the_multipliers(name):
    before = priced(name, table="multiplier")
    for edge, pay in [(Fraction(1, 50), before.pay_for(1, "2%")), (0, before.lines[0].break_even)]:
        lines = (replace(before.bet.lines[0], pays=pay), *before.bet.lines[1:])
        assert priced(replace(before.bet, lines=lines), table="multiplier").house_edge == edge


def test_solving_a_weight_recovers_the_shipped_one(cli):
    command = "odds --table multiplier --bet player --target-return 98.88724580%"
    assert "values = { 2 = 938, 3 = 62 }" in cli(command).out
    (solved,) = cli(command, "--json").json["bets"]["player"]["target_weights"]
    assert solved["chance"] == pytest.approx(0.062, abs=1e-8)
    assert "No change to one weight" in cli(command.replace("98.", "48.")).out


def test_solved_weights_give_the_target_when_pasted():
    solutions = priced("player", table=LIGHTNING, target_return=0.9876).target_weights
    assert {solved.key for solved in solutions} == {"cards", "values"}
    for solved in solutions:
        table = LIGHTNING | {"multipliers": LIGHTNING["multipliers"] | {solved.key: solved.weights}}
        assert priced("player", table=table).return_to_player == solved.return_to_player
        assert percent(solved.return_to_player) == "98.7600"


def test_bets_are_not_priced_on_what_is_not_known_of_the_shoe():
    assert "suits" in analyse("tie", table="multiplier", remove="8").unpriced["tie"]
    lone_ten = analyse("player-pair", table={"printed": {"p1": "K"}}, counts=[1] + [2] * 9)
    assert "ranks" in lone_ten.unpriced["player-pair"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table": "7-up", "known": "8"}, "printed on the felt"),
        ({"table": "7-up", "known": "? 2 2 K 5"}, "ends with its first 4"),
        ({"table": "7-up", "counts": [4] + [0] * 9}, "may need 5"),
        ({"meter": 1000}, "No bet here pays from a meter"),
        ({"bets": "dragon-dragon", "meter": "-3"}, "meter"),
        ({"target_return": "98%"}, "no bet here has any"),
        ({"table": "multiplier", "target_return": "98.9"}, "share from 0 to 2"),
    ],
)
def test_bad_input(options, cause):
    with pytest.raises(BaccaratError, match=cause):
        analyse(**options)


@pytest.mark.slow
def test_all_lists_every_bet_that_fits(cli):
    found = cli("odds --all --table multiplier --json").json
    assert set(built_in("bets")) - set(found["bets"]) == {"player-7-up", "banker-7-up", "tie-7-up"}
    assert not found["unpriced"]
    seven_up = cli("odds --all --table 7-up").out
    assert "banker-streak" in seven_up
    assert "perfect-pair" not in seven_up
    assert "counted as paying nothing" in seven_up


def test_par_sheets(tmp_path):
    odds = analyse(["player", "player-insurance", "banker-streak"], table="multiplier")
    odds.write_report(page := tmp_path / "par.html")
    for words in ("8 of the 52 different cards", "27×", "+0.084397", "A streak of 10", "1.6563"):
        assert words in page.read_text(encoding="utf-8")
    odds.write_report(sheet := tmp_path / "par.csv")
    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
    own = [row for row in rows if row["bet"] == "player"]
    assert sum(float(row["return"]) for row in own) == pytest.approx(
        float(own[0]["expected_value"])
    )
    assert (own[0]["fee"], own[0]["mean_multiplier"][:5], own[0]["offered"]) == ("0.2", "1.445", "")


@pytest.mark.parametrize("edge", [Fraction(8, 100), 0])
def test_a_solved_pay_of_a_multiplied_line_with_a_commission_gives_the_edge(edge):
    def priced(pays):
        win = {"when": {"winner": "banker"}, "multiplied_by": "winner", "commission": pays < 1}
        lines = [win | {"pays": round(pays, 6)}, {"when": {"winner": "tie"}, "pays": 0}]
        return analyse([{"fee": 0.25, "lines": lines}], table="multiplier").bets["custom"]

    pay = priced(Fraction(19, 20)).pay_for(1, edge)
    assert (pay > 1) == (edge == 0)
    assert float(priced(pay).house_edge) == pytest.approx(edge, abs=1e-6)


def test_all_still_takes_a_users_bet_whose_name_the_catalogue_now_has(cli, toml):
    own = toml('name = "kill"\n[[lines]]\nwhen = { winner = "tie" }\npays = 3')
    assert cli(f"odds --all --bet {own} --json").json["bets"]["kill"]["lines"][0]["pays"] == "3"
