import json
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import baccarat
from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.outcomes import outcome_of, outcome_table
from baccarat.history import Ambiguity, vectors
from baccarat.history.cells.cache import BoundedCache
from baccarat.history.conformance.output import vectors_csv
from baccarat.history.limits import MOST_FINDINGS
from baccarat.history.rules.coup_facts import facts_of_deal
from tests.catalogue import ORDINARY_BETS
from tests.history.histories import audited, found, notes, own_rows, played

HEADER = "shoe,coup,player_cards,banker_cards"


def first(rows, wanted, after=100):
    return next(index for index in range(after, len(rows)) if wanted(rows[index]))


def size(row):
    return len(row["player_cards"].split()), len(row["banker_cards"].split())


def without_claims(row):
    return row | dict.fromkeys(list(row)[4:], "")


def test_a_simulated_history_is_clean_in_every_check():
    result = audited(own_rows())
    assert (result.verdict, result.shoes, result.notes) == ("clean", 3, ())
    assert dict(result.checked) == dict.fromkeys(result.checked, 200) | {"payout": 160}


PLANTED = {
    "missing draw": (
        "draw",
        lambda row: size(row)[1] == 3,
        lambda row: without_claims(row) | {"banker_cards": row["banker_cards"][:5]},
    ),
    "extra draw": (
        "draw",
        lambda row: size(row) == (2, 2),
        lambda row: without_claims(row) | {"player_cards": row["player_cards"] + " 0"},
    ),
    "one card": ("draw", bool, lambda row: row | {"player_cards": row["player_cards"][:2]}),
    "total": ("total", bool, lambda row: row | {"banker_total": int(row["banker_total"]) ^ 1}),
    "winner": ("winner", lambda row: row["winner"] != "tie", lambda row: row | {"winner": "tie"}),
    "cent": ("payout", lambda row: row["net"] == "10.55", lambda row: row | {"net": "10.56"}),
    "no stake": ("payout", lambda row: not row["net"], lambda row: row | {"net": "5"}),
    "number": ("duplicate", bool, lambda row: row | {"coup": 3}),
    "card": ("unreadable", bool, lambda row: row | {"banker_cards": "5x 2"}),
    "no hand": ("unreadable", bool, lambda row: row | {"banker_cards": ""}),
    "amount": ("unreadable", lambda row: row["net"], lambda row: row | {"net": "#REF!"}),
    "word": ("unreadable", bool, lambda row: row | {"winner": "#N/A"}),
}


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found_at_its_place(name):
    kind, suitable, spoil = PLANTED[name]
    rows = own_rows()
    index = first(rows, suitable)
    rows[index] = spoil(rows[index])
    result = audited(rows)
    assert (result.coups, found(result)) == (200, [(index + 1, kind)])
    assert result.findings[0].place == f"line {index + 2}"


def test_a_ninth_copy_is_found_where_it_is_dealt():
    rows = own_rows()[:60]
    nines = [(i, row) for i, row in enumerate(rows) for _n in range(str(row).count("9"))]
    places = []
    for index, row in dict(nines).items():
        for hand in ("player_cards", "banker_cards"):
            cards = ["9h" if card[0] == "9" else card for card in row[hand].split()]
            places += [index + 1] * cards.count("9h")
            row[hand] = " ".join(cards)
    result = audited(rows)
    assert found(result) == [(places[8], "shoe")]
    assert "copy 9 of 9h" in result.findings[0].message


def test_without_suits_a_rank_may_come_four_times_a_deck(toml):
    text = HEADER + "".join(f"\n1,{n},9 {rank},8 {rank}" for n, rank in enumerate("KQJTA"))
    assert found(audited(text)) == []
    assert found(audited(text, table=toml("decks = 1"))) == [(5, "shoe")]


def test_copies_are_no_fault_where_the_shoes_are_not_known():
    result = audited("player,banker\n" + "9s Ks,2s 3s\n9s Qs,2s 3s\n" * 5)
    assert result.faults == 0
    assert "all from one shoe" in notes(result)


def test_equal_cards_twice_running_are_mentioned_and_no_fault():
    result = audited(f"{HEADER}\n1,1,9 K,2 3\n1,2,9 K,2 3\n")
    assert result.verdict == "clean"
    assert [(n.topic, n.places) for n in result.notes] == [("mention", ("line 3",))]


