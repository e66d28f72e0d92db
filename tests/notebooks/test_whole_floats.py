"""A whole float, such as 1e6, is the same as the integer in every call that takes a count."""

from io import BytesIO

import numpy as np
import pytest

import baccarat
from baccarat import BaccaratError
from baccarat.history import read_roads
from baccarat.odds import analyse, risk, streaks
from baccarat.scoring import Entry, Scorecard
from baccarat.simulation import count, replay_system, run_system, simulate
from baccarat.training import Trainer

SIX_CARDS = {"in": "coup", "same": "suit"}


def questions(n, folder):
    with Trainer(data=folder / n.__name__, seed=n(1)) as trainer:
        asked = [trainer.ask("payouts") for _ in range(9)] + [trainer.ask("settle", level=n(2))]
        return [question.to_dict() for question in asked], trainer.exam(n(3)).seed


# Each call is made with `n` as `int` and as `float`.
CALLS = {
    "deal": lambda n: baccarat.deal(seed=n(1)),
    "Game": lambda n: baccarat.Game(seed=n(1)).play({}).coup,
    "table": lambda n: list(
        baccarat.Shoe.shuffled({"decks": n(1), "burn": n(2), "cut_card": n(20)}, n(1))
    ),
    "bet": lambda n: (
        baccarat.load_bet(
            {"lines": [{"when": {"margin": n(1)}, "has": [SIX_CARDS | {"count": n(4)}], "pays": 2}]}
        ).lines
    ),
    "analyse": lambda n: analyse(decks=n(6), compare=[n(1)]),
    "counts": lambda n: analyse(counts=[n(4)] * 10),
    "pay_for": lambda n: analyse().bets["tie"].pay_for(n(1), "0.05"),
    "risk": lambda n: risk({"banker": 10}, n(20)),
    "streaks": lambda n: streaks(n(9)),
    "simulate": lambda n: simulate(n(64), seed=n(1), workers=n(1)),
    "run_system": lambda n: run_system("flat", coups=n(9), trips=n(64), seed=n(1)),
    "replay": lambda n: (
        replay_system("flat", BytesIO(b"BBPPTB"), coups=n(4), trips=n(64), seed=n(1)).simulated
    ),
    "count": lambda n: count("tie", n(64), tags=[n(0)] * 8 + [n(1), n(-1)], ramp={4: n(2)}, seed=1),
    "read_roads": lambda n: read_roads(BytesIO(b"shoe,winner\n1,banker\n2,player\n"), shoe=n(1)),
    "Scorecard": lambda n: Scorecard().enter("b").insert(n(1), "p").remove(n(2)).entries,
    "Entry": lambda n: Entry.of_result("banker", player_total=n(1), banker_total=n(6)),
}


def written(result):
    """Return text that tells 1.0 from 1."""
    return repr(result.to_dict() | {"seconds": 0} if hasattr(result, "to_dict") else result)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_whole_float_gives_the_same_as_the_integer(call):
    assert written(call(float)) == written(call(int))


def test_a_whole_float_asks_the_same_questions(tmp_path):
    assert repr(questions(float, tmp_path)) == repr(questions(int, tmp_path))


def test_a_numpy_float_is_a_count_too():
    assert streaks(np.float32(9)) == streaks(np.float64(9)) == streaks(9)


@pytest.mark.parametrize("given", [1.5, float("nan"), float("inf"), 1e23, True, "1", 1j])
def test_other_values_are_refused(given):
    with pytest.raises(BaccaratError, match="whole number"):
        baccarat.deal(seed=given)
