from fractions import Fraction
from itertools import permutations

import pytest

import baccarat
from baccarat.game.bets import deciding_line
from baccarat.game.cards import parse_cards
from baccarat.game.coup import cards_dealt, steps_for
from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.outcomes import facts_in
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.odds import analyse
from baccarat.odds.known_cards import parse_known
from tests.odds.test_six_cards import all_but


@pytest.mark.parametrize(
    ("known", "bet", "value"),
    [
        ("9", "player", 0.2152813392),
        ("6/7/8/9", "player", 0.1173574766),
        ("A/2/3/4/5/T/J/Q/K", "banker", 0.0455541350),
        ("2 K 3 6", "banker", 0.3851717336),
        ("2 K 3 6", "dragon-7", -0.5118701722),
    ],
)
def test_known_values(cli, known, bet, value):
    found = cli("odds --json --bet", bet, "--known", known).json["bets"][bet]
    assert round(float(Fraction(found["expected_value"])), 10) == value


@pytest.mark.parametrize("known", ["? 9", "9d/2", "K ? 9h/2s", "? ? ? ? ? 9/K"])
def test_equal_to_a_brute_force(known):
    shoe, names = parse_cards("9d 9d 9h 2s 2h Kh Ks"), ["nines", "perfect-pair", "banker"]
    odds = analyse(names, decks=2, remove=all_but(shoe, 2), known=known)
    fitting = [
        facts_in(cards_dealt(steps_for(cards, STANDARD_CHART)), STANDARD_CHART)
        for cards in permutations(shoe, 6)
        if all(
            not may or any(c.rank == card.rank and c.suit in (None, card.suit) for c in may)
            for card, may in zip(
                cards, parse_known(known, STANDARD_CHART, NOTHING_PRINTED), strict=False
            )
        )
    ]
    for priced in odds.bets.values():
        lines = [deciding_line(priced.bet, facts) for facts in fitting]
        assert [line.ways for line in priced.lines] == list(
            map(lines.count, range(len(priced.lines)))
        )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"known": "9 2 K 3 5"}, "ends with its first 4"),
        ({"known": "? ? ? ? ? ? 2"}, "at most six"),
        ({"known": "9h ? 9h", "decks": 1}, "does not hold"),
        ({"known": "5/6", "counts": [8, 0, 0, 0, 0, 0, 0, 0, 0, 0]}, "does not hold"),
        ({"known": "9/"}, "not a card"),
        ({"known": "9", "removal": True}, "unknown cards"),
    ],
)
def test_what_cannot_be_known(options, cause):
    with pytest.raises(baccarat.BaccaratError, match=cause):
        analyse(["banker"], **options)


def test_deal_values_each_stake_on_an_unfinished_coup(cli):
    assert cli("deal 2 K 3 6 --bet banker=100 --json").json["bets"][0]["value"] == "38.52"
    assert "nets +38.52 on average" in cli("deal 2 K 3 6 --bet banker=100").out
    rich = cli("deal 2 K 3 6 --bet banker=100 --json --remove", "4 " * 32).json
    assert float(rich["bets"][0]["value"]) > 45
    assert rich["chances"]["banker"] > cli("deal 2 K 3 6 --json").json["chances"]["banker"]
