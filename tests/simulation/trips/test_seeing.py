"""Systems that see the shoe, stake on several bets, or stop at a loss."""

from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import groupby

import numpy as np
import pytest

from baccarat import BaccaratError, load_bet, load_table
from baccarat.compiled import compiled
from baccarat.roads import Roads
from baccarat.roads.cells import RUNS_BACK
from baccarat.simulation import run_system
from baccarat.simulation.trips.scoreboard import MARGIN, after_coup, empty_roads, scoreboard
from tests.simulation.replay import shoes_of, table_with
from tests.simulation.trips.test_systems import EXAMPLE

COLOURS = {"red": 1, "blue": -1, None: 0}
OTHER = {"player": "banker", "banker": "player"}
RED_PLAYER = load_bet(
    {
        "version": 2,
        "name": "red-player",
        "lines": [
            {"has": [{"in": "player", "colour": "red", "count": "all"}], "pays": 5},
            {"when": {"winner": "tie"}, "pays": -3},
        ],
    }
)


@pytest.fixture
def system_file(tmp_path):
    def write(body, bets=None):
        path = tmp_path / "mine.py"
        head = "" if bets is None else f"BETS = {bets!r}\n"
        path.write_text(f"{head}def next_stake(trip, memory, shoe):\n    {body}\n")
        return path

    return write


def test_the_compiled_roads_are_the_plain_ones_coup_by_coup():
    @partial(compiled, cached=False)
    def look(winners, lengths, coups, seen):
        road = empty_roads()
        for coup in range(coups):
            road = after_coup(road, lengths, np.int64(winners[coup]))
        shoe = scoreboard(road, lengths, winners, coups)
        for row, run in enumerate(shoe.runs):
            seen[row] = run
        return shoe, len(shoe.winners)

    chance, lengths = np.random.default_rng(1), np.zeros(MARGIN + 60, np.int64)
    for odds in [(0.45, 0.45, 0.1), (0.8, 0.1, 0.1), (0.2, 0.3, 0.5)] * 10:
        winners = chance.choice(3, 60, p=odds).astype(np.int8)
        for coups in range(len(winners)):
            text = "".join("PBT"[winner] for winner in winners[:coups])
            seen, plain = np.zeros(60, np.int64), Roads(text)
            shoe, shown = look(winners, lengths, coups, seen)
            runs = [(side, len(list(run))) for side, run in groupby(text.replace("T", ""))]
            assert shoe.coups == shown == coups
            assert seen[seen > 0].tolist() == [length for _side, length in runs]
            assert ("PB-"[shoe.last], shoe.streak) == (runs[-1] if runs else ("-", 0))
            for name in RUNS_BACK:
                last = [None, *(mark.colour for mark in getattr(plain, name))][-1]
                colours = last, plain.ask["player"][name], plain.ask["banker"][name]
                assert getattr(shoe, name) == tuple(map(COLOURS.get, colours))


def wait_for_three(past):
    sides = [coup.winner for coup in past if coup.winner != "tie"][-3:]
    return {OTHER[sides[0]]: 10} if len(sides) == 3 and len(set(sides)) == 1 else {}


def big_eye_boy(past):
    roads = Roads(past)
    last = roads.big_eye_boy and roads.big_eye_boy[-1].colour
    return {side: 10 for side in OTHER if roads.ask[side]["big_eye_boy"] == last}


def by_hand(stakes_for, table, shoes, coups):
    """The net and the amount wagered in one trip."""
    settled = []
    while coups:
        shoe = list(next(shoes))[:coups]
        coups -= len(shoe)
        for number, coup in enumerate(shoe):
            settled += [table.settle(coup, *bet) for bet in stakes_for(shoe[:number]).items()]
    return sum(one.net for one in settled), sum(one.stake for one in settled)


def assert_plays_like(stakes_for, system, *bet, table=None):
    table = table or table_with(decks=3)
    result = run_system(system, *bet, bankroll=10**5, coups=70, trips=15, table=table, seed=3)
    shoes = shoes_of(table, 3, 1000)
    nets, wagered = zip(*(by_hand(stakes_for, table, shoes, 70) for _ in range(15)), strict=True)
    assert (result._paths[:, -1] - 10**7).tolist() == [net * 100 for net in nets]
    assert result.mean_wagered.value == round(sum(wagered) / 15, 2)


