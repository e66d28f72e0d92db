"""A function, as a notebook's cell defines it, is a betting system."""

import pickle
import sys
from functools import partial
from io import BytesIO
from types import ModuleType

import numba
import pytest

from baccarat import BaccaratError
from baccarat.simulation import replay_system, run_system
from baccarat.simulation.trips.staking import compile_system, load_system


def cell(source, **names):
    """Run code that has no file, and return its names."""
    names["__name__"] = "__main__"
    exec(source, names)
    return names


def figures(system, *bet):
    result = run_system(system, *bet, coups=20, trips=200, seed=1)
    return result.to_dict() | {"seconds": 0, "system": ""}


def first_stake(system):
    """Return the cents that a system stakes first, without compiling a whole bettor for it."""
    next_stake = compile_system(load_system(system)).next_stake
    return next_stake.py_func(None, None)


def test_a_lambda_plays_as_the_built_in_system_does():
    assert figures(lambda trip, memory, k=2: max(trip.unit, k * trip.stake * trip.lost)) == figures(
        "martingale"
    )


@pytest.mark.slow
def test_a_cell_can_have_bets_helpers_lists_and_closures():
    names = cell("""
BETS = ["player", "banker"]
SIDES = [0, 1]
def stake(trip, shoe, side, wait):
    return trip.unit if shoe.streak >= wait and shoe.last != side else 0
def waiting_for(wait):
    return lambda trip, memory, shoe: (
        stake(trip, shoe, SIDES[0], wait), stake(trip, shoe, SIDES[1], wait)
    )
""")
    before, system = dict(names), names["waiting_for"](3)
    assert figures(system) == figures("wait-for-three")
    replayed = replay_system(system, BytesIO(b"BBBBP PPTB"), trips=10, seed=1)
    assert str(replayed.net) == "9.50"
    assert names == before
    # The bets that are given win over a `BETS` that may belong to another cell.
    assert figures(system, ["tie", "banker"])["bets"] == ["tie", "banker"]


def test_a_changed_value_is_noticed_and_an_unchanged_system_is_not_compiled_again():
    names = cell("CENTS = 100\ndef cents(): return CENTS\ndef system(trip, memory): return cents()")
    assert first_stake(names["system"]) == 100
    assert load_system(names["system"]) == load_system(names["system"])
    names["CENTS"] = 200
    assert first_stake(names["system"]) == 200


def test_a_value_in_the_users_own_module_is_read_again(monkeypatch):
    settings = ModuleType("my_settings")
    monkeypatch.setitem(sys.modules, "my_settings", settings)
    system = cell("def system(trip, memory): return settings.CENTS", settings=settings)["system"]
    assert load_system(system) != load_system(system)


def test_only_the_names_that_are_read_are_sent_to_a_cluster():
    # A generator cannot be pickled, and `unit` is also the name of one of the trip's fields.
    names = cell("def system(trip, memory): return trip.unit", unit=(n for n in ()))
    sent = pickle.loads(pickle.dumps(load_system(numba.njit(names["system"]))))
    assert (sent.name, compile_system(sent).sees_shoe) == ("system", False)


@pytest.mark.parametrize(
    ("system", "words"),
    [
        (lambda trip: 1, r"must take \(trip, memory\)"),
        (lambda trip, memory, shoe, more: 1, r"must take \(trip, memory\)"),
        (lambda trip, memory: trip.unit / 2, "whole cents"),
        (lambda trip, memory: trip.unti, "Did you mean “unit”"),
        (cell("system = lambda trip, memory: missing")["system"], "missing"),
        (partial(max, 1), "def or lambda"),
        (None, "def or lambda"),
    ],
)
def test_a_wrong_system_is_bad_input(system, words):
    with pytest.raises(BaccaratError, match=words):
        run_system(system)
