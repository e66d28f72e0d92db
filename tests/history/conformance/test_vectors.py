import csv
import io
import json
from collections import Counter
from decimal import Decimal
from itertools import product

import pytest

from baccarat import load_table
from baccarat.game.files.locating import built_in
from baccarat.history import vectors
from baccarat.history.conformance.output import vectors_csv
from tests.catalogue import ORDINARY_BETS
from tests.history.histories import audited, found, notes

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


@pytest.mark.parametrize(
    "table", [name for name in built_in("tables") if not any(load_table(name).printed)]
)
def test_every_payline_and_every_loss_is_met(table):
    cases = vectors(table, bets=ORDINARY_BETS if table == "standard" else ())
    met = {(settled.bet, settled.line) for case in cases for settled in case.settlements}
    bets = {bet for bet, _line in met}
    assert bets >= set(load_table(table).bets.values())
    listed = {(bet, line) for bet in bets for line in (*bet.lines, None)}
    assert met == {(bet, line) for bet, line in listed if line or bet.name != "cow-cow-banker"}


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


def answers():
    return list(csv.DictReader(io.StringIO(vectors_csv(vectors()))))


def test_an_audit_finds_any_one_wrong_answer():
    rows = answers()[:6]
    assert audited(rows).verdict == "clean"
    right = rows[2]
    first = right["player_cards"]
    wrong = {
        "player_cards": (first[0] + "sh"[first[1] == "s"] + first[2:], "draw"),
        "natural": ("true" if right["natural"] == "false" else "false", "winner"),
        **{name: ("push", "payout") for name in right if name.startswith("status_")},
        **{name: ("1.23", "payout") for name in right if name.startswith("net_")},
    }
    assert len(wrong) == 12
    for name, (text, kind) in wrong.items():
        result = audited([*rows[:2], right | {name: text}, *rows[3:]])
        assert found(result) == [(3, kind)]
        assert kind != "payout" or f"“{name}”" in result.findings[0].message


def test_an_audit_checks_the_json_cases_too(cli):
    document = cli("vectors --json").json
    document["cases"][4]["bets"][2]["status"] = "push"
    document["cases"][6]["cards"] = document["cases"][0]["cards"]
    assert found(audited(json.dumps(document))) == [(5, "payout"), (7, "draw")]


def test_hands_are_held_to_the_cards_as_far_as_both_are_recorded():
    rows = ["8c 2h Qd 4c,8 Q,2 4", "8c 2h Qd 4c,2h 4c,8c Qd", "8c 2h Qd 4c,,"]
    result = audited("\n".join(["cards,player_cards,banker_cards", *rows]))
    assert (result.checked["draw"], found(result)) == (3, [(2, "draw")])


def test_a_wrong_draw_keeps_its_own_cause_beside_the_cards():
    (finding,) = audited("cards,player_cards,banker_cards\n7 2 K 3 4,7 K,2 3\n").findings
    assert "must draw" in finding.message


def test_wrong_nets_do_not_cancel():
    text = "player,banker,bet_player,net_player,bet_tie,net_tie,net\n8 K,2 3,5,{},5,{},{}\n"
    assert found(audited(text.format(5, -5, 0))) == []
    assert found(audited(text.format(-5, 5, 0))) == [(1, "payout")] * 2
    assert found(audited(text.format(6, -5, 1))) == [(1, "payout")]
    assert found(audited(text.format(5, -5, 1))) == [(1, "payout")]


def test_a_bet_without_a_net_of_its_own_is_said_to_be_unchecked():
    result = audited("player,banker,bet_player,net_player,bet_tie\n8 K,2 3,5,5,5\n")
    assert (result.faults, "what was won" in notes(result)) == (0, True)
