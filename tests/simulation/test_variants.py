"""Tables with their own chart, printed cards or multipliers, and bets with a fee or insurance."""

import csv
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from random import Random

import numpy as np
import pytest
from scipy.stats import chisquare, t

from baccarat import BaccaratError, load_table
from baccarat.game.bets import is_offered
from baccarat.game.cards import DECK, parse_cards, write_cards
from baccarat.game.multipliers import parse_multipliers, why_never_drawn
from baccarat.game.table import coup_at
from baccarat.game.table_bets import with_bets
from baccarat.history import audit
from baccarat.odds import analyse
from baccarat.simulation import count, run_system, simulate
from tests.simulation.replay import shoes_of
from tests.variants import MULTIPLIED_BETS, random_chart, random_variant

PAIR_WITH_FEE = {"name": "pair", "fee": 0.1, "lines": [{"when": {"pairs": [1, 2]}, "pays": 5}]}
INSURED_PAIR = PAIR_WITH_FEE | {"offered": [{"player_start": "0-4", "banker_start": [0, 5, 7]}]}
ORDINARY = ["banker", "tiger-pair", "super-7s", "player-insurance", INSURED_PAIR]
TWO_MULTIPLIED_LINES = {
    "name": "two-lines",
    "offered": [{"banker_start": "0-7"}],
    "lines": [
        {"when": {"margin": 1}, "pays": "0.5", "multiplied_by": "loser"},
        {"when": {"player_pair": False}, "pays": 1, "multiplied_by": ["p1", "b3"]},
    ],
}
MULTIPLIED = ["player", "tie", "banker-pair-multiplied", TWO_MULTIPLIED_LINES]
HIGH_WEIGHTS = {"cards": {0: 1, 20: 2, 52: 1}, "values": {1: 1, 2: 4, 24: 2}}
TABLES = {
    "gold": "gold",
    "multiplier": "multiplier",
    "high-weights": {"multipliers": HIGH_WEIGHTS, "drawing": random_chart(Random(1))},
    "7-up": "7-up",
    "last-card": {"printed": {"p2": "K", "b1": "4"}, "decks": 1, "ending": "last", "cut_card": 6},
    "three-printed": {
        "printed": {"p1": "7s", "b1": "Kd", "b2": "7s"},
        "multipliers": HIGH_WEIGHTS,
        "decks": 12,
    },
}
# The kernels are compiled once more for tables with printed cards.
PRINTED_IS_SLOW = [
    pytest.param(name, marks=[pytest.mark.slow] * (index >= 3)) for index, name in enumerate(TABLES)
]


def table_named(name):
    source = TABLES[name]
    return load_table(source | MULTIPLIED_BETS if "multipliers" in source else source)


