import math
from dataclasses import replace
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat import BaccaratError, Game, deal, explain, language, load_table
from baccarat.game.money import DIRECTIONS, Rounding, parse_amount, payout_terms, win_in_cents

BANKER_6, TIE, PLAYER_9 = deal("2 2 3 4 5"), deal("2 6 K K 4"), deal("9 2 K 3")
DRAGON_7 = deal(player="K K 5", banker="2 K 5")


@pytest.mark.parametrize(
    ("table", "coup", "bet", "stake", "status", "net"),
    [
        ("standard", BANKER_6, "banker", "11.11", "win", "10.55"),
        ("standard", BANKER_6, "banker", "0.01", "win", "0.00"),
        ("standard", BANKER_6, "player", 100, "lose", "-100.00"),
        ("standard", TIE, "banker", 100, "push", "0.00"),
        ("standard", TIE, "player", 100, "push", "0.00"),
        ("standard", TIE, "tie", 5, "win", "40.00"),
        ("standard", PLAYER_9, "dragon-bonus-player", 5, "win", "5.00"),
        ("standard", deal("8 8 K K"), "dragon-bonus-player", 5, "push", "0.00"),
        ("standard", TIE, "dragon-bonus-player", 5, "lose", "-5.00"),
        ("standard", PLAYER_9, "perfect-pair", 5, "lose", "-5.00"),
        ("standard", deal("4h 4s 4h 4d"), "perfect-pair", 1, "win", "25.00"),
        ("standard", deal(player="2 2 5", banker="J Q 3"), "player-pair", 1, "win", "11.00"),
        ("ez", DRAGON_7, "banker", 10, "push", "0.00"),
        ("ez", DRAGON_7, "dragon-7", 10, "win", "400.00"),
        ("ez", BANKER_6, "banker", 10, "win", "10.00"),
        ("no-commission", BANKER_6, "banker", 10, "win", "5.00"),
        ("tiger", BANKER_6, "small-tiger", 10, "win", "220.00"),
        ("tiger", deal("4 4 4 4"), "tiger-pair", 1, "win", "100.00"),
    ],
)
def test_settlements(table, coup, bet, stake, status, net):
    settled = load_table(table).settle(coup, bet, stake)
    assert (settled.status, str(settled.net)) == (status, net)


def test_a_bet_on_suits_asks_for_them_only_when_they_matter():
    with pytest.raises(BaccaratError, match="depends on suits"):
        load_table().settle(deal("4 9 4 K"), "perfect-pair", 1)


@pytest.mark.parametrize(
    ("rounding", "banker", "player"),
    [
        (Rounding(Decimal("0.25"), "up", "commission"), "10.36", "11.11"),
        (Rounding(Decimal("0.25"), "down"), "10.50", "11.00"),
        (Rounding(direction="up"), "10.56", "11.11"),
        (Rounding(Decimal(1), "nearest"), "11.00", "11.00"),
    ],
)
def test_a_tables_rounding(rounding, banker, player):
    table = replace(load_table(), rounding=rounding)
    assert str(table.settle(BANKER_6, "banker", "11.11").net) == banker
    assert str(table.settle(PLAYER_9, "player", "11.11").net) == player


@given(
    st.integers(1, 10**14),
    st.fractions(0, 300, max_denominator=1000),
    st.integers(1, 500),
    st.sampled_from(DIRECTIONS),
)
def test_integer_rounding_equals_exact_rounding(stake, pays, unit, direction):
    units = stake * pays / unit
    right = {
        "down": math.floor(units),
        "up": math.ceil(units),
        "nearest": math.floor(units + Fraction(1, 2)),
    }
    terms = payout_terms(pays, False, Rounding(Decimal(unit) / 100, direction))
    assert win_in_cents(stake, *terms) == right[direction] * unit


@pytest.mark.parametrize(
    ("lang", "text", "amount"),
    [
        ("fi", "10,50", "10.50"),
        ("fi", "10.5", "10.50"),
        ("fi", "1 234,50", "1234.50"),
        ("fi", "1\xa0234", "1234.00"),
        ("en", "1,234.50", "1234.50"),
        ("en", ".5", "0.50"),
        ("en", Decimal("2.500"), "2.50"),
    ],
)
def test_amounts(lang, text, amount):
    with language(lang):
        assert str(parse_amount(text)) == amount


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        *(
            (text, "not an amount")
            for text in ("ten", "", "NaN", "inf", "1e3", "10,50", True, None)
        ),
        *((text, "not above zero") for text in ("-5", "0", "−1", -5)),
        *((text, "finer than a cent") for text in ("1.005", "1.000", Decimal("1e-999999"))),
        (Decimal("NaN"), "not an amount"),
        ("9" * 40, "too large"),
        (10.5, "float"),
    ],
)
def test_bad_amounts(given, reason):
    with pytest.raises(BaccaratError, match=reason):
        parse_amount(given)


def test_a_callers_decimal_context_rounds_nothing():
    with localcontext(prec=3):
        game = Game(bankroll="123456.78", seed=1)
        assert str(game.play({"banker": "1111.11"}).net) == "1055.55"
        assert str(game.balance) == "124512.33"


def test_a_payout_is_explained_with_its_arithmetic():
    settled = load_table().settle(BANKER_6, "banker", "1111.11")
    assert "1,111.11 × 0.05 = 55.5555, rounded up to 55.56" in explain(settled)
    assert "1\xa0111,11 × 0,05 = 55,5555, pyöristettynä ylöspäin 55,56" in explain(settled, "fi")
    assert "0.99 × 1.5 = 1.485, rounded down to 1.48" in explain(
        load_table().settle(PLAYER_9, "small", "0.99")
    )
