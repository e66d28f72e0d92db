import math
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from baccarat import BaccaratError, Coup, deal, load_table
from baccarat.game.cards import DECK
from baccarat.game.coup import cards_dealt, steps_for
from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.files.bet_format import build_bet
from baccarat.game.files.bets import load_bet
from baccarat.odds import analyse, chances
from tests.catalogue import ORDINARY_BETS
from tests.odds.test_six_cards import EDGES as MORE_EDGES

# House edges in per cent, for eight and six decks.
EDGES = {
    "player": ("1.2351", "1.2374"),
    "banker": ("1.0579", "1.0558"),
    "tie": ("14.3596", "14.4382"),
    "tie-9": ("4.8440", "4.9313"),
    "banker-ez": ("1.0183", "1.0161"),
    "banker-no-commission": ("1.4581", "1.4548"),
    "player-pair": ("10.3614", "11.2540"),
    "banker-pair": ("10.3614", "11.2540"),
    "either-pair": ("13.7099", "14.5365"),
    "perfect-pair": ("13.0294", "17.0716"),
    "tiger-pair": ("16.1217", "17.1737"),
    "dragon-7": ("7.6113", "7.6062"),
    "panda-8": ("10.1876", "10.2074"),
    "super-6": ("29.9772", "30.0022"),
    "lucky-6": ("16.6836", "16.7163"),
    "small-tiger": ("14.3325", "14.3547"),
    "big-tiger": ("15.2533", "15.3025"),
    "tiger-tie": ("30.7354", "30.8527"),
    "lucky-7": ("18.2961", "18.2583"),
    "super-lucky-7": ("14.8343", "14.8243"),
    "dragon-bonus-player": ("2.6517", "2.6675"),
    "dragon-bonus-banker": ("9.3731", "9.3889"),
    "big": ("4.3457", "4.3545"),
    "small": ("5.2829", "5.2687"),
    "tie-on-7": ("6.3899", "6.3519"),
}
MADE_UP = [
    build_bet(
        {"lines": [{"when": when, "pays": pays} for when, pays in lines]}, f"made-up-{number}"
    )
    for number, lines in enumerate(
        [
            [({"player_third": [0, 4, 8], "banker_cards": 3}, 3), ({"margin": [1, 2]}, "7:6")],
            [
                ({"banker_third": [1, 2, 3, 5]}, 0),
                ({"player_start": [0, 2, 8], "natural": False}, 2),
            ],
            [({"same_rank": True, "player_suited": True}, 9), ({"banker_colour": "mixed"}, 1)],
            [
                ({"player_ranks": ["K 4", "4 4", "T K"], "banker_suited": False}, 5),
                ({"pairs": 0}, 0),
            ],
            [({"same_rank": False, "banker_pair": True}, 4), ({"player_pair": True}, 2)],
        ]
    )
]


@pytest.mark.parametrize(
    ("decks", "banker", "player", "tie", "total"),
    [
        (8, 2292252566437888, 2230518282592256, 475627426473216, 4998398275503360),
        (6, 403095751234560, 392220492728832, 83552962932288, 878869206895680),
        ("infinite", 2212744, 2153464, 460601, 13**6),
    ],
)
def test_the_published_counts(decks, banker, player, tie, total):
    odds = analyse(decks=decks)
    assert odds.ways == {"player": player, "banker": banker, "tie": tie}
    assert odds.total_ways == total


@pytest.mark.parametrize("name", EDGES)
def test_the_published_edges(name):
    edges = (analyse([name], decks=decks).bets[name].house_edge for decks in (8, 6))
    assert tuple(f"{float(edge) * 100:.4f}" for edge in edges) == EDGES[name]


def test_the_ties_on_each_total():
    ties = analyse(f"tie-on-{total}" for total in range(10))
    winning = [priced.lines[0] for priced in ties.bets.values()]
    assert [line.pays for line in winning] == [150, 215, 225, 200, 120, 110, 45, 45, 80, 80]
    assert sum(line.ways for line in winning) == ties.ways["tie"]
    assert set(ORDINARY_BETS) == {
        *EDGES,
        *MORE_EDGES,
        *ties.bets,
        "matching-dragon-aces",
        "nines",
        *("kill", "super-7s"),  # In test_variant_figures.
    }


def test_published_figures_beside_the_edge():
    bets = analyse(["banker", "dragon-7", "player-pair"], removal=True).bets
    assert round(float(bets["banker"].removal[4]), 8) == 0.00011572
    assert round(float(bets["dragon-7"].removal[8]), 7) == 0.0053782
    assert bets["player-pair"].expected_value == Fraction(-43, 415)
    assert bets["player-pair"].lines[0].break_even == Fraction(384, 31)
    assert bets["player-pair"].standard_deviation == pytest.approx(12 * (31 * 384) ** 0.5 / 415)
    resolved = 2292252566437888 + 2230518282592256
    assert (
        bets["banker"].house_edge_resolved
        == bets["banker"].house_edge * 4998398275503360 / resolved
    )