def rows_of(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def plain_nets(table, coup, bets):
    """Return each bet's net on a stake of 1,000, or None where it is not offered."""
    return [
        table.settle(coup, bet, 1000).net
        if is_offered(bet, coup.player.start, coup.banker.start)
        else None
        for bet in bets
    ]


def check_estimate(estimate, sums, counts):
    """Check a ratio and its interval, given the numerator and denominator of each shoe."""
    sums, counts = np.array(sums, float), np.array(counts)
    mean = sums.sum() / counts.sum()
    error = (sums - mean * counts).std(ddof=1) * len(sums) ** 0.5 / counts.sum()
    half = t.ppf(0.975, len(sums) - 1) * error
    assert estimate.value == pytest.approx(mean, rel=1e-9)
    assert estimate.interval == pytest.approx((mean - half, mean + half), rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("name", PRINTED_IS_SLOW)
def test_the_plain_engine_deals_and_settles_the_same_coups(name, tmp_path):
    table = table_named(name)
    if table.decks == 8:  # Short shoes keep this quick.
        table = replace(table, decks=2, cut_card=60)
    length = 2 if table.decks == 12 else 34  # More than 32 shoes need a second block.
    sources = ORDINARY + MULTIPLIED * bool(table.multipliers)
    if name == "multiplier":  # Its own bets take the faster path for pairs.
        sources = list(table.bets)
    result = simulate(length, sources, table=table, seed=3, history=tmp_path / "history.csv")
    bets = [odds.bet for odds in result._odds.values()]
    rows, shoes = iter(rows_of(tmp_path / "history.csv")), []
    for shoe in shoes_of(table, 3, length):
        shoes.append([])
        for dealt, row in zip(shoe, rows, strict=False):
            drawn = table.multipliers and parse_multipliers(row["multipliers"])
            assert drawn is None or why_never_drawn(table.multipliers, drawn) is None
            coup = coup_at(table, dealt, drawn)
            assert row["player_cards"] == write_cards(coup.player.cards)
            assert row["banker_cards"] == write_cards(coup.banker.cards)
            assert row["winner"] == coup.winner
            shoes[-1].append(nets := plain_nets(table, coup, bets))
            assert [bool(row[f"bet_{bet.name}"]) for bet in bets] == [n is not None for n in nets]
            assert Decimal(row["net"]) * 1000 == sum(filter(None, nets))
    assert next(rows, None) is None
    assert not audit(tmp_path / "history.csv", table=with_bets(table, bets)).findings
    for place, bet in enumerate(result.exact):
        made = [[nets[place] / 1000 for nets in shoe if nets[place] is not None] for shoe in shoes]
        check_estimate(result.bets[bet], list(map(sum, made)), list(map(len, made)))
        assert result.offered[bet].value == sum(map(len, made)) / result.coups


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_random_variants_agree_with_their_exact_odds(seed):
    table = random_variant(Random(seed), decks=12)
    pair = "player-pair-multiplied" if table.multipliers else "player-pair"
    insurance = {"offered": [{"player_start": "0-9", "banker_start": "2-9"}]}
    insurance |= {"name": "insurance", "lines": [{"when": {"winner": "player"}, "pays": 2}]}
    result = simulate(20_000, [*table.bets, pair, insurance], table=table, seed=seed)
    assert not result.warnings
    for name, odds in result._odds.items():
        for found, exact in [
            (result.bets[name], odds.expected_value),
            (result.house_edges[name], odds.house_edge),
            (result.offered[name], odds.offered),
        ]:
            low, high = found.interval
            assert abs(found.value - exact) <= high - low  # About four standard errors.


def test_multipliers_keep_the_cards_and_do_not_depend_on_the_workers_or_bets(tmp_path):
    bets = ["tie", "player-pair-multiplied"]
    one, three = (simulate(70_001, bets, table="multiplier", seed=5, workers=n) for n in (1, 3))
    assert replace(one, seconds=0) == replace(three, seconds=0)
    more = simulate(70_001, ["banker", *bets], table="multiplier", seed=5)
    assert more.bets["tie"] == one.bets["tie"]
    cards = {}
    for table in ("standard", "multiplier"):
        simulate(33, ["super-7s"], table=table, seed=5, history=(path := tmp_path / table))
        cards[table] = [(row["player_cards"], row["banker_cards"]) for row in rows_of(path)]
    assert cards["standard"] == cards["multiplier"]


@pytest.mark.slow
def test_a_historys_multipliers_are_drawn_as_the_table_says(tmp_path):
    table = replace(table_named("high-weights"), decks=2)
    simulate(300, MULTIPLIED[:3], table=table, seed=1, history=tmp_path / "history.csv")
    counts, values, cards, in_coup, by_chance = Counter(), Counter(), Counter(), 0, 0
    for row in rows_of(tmp_path / "history.csv"):
        drawn = dict(parse_multipliers(row["multipliers"]))
        counts[len(drawn)] += 1
        values.update(drawn.values())
        if len(drawn) == 20:
            cards.update(drawn.keys())
            dealt = set(parse_cards(f"{row['player_cards']} {row['banker_cards']}"))
            in_coup += len(dealt & drawn.keys())
            by_chance += len(dealt) * 20 / 52
    for found, weights in [
        (counts, HIGH_WEIGHTS["cards"]),
        (values, HIGH_WEIGHTS["values"]),
        (cards, dict.fromkeys(DECK, 1)),
    ]:
        expected = np.array(list(weights.values())) / sum(weights.values()) * found.total()
        assert chisquare([found[key] for key in weights], expected).pvalue > 0.001
    assert abs(in_coup - by_chance) < 3 * by_chance**0.5


def test_insurance_that_was_never_offered_has_no_result(tmp_path):
    path = tmp_path / "rare.toml"
    path.write_text(
        "offered = [{ player_start = 1, banker_start = 2 }]\n"
        "[[lines]]\nwhen = { pairs = 1 }\npays = 1\n"
    )
    table = replace(load_table(), decks=1, cut_card=40)
    result = simulate(2, [path], table=table, seed=1)
    assert (result.bets, result.offered["rare"].interval) == ({}, None)
    assert result.to_dict()["bets"]["rare"]["mean"] is result.to_rows()[0]["house_edge"] is None
    assert "–" in result._repr_html_()


def test_the_command_shows_the_edge_on_stake_and_fee_and_how_often_insurance_is_offered(cli):
    bets = "--bet tie --bet player-pair-multiplied --bet player-insurance"
    command = f"simulate --shoes 2 --seed 1 --table multiplier {bets}"
    run, data = cli(command), cli(f"{command} --json").json
    assert "7.2183%" in run.out
    assert "only when it was offered" in run.out
    assert "Do not trust the interval of “tie”" in run.err
    assert data["warnings"][0] in run.err.replace("\n", " ")
    tie = data["bets"]["tie"]
    assert (tie["house_edge"], tie["offered"]) == (pytest.approx(-tie["mean"] / 1.2), 1)
    assert 0 < data["bets"]["player-insurance"]["offered"] < 0.5


@pytest.mark.parametrize("source", ["banker", "kill", "super-7s", PAIR_WITH_FEE])
def test_counting_follows_a_chart_and_a_fee(source):
    table = load_table({"drawing": random_chart(Random(2)), "decks": 1, "cut_card": 25})
    result = count(source, 2, tags=[0] * 10, trigger=0, table=table, seed=1)
    values = []
    for shoe in shoes_of(table, 1, 2):
        while not shoe.finished:
            (odds,) = analyse([source], table=table, remove=shoe.seen).bets.values()
            values.append(odds.expected_value)
            shoe.deal()
    assert result.edge.value == pytest.approx(float(sum(values) / len(values)))


@pytest.mark.parametrize(
    ("run", "args", "table", "reason"),
    [
        (simulate, (1, ["banker-streak"]), "standard", "several coups"),
        (simulate, (1, ["dragon-dragon"]), "standard", "progressive meter"),
        (simulate, (1, ["player-insurance"]), {"printed": {"p1": "4", "p2": "5"}}, "not offered"),
        (run_system, ("flat", "follow"), "multiplier", "has multipliers"),
        (run_system, ("flat", "player-insurance"), "standard", "after four cards"),
        (run_system, ("flat", PAIR_WITH_FEE), "standard", "has a fee"),
        (count, ("banker", 1), "multiplier", "has multipliers"),
        (count, ("banker", 1), "7-up", "printed card"),
        (count, ("player-insurance", 1), "standard", "after four cards"),
    ],
)
def test_what_cannot_be_followed_is_refused(run, args, table, reason):
    with pytest.raises(BaccaratError, match=reason):
        run(*args, table=table)
