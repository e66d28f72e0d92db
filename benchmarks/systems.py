"""Betting systems against the C baseline."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from baccarat.simulation import run_system
from benchmarks.engine import baseline, compare, coups


def run() -> Iterator[tuple[str, str]]:
    with TemporaryDirectory() as folder:
        scalar = baseline(folder, "simulate", 100_000, "coups")
        for system, target in (
            ("martingale", "at least 1.8x, no goal"),
            ("big-eye-boy", "target 1x, goal 2x"),
        ):
            rate = coups(run_system, system, bankroll=10_000, trips=100_000)
            yield f"system {system}", compare(rate, scalar, target)
