import csv
import io
from collections import Counter
from decimal import Decimal
from itertools import product

import pytest

from baccarat import load_table
from baccarat.game.files import built_in
from baccarat.history import vectors

# Written out again, as another engine's author would: Banker's total, and the cards it draws to.
CHART = {3: "012345679", 4: "234567", 5: "4567", 6: "67", 7: ""}


def other_engine(cards, chart=CHART):
    values = ["A23456789".find(card[0]) + 1 for card in cards]
    player, banker, rest = values[0:4:2], values[1:4:2], iter([*values[4:], 0, 0])
    if max(sum(player) % 10, sum(banker) % 10) < 8:
        if sum(player) % 10 < 6:
            player.append(next(rest))
        start = sum(banker) % 10
        if str(player[2]) in chart.get(start, "0123456789") if player[2:] else start < 6:
            banker.append(next(rest))
    return [(len(hand), sum(hand) % 10) for hand in (player, banker)]


def failures(document, chart=CHART):
    return [
        case
        for case in document["cases"]
        if other_engine(case["cards"], chart)
        != [(len(case[side]["cards"]), case[side]["total"]) for side in ("player", "banker")]
    ]


def test_a_right_engine_passes_and_any_one_wrong_cell_fails(cli):
    document = cli("vectors --json").json
    assert (document["version"], failures(document)) == (1, [])
    for start, third in product(range(8), "0123456789"):
        wrong = set(CHART.get(start, "0123456789")) ^ {third}
        assert failures(document, CHART | {start: wrong})


def test_every_start_is_met_with_and_without_a_natural():
    coups = [case.coup for case in vectors()]
    for side, natural in product(("player", "banker"), (True, False)):
        starts = {getattr(coup, side).start for coup in coups if coup.natural == natural}
        assert starts == set(range(10 if natural else 8))
    stood = [coup for coup in coups if not coup.natural and len(coup.player.cards) == 2]
    assert {coup.banker.start for coup in stood} == set(range(8))
    assert len({c.player.cards[2].rank for c in coups if len(c.player.cards) == 3}) == 13
    assert len(coups) < 150


@pytest.mark.parametrize("table", built_in("tables"))
def test_every_payline_and_every_loss_is_met(table):
    cases = vectors(table, bets=built_in("bets") if table == "standard" else ())
    met = {(settled.bet, settled.line) for case in cases for settled in case.settlements}
    bets = {bet for bet, _line in met}
    assert bets >= set(load_table(table).bets.values())
    assert met == {(bet, line) for bet in bets for line in (*bet.lines, None)}


def test_cases_keep_to_the_tables_decks_and_limits(toml):
    table = toml('decks = 1\nminimum = 25\nside_bets = ["perfect-pair", "tiger-pair"]')
    for case in vectors(table):
        assert max(Counter(case.coup.cards).values()) == 1
        assert {settled.stake for settled in case.settlements} == {Decimal("25.11")}


def test_csv_and_json_hold_the_same_cases(cli):
    rows = list(csv.DictReader(io.StringIO(cli("vectors --table ez").out)))
    cases = cli("vectors --table ez --json").json["cases"]
    assert [row["cards"].split() for row in rows] == [case["cards"] for case in cases]
    assert [row["net_banker-ez"] for row in rows] == [case["bets"][1]["net"] for case in cases]
    assert cli("vectors --table ez --lang fi").out == cli("vectors --table ez").out