def test_pairs_in_an_infinite_shoe():
    bets = analyse(["tiger-pair", "perfect-pair"], decks="infinite", remove="4 4").bets
    assert bets["perfect-pair"].hit_rate == 1 - Fraction(51, 52) ** 2
    assert bets["tiger-pair"].lines[0].probability == Fraction(1, 13**3)


def test_a_line_paid_its_break_even_makes_a_fair_bet():
    def bet(pays):
        lines = [{"when": {"margin": 9}, "pays": pays}, {"when": {"margin": [7, 8]}, "pays": 2}]
        return analyse([build_bet({"lines": lines}, "x")], counts=[3] + [1] * 9).bets["x"]

    assert bet(str(bet(1).lines[0].break_even)).expected_value == 0


def all_but(kept, decks):
    return list((Counter(DECK * decks) - Counter(kept)).elements())


def played(cards):
    return Coup(cards_dealt(steps_for(cards, STANDARD_CHART)))


@pytest.mark.parametrize("seed", range(4))
def test_equal_to_a_brute_force_over_real_cards(seed):
    chance, table = random.Random(seed), load_table()
    ranks = [None, "4KT", "4K2", "4"][seed]
    pool = [card for card in DECK * 2 if ranks is None or card.rank in ranks]
    cards = chance.sample(pool, 7)
    bets = [*map(load_bet, ORDINARY_BETS), *MADE_UP]
    coups = Counter(map(played, permutations(cards, 6)))
    odds = analyse(bets, decks=2, remove=all_but(cards, 2))
    assert odds.total_ways == coups.total()
    for bet in chance.sample(bets, 4) + [b for b in bets if "pair" in b.name or b in MADE_UP]:
        lines = Counter()
        for coup, ways in coups.items():
            lines[table.settle(coup, bet, 1).line] += ways
        assert {line.line: line.ways for line in odds.bets[bet.name].lines if line.ways} == lines


def test_a_pair_bets_effect_of_removal_is_the_mean_over_its_cards():
    def value(*more):
        return (
            analyse(["either-pair"], decks=1, remove=["K", "K", *more])
            .bets["either-pair"]
            .expected_value
        )

    effect = (
        analyse(["either-pair"], decks=1, remove="K K", removal=True).bets["either-pair"].removal
    )
    assert effect[0] == (2 * value("K") + 12 * value("Q")) / 14 - value()


@pytest.mark.parametrize("known", range(1, 7))
def test_chances_within_a_coup_equal_a_brute_force(known, toml):
    cards = [DECK[n] for n in (1, 14, 12, 26, 3, 5, 7, 20, 48)]
    winners = Counter(
        played([*cards[:known], *rest]).winner for rest in permutations(cards[known:], 6 - known)
    )
    found = chances(Coup(cards[:known]), table=toml("decks = 1"), remove=all_but(cards, 1))
    assert found == {side: Fraction(winners[side], winners.total()) for side in found}


def test_a_shoe_that_says_too_little_prices_the_rest():
    bets = ["tie", "player-pair", "perfect-pair"]
    assert list(analyse(bets, counts=[16] + [4] * 9).unpriced) == bets[1:]
    assert list(analyse(bets, remove="K 5h").unpriced) == bets[2:]
    assert list(analyse(bets, remove="Ks 5h").unpriced) == []
    assert analyse(bets, counts=[0] + [4] * 9).bets["player-pair"].hit_rate == Fraction(3, 35)


def test_six_cards_have_no_effects_of_removal():
    assert analyse(["tie"], counts=[6] + [0] * 9, removal=True).bets["tie"].removal == (None,) * 10


@pytest.mark.parametrize(
    ("shoe", "reason"),
    [
        ({"counts": [4] * 9}, "ten counts"),
        ({"counts": [-1] + [4] * 9}, "value 0 must be a whole number"),
        ({"counts": [4] * 9 + [1.5]}, "value 9 must be a whole number"),
        ({"counts": [5] + [0] * 9}, "Too few cards"),
        ({"counts": [0] + [4] * 9, "remove": "K"}, "Too many of T/J/Q/K"),
        ({"counts": [4] * 10, "decks": 1}, "not both"),
        ({"decks": 0}, "from 1 to 12"),
        ({"decks": 1, "remove": "As As"}, "Too many of As: 2 named, and the shoe holds 1"),
        ({"decks": 1, "remove": "K K K K Ks"}, "Too many of K: 5 named"),
    ],
)
def test_bad_shoes(shoe, reason):
    with pytest.raises(BaccaratError, match=reason):
        analyse(**shoe)


def test_a_coup_cannot_hold_more_of_a_card_than_the_shoe(toml):
    with pytest.raises(BaccaratError, match="Too many of As"):
        chances(deal("As As"), table=toml("decks = 1"))


def test_numpy_integers_do_not_overflow():
    assert analyse(decks=np.int8(12)) == analyse(decks=12)
    assert analyse(counts=np.full(10, 100_000)).total_ways == math.perm(10**6, 6)
