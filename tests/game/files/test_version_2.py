"""Bets on any of the cards, and a table's own limits and commission."""

from decimal import Decimal

import pytest

import baccarat
from baccarat import BaccaratError, load_bet, load_table
from baccarat.game.fairness.commitment import rules_text, table_from_rules
from baccarat.game.words.bets import line_words
from baccarat.history import vectors
from baccarat.training import Trainer
from tests.history.histories import audited, found
from tests.promises.kept import VERSION_2

TABLE = load_table(VERSION_2 / "table.toml")


def line(**keys):
    return load_bet({"lines": [{"pays": 1} | keys]})


def wins(cards, entry):
    return TABLE.settle(baccarat.deal(cards), line(has=[entry]), 10).status == "win"


@pytest.mark.parametrize(
    ("entry", "winning", "losing"),
    [
        (
            {"in": "banker", "rank": 7, "same": "suit", "count": 3},
            "K 7s K 7s 2 7s",
            "K 7s K 7s 2 7h",
        ),
        ({"in": "player", "colour": "red", "count": "all"}, "9h 2s Kd 3c", "2h 3s 3d 4c 5s"),
        ({"in": "winner", "rank": "K"}, "9 2 K 3", "9 9 K K"),
        ({"in": "loser", "count": "all"}, "9 2 K 3", "9 9 K K"),
        ({"in": "either", "value": 0, "count": 2}, "9 Q K J", "9 9 K K"),
        ({"in": ["p3", "b3"], "rank": "2"}, "3 K 4 K 2", "2 2 6 2"),
        ({"in": "opening", "run": True, "count": 4}, "A 2 3 4 2", "K A 2 3 8"),
        ({"in": "coup", "run": True, "count": "4+"}, "A K Q J 5 5", "K A 2 Q 9 9"),
        ({"in": "coup", "same": "rank", "groups": [2, 2]}, "9 9 K K", "9 9 9 9"),
    ],
)
def test_what_an_entry_means(entry, winning, losing):
    assert (wins(winning, entry), wins(losing, entry)) == (True, False)


def test_suits_are_asked_for_only_when_they_could_matter():
    assert TABLE.settle(baccarat.deal("8 2 K 3"), "nines", 10).status == "lose"
    with pytest.raises(BaccaratError, match="depends on suits"):
        TABLE.settle(baccarat.deal("9 2 K 3"), "nines", 10)


@pytest.mark.parametrize(
    ("pays", "net"), [("25 for 1", "2.64"), (-9, "-0.99"), (-0.5, "-0.06"), ("-1/3", "-0.04")]
)
def test_pays(pays, net):
    settled = load_table().settle(
        baccarat.deal("9 2 K 3"), line(when={"margin": "4+"}, pays=pays), "0.11"
    )
    assert (settled.net, settled.status) == (Decimal(net), "lose" if "-" in net else "win")


def test_the_bankroll_must_cover_the_worst_loss():
    game = baccarat.Game({"side_bets": ["cow-cow-banker"]}, bankroll=90, cards="9 2 K 3")
    with pytest.raises(BaccaratError, match=r"can lose 90\.09"):
        game.bet({"cow-cow-banker": "10.01"})
    assert (game.play({"cow-cow-banker": 10}).net, game.balance) == (-90, 0)


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ({"in": "dealer"}, "Choose from"),
        ({"in": ["p4"]}, "p4"),
        ({"rank": "K"}, "Say which cards"),
        ({"in": "coup", "color": "red"}, "Did you mean “colour”"),
        ({"in": "player", "count": 4}, "can never hold"),
        ({"in": "coup", "rank": ["2", "4"], "run": True, "count": 2}, "can never hold"),
        ({"in": "opening", "same": "rank", "groups": [3, 2]}, "can never hold"),
        ({"in": "coup", "suit": "s", "colour": "red"}, "No card passes"),
        ({"in": "coup", "groups": [2, 2]}, "goes with same"),
        ({"in": "coup", "run": True, "same": "rank"}, "run cannot"),
        ({"in": "coup", "count": "5-2"}, "whole number"),
        ({"in": "coup", "rank": "9d"}, "has a suit"),
    ],
)
def test_a_bad_entry_is_refused_with_the_reason(entry, reason):
    with pytest.raises(BaccaratError, match=reason):
        line(has=[entry])


def test_an_entry_after_many_repeated_ones_still_counts():
    bet = line(has=[{"in": "coup", "rank": "9"}] * 100 + [{"in": "coup", "rank": "Q"}])
    assert TABLE.settle(baccarat.deal("9 2 Q 3"), bet, 10).status == "win"
    assert TABLE.settle(baccarat.deal("9 2 K 3"), bet, 10).net == -10


def test_paylines_in_words():
    lines = TABLE.bets["sevens"].lines
    assert list(map(line_words, lines)) == [
        "Banker wins and Banker has exactly 3 sevens of the same suit",
        "Player's cards are all coloured red",
        "The winning total is 6–9 and the coup has at least 3 cards in sequence",
        "The coup has at least 2 cards of one rank and 2 of another",
    ]
    with baccarat.language("fi"):
        assert line_words(lines[0]) == "Jakaja voittaa ja Jakajalla on tasan 3 seiskaa samaa maata"


def test_a_tables_own_limits_and_commission():
    coup = baccarat.deal("2 9 3 K")
    assert TABLE.settle(coup, "banker", 1000).net == 960
    with pytest.raises(BaccaratError, match=r"1\.00 to 50\.00"):
        TABLE.settle(coup, "tie", 51)
    for bad in (
        {"commission": 5},
        {"banker": "banker-ez", "commission": 0.05},
        {"limits": {"tye": {}}},
    ):
        with pytest.raises(BaccaratError):
            load_table(bad)


def test_a_stored_table_comes_back_whole():
    assert table_from_rules(rules_text(TABLE)) == TABLE


def test_vectors_cover_every_payline_and_audit_clean(cli):
    covered = {name for case in vectors(TABLE) for name in case.covers}
    assert {f"bet sevens line {n}" for n in (1, 2, 3, 4)} <= covered
    text = cli("vectors --table", VERSION_2 / "table.toml").out
    assert audited(text, table=TABLE).verdict == "clean"


def test_an_audit_settles_on_suits_only_if_they_are_recorded():
    rows = [
        ["player", "banker", "bet_nines", "net"],
        ["9d Kh", "2s 3s", 10, 10],
        ["9 K", "2 3", 10, 10],
    ]
    result = audited(rows)
    assert (found(result), result.checked["payout"]) == ([(1, "payout")], 1)


def test_the_payouts_drill_asks_them(tmp_path):
    with Trainer(TABLE, data=tmp_path, seed=1) as trainer:
        asked = [trainer.ask("payouts").settlement for _question in range(60)]
    assert any(one.name == "sevens" and one.status == "win" for one in asked)