def test_a_number_may_come_again_in_another_shoe_only():
    text = f"{HEADER}\n1,1,9 K,2 3\n2,1,9 K,2 3\n1,2,8 K,2 3\n1,1,9 K,2 3\n"
    assert found(audited(text)) == [(4, "duplicate")]


def test_the_cards_decide_the_payout_whatever_winner_is_stated():
    result = audited("player,banker,winner,bet_banker,net\n9 K,2 3,banker,20,19\n")
    assert found(result) == [(1, "winner"), (1, "payout")]
    assert "follows a wrongly recorded winner" in result.patterns[1].message


def test_pairs_are_by_rank_and_outlast_the_draw():
    text = "player,banker,player_pair\n2 2 5,7 K,yes\nJ Q 5,7 K,yes\n2 2 5,7 K,no\n"
    assert found(audited(text)) == [(2, "winner"), (3, "winner")]


@pytest.mark.parametrize("cards", ["9 2 K 3 4", "2 2 3 4", "2 2 3 4 5 6", "9 2 K"])
def test_shoe_order_with_too_many_or_too_few_cards(cards):
    assert found(audited(f"cards,winner\n9 2 K 3,P\n{cards},T\n")) == [(2, "draw")]


def test_the_facts_of_a_deal_agree_with_the_rules_on_every_deal():
    for deal in product(range(10), range(10), *[[None, *range(10)]] * 2):
        right = facts_of_deal(deal, STANDARD_CHART)
        fifth, sixth, *_rest = *(value for value in deal[2:] if value is not None), 0, 0
        outcome = outcome_of(*deal[:2], fifth, sixth, STANDARD_CHART)
        assert (not right.wrong_decision) == (
            (outcome.player_third, outcome.banker_third) == deal[2:]
        )
        if not right.wrong_decision:
            assert outcome_table(STANDARD_CHART)[right.code] == outcome
            assert right[:3] == (outcome.winner, outcome.player_total, outcome.banker_total)


def test_every_bet_is_settled_as_the_table_settles_it(toml):
    table = toml('[rounding]\nunit = "0.25"\ndirection = "up"\nof = "commission"')
    cases = vectors(table, bets=ORDINARY_BETS)
    result = audited(vectors_csv(cases), table=table)
    assert (result.checked["payout"], result.faults) == (len(cases), 0)
    assert sum(column.role.startswith("bet_") for column in result.columns) == len(ORDINARY_BETS)


def engine(banker_draws):
    """A history from an engine with its own idea of Banker's rule against a third card."""
    rows = [["player", "banker"]]
    for settled in played(1500):
        player, banker = settled.coup.player, settled.coup.banker
        cards = [card.rank for card in banker.cards]
        if len(player.cards) == 3:
            draws = banker_draws(banker.start, player.cards[2].value, player.total, len(cards) > 2)
            cards = [*cards, "5"][: 2 + draws]
        rows.append([" ".join(card.rank for card in player.cards), " ".join(cards)])
    return rows


@pytest.mark.parametrize(
    ("rule", "pattern"),
    [
        (
            lambda start, third, total, right: right and total < 8,
            "Banker never draws after a three-card 8 or 9",
        ),
        (
            lambda start, third, total, right: start <= (third - 10 * (third > 7)) // 2 + 3,
            "Banker never draws on 3 against a third card worth 9",
        ),
        (
            lambda start, third, total, right: right or start == 6,
            "Banker always draws on 6 when Player draws",
        ),
    ],
)
def test_one_wrong_rule_shows_as_one_pattern(rule, pattern):
    result = audited(engine(rule))
    assert [p.message.partition(",")[0] for p in result.patterns] == [pattern]
    assert result.patterns[0].count == result.faults > 3


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2 3,9 K,20,20", "commission is not taken"),
        ("9 K,9 Q,20,-20", "should come back"),
        ("2 3,9 K,20,39", "stake is counted"),
        ("2 3,9 K,11.11,10.5545", "rounded"),
        ("6 K,2 3 2,20,0", "another kind of table"),
        ("2 3,9 K,20,7", "does not match"),
    ],
)
def test_a_wrong_payout_is_given_its_cause(row, cause):
    (pattern,) = audited(f"player,banker,bet_banker,net\n{row}\n").patterns
    assert cause in pattern.message


