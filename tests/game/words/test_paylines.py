from collections import defaultdict
from random import Random

import pytest

from baccarat import language, load_bet
from baccarat.game.bets import groups_used
from baccarat.game.cards import DECK
from baccarat.game.coup import facts_of
from baccarat.game.words.bets import line_words
from baccarat.game.words.groups import _simplify_group, group_words
from baccarat.i18n import LANGUAGES
from tests.game.words.coups import some_coup
from tests.odds.random_bets import random_bet


def said(**line):
    return line_words(load_bet({"name": "x", "lines": [line | {"pays": 1}]}).lines[0])


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (
            {"in": "coup", "rank": [10, "J", "Q", "K"], "same": "rank", "count": 2},
            "The coup has exactly 2 cards of the same rank (10, J, Q or K)",
        ),
        (
            {"in": "coup", "same": "rank", "groups": [3, 3]},
            "The coup has at least 3 cards of one rank and 3 of another",
        ),
        (
            {"in": "player", "same": "suit", "run": True, "count": "all"},
            "Player's cards are all of the same suit and in sequence",
        ),
        ({"in": "p3", "value": 7}, "Player's third card is worth 7"),
        ({"in": "either", "suit": "h", "count": 0}, "At least one hand has no hearts"),
        ({"in": "coup", "rank": 7, "same": "rank", "count": 3}, "The coup has exactly 3 sevens"),
        ({"in": "coup", "rank": 9, "suit": "d"}, "The coup has at least 1 nine of diamonds"),
    ],
)
def test_a_group_of_cards_in_words(entry, words):
    assert said(has=[entry]) == words


@pytest.mark.parametrize(
    ("when", "words"),
    [
        (
            {"winner": "banker", "banker_total": 7, "banker_cards": 3},
            "Banker wins with a total of 7 in 3 cards",
        ),
        (
            {"winner": "banker", "player_total": 7, "player_cards": 3},
            "Banker wins and Player has a total of 7 in 3 cards",
        ),
        ({"winner": "player", "natural": False}, "Player wins and neither hand is a natural"),
        (
            {"cards": 6, "margin": [1, 2], "winner": "player"},
            "6 cards are dealt and Player wins by 1 or 2",
        ),
        ({"winner": "tie", "banker_total": 0}, "The hands tie at 0"),
        ({"player_pair": True, "player_suited": True}, "Player has a pair of one suit"),
    ],
)
def test_conditions_that_belong_together_are_one_phrase(when, words):
    assert said(when=when) == words


def test_a_choice_of_two_results_is_one_phrase():
    words = said(when={"winner": ["player", "tie"], "pairs": [1, 2]})
    assert words == "Banker does not win and at least one hand has a pair"


def test_the_wording_leaves_out_only_what_makes_no_difference():
    random = Random(2)
    few_ranks = [card for card in DECK if card.rank in "A23K"]
    coups = [facts_of(some_coup(random, few_ranks)) for _ in range(60)]
    groups = {group for _ in range(100) for group in groups_used(random_bet(random, "A23K"))}
    meanings = defaultdict(set)
    for group in groups:
        holds = tuple(group.holds(facts.dealt, facts.outcome) for facts in coups)
        simple = _simplify_group(group)
        assert holds == tuple(simple.holds(facts.dealt, facts.outcome) for facts in coups), group
        for code in LANGUAGES:
            with language(code):
                meanings[group_words(group)].add(holds)
    assert [words for words, found in meanings.items() if len(found) > 1] == []
