"""`deal` and `play` with multipliers, a fee, insurance, a printed card and a table's own chart."""

import csv
from decimal import Decimal

import pytest

from tests.promises.kept import VERSION_3

MULTIPLIED = "deal --table multiplier --bet player=10"


def test_the_help_names_the_tables_of_the_other_games(cli):
    words = cli("deal --help").out.replace(",", " ").split()
    assert {"gold", "7-up", "multiplier"} <= set(words)


def test_multipliers_that_the_table_could_not_draw_are_used_with_a_warning(cli):
    run = cli(f"{MULTIPLIED} 5s 2h 4d 3c --multipliers 5s=8,Kh=2 --json")
    [bet] = run.json["bets"]
    assert (bet["multiplier"], bet["fee"], bet["net"]) == (8, "2.00", "78.00")
    assert "never 8" in run.err
    possible = ",".join(f"{rank}s=3" for rank in range(2, 10))
    run = cli(f"{MULTIPLIED} 5s 2h 4d 3c --multipliers {possible}")
    assert (run.err, "×3─╮" in run.out, "net is +28.00" in run.out) == ("", True, True)


def test_a_seed_deals_its_own_multipliers(cli):
    run = cli(f"{MULTIPLIED} --seed 1 --json")
    assert (len(run.json["multipliers"]), run.err) == (8, "")


def test_an_average_never_ignores_the_given_multipliers(cli):
    unfinished = f"{MULTIPLIED} 2s 2h 3d 4c"
    assert cli(f"{unfinished} --multipliers 2s=3 --json").json["bets"][0]["value"] is None
    assert "leave out --multipliers" in cli(f"{unfinished} --multipliers 2s=3").out
    assert "over all the multipliers" in cli(unfinished).out


def test_insurance_is_valued_after_four_cards_and_settled_after_the_coup(cli):
    dealt = cli("deal 2 2 3 4 --bet player-insurance=1000 --json").json
    value = 1000 * (3 * dealt["chances"]["player"] - dealt["chances"]["banker"])
    assert dealt["bets"][0]["value"] == f"{value:.2f}"
    assert cli("deal 2 2 3 4 3 --bet player-insurance=10 --json").json["bets"][0]["net"] == "30.00"


def test_a_printed_card_is_drawn_with_a_dotted_outline(cli):
    out = cli("deal --table 7-up --player 7 2 --banker 7 K").out
    assert (out.count("╭┄┄┄┄┄╮"), out.count("╭─────╮"), "printed on the felt" in out) == (
        1,
        3,
        True,
    )


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("deal 2 2 3 4 --multipliers 5s=8", "has no multipliers"),
        (f"{MULTIPLIED} 5s 2h 4d 3c", "Give them"),
        (f"{MULTIPLIED} 5 2 4 3 --multipliers 5s=2", "depends on the suit"),
        (f"{MULTIPLIED} 5s --multipliers 5s", "Write the multipliers like"),
        ("deal 2 2 --bet player-insurance=5", "after four cards"),
        ("deal 2 2 2 2 --bet player-insurance=5", "not offered"),
        ("deal 2 2 --bet banker-streak=5", "not supported here"),
        ("deal 9 9 9 9 --bet dragon-dragon=5", "not supported here"),
        ("deal --table 7-up 2 2", "printed on the felt"),
        ("play --bet player-insurance", "not supported here"),
    ],
)
def test_what_cannot_be_followed_is_refused(cli, command, words):
    run = cli(command)
    assert (run.status, run.out) == (2, "")
    assert words in run.err


def test_play_states_the_terms_and_keeps_the_multipliers(cli, tmp_path):
    path, table = tmp_path / "history.csv", VERSION_3 / "table.toml"
    run = cli(
        "play --seed 1 --table", table, "--history", path, stdin="cover 5\np 10\n" + "\n" * 11
    )
    before_betting = run.out.partition("Bet [Enter")[0]
    for words in "own drawing rules", "printed on the felt", "20% fee", "cannot be played":
        assert words in before_betting
    assert "not supported here" in run.err
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert (len(rows), all(row["multipliers"] for row in rows)) == (12, True)
    assert f"You leave with {1000 + sum(Decimal(row['net']) for row in rows):,}" in run.out
    assert "includes 24.00 in fees" in run.out


def test_money_that_cannot_cover_the_fee_is_gone(cli):
    # The stake loses 1.20 with its fee, which leaves one cent.
    assert (
        "money is gone" in cli("play --table multiplier --seed 1 --bankroll 1.21", stdin="t 1").out
    )
