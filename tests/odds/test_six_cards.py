from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import perm
from pathlib import Path
from random import Random

import pytest

import baccarat
from baccarat.game.bets import deciding_line
from baccarat.game.cards import DECK
from baccarat.game.coup import cards_dealt, steps_for
from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.outcomes import facts_in
from baccarat.odds import analyse
from baccarat.odds.six_cards import payline_tables
from tests.odds.random_bets import random_bet

POKER = Path(__file__).parents[2] / "examples/poker-hands.toml"
EDGES = {
    "ox-6": 10.3376,
    "heavenly-9": 9.3105,
    "blazing-7s": 7.7797,
    "any-8-over-6": 21.7887,
    "natural-9-over-7": 8.1032,
    "three-card-9-over-7": 11.8869,
    "natural-9-over-8": 8.4585,
    "three-card-win-player": 5.6860,
    "three-card-win-banker": 8.3044,
    "perfect-pair-two-lines": 6.6235,
    "player-fabulous-4": 1.6041,
    "banker-fabulous-4": 1.5472,
    "cow-cow-banker": 7.6924,
}


def having(**entry):
    return {"lines": [{"has": [{"in": entry.pop("among"), **entry}], "pays": 1}]}


def priced(bet, **options):
    (odds,) = analyse([bet], **options).bets.values()
    return odds


@pytest.mark.parametrize("name", EDGES)
def test_known_edges(name):
    assert round(float(100 * priced(name).house_edge), 4) == EDGES[name]


@pytest.mark.parametrize(
    ("bet", "ways"),
    [
        (
            "matching-dragon-aces",
            "652458240 40210759680 1174231511040 20748232028160 227334747041792 1376864854298624",
        ),
        (
            "nines",
            "146140289280 349566271488 7390829740032 33470970494976 114757613125632 "
            "304426445930496 913279337791488",
        ),
        (having(among="player", colour="red", count="all"), "931384842205824"),
        (having(among="coup", same="rank", count=6), "5872124160"),
    ],
)
def test_known_ways(bet, ways):
    assert [str(line.ways) for line in priced(bet).lines[:-1]] == ways.split()


def brute_force(bet, shoe):
    coups = Counter(permutations(shoe, 6))
    ways = [0] * (len(bet.lines) + 1)
    for cards, count in coups.items():
        dealt = cards_dealt(steps_for(cards, STANDARD_CHART))
        ways[deciding_line(bet, facts_in(dealt, STANDARD_CHART))] += count
    return ways


def all_but(shoe, decks):
    return list((Counter(DECK * decks) - Counter(shoe)).elements())


@pytest.mark.parametrize("seed", range(10))
def test_random_bets_equal_a_brute_force_over_real_cards(seed):
    random = Random(seed)
    ranks = random.choice(["A23K", "TJQA", "3456", "29K"])
    shoe = random.sample([card for card in DECK * 2 if card.rank in ranks], 7)
    bet = random_bet(random, ranks, suits=seed > 2)
    odds = priced(bet, decks=2, remove=all_but(shoe, 2), removal=True)
    assert [line.ways for line in odds.lines] == brute_force(bet, shoe)

    value = shoe[0].value
    rests = [shoe[:n] + shoe[n + 1 :] for n, card in enumerate(shoe) if card.value == value]
    nets = [
        n * line.pays
        for rest in rests
        for n, line in zip(brute_force(bet, rest), odds.lines, strict=True)
    ]
    assert odds.removal[value] == Fraction(sum(nets), perm(6) * len(rests)) - odds.expected_value


def test_poker_hands_equal_a_brute_force():
    shoe = baccarat.game.cards.parse_cards("As 2s 3s 4s 5s 5s 5h")
    ways = [line.ways for line in priced(POKER, decks=2, remove=all_but(shoe, 2)).lines]
    assert ways == brute_force(baccarat.load_bet(POKER), shoe)
    assert ways[0] > 0


@pytest.mark.parametrize("shoe", [{"decks": "infinite"}, {"decks": 12}, {"remove": "Kh Kh 2c"}])
def test_a_pair_is_the_same_written_with_has(shoe):
    old = {"lines": [{"when": {"player_pair": True, "player_suited": True}, "pays": 1}]}
    new = having(among=["p1", "p2"], same="card", count=2)
    assert priced(new, **shoe).expected_value == priced(old, **shoe).expected_value


def test_counts_by_value_price_what_needs_no_ranks_however_large_they_are():
    old = {"lines": [{"when": {"banker_third": [0, 7]}, "pays": 1}]}
    new, counts = having(among="b3", value=[0, 7]), [100_000, 5, *[90_000] * 8]
    assert priced(new, counts=counts).lines[0].ways == priced(old, counts=counts).lines[0].ways
    assert set(analyse(["nines", "matching-dragon-aces"], remove="K").unpriced) == {"nines"}


def test_a_bet_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(payline_tables, "MOST_CASES", 10)
    with pytest.raises(baccarat.BaccaratError, match="too intricate"):
        priced(having(among="coup", same="card", count=3))


def test_a_payline_that_never_applies_is_pointed_out(cli, toml):
    never = '[[lines]]\nwhen = { natural = true }\nhas = [{ in = "p3" }]\npays = 1'
    assert "payline 1 never applies" in cli("odds --bet", toml(never)).err


def test_the_par_sheet_has_what_a_test_lab_asks_for(cli, tmp_path):
    run = cli(
        "odds --bet tie --decks 8,6,infinite --target-edge 5% --json --report",
        page := tmp_path / "tie.html",
    )
    tie = run.json["bets"]["tie"]
    chance = tie["lines"][0]["probability"]
    assert tie["return_to_player"] == pytest.approx(9 * chance)
    assert tie["variance"] == pytest.approx(81 * chance * (1 - chance))
    assert (round(tie["lines"][0]["one_in"], 2), tie["largest_liability"]) == (10.51, "8000000.00")
    assert float(Fraction(tie["lines"][0]["target_pay"]) + 1) * chance == pytest.approx(0.95)
    assert [shoe["decks"] for shoe in run.json["compared"]] == [6, "infinite"]
    for words in ("Return to player", "85.6404%", "1 in", "8,000,000.00", "6 decks", "14.4382%"):
        assert words in page.read_text()
