from fractions import Fraction
from itertools import groupby, product
from math import prod

import pytest

import baccarat
from baccarat import BaccaratError, Side
from baccarat.odds import analyse, streaks
from baccarat.odds.streaks_words import run_sentence

STANDARD = baccarat.load_table("standard")
SIDES = {"B": Side.BANKER, "P": Side.PLAYER, "T": Side.TIE}
HANDS = {"banker": ["banker"], "player": ["player"], "either": ["banker", "player"]}


def coup_chances(decks=8):
    outcomes = analyse([], decks=decks).to_dict()["outcomes"]
    ways = {winner: int(outcome["ways"]) for winner, outcome in outcomes.items()}
    return {winner: Fraction(count, sum(ways.values())) for winner, count in ways.items()}


def sentence(letters, table=STANDARD):
    return run_sentence([SIDES[letter] for letter in letters], table)


@pytest.mark.parametrize(
    ("length", "published"),
    [
        (5, (0.71618495, 0.67244619, 0.92147455)),
        (8, (0.13505933, 0.11253836, 0.23495241)),
        (12, (0.00881770, 0.00652938, 0.01530714)),
    ],
)
def test_published_figures(length, published):
    odds = streaks().lengths[length]
    assert (odds.banker, odds.player, odds.either) == pytest.approx(published, abs=5e-9)


@pytest.mark.parametrize(("coups", "decks"), [(1, 8), (2, 8), (7, 8), (6, 1)])
def test_against_every_series_of_results(coups, decks):
    chance = coup_chances(decks)
    expected = {(n, name): Fraction(0) for n in range(1, coups + 1) for name in HANDS}
    for series in product(chance, repeat=coups):
        runs = [(hand, len(list(run))) for hand, run in groupby(x for x in series if x != "tie")]
        weight = prod(chance[winner] for winner in series)
        for length, name in expected:
            if any(hand in HANDS[name] and n >= length for hand, n in runs):
                expected[length, name] += weight
    found = streaks(coups, table={"decks": decks}).lengths
    got = {(length, name): getattr(found[length], name) for length in found for name in HANDS}
    assert got == pytest.approx({key: float(x) for key, x in expected.items()}, rel=1e-12)


def test_many_coups_against_following_the_run_coup_by_coup():
    chance = {winner: float(x) for winner, x in coup_chances().items()}
    found = streaks(1000).lengths
    for length in (2, 10, 40):
        states, reached = {(None, 0): 1.0}, 0.0
        for _ in range(1000):
            following = {state: weight * chance["tie"] for state, weight in states.items()}
            for ((last, run), weight), hand in product(states.items(), HANDS["either"]):
                state = (hand, run + 1 if hand == last else 1)
                if state[1] == length:
                    reached += weight * chance[hand]
                else:
                    following[state] = following.get(state, 0) + weight * chance[hand]
            states = following
        assert found[length].either == pytest.approx(reached, rel=1e-10, abs=0)
    assert list(found) == list(range(1, 101))
    assert all(0 < odds.player <= 1 and odds.either <= 1 for odds in found.values())


def test_the_rarest_run_keeps_its_digits():
    expected = float(coup_chances()["banker"] ** 80)
    assert streaks().lengths[80].banker == pytest.approx(expected, rel=1e-11, abs=0)


@pytest.mark.parametrize("coups", [0, -1, 10_001, 2.5, "80", True, None])
def test_bad_numbers_of_coups(coups):
    with pytest.raises(BaccaratError, match="from 1 to 10000"):
        streaks(coups)


@pytest.mark.parametrize(
    ("letters", "expected"),
    [
        ("", None),
        ("TTTTTTT", None),
        ("PBBTBBT", None),
        ("BBBBBBBBP", None),
        ("BPPTPPPT", "Five in a row comes in about nine shoes in ten."),
        ("B" * 7, "Seven in a row comes in about four shoes in ten."),
        ("B" * 8, "Eight in a row comes in about one shoe in four."),
        ("P" * 8, "Eight in a row comes in about one shoe in four."),
        ("B" * 12, "Twelve in a row comes in about one shoe in 65."),
        ("B" * 5000, "5,000 in a row comes in fewer than one shoe in a million."),
    ],
    ids=range(10),
)
def test_the_sentence(letters, expected):
    assert sentence(letters) == expected


def test_the_sentence_follows_the_length_of_the_tables_shoe():
    assert "nearly every shoe" in sentence("B" * 5, baccarat.load_table({"decks": 12}))
    assert "one shoe in ten" in sentence("B" * 5, baccarat.load_table({"decks": 1}))


def test_the_sentence_in_other_languages():
    with baccarat.language("fi"):
        assert sentence("B" * 8) == "Vähintään 8 voiton putki tulee noin joka 4. kengässä."
    with baccarat.language("zh"):
        assert sentence("B" * 8) == "大约每4靴中有1靴会出现8连胜。"


def test_the_command(cli):
    assert cli("streaks --json").json == streaks().to_dict()
    assert list(cli("streaks --coups 3 --json").json["lengths"]) == ["1", "2", "3"]
    assert "13.5059%" in cli("streaks").out
    assert "23,4952" in cli("streaks --lang fi").out
    assert cli("streaks --coups 0").status == 2
    assert streaks(3).to_rows()[2] == {"length": 3, **streaks(3).to_dict()["lengths"]["3"]}