def test_bet_banker_is_the_chosen_tables_banker_bet():
    text = "player,banker,bet_banker,net\n2 3,9 K,20,20\n"
    assert (audited(text).faults, audited(text, table="ez").faults) == (1, 0)
    assert audited(text.replace("bet_banker", "bet_banker-ez")).verdict == "clean"


def test_a_payout_that_needs_unrecorded_cards_is_left_unchecked():
    result = audited("winner,bet_banker,net\nB,20,0\nP,20,-20\nT,20,5\n", table="ez")
    assert (result.checked["payout"], found(result)) == (2, [(3, "payout")])
    assert "too little of the cards" in notes(result)


def test_an_own_bet_is_checked_only_when_it_is_named(cli, toml, monkeypatch):
    path = toml("[[lines]]\nwhen = { margin = 4 }\npays = 7", name="by-four")
    monkeypatch.chdir(path.parent)
    for column in ("bet_by-four", "bet_banker-6", "bet_by-four.toml", f"bet_{path}"):
        run = cli("audit --json", stdin=f"player,banker,{column},net\n9 K,2 3,10,60\n")
        assert (run.status, run.json["checked"]["payout"]) == (0, 0)
        assert "--bet" in json.dumps(run.json["notes"])
    run = cli("audit --bet", path, stdin="player,banker,bet_by-four,net\n9 K,2 3,10,60\n")
    assert (run.status, "should be 70.00" in run.out) == (1, True)


def test_a_bet_file_takes_the_place_of_the_tables_bet_of_that_name(toml):
    nine_to_one = toml('[[lines]]\nwhen = { winner = "tie" }\npays = 9', name="tie")
    text = "player,banker,bet,stake,net\n9 K,4 5,tie,10,90\n8 K,4 4,Tie,10,80\n"
    assert found(audited(text)) == [(1, "payout")]
    assert found(audited(text, bets=[nine_to_one])) == [(2, "payout")]


def test_faults_past_the_listed_ones_are_still_counted():
    result = audited("player,banker,winner\n" + "9 K,2 3,B\n" * (MOST_FINDINGS + 50))
    assert (len(result.findings), result.faults) == (MOST_FINDINGS, MOST_FINDINGS + 50)


def test_findings_are_in_the_current_language():
    with baccarat.language("fi"):
        (finding,) = audited("player,banker\n9 K,2 3 4\n").findings
    assert (finding.place, finding.kind) == ("rivi 2", "draw")
    assert "Jakaja nosti" in finding.message


SLIPS = st.sampled_from(
    ["", "1", "2", "7", "9 K", "2 3 4", "Kh Kh", "tie", "10.00", "?", "new shoe"]
)


def outcome(rows):
    try:
        return audited(rows)
    except Ambiguity as question:
        return str(question)


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.integers(0, 99), st.integers(0, 12), SLIPS), max_size=25),
    st.sets(st.sampled_from(["shoe", "coup", "winner", "player_total", "net"])),
    st.booleans(),
)
def test_what_is_remembered_changes_no_audit(slips, dropped, newest_first):
    rows = own_rows(100)[:: -1 if newest_first else 1]
    for index, column, text in slips:
        rows[index][list(rows[0])[column]] = text
    rows = [{name: row[name] for name in row if name not in dropped} for row in rows]
    quick = outcome(rows)
    missing = BoundedCache.__missing__
    with patch.object(
        BoundedCache, "__missing__", lambda memo, key: memo.clear() or missing(memo, key)
    ):
        assert outcome(rows) == quick


def test_money_that_was_right_once_is_still_checked_against_each_coup():
    rows = ["9 K,2 3,10,,10", "8 K,2 3,10,,10", "2 3,9 K,10,,10"]
    rows += ["4 4,2 3,,1,11", "9 9,2 3,,1,11", "8 K,2 3,,1,11"]
    text = "\n".join(["player,banker,bet_player,bet_player-pair,net", *rows])
    assert found(audited(text)) == [(3, "payout"), (6, "payout")]


def test_another_tables_rounding_suggests_the_option(toml):
    table = toml('[rounding]\nunit = "0.25"\ndirection = "up"\nof = "commission"')
    text = vectors_csv(vectors(table))
    assert "rounded" in audited(text).patterns[0].message
    assert "--table" in notes(audited(text))
    assert "--table" not in notes(audited(text, table=table))
