"""`risk` at tables with their own chart, printed cards, fees and multipliers."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod
from random import Random

import pytest

from baccarat import BaccaratError, load_bet, load_table
from baccarat.game.cards import DECK
from baccarat.game.outcomes import code_of, outcome_table
from baccarat.game.table import coup_at, settle_unchecked
from baccarat.odds import analyse, risk
from baccarat.odds.risks import one_coup
from baccarat.odds.risks.one_coup import price_coup
from tests.odds.random_bets import random_bet

PAIR = "player-pair-multiplied"
SUITED = {
    "name": "suited",
    "fee": "0.15",
    "lines": [
        {"when": {"banker_suited": True}, "pays": "1.5", "multiplied_by": ["b2", "b3", "p1"]},
        {"when": {"winner": "player"}, "pays": 1, "multiplied_by": "loser"},
        {"when": {"winner": "tie"}, "pays": -2},
    ],
}


@pytest.mark.parametrize(
    ("table", "bet", "edge"),
    [
        ("gold", "player", "1.1470"),
        ("gold", "tie", "4.9080"),
        ("7-up", "banker", "2.5793"),
        ("7-up", "super-7s", "8.7634"),
    ],
)
def test_known_edges(table, bet, edge):
    assert round(-risk({bet: 10**6}, 1, table=table).mean / 10**4, 4) == Decimal(edge)


@pytest.mark.parametrize(
    ("bet", "returned"), [("banker", 98.74059461), ("tie", 92.78173791), (PAIR, 92.52741762)]
)
def test_known_returns_with_multipliers(bet, returned):
    table = load_table("multiplier")
    chances = price_coup(table, [(table.bets[bet], 100)]).chances
    mean = sum(net * chance for net, chance in chances.items())
    assert round(float(100 + 100 * mean / 120), 8) == returned


def every_coup(table, cards=(), chance=Fraction(1)):
    """Yield each coup and its chance, by dealing every card that the shoe still has."""
    if len(cards) >= 4:
        p1, b1, p2, b2, fifth, sixth = [card.value for card in cards] + [0] * (6 - len(cards))
        code = code_of((p1 + p2) % 10, (b1 + b2) % 10, fifth, sixth)
        if outcome_table(table.chart)[code].cards == len(cards):
            yield cards, chance
            return
    printed = [*table.printed, None, None]
    if card := printed[len(cards)]:
        yield from every_coup(table, (*cards, card), chance)
        return
    gone = [card for card, on_felt in zip(cards, printed, strict=False) if not on_felt]
    for card in DECK:
        if left := table.decks - gone.count(card):
            share = Fraction(left, 52 * table.decks - len(gone))
            yield from every_coup(table, (*cards, card), chance * share)


def every_draw(rule, cards):
    """Yield each way for these cards to get multipliers, and its chance."""
    different = list(dict.fromkeys(cards))
    counts, values = (
        {number: Fraction(weight, sum(dict(weights).values())) for number, weight in weights}
        for weights in (rule.cards, rule.values)
    )
    for size in range(max(counts) + 1):
        chance = sum(
            share * Fraction(comb(52 - len(different), count - size), comb(52, count))
            for count, share in counts.items()
            if count >= size
        )
        for chosen, given in product(combinations(different, size), product(values, repeat=size)):
            yield tuple(zip(chosen, given, strict=True)), chance * prod(map(values.get, given))


@pytest.mark.parametrize(
    "rules",
    [
        {"decks": 2, "printed": {"p1": "4h", "p2": "4h", "b1": "4h"}},
        {"decks": 1, "printed": {"p1": "3s", "b2": "8d", "b1": "Kd"}},
        pytest.param(
            {"decks": 2, "printed": {"p1": "3s", "p2": "3c", "b2": "3s"}, "drawing": {"banker": 2}},
            marks=pytest.mark.slow,
        ),
    ],
)
def test_bets_share_the_multipliers_as_at_the_table(rules):
    """Three printed cards leave few enough coups to settle each with every draw of multipliers."""
    multipliers = {"cards": {"0": 1, "1": 2, "2": 3}, "values": {"2": 5, "7": 1}}
    table = load_table({"name": "small", "multipliers": multipliers, **rules})
    bets = ["banker-multiplied", "tie-multiplied", PAIR, SUITED]
    stakes = list(zip(map(load_bet, bets), [1011, 500, 333, 101], strict=True))
    plain = Counter()
    for cards, chance in every_coup(table):
        for drawn, share in every_draw(table.multipliers, cards):
            coup = coup_at(table, cards, drawn)
            nets = (settle_unchecked(table, "", b, Decimal(s) / 100, coup).net for b, s in stakes)
            plain[int(100 * sum(nets))] += chance * share
    assert price_coup(table, stakes).chances == plain


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_mean_of_several_bets_is_the_sum_of_their_exact_odds(seed):
    random = Random(seed)
    rules = {
        "name": "generated",
        "decks": random.randint(1, 8),
        "drawing": {"player": random.randint(3, 6), "against": random.choices(range(8), k=10)},
        "printed": {random.choice(["p1", "b1", "p2", "b2"]): str(random.choice(DECK))},
        "multipliers": {
            "cards": {str(count): random.randint(1, 9) for count in random.sample(range(53), 2)},
            "values": {str(value): random.randint(1, 9) for value in random.sample(range(1, 6), 2)},
        },
    }
    table = load_table(rules)
    bets = [*map(load_bet, ["tie-multiplied", PAIR, SUITED]), random_bet(random)]
    chances = price_coup(table, [(bet, 100) for bet in bets]).chances
    mean = sum(odds.expected_value for odds in analyse(bets, table=table).bets.values())
    assert sum(net * chance for net, chance in chances.items()) == 100 * mean


def test_two_stakes_on_one_bet_are_one_larger_stake():
    apart = risk([("tie", 5), ("tie", 10)], 50, table="multiplier", bankroll=200)
    assert apart == risk({"tie": 15}, 50, table="multiplier", bankroll=200)


def test_the_bankroll_must_cover_the_fee_too(cli):
    assert risk({"player": 25}, 1, table="multiplier", bankroll="29.99").wagered == 0
    found = risk({"player": 25}, 1, table="multiplier", bankroll=30)
    assert (found.wagered, found.chips_lost) == (25, Decimal("11.46"))
    assert found.ruin == pytest.approx(1 - found.ahead)  # A tie costs the fee, which is too much.
    assert (
        "a fee of 5.00 on each coup" in cli("risk --bet player=25 --coups 9 --table multiplier").out
    )


@pytest.mark.parametrize("bet", ["player-insurance", "banker-streak", "dragon-dragon"])
def test_other_kinds_of_bets_are_refused(bet):
    with pytest.raises(BaccaratError, match=f"{bet}.*not supported here, but odds"):
        risk({"banker": 5, bet: 5}, 10)


def test_too_many_combinations_of_multipliers_are_refused(monkeypatch):
    monkeypatch.setattr(one_coup, "_MOST_RESULTS", 20)
    with pytest.raises(BaccaratError, match="too many ways together"):
        risk({"tie": 5}, 10, table="multiplier")
