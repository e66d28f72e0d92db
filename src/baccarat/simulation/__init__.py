"""Simulates flat bets, betting systems and card counting. This needs the `sim` extra."""

from importlib import import_module
from typing import TYPE_CHECKING

from baccarat.errors import needing_extra

with needing_extra("sim"):
    from baccarat.simulation.arrays.run import DealtShoes, deal_shoes
    from baccarat.simulation.counting.results import AtCount, CountResult, Depth
    from baccarat.simulation.counting.run import count
    from baccarat.simulation.counting.strategy import CountedBet
    from baccarat.simulation.engine.estimates import Estimate
    from baccarat.simulation.engine.pools import ClusterError
    from baccarat.simulation.flat.run import Simulation, simulate
    from baccarat.simulation.trips.run import SystemResult, run_system
    from baccarat.simulation.trips.scoreboard import DerivedRoad, Scoreboard
    from baccarat.simulation.trips.staking import Trip

if TYPE_CHECKING:
    from baccarat.simulation.trips.replay import Replay, replay_system

__all__ = [
    "AtCount",
    "ClusterError",
    "CountResult",
    "CountedBet",
    "DealtShoes",
    "Depth",
    "DerivedRoad",
    "Estimate",
    "Replay",
    "Scoreboard",
    "Simulation",
    "SystemResult",
    "Trip",
    "count",
    "deal_shoes",
    "replay_system",
    "run_system",
    "simulate",
]


def __getattr__(name: str) -> object:
    # Import these names on first use, because the readers of histories are slow to import.
    if name in ("Replay", "replay_system"):
        return getattr(import_module(f"{__name__}.trips.replay"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})  # A notebook completes names from this list.