@pytest.mark.parametrize("plain", [wait_for_three, big_eye_boy])
def test_the_built_in_ones_play_as_described_and_leave_the_edge_unchanged(plain):
    assert_plays_like(plain, plain.__name__)
    result = run_system(plain.__name__, trips=50_000, seed=1)
    low, high = result.loss_per_unit.interval
    assert 0 < low < result.house_edge < high
    assert 0.010579 < result.house_edge < 0.012351


def test_the_example():
    def plain(past):
        sides = [coup.winner for coup in past if coup.winner != "tie"][-4:]
        riding = len(sides) == 4 and len(set(sides)) == 1
        return ({str(sides[0]): 10} if riding else {}) | ({"tie": 2} if len(past) >= 20 else {})

    assert_plays_like(plain, EXAMPLE.with_name("ride_the_dragon.py"))


def test_one_stake_goes_on_every_bet():
    bets = ["banker", "player-pair", "tie", RED_PLAYER]
    assert_plays_like(lambda _past: dict.fromkeys(bets, 10), "flat", bets)


def test_the_command_stakes_every_bet(cli):
    result = cli("system flat --bet banker --bet tie --coups 5 --trips 9 --json").json
    assert (result["bets"], result["mean_wagered"]) == (["banker", "tie"], "100.00")
    assert result["house_edge"] == pytest.approx((0.010579 + 0.143596) / 2, abs=1e-6)


def test_each_stake_has_its_own_limits(system_file):
    path = system_file("return 7 * trip.unit, shoe.coups * 100", ["player", "tie"])
    table = replace(load_table(), _limits=(("tie", (Decimal(5), Decimal(20))),))
    assert_plays_like(
        lambda past: {"player": 70} | ({"tie": min(max(len(past), 5), 20)} if past else {}),
        path,
        table=table,
    )


@pytest.mark.parametrize(("all_in", "wagered"), [(False, 0), (True, 20)])
def test_stakes_together_never_risk_more_than_the_balance(system_file, all_in, wagered):
    path, bets = system_file("return trip.unit, 2 * trip.unit"), ["banker", RED_PLAYER]
    terms = {"bankroll": 40, "all_in": all_in, "trips": 200, "seed": 1}
    assert run_system(path, bets, coups=1, **terms).mean_wagered.value == wagered
    assert run_system(path, bets, **terms)._paths.min() >= 0


@pytest.mark.parametrize("system", ["flat", "wait-for-three"])
def test_a_stop_loss_ends_the_trip(system):
    result = run_system(system, stop_loss=50, trips=2000, seed=1)
    nets = result._paths[:, -1] - 100_000
    assert -6000 < nets.min() <= -5000
    assert result.stop_loss_probability.value == (nets <= -5000).mean()
    assert result.ruin_probability.value == 0


def test_a_system_cannot_look_ahead(system_file):
    with pytest.raises(BaccaratError, match="IndexError"):
        run_system(system_file("return shoe.winners[shoe.coups]"), trips=1)


@pytest.mark.parametrize(
    ("body", "bets", "options", "reason"),
    [
        ("return 1, 2", None, {}, "one stake for each bet"),
        ("return 1, 2.5", None, {}, "whole cents"),
        ("return 1, 2", "tie", {}, "BETS must name bets"),
        ("return 1, -2", ["tie", "player"], {}, "negative stake, -2"),
        ("return 1, 2", ["tie", "player"], {"bet": "tie"}, "chooses its own bets"),
        ("return shoe.streek", None, {}, "does not compile.*streek"),
        ("return 1", None, {"bet": []}, "at least one bet"),
        ("return 1", None, {"stop_loss": 1001}, "cannot be above 1,000.00"),
    ],
)
def test_bad_systems_and_terms(system_file, body, bets, options, reason):
    with pytest.raises(BaccaratError, match=reason):
        run_system(system_file(body, bets), trips=1, **options)


def test_bets_is_any_other_name_to_a_system_with_one_stake(system_file):
    path = system_file("return BETS[shoe.coups] * trip.unit", [1, 3, 2, 6])
    assert run_system(path, coups=3, trips=1).mean_wagered.value == 60
