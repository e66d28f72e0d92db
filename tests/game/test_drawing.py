from itertools import product

import pytest

import baccarat
from baccarat import BaccaratError, Card, Coup, deal, total
from baccarat.game.coup import cards_dealt, facts_of, steps_for
from baccarat.game.drawing import STANDARD_CHART, shortcut
from baccarat.game.outcomes import outcome_table

# The chart as casinos print it: by Banker's total, not by Player's third card as the engine has it.
BANKER_DRAWS_AGAINST = {
    0: "0123456789",
    1: "0123456789",
    2: "0123456789",
    3: "012345679",
    4: "234567",
    5: "4567",
    6: "67",
    7: "",
}
OF_VALUE = [Card(rank) for rank in "KA23456789"]


def by_the_chart(player, banker, fifth, sixth):
    player, banker, rest = [player, 0], [banker, 0], [fifth, sixth]
    if player[0] < 8 and banker[0] < 8:
        if player[0] < 6:
            player.append(rest.pop(0))
            if str(fifth) in BANKER_DRAWS_AGAINST[banker[0]]:
                banker.append(rest.pop(0))
        elif banker[0] < 6:
            banker.append(rest.pop(0))
    return player, banker


def test_all_ten_thousand_coups_follow_the_chart():
    for code, (p, b, fifth, sixth) in enumerate(product(range(10), repeat=4)):
        player, banker = by_the_chart(p, b, fifth, sixth)
        coup = Coup(
            cards_dealt(
                steps_for([OF_VALUE[v] for v in (p, b, 0, 0, fifth, sixth)], STANDARD_CHART)
            )
        )
        assert [card.value for card in coup.player.cards] == player
        assert [card.value for card in coup.banker.cards] == banker
        totals = sum(player) % 10, sum(banker) % 10
        winner = (
            "tie" if totals[0] == totals[1] else "player" if totals[0] > totals[1] else "banker"
        )
        assert (coup.winner, coup.natural) == (winner, p > 7 or b > 7)
        won, lost = (player, banker) if winner == "player" else (banker, player)
        decided = [max(totals), len(won), min(totals), len(lost)] if winner != "tie" else [None] * 4
        assert (
            facts_of(coup)[0]
            == outcome_table(STANDARD_CHART)[code]
            == (
                *(winner, abs(totals[0] - totals[1]), p > 7 or b > 7, len(player + banker)),
                *(totals[0], p, [*player, None][2], len(player)),
                *(totals[1], b, [*banker, None][2], len(banker)),
                *(sum(totals), *decided),
            )
        )


def test_the_shortcut_agrees_with_the_table():
    assert tuple(shortcut(third).limit for third in range(10)) == STANDARD_CHART.against


def test_the_two_misreadings_fail_where_the_rules_say():
    signed = [shortcut(third).signed for third in range(10)]
    floored = {
        v: s // 2 + 3 for v, s in enumerate(signed) if s // 2 + 3 != STANDARD_CHART.against[v]
    }
    clamped = {
        v: 3 for v, s in enumerate(signed) if max(s, 0) // 2 + 3 != STANDARD_CHART.against[v]
    }
    assert (floored, clamped) == ({9: 2}, {8: 3})


@pytest.mark.parametrize(("cards", "right"), [("5,8", 3), ("4 J", 4), ("5 5", 0), ("9-9-9", 7)])
def test_totals(cards, right):
    assert total(cards) == right


@pytest.mark.parametrize("text", ["10h", "TH", "th", "10♥", "♥10", "T♥\ufe0f", " h10 "])
def test_spellings_of_a_card(text):
    assert deal(text).cards == (Card("T", "h"),)


@pytest.mark.parametrize(
    ("player", "banker", "winner", "totals", "following"),
    [
        ("2 3 9", "5 6", None, (4, 1), "banker"),
        ("2 3 5", "2 4", "banker", (0, 6), None),
        ("2 K 4", "6 K", "tie", (6, 6), None),
        ("2 3 K", "2 2", "player", (5, 4), None),
        ("J 2 7", "3 7", None, (9, 0), "banker"),
        ("2 3", "5", None, (5, 5), "banker"),
        ("2 3", "5 K", None, (5, 5), "player"),
        ("3 3", "1 1 5", "banker", (6, 7), None),
    ],
)
def test_known_coups(player, banker, winner, totals, following):
    coup = deal(player=player, banker=banker)
    assert (coup.winner, coup.next, coup.natural) == (winner, following, False)
    assert (coup.player.total, coup.banker.total) == totals


def test_shoe_order_alternates():
    coup = deal("9, 2, K, 3")
    assert (coup.player.cards, coup.banker.cards) == (
        (Card("9"), Card("K")),
        (Card("2"), Card("3")),
    )


def test_a_pair_is_of_the_first_two_ranks():
    coup = deal(player="2 2 5", banker="J Q 3")
    assert (coup.player.pair, coup.banker.pair) == (True, False)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"player": "4 5 3", "banker": "2 2"}, "Player gets no 3 here.*natural"),
        ({"player": "2 2 3", "banker": "4 4"}, "natural"),
        ({"player": "3 3 2", "banker": "2 2"}, "Player stands on 6"),
        ({"player": "2 3 K", "banker": "2 2 5"}, "Banker stands on 4, and here draws only on 0-3"),
        ({"player": "2 3", "banker": "2 2 5"}, "Player must draw on 5"),
        ({"player": "2 3 4 5", "banker": "2 2"}, "more than three"),
        ({"player": "2 3 4", "banker": "2 2 5 5"}, "more than three"),
        ({"player": "2", "banker": "2 2"}, "card is missing"),
        ({"player": "2 2 2", "banker": "2"}, "card is missing"),
        ({"player": "4 5 3"}, "empty"),
        ({"player": "", "banker": ""}, "empty"),
        ({"cards": ""}, "No cards"),
        ({"cards": "2 Z"}, "“Z” is not a card"),
        ({"cards": "11"}, "not a card"),
        ({"cards": 58}, "not a card"),
        ({"cards": "9 2 K 3 4"}, "4 would not be dealt"),
        ({"cards": "2 2", "seed": 1}, "only one"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_impossible_coups_are_refused_with_the_reason(given, reason):
    with pytest.raises(BaccaratError, match=reason):
        deal(**given)


def test_hands_are_accepted_exactly_when_the_rules_deal_them():
    hands = [hand for size in (2, 3) for hand in product((0, 3, 4, 8), repeat=size)]
    for player, banker in product(hands, hands):
        thirds = [*player[2:], *banker[2:], 0, 0]
        right = by_the_chart(sum(player[:2]) % 10, sum(banker[:2]) % 10, *thirds[:2])
        try:
            coup = deal(player=[OF_VALUE[v] for v in player], banker=[OF_VALUE[v] for v in banker])
        except BaccaratError:
            coup = None
        whole = [len(hand) for hand in right] == [len(player), len(banker)]
        assert bool(coup and coup.winner) == whole
        assert not coup or tuple(card.value for card in coup.banker.cards) == banker


def test_reprs_paste_back():
    coup = deal(seed=3)
    assert eval(repr(coup), vars(baccarat)) == coup
    assert eval(repr(coup.player), vars(baccarat)) == coup.player
