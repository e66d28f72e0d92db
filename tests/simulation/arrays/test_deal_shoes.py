"""`deal_shoes` against the plain engine, and against `simulate`."""

import csv
from itertools import pairwise

import numpy as np
import pandas
import pytest

from baccarat import BaccaratError, load_table
from baccarat.game.cards import parse_cards
from baccarat.odds import analyse, expected_values
from baccarat.roads import Roads
from baccarat.simulation import deal_shoes, simulate
from baccarat.simulation.flat.job import ShoesJob
from tests.simulation.replay import shoes_of

WINNERS = ["player", "banker", "tie"]
COLOURS = {"red": 1, "blue": -1, None: 0}
CHUNK = ShoesJob.chunk_size
CHART = {"player": 7, "banker": 2, "against": [0, 7, 1, 6, 2, 5, 3, 4, 7, 0]}
TABLES = [
    "standard",
    "gold",
    {"decks": 1, "burn": 3, "ending": "last", "cut_card": 6, "drawing": CHART},
    {"decks": 2, "cut_card": 90},
    pytest.param("multiplier", marks=pytest.mark.slow),
    pytest.param(
        {"decks": 12, "burn": 0, "ending": "one-more", "cut_card": 12}, marks=pytest.mark.slow
    ),
    pytest.param("7-up", marks=pytest.mark.slow),
    pytest.param(
        {"decks": 1, "printed": {"b1": "K", "p2": "4"}, "drawing": CHART, "cut_card": 11},
        marks=pytest.mark.slow,
    ),
]


def rows_of(columns):
    return pandas.DataFrame(columns).to_dict("records")


def card_columns(player, banker):
    return {
        f"{hand}{place + 1}": cards[place].value if place < len(cards) else -1
        for hand, cards in (("p", player), ("b", banker))
        for place in range(3)
    }


def roads_before(winners):
    """Return what `roads` must give after these winners, from the ordinary `Roads`."""
    roads, wins = Roads(winners), [winner for winner in winners if winner != "tie"]
    streak = next((n for n, side in enumerate(reversed(wins)) if side != wins[-1]), len(wins))
    row = {"last": WINNERS.index(wins[-1]) if wins else -1, "streak": streak}
    for name in ("big_eye_boy", "small_road", "cockroach_pig"):
        marks = getattr(roads, name)
        row[f"{name}_last"] = COLOURS[marks[-1].colour if marks else None]
        row |= {f"{name}_if_{side}": COLOURS[roads.ask[side][name]] for side in WINNERS[:2]}
    return row


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_plain_engine_deals_the_same_coups_and_sees_the_same_cards(table):
    table, coups, unseen = load_table(table), [], []
    for number, shoe in enumerate(shoes_of(table, 5, 34), 1):
        first = len(coups)
        while not shoe.finished:
            seen = np.bincount([card.value for card in shoe.seen], minlength=10)
            unseen.append((np.array([16] + [4] * 9) * table.decks - seen).tolist())
            coup = shoe.deal()
            row = {"shoe": number, "coup": len(coups) - first + 1}
            row |= {"player_total": coup.player.total, "banker_total": coup.banker.total}
            row |= card_columns(coup.player.cards, coup.banker.cards)
            coups.append(row | {"winner": WINNERS.index(coup.winner)})
    dealt = deal_shoes(34, table=table, seed=5)
    assert rows_of(dealt.to_columns()) == coups
    assert dealt.unseen().tolist() == unseen
    assert (dealt.shoes, dealt.coups) == (34, len(coups))


@pytest.mark.parametrize(("table", "shoes"), [("standard", 6), ({"decks": 1}, 60)], ids=str)
def test_the_roads_are_the_plain_roads_before_each_coup(table, shoes):
    dealt, expected, winners = deal_shoes(shoes, table=table, seed=2), [], []
    for row in rows_of(dealt.to_columns()):
        winners = winners if row["coup"] > 1 else []
        expected.append({"shoe": row["shoe"], "coup": row["coup"]} | roads_before(winners))
        winners.append(WINNERS[row["winner"]])
    assert rows_of(dealt.roads()) == expected


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_they_are_the_coups_that_simulate_deals(table):
    shoes = CHUNK + 45
    simulated = simulate(shoes, ["tie-9"], table=table, seed=3)
    winners = deal_shoes(shoes, table=table, seed=3).to_columns()["winner"]
    assert dict(zip(WINNERS, np.bincount(winners).tolist(), strict=True)) == simulated.outcomes


def test_they_are_the_coups_in_the_history_of_simulate(tmp_path):
    simulate(3, seed=3, history=tmp_path / "history.csv")
    with (tmp_path / "history.csv").open(encoding="utf-8") as file:
        hands = [(row["player_cards"], row["banker_cards"]) for row in csv.DictReader(file)]
    written = [card_columns(*map(parse_cards, both)) for both in hands]
    columns = deal_shoes(3, seed=3).to_columns()
    assert rows_of({name: columns[name] for name in written[0]}) == written


def everything(dealt):
    return dealt.to_columns() | dealt.roads() | {"unseen": dealt.unseen()}


def test_neither_workers_nor_parts_change_the_coups():
    options = {"table": {"decks": 1}, "seed": 7}
    whole = everything(deal_shoes(2 * CHUNK + 70, workers=1, **options))
    ends = [0, 1, 33, CHUNK - 5, CHUNK, 2 * CHUNK + 1, 2 * CHUNK + 70]
    parts = [
        everything(deal_shoes(end - skip, skip=skip, **options)) for skip, end in pairwise(ends)
    ]
    threaded = everything(deal_shoes(2 * CHUNK + 70, workers=3, **options))
    for name, array in whole.items():
        assert np.array_equal(array, threaded[name])
        assert np.array_equal(array, np.concatenate([part[name] for part in parts]))


def test_the_unseen_cards_go_straight_into_expected_values():
    unseen = deal_shoes(1, seed=1).unseen()
    exact = analyse(["banker"], counts=unseen[-1]).bets["banker"].expected_value
    assert expected_values(unseen, ["banker"])[-1, 0] == pytest.approx(exact)


def test_the_columns_are_small_and_cannot_be_changed():
    columns = deal_shoes(1e1).to_columns()
    assert sum(array.itemsize for array in columns.values()) == 15
    with pytest.raises(ValueError, match="read-only"):
        columns["winner"][0] = 0


def test_without_a_seed_the_result_gives_the_one_that_repeats_it():
    dealt = deal_shoes(2)
    assert rows_of(dealt.to_columns()) == rows_of(deal_shoes(2, seed=dealt.seed).to_columns())


@pytest.mark.slow
def test_a_very_late_shoe_keeps_its_number():
    assert set(deal_shoes(2, seed=1, skip=2**31 - 2).to_columns()["shoe"]) == {2**31 - 1, 2**31}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"shoes": 0}, "shoes must"),
        ({"shoes": 1, "workers": 0}, "workers must"),
        ({"shoes": 1, "seed": 1, "skip": -1}, "skip must"),
        ({"shoes": 1, "skip": 1}, "give the seed"),
    ],
)
def test_bad_input(options, words):
    with pytest.raises(BaccaratError, match=words):
        deal_shoes(**options)
