"""Tables with their own chart, printed cards or multipliers, and bets with a fee or insurance."""

import csv
from decimal import Decimal
from random import Random

import pytest

from baccarat import BaccaratError, load_table
from baccarat.game.cards import write_cards
from baccarat.simulation import count, run_system, simulate
from tests.simulation.replay import shoes_of
from tests.variants import random_chart, random_printed

BETS = ["banker", "tiger-pair", "super-7s", "dragon-bonus-player"]
THREE_PRINTED = {"p1": "7", "b1": "K", "b2": "9h"}


def rows_of(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def printed_table(seed, **keys):
    random = Random(seed)
    return load_table({"drawing": random_chart(random), "printed": random_printed(random)} | keys)


@pytest.mark.parametrize(
    "table",
    [
        load_table("gold"),
        load_table("7-up"),
        printed_table(1, decks=1, ending="last", cut_card=6, burn=0),
        load_table({"printed": THREE_PRINTED, "decks": 12}),
    ],
    ids=["gold", "7-up", "random", "three-printed"],
)
def test_the_plain_engine_deals_the_same_coups(table, tmp_path):
    shoes = 33 if table.decks < 12 else 2
    result = simulate(shoes, BETS, table=table, seed=3, history=tmp_path / "history.csv")
    coups = [coup for shoe in shoes_of(table, 3, shoes) for coup in shoe]
    rows = rows_of(tmp_path / "history.csv")
    assert [(row["player_cards"], row["banker_cards"], row["winner"]) for row in rows] == [
        (write_cards(coup.player.cards), write_cards(coup.banker.cards), coup.winner)
        for coup in coups
    ]
    nets = [[table.settle(coup, bet, 1).net for bet in BETS] for coup in coups]
    assert [Decimal(row["net"]) for row in rows] == list(map(sum, nets))
    for bet, own in zip(BETS, zip(*nets, strict=True), strict=True):
        assert result.bets[bet].value == pytest.approx(float(sum(own)) / len(coups), abs=1e-12)


@pytest.mark.parametrize(
    ("run", "args", "table", "reason"),
    [
        (simulate, (1, ["banker-streak"]), "standard", "several coups"),
        (simulate, (1, ["dragon-dragon"]), "standard", "progressive meter"),
        (run_system, ("flat", "follow"), "multiplier", "has multipliers"),
        (run_system, ("flat", "player-insurance"), "standard", "after four cards"),
        (count, ("banker", 1), "multiplier", "has multipliers"),
        (count, ("banker", 1), "7-up", "printed card"),
        (count, ("player-insurance", 1), "standard", "after four cards"),
    ],
)
def test_what_cannot_be_followed_is_refused(run, args, table, reason):
    with pytest.raises(BaccaratError, match=reason):
        run(*args, table=table)
