"""Exact odds and simulation against the C baselines."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from baccarat import load_table
from baccarat.odds import batch, expected_values
from baccarat.simulation import count, run_system, simulate
from baccarat.simulation.engine.quantiles import NORMAL_QUANTILE

ROUNDS = 9
MAIN = ["player", "banker", "tie"]
DRAGON_TAGS = (0, 0, 0, 0, -1, -1, -1, -1, 2, 2)
Rate = Callable[[], float]


def baseline(folder: str, name: str, size: int, counted: str) -> Rate:
    source, program = Path(__file__).with_name("baselines") / f"{name}.c", Path(folder, name)
    subprocess.run(
        [os.environ.get("CC", "cc"), "-O3", "-march=native", source, "-o", program], check=True
    )

    def rate() -> float:
        result = json.loads(subprocess.check_output([program, str(size)]))
        return result[counted] / result["seconds"]

    return rate


def compare(ours: Rate, theirs: Rate, target: str) -> str:
    """Measure two rates in turns, so that a change in the machine's speed affects both."""
    ours()
    rounds = [(ours(), theirs()) for _round in range(ROUNDS)]
    ratios = [a / b for a, b in rounds]
    rates = [median(side) / 1e6 for side in zip(*rounds, strict=True)]
    return (
        f"{median(ratios):.2f}x ({min(ratios):.2f}-{max(ratios):.2f}), "
        f"{rates[0]:.3g} against {rates[1]:.3g} million a second; {target}"
    )


def coups(run: Callable[..., object], *args: object, **options: object) -> Rate:
    def rate() -> float:
        result = run(*args, **{"seed": 1, "workers": 1} | options)
        return result.coups / result.seconds

    return rate


def compositions() -> Rate:
    chance = np.random.default_rng(1)
    drawn = chance.binomial([128] + [32] * 9, chance.uniform(0.2, 1, (110_000, 1)))
    counts = chance.permutation(np.unique(drawn, axis=0))[:100_000]

    def rate() -> float:
        started = time.perf_counter()
        expected_values(counts, MAIN)
        return len(counts) / (time.perf_counter() - started)

    return rate


def time_to_interval(scalar: Rate) -> str:
    """Compare how soon `count` and a plain tally of wins and losses know the gain to within 1%.

    An interval narrows with the square root of the number of shoes. The plain tally's width follows
    from the spread of what a shoe really wins. It is given the speed of simulate.c, although that
    program does not even keep a count.
    """
    rounds = []
    for seed in range(ROUNDS):
        result = count("dragon-7", 100_000, tags=DRAGON_TAGS, trigger=4, seed=seed, workers=1)
        gain, (low, high) = result.units_per_shoe.value, result.units_per_shoe.interval
        wanted = gain / 100
        ours = result.seconds * ((high - low) / 2 / wanted) ** 2
        plain_shoes = (NORMAL_QUANTILE * result.standard_deviation.value / wanted) ** 2
        rounds.append((ours, plain_shoes * result.coups / result.shoes / scalar()))
    ratios = [plain / ours for ours, plain in rounds]
    ours, plain = map(median, zip(*rounds, strict=True))
    return (
        f"{median(ratios):.0f}x as soon ({min(ratios):.0f}-{max(ratios):.0f}), "
        f"{ours:.2f} s against {plain:.0f} s; no target"
    )


def peak_megabytes(command: str) -> float:
    # A process inherits its parent's peak memory, so the command is started from a small process.
    script = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    product = [sys.executable, "-m", "baccarat", *command.split()]
    peak = int(subprocess.check_output([sys.executable, "-c", script, *product]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def memory(command: str, size: int) -> str:
    small, large = (peak_megabytes(f"{command} {n}") for n in (size, 10 * size))
    return f"{large / small:.2f}x at ten times the size, {large:.0f} MB; target 1x, under 500 MB"


def run() -> Iterator[tuple[str, str]]:
    with TemporaryDirectory() as folder:
        exact = baseline(folder, "exact", 10_000, "compositions")
        scalar = baseline(folder, "simulate", 100_000, "coups")
        yield "expected_values", compare(compositions(), exact, "at least 32x, goal 40x")
        with patch.dict(sys.modules, {"baccarat.odds.kernel": None}):
            batch._polynomials_for.cache_clear()
            yield "expected_values without Numba", compare(compositions(), exact, "no target")
        batch._polynomials_for.cache_clear()
        shoes = coups(simulate, 1_000_000)
        yield "simulate", compare(shoes, scalar, "at least 7x, goal 10x")
        pairs = coups(simulate, 300_000, [*MAIN, "player-pair", "banker-pair"])
        yield "simulate with both pair bets", compare(pairs, scalar, "at least 3x, goal 5x")
        gold = coups(simulate, 1_000_000, table="gold")
        yield "simulate at gold, against standard", compare(gold, shoes, "target 1x")
        printed = coups(simulate, 1_000_000, table="7-up")
        yield "simulate at 7-up", compare(printed, scalar, "no target")
        multiplied = coups(simulate, 200_000, table="multiplier")
        yield "simulate at multiplier", compare(multiplied, scalar, "target 1x, goal 2x")
        layout = coups(simulate, 100_000, list(load_table("multiplier").bets), table="multiplier")
        yield "simulate at multiplier with both pair bets", compare(layout, scalar, "no target")
        tagged = coups(count, "dragon-7", 100_000, tags=DRAGON_TAGS, trigger=4)
        yield "count dragon-7 with tags", compare(tagged, scalar, "at least 0.4x, goal 0.5x")
        yield "count to within 1%, against a plain tally", time_to_interval(scalar)
        perfect = coups(count, "dragon-7", 8192, perfect=True)
        yield "count --perfect", compare(perfect, exact, "target 4x")
    for name, run_job, args, options in (
        ("simulate", simulate, (2_000_000,), {}),
        ("system", run_system, ("martingale",), {"bankroll": 10_000, "trips": 200_000}),
        ("count", count, ("dragon-7", 16_384), {"perfect": True}),
    ):
        two, one = (coups(run_job, *args, workers=workers, **options) for workers in (2, 1))
        yield f"{name}, two workers against one", compare(two, one, "target 1.7x")
    yield "simulate, peak memory", memory("simulate --shoes", 1_000_000)
    yield "system, peak memory", memory("system martingale --trips", 200_000)
    yield "count, peak memory", memory("count dragon-7 --perfect --shoes", 10_000)
