from decimal import Decimal
from random import Random

import pytest

from baccarat.history.checks.statistics import LEVEL
from tests.history.histories import as_csv, audited, played

CHANCES = {"banker": 0.458597, "player": 0.446247, "tie": 0.095156}


def test_one_patrons_win_of_eight_deviations_is_unusual(cli):
    """The coups are honest, and one of three patrons knows many of the results."""
    random, rows = Random(1), []
    for settled in played(800):
        coup = settled.coup
        for patron in ("Seat 1", "=Seat 2", "Seat 3"):
            knows = patron == "Seat 3" and coup.winner != "tie" and random.random() < 0.35
            bet = coup.winner if knows else random.choice(["player", "banker"])
            hands = {
                side: " ".join(map(str, getattr(coup, side).cards)) for side in ("player", "banker")
            }
            place = {"shoe": settled.shoe, "coup": settled.number, "dealer": f"D{settled.shoe % 2}"}
            rows.append(place | hands | {"Patron ID": patron, "bet": bet, "stake": 10_000})
    result = audited(rows)
    assert (result.coups, result.faults, result.statistics.verdict) == (800, 0, "unusual")
    everyone, lucky, *others = result.luck
    assert (everyone.turnover, lucky.name, lucky.turnover) == (24_000_000, "Seat 3", 8_000_000)
    assert lucky.adjusted < 1e-10
    assert [row.name for row in others if row.by == "patron" and row.adjusted < LEVEL] == []
    assert {row.by for row in others} == {"patron", "dealer"}
    shown = cli("audit -", stdin=as_csv(rows)).out
    assert ("Patron Seat 3 !" in shown, "no proof" in shown, "Nothing unusual" in shown) == (
        True,
        True,
        False,
    )


def test_the_chance_is_near_the_exact_one():
    winners = ["banker"] * 492 + ["player"] * 250 + ["tie"] * 58
    (luck,) = audited([{"winner": winner, "banker bet": 10_000} for winner in winners]).luck
    assert (luck.actual, luck.theoretical) == (2_174_000, Decimal("-84632.46"))
    assert luck.p_value == pytest.approx(1.9052e-18, rel=0.05)


def test_honest_patrons_are_flagged_no_more_often_than_the_level():
    """Flat, doubling after a loss or after a win, and on long shots, with few coups or many."""
    random, rows = Random(2), []
    for patron in range(1500):
        bet, style, stake = random.choice(list(CHANCES)), patron % 3, 1
        for winner in random.choices(
            list(CHANCES), list(CHANCES.values()), k=random.choice([1, 5, 40])
        ):
            rows.append([len(rows), patron, winner, bet, stake])
            stake = min(2 * stake, 512) if style == 1 + (winner == bet) else 1
    patrons = [
        row
        for row in audited([["coup", "patron", "winner", "bet", "stake"], *rows]).luck
        if row.name
    ]
    flagged = sum(row.p_value < LEVEL / 2 for row in patrons)
    assert len(patrons) == 1500
    assert flagged <= LEVEL * len(patrons)
    assert min(row.adjusted for row in patrons) >= LEVEL
