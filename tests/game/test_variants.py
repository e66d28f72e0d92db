"""A table's own chart, printed cards and multipliers, and bets with a fee or a later offer."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from baccarat import BaccaratError, Coup, Game, Shoe, deal, describe_rules, explain, load_table
from baccarat.game.catalogue import catalogue_for
from baccarat.game.fairness.commitment import rules_text, table_from_rules
from baccarat.game.multipliers import (
    draw_multipliers,
    parse_multipliers,
    why_never_drawn,
    write_multipliers,
)
from baccarat.game.shuffling import seed_key, shuffle
from tests.variants import MULTIPLIED_BETS, plain_hands, plain_multiplied_nets, random_variant

LIGHTNING = {
    "multipliers": {"cards": dict.fromkeys(range(1, 6), 1), "values": {2: 1, 5: 1, 8: 1}},
    **MULTIPLIED_BETS,
}


@pytest.mark.parametrize("seed", range(30))
def test_a_random_variant_deals_and_pays_as_a_plain_dealer_does(seed):
    table = random_variant(Random(seed), decks=2, burn=0)
    cards = iter(shuffle(2, seed_key(seed, 1)))
    shoe = Shoe.shuffled(table, seed)
    for coup in shoe:
        player, banker = plain_hands(table, cards)
        assert (coup.player.cards, coup.banker.cards) == (tuple(player), tuple(banker))
        drawn = coup.multipliers
        assert deal(player=player, banker=banker, table=table, multipliers=drawn) == coup
        if table.multipliers:
            assert why_never_drawn(table.multipliers, drawn) is None
            assert parse_multipliers(write_multipliers(drawn)) == drawn
            nets = {
                side: Fraction(table.settle(coup, side, 20).net) / 20 for side in MULTIPLIED_BETS
            }
            assert nets == plain_multiplied_nets(player, banker, dict(drawn))
    assert shoe.cards_left == len(list(cards))
    assert table_from_rules(rules_text(table)) == table


def test_multipliers_do_not_change_the_cards_and_follow_the_seed():
    with_multipliers, standard = (list(Shoe.shuffled(t, 5)) for t in ("multiplier", "standard"))
    assert [coup.cards for coup in with_multipliers] == [coup.cards for coup in standard]
    assert with_multipliers == list(Shoe.shuffled("multiplier", 5))
    assert len({coup.multipliers for coup in with_multipliers}) == len(with_multipliers)


def test_multipliers_are_drawn_by_their_weights():
    rule = load_table({"multipliers": {"cards": {1: 3, 2: 0, 4: 1}, "values": {2: 1, 8: 9}}})
    random = Random(1)
    draws = [draw_multipliers(rule.multipliers, random.randrange) for _ in range(4000)]
    counts, values = Counter(map(len, draws)), Counter(v for drawn in draws for _, v in drawn)
    assert counts.keys() == {1, 4}
    assert counts[1] / 4000 == pytest.approx(0.75, abs=0.03)
    assert values[8] / values.total() == pytest.approx(0.9, abs=0.02)
    assert len({card for drawn in draws for card, _ in drawn}) == 52


def test_the_largest_win_of_a_real_game_is_paid():
    table = load_table(LIGHTNING)
    coup = deal("Ks Ks Ks Ks Ks Ks", table=table, multipliers="Ks=8")
    settled = table.settle(coup, "tie", 1)
    assert (settled.multiplier, settled.net + settled.fee) == (8**6, 1_310_720)


def test_a_multiplied_win_is_worked_through_with_its_fee():
    table = load_table(LIGHTNING)
    coup = deal("2c 5s 3c 4h", table=table, multipliers="5s=8, 4h=2, 2c=5")
    assert explain(table.settle(coup, "banker", 10)) == (
        "10.00 on Banker (multiplied) wins 159.50. Banker wins, which pays even money. "
        "The multiplier is 8 (5♠) × 2 (4♥) = 16, and the commission is taken on the stake alone: "
        "10.00 × (16 − 0.05) = 159.50. The fee is 10.00 × 0.2 = 2.00, so the net is +157.50."
    )


def test_a_rounded_commission_is_the_same_under_any_multiplier():
    rounding = {"of": "commission", "direction": "up", "unit": "0.25"}
    table = load_table(LIGHTNING | {"rounding": rounding})
    coup = deal("2c 5s 3c 4h", table=table, multipliers="5s=8")
    assert table.settle(coup, "banker", 6).net == 48 - Decimal("0.50") - Decimal("1.20")


def test_the_fee_is_lost_on_a_push_and_must_be_covered():
    game = Game("multiplier", bankroll="12", cards="9s 9h Ks Kh")
    with pytest.raises(BaccaratError, match=r"can lose 12\.02"):
        game.bet({"player": "10.01"})
    (settled,) = game.play({"player": 10}).settlements
    assert (settled.status, settled.net, game.balance) == ("push", -2, 10)


@pytest.mark.parametrize(
    ("cards", "multipliers", "message"),
    [
        ("9s 2h Ks Kh", None, "depends on the coup's multipliers"),
        ("9 2 K K", "9s=2", "depends on the suit of 9"),
        ("9s 2h Ks Kh", "9=2", "with its suit"),
        ("9s 2h Ks Kh", "9s=2,9s=3", "once"),
        ("9s 2h Ks Kh", "9s=0", "from 1 to 1000"),
        ("9s 2h Ks Kh", "9s=2.5", "Write the multipliers"),
    ],
)
def test_a_multiplier_is_never_guessed(cards, multipliers, message):
    table = load_table("multiplier")
    with pytest.raises(BaccaratError, match=message):
        table.settle(deal(cards, table=table, multipliers=multipliers), "player", 1)


def test_a_coup_from_other_rules_is_dealt_again_before_it_is_settled():
    banker_draws_on_6 = Coup("2 3 3 3 6 A")
    with pytest.raises(BaccaratError, match="Too many cards"):
        load_table("gold").settle(banker_draws_on_6, "banker", 1)
    with pytest.raises(BaccaratError, match="printed on the felt, not 2"):
        load_table("7-up").settle(banker_draws_on_6, "banker", 1)


def test_explanations_follow_the_chart_and_show_the_shortcut_only_where_it_is_true():
    cautious = {"drawing": {"player": 4, "banker": 6}}
    assert "Player draws on 0–4 and stands on 5–7." in explain(deal("2 3 3 3", table=cautious))
    assert "Banker draws on 0–6." in explain(deal("2 3 3 3", table=cautious))
    for table, is_true in (cautious, True), ("gold", False):
        assert ("Shortcut" in explain(deal("2 3 2 3 6", table=table))) is is_true
        assert ("shortcut" in describe_rules(table)) is is_true
        assert bool(load_table(table).to_dict()["shortcut"]["steps"]) is is_true
    assert "always 7. It is printed on the felt" in explain(deal(seed=1, table="7-up"))


def test_insurance_is_settled_only_where_it_is_offered():
    table = load_table()
    assert table.settle(deal("2 3 3 3 4"), "player-insurance", 10).net == 30
    with pytest.raises(BaccaratError, match="not offered when Player has 9 and Banker 2"):
        table.settle(deal("9 2 K K"), "player-insurance", 10)


@pytest.mark.parametrize("bet", ["player-insurance", "banker-streak", "dragon-dragon"])
def test_play_refuses_a_bet_that_it_cannot_follow_and_names_what_works(bet):
    with pytest.raises(BaccaratError, match="not supported here, but odds"):
        Game({"side_bets": [bet]}).bet({bet: 1})


LINE = {"when": {"winner": "tie"}, "pays": 8}


def weights(cards, values):
    return {"multipliers": {"cards": cards, "values": values}}


@pytest.mark.parametrize(
    ("document", "key"),
    [
        ({"drawing": {"against": [3] * 9}}, "drawing.against"),
        ({"drawing": {"against": [3] * 9 + [8]}}, "drawing.against"),
        ({"drawing": {"player": -1}}, "drawing.player"),
        ({"drawing": {"banker": "5"}}, "drawing.banker"),
        ({"drawing": 5}, "drawing"),
        ({"printed": {"p3": "7"}}, "printed"),
        ({"printed": {"p1": "7 8"}}, "printed"),
        ({"printed": {"p1": 7}, "side_bets": ["perfect-pair"]}, "printed"),
        ({"printed": {"p1": 7}} | LIGHTNING, "printed"),
        (weights({8: 1}, {2: -1}), "multipliers.values"),
        (weights({8: 1}, {2: 0, 3: 0}), "multipliers.values"),
        (weights({8: 1}, {2: Decimal("0.5")}), "multipliers.values"),
        (weights({8: 1}, {"2": 1, "02": 1}), "multipliers.values"),
        (weights({8: 1}, dict.fromkeys(range(1, 20), 1)), "multipliers.values"),
        (weights({8: 1}, {100: 1}) | MULTIPLIED_BETS, "multipliers.values"),
        (weights({53: 1}, {2: 1}), "multipliers.cards"),
        (weights([8], {2: 1}), "multipliers.cards"),
        ({"multipliers": {"values": {2: 1}}}, "multipliers.cards"),
        ({"player": "player-multiplied"}, "multiplied_by"),
        ({"side_bets": ["tie-multiplied"]}, "multiplied_by"),
        ({"tie": {"lines": [LINE], "fee": 2}}, "fee"),
        ({"tie": {"lines": [LINE], "offered": []}}, "offered"),
        ({"tie": {"lines": [LINE], "offered": [{"winner": "tie"}]}}, "offered"),
        ({"tie": {"lines": [LINE | {"meter": 1}]}}, "meter"),
        ({"tie": {"lines": [LINE | {"multiplied_by": "either"}]}}, "multiplied_by"),
        ({"tie": {"lines": [LINE | {"pays": 0, "multiplied_by": "coup"}]}}, "multiplied_by"),
        ({"tie": {"lines": [LINE], "streak": {}}}, "streak"),
        ({"tie": {"streak": {"when": {"winner": "tie"}}}}, "streak"),
        ({"tie": {"streak": {"when": {"winner": "tie"}, "pays": {0: 1}}}}, "streak"),
    ],
)
def test_a_bad_variant_gets_an_error_that_names_the_key(document, key):
    with pytest.raises(BaccaratError, match=key):
        load_table(document)


def test_a_bet_made_for_a_printed_card_is_listed_only_where_that_card_is_printed():
    assert "banker-7-up" in catalogue_for(load_table("7-up"), ())
    assert "banker-7-up" not in catalogue_for(load_table("standard"), ())
