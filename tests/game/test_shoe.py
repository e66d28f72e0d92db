import hashlib
from collections import Counter
from dataclasses import replace

import pytest
from scipy.stats import chisquare

from baccarat import BaccaratError, Shoe, load_table
from baccarat.game import shuffling
from baccarat.game.cards import DECK, parse_cards, write_cards
from baccarat.game.table import ENDINGS, is_last_coup


def test_a_seed_always_gives_this_order():
    cards = shuffling.shuffle(8, shuffling.seed_key(1, 1))
    assert write_cards(cards[:8]) == "As 2d 9d 6c Ad Ac Jd Tc"
    assert hashlib.sha256(write_cards(cards).encode()).hexdigest()[:16] == "19846bdf64e8ebcc"
    assert Shoe.shuffled(seed=1).deal().cards == cards[2:7]


def test_an_unseeded_shoe_asks_the_operating_system(monkeypatch):
    bounds = []
    monkeypatch.setattr(shuffling.secrets, "randbelow", lambda bound: bounds.append(bound) or 0)
    Shoe.shuffled()
    assert bounds == list(range(416, 1, -1))


def test_keyed_draws_are_uniform_even_where_a_remainder_would_not_be():
    below, bound = shuffling.keyed_randbelow(b"test"), 3 * 2**30
    thirds = Counter(below(bound) >> 30 for _ in range(6000))
    assert chisquare([thirds[n] for n in range(3)]).pvalue > 0.001


def test_any_card_can_land_anywhere():
    places = Counter(shuffling.shuffle(1, b"%d" % key).index(DECK[-1]) for key in range(2600))
    assert chisquare([places[n] for n in range(52)]).pvalue > 0.001


@pytest.mark.parametrize(
    ("burn", "first", "burned", "seen"),
    [
        ("value", "Ks", 11, 1),
        ("value", "As", 2, 1),
        ("value", "9s", 10, 1),
        (3, "Ks", 3, 0),
        (0, "Ks", 0, 0),
    ],
)
def test_the_burn(burn, first, burned, seen):
    cards = sorted(DECK, key=lambda card: card not in parse_cards(first))
    shoe = Shoe(replace(load_table(), decks=1, burn=burn), cards)
    assert (shoe.cards_left, len(shoe.seen)) == (52 - burned, seen)
    assert shoe.deal().cards[0] == cards[burned]


@pytest.mark.parametrize(
    ("ending", "appears_mid_coup", "appears_before_a_coup"),
    [("standard", 103, 100), ("one-more", 103, 105), ("last", 98, 100)],
)
def test_where_each_ending_starts_its_last_coup(ending, appears_mid_coup, appears_before_a_coup):
    def last(first):
        return next(s for s in range(first, 200, 5) if is_last_coup(ENDINGS[ending], 100, s, 5))

    assert (last(3), last(0)) == (appears_mid_coup, appears_before_a_coup)


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_least_cut_card_is_exactly_enough(ending):
    rule = ENDINGS[ending]
    reachable = [
        start + length
        for start in range(90, 110)
        for length in (4, 5, 6)
        if not is_last_coup(rule, 100, start, length)
    ]
    assert max(reachable) + 6 == 100 + rule.least_behind


def test_a_finished_shoe_is_never_refilled():
    shoe = Shoe.shuffled(seed=5)
    coups = list(shoe)
    assert sum(len(coup.cards) for coup in coups) + shoe.burned + shoe.cards_left == 416
    with pytest.raises(BaccaratError, match="finished"):
        shoe.deal()


def test_a_shoe_must_hold_the_tables_cards():
    with pytest.raises(BaccaratError, match="8 times"):
        Shoe("standard", DECK * 7)
