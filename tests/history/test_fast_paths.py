"""Each shortcut that a long history takes gives what the plain way gives."""

import pickle
from dataclasses import FrozenInstanceError, replace
from itertools import product
from random import Random

import pytest

from baccarat import load_table
from baccarat.history import RecordedCoup, read
from baccarat.history.cells.cards import CARDS
from baccarat.history.cells.numbers import read_amount
from baccarat.history.checks import checker
from baccarat.history.reading import HistoryReader
from baccarat.history.rows import money
from baccarat.history.rules.coup_facts import deal_of, expected_cells, facts_finder, facts_of_deal
from baccarat.history.settings import Settings
from tests.history.histories import audited, file_of, own_rows

EACH_CHART = pytest.mark.parametrize("chart", [load_table().chart, load_table("gold").chart])


def spoiled_rows():
    rows, random = own_rows(400), Random(1)
    for row in random.sample(rows[50:], 40):
        column = random.choice(["net", "winner", "banker_cards", "bet_banker"])
        row[column] = random.choice(rows)[column]
    rows[60]["net"], rows[70]["bet_player"] = "lots", "ten"
    return rows


@EACH_CHART
def test_the_facts_of_hands_are_those_of_their_deal(chart):
    random = Random(1)
    for _coup in range(20_000):
        sizes = random.choices([0, 1, 2, 3, 4], [1, 1, 10, 10, 1], k=2)
        hands = [tuple(random.choices(range(len(CARDS)), k=size)) for size in sizes]
        deal = deal_of(*hands)
        assert facts_finder(chart)(*hands) == (deal and facts_of_deal(deal, chart))


@EACH_CHART
def test_a_typical_deal_stands_only_for_deals_that_a_row_describes_alike(chart):
    thirds = [None, *range(10)]
    for deal in product(range(10), range(10), thirds, thirds):
        known = facts_of_deal(deal, chart)
        typical = facts_of_deal(known.typical_deal, chart)
        assert expected_cells(typical, typical.deal) == expected_cells(known, deal)
        assert typical is known or not (known.wrong_decision or typical.wrong_decision)


@pytest.mark.parametrize("text", ["0.00", "-0.00", "-0.05", "007.10", "-1250.99", "9" * 20 + ".99"])
@pytest.mark.parametrize("usual_mark", ["", ".", ","])
def test_plain_cents_are_read_as_any_other_amount(text, usual_mark):
    assert read_amount(text, usual_mark) == read_amount(f"{text} €", usual_mark) is not None


def test_the_latest_row_money_is_the_one_that_is_looked_up():
    rows = spoiled_rows()
    # The same coup twice, with cells that differ but would be joined into the same text.
    rows += [
        rows[1] | {"bet_player": player, "bet_banker": banker}
        for player, banker in (("\x005", ""), ("", "5\x00"))
    ]
    reading, reader = HistoryReader(load_table(), Settings()), None
    for record in reading.records(file_of(rows), "history"):
        reader = reader or money.MoneyReader(record.layout, reading.bets)
        quick, plain = reader.read(record), reader.look_up(record)
        assert quick is plain or quick.problem == plain.problem is not None


def test_luck_by_row_money_is_luck_by_grouped_rows():
    rows = spoiled_rows()
    named = audited([row | {"dealer": "Ann"} for row in rows], columns={"dealer": "dealer"})
    (plain,) = audited(rows).luck
    assert [luck.by for luck in named.luck] == ["all", "dealer"]
    assert replace(named.luck[0], adjusted=0) == replace(plain, adjusted=0)


def test_small_caches_change_nothing(monkeypatch):
    before = audited(spoiled_rows())
    monkeypatch.setattr(money, "CACHE_SIZE", 4)
    monkeypatch.setattr(checker, "CACHE_SIZE", 4)
    assert before.faults > 10
    assert audited(spoiled_rows()) == before


def test_a_coup_that_was_read_is_an_ordinary_frozen_one():
    coup = next(read(file_of(own_rows())))
    assert type(coup) is RecordedCoup
    assert coup == replace(coup) == pickle.loads(pickle.dumps(coup))
    with pytest.raises(FrozenInstanceError):
        coup.net = None
