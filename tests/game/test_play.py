from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import baccarat
from baccarat import BaccaratError, Game, load_table
from baccarat.game.table import ENDINGS


def state(game):
    return game.balance, game.stakes, game.history, game.shoe.seen, game.shoe_number


def test_no_bet_after_the_first_card():
    game = Game(seed=1)
    game.deal()
    with pytest.raises(BaccaratError, match="No more bets"):
        game.bet({"banker": 10})


def test_dealing_twice_gives_the_same_cards_and_one_settlement():
    game = Game(seed=1)
    game.bet({"banker": 10})
    assert game.deal() == game.deal() == game.settle().coup
    with pytest.raises(BaccaratError, match="no coup to settle"):
        game.settle()
    assert game.balance == Decimal("1009.50")


def test_topping_up_leaves_the_shoe_and_roads():
    game = Game(seed=1)
    game.play()
    before = state(game)
    game.top_up(500)
    assert state(game) == (1500, *before[1:])


def test_the_shoe_is_changed_between_coups():
    game = Game(seed=1)
    first = game.shoe
    while not first.finished:
        last = game.play()
    assert (last.shoe, game.shoe_number, game.history, len(game.shoe.seen)) == (1, 2, (), 1)
    assert game.play().number == 1
    assert game.shoe.seen != first.seen[: len(game.shoe.seen)]


@pytest.mark.parametrize(
    ("stakes", "reason"),
    [
        ({"player": 60, "tie": 41}, "balance is only 100.00"),
        ({"player": 4}, "limits, 5.00 to 80.00"),
        ({"player": 81}, "limits"),
        ({"dragon-7": 5}, "no bet “dragon-7”"),
    ],
)
def test_refused_stakes_change_nothing(stakes, reason):
    game = Game(replace(load_table(), minimum=Decimal(5), maximum=Decimal(80)), bankroll=100)
    game.bet({"banker": 5})
    before = state(game)
    with pytest.raises(BaccaratError, match=reason):
        game.play(stakes)
    assert state(game) == before


amounts = st.decimals(-1, 80, places=2)
actions = st.one_of(
    st.tuples(st.just("bet"), st.dictionaries(st.sampled_from(list(load_table().bets)), amounts)),
    st.tuples(st.just("top_up"), amounts),
    st.sampled_from([("deal",), ("settle",), ("play",), ("play",)]),
)


@given(st.integers(0, 999), st.sampled_from(list(ENDINGS)), st.lists(actions, min_size=30))
def test_cards_and_money_are_conserved(seed, ending, run):
    table = replace(load_table(), decks=1, ending=ending, cut_card=ENDINGS[ending].least_behind)
    game, owed = Game(table, bankroll=100, seed=seed), 100
    for action, *args in run:
        before = state(game)
        try:
            result = getattr(game, action)(*args)
        except BaccaratError:
            assert state(game) == before
            continue
        if action == "top_up":
            owed += args[0]
        elif action in ("settle", "play"):
            assert {s.name: s.stake for s in result.settlements} == before[1]
            owed += sum(settled.net for settled in result.settlements)
        shoe = game.shoe
        assert game.balance == owed >= sum(game.stakes.values())
        assert len(shoe.seen) - 1 + shoe.burned + shoe.cards_left == 52
        assert set(Counter(shoe.seen).values()) == {1}
        dealt = tuple(card for past in game.history for card in past.coup.cards)
        assert shoe.seen[1 : 1 + len(dealt)] == dealt


def test_a_game_deals_the_cards_it_is_given_and_no_others():
    game = Game(bankroll=100, cards="9 2 K 3  2s 2h 3d 4c 5h  2 2 2 2")
    assert [game.play({"banker": 10}).net for _coup in range(2)] == [-10, Decimal("9.50")]
    with pytest.raises(BaccaratError, match="needs more than 4"):
        game.play({"banker": 10})
    assert (game.balance, len(game.history), game.shoe.cards_left) == (Decimal("99.50"), 2, 4)
    with pytest.raises(BaccaratError, match="not both"):
        Game(cards="9 2 K 3", seed=1)


def test_a_losing_side_bet_says_why():
    def explained(bet):
        return (
            baccarat.load_table().settle(baccarat.deal("7 3 K 4"), bet, 5).to_dict()["explanation"]
        )

    assert explained("player-pair").endswith("when Player has a pair, but here Player has no pair.")
    assert explained("dragon-7").endswith("but here the hands tie and Banker has 2 cards.")
