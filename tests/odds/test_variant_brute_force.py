"""On random charts, printed cards and weights, the odds equal a plain count over a small shoe."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import comb, prod
from random import Random

import pytest

from baccarat import load_bet, load_table
from baccarat.game.bets import deciding_line
from baccarat.game.cards import DECK
from baccarat.game.outcomes import facts_in
from baccarat.odds import analyse
from baccarat.odds.joint_odds import joint_chances
from tests.odds.random_bets import random_bet
from tests.odds.test_six_cards import all_but
from tests.variants import (
    MULTIPLIED_BETS,
    plain_hands,
    plain_total,
    random_chart,
    random_multipliers,
    random_printed,
)

MULTIPLYING = ["winner", "loser", "coup", "banker", "opening", ("p1", "b2", "b3"), None]


@cache
def plain_multiplier_chances(rule, cards):
    """Try every multiplier, or none, for each different card."""
    different, chances = list(dict.fromkeys(cards)), defaultdict(Fraction)
    all_values, all_counts = sum(dict(rule.values).values()), sum(dict(rule.cards).values())
    for values in product([None, *rule.values], repeat=len(different)):
        drawn = {card: value for card, value in zip(different, values, strict=True) if value}
        chance = prod(Fraction(weight, all_values) for _value, weight in drawn.values()) * sum(
            Fraction(weight * comb(52 - len(different), n - len(drawn)), all_counts * comb(52, n))
            for n, weight in rule.cards
            if n >= len(drawn)
        )
        if chance:
            chances[prod(drawn[card][0] for card in cards if card in drawn)] += chance
    return chances


def multiplying_cards(among, player, banker):
    lead = plain_total(player) - plain_total(banker)
    winner, loser = (player, banker) if lead > 0 else (banker, player) if lead else ([], [])
    named = {"winner": winner, "loser": loser, "coup": player + banker, "banker": banker, None: []}
    named["opening"] = player[:2] + banker[:2]
    cards = named.get(among, [player[0], *banker[1:]])
    return tuple(sorted(map(cards.index, cards)))  # Only which of them are identical matters.


def plain_coups(table, shoe, known=lambda cards: True):
    """Count the hands of every order of the shoe whose first four cards `known` accepts."""
    coups = Counter()
    for order in permutations(shoe, 6 - sum(map(bool, table.printed))):
        player, banker = plain_hands(table, iter(order))
        if known([player[0], banker[0], player[1], banker[1]]):
            coups[tuple(player), tuple(banker)] += 1
    return coups


def plain_nets(table, bet, coups):
    """Return the ways of each net, for each pair of starting totals on which the bet is offered."""
    endings = Counter()
    for (player, banker), ways in coups.items():
        starts = plain_total(player[:2]), plain_total(banker[:2])
        if starts in (bet.offered or [starts]):
            cards = (player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:])
            line = (*bet.lines, None)[deciding_line(bet, facts_in(cards, table.chart))]
            among = line and line.multiplied_by
            endings[starts, line, multiplying_cards(among, list(player), list(banker))] += ways
    nets = defaultdict(Counter)
    for (starts, line, cards), ways in endings.items():
        pays = line.pays if line else -1
        for times, chance in plain_multiplier_chances(table.multipliers, cards).items():
            won = times - (1 - pays) if line and line.commission else pays * times
            nets[starts][won - bet.fee] += ways * chance
    return nets


def mean(nets, power=1):
    return Fraction(sum(ways * net**power for net, ways in nets.items()), nets.total())


def overall(by_starts):
    return sum(by_starts.values(), Counter())


def random_game(seed):
    """Return a table, a shoe with repeated cards, and bets that need every method of counting."""
    random = Random(seed)
    table = {"drawing": random_chart(random), "multipliers": random_multipliers(random)}
    table = load_table(table | ({"printed": random_printed(random)} if seed % 3 else {}))
    on_felt = [card for card in table.printed if card]
    ranks = [card.rank for card in on_felt] + random.sample("A23456TK", 3)
    some = on_felt + random.sample([card for card in DECK if card.rank in ranks], 5)
    shoe = random.sample(some * 3, 7)
    offered = tuple(sorted(random.sample(list(product(range(10), repeat=2)), 60)))
    any_cards = random_bet(random, list(dict.fromkeys(ranks)), suits=seed % 2)
    lines = tuple(
        replace(line, multiplied_by=random.choice(MULTIPLYING)) if line.pays > 0 else line
        for line in any_cards.lines
    )
    names = [*MULTIPLIED_BETS.values(), "kill", "perfect-pair", "player-pair", "super-7s"]
    bets = [*map(load_bet, names), replace(any_cards, lines=lines, fee=Fraction(1, 8))]
    insurance = [
        replace(b, name=f"{b.name}-later", offered=offered) for b in random.sample(bets, 2)
    ]
    return table, shoe, bets + insurance


def assert_equal_to_plain(odds, table, bets, coups):
    assert odds.total_ways == coups.total()
    for bet in bets:
        by_starts = plain_nets(table, bet, coups)
        if not by_starts:
            assert bet.name in odds.unpriced
            continue
        found, nets = odds.bets[bet.name], overall(by_starts)
        assert (found.expected_value, found.total_ways) == (mean(nets), nets.total())
        assert found.variance == mean(nets, 2) - mean(nets) ** 2
        assert found.largest_pay == max(nets) + bet.fee
        assert found.offered == nets.total() / coups.total()
        assert {at: (own.offered, own.expected_value) for at, own in found.situations.items()} == {
            at: (own.total() / coups.total(), mean(own))
            for at, own in by_starts.items()
            if bet.offered
        }
        for line in found.lines:
            assert sum(m * p for m, p in line.multipliers.items()) == line.mean_multiplier


@pytest.mark.parametrize("seed", [7, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3, 5))])
def test_a_random_game(seed):
    table, shoe, bets = random_game(seed)
    options = {"table": table, "decks": 3, "remove": all_but(shoe, 3)}
    odds = analyse(bets, **options, removal=True)
    assert_equal_to_plain(odds, table, bets, plain_coups(table, shoe))

    value = shoe[0].value
    rests = (shoe[:n] + shoe[n + 1 :] for n, card in enumerate(shoe) if card.value == value)
    coups = sum((plain_coups(table, rest) for rest in rests), Counter())
    for found in odds.bets.values():
        nets = overall(plain_nets(table, found.bet, coups))
        assert found.removal[value] == (mean(nets) - found.expected_value if nets else None)

    place = max(at for at, card in enumerate(table.printed) if not card)
    known = "? " * place + f"{shoe[0]}/{shoe[1].rank}"
    coups = plain_coups(table, shoe, lambda c: c[place] == shoe[0] or c[place].rank == shoe[1].rank)
    assert_equal_to_plain(analyse(bets, **options, known=known), table, bets, coups)


def test_an_infinite_shoe_with_a_printed_card():
    table = {"printed": {"p1": "7h"}, "multipliers": {"cards": {52: 1}, "values": {2: 1, 4: 1}}}
    (odds,) = analyse("player-pair-multiplied", table=table, decks="infinite").bets.values()
    # The same card twice has the square of one multiplier, and two cards have a product of two.
    assert odds.lines[0].probability == Fraction(1, 13)
    assert odds.lines[0].multipliers == {
        4: Fraction(5, 16),
        8: Fraction(6, 16),
        16: Fraction(5, 16),
    }


def test_the_joint_chances_agree_with_each_bet_alone():
    table = load_table({"decks": 2, "printed": {"b2": "5h"}, "drawing": random_chart(Random(1))})
    names = ["perfect-pair", "super-7s", "dragon-7"]
    joint = joint_chances(list(map(load_bet, names)), table.decks, table.chart, table.printed)
    for index, alone in enumerate(analyse(names, table=table).bets.values()):
        for number, line in enumerate(alone.lines):
            assert (
                sum(p for lines, p in joint.items() if lines[index] == number) == line.probability
            )
