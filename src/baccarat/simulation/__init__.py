"""Simulates flat bets, betting systems and card counting. This needs the `sim` extra."""

from baccarat.errors import needing_extra

with needing_extra("sim"):
    from baccarat.simulation.counting.results import AtCount, CountResult, Depth
    from baccarat.simulation.counting.run import count
    from baccarat.simulation.counting.strategy import CountedBet
    from baccarat.simulation.engine.estimates import Estimate
    from baccarat.simulation.engine.pools import ClusterError
    from baccarat.simulation.flat.run import Simulation, simulate
    from baccarat.simulation.trips.replay import Replay, replay_system
    from baccarat.simulation.trips.run import SystemResult, run_system
    from baccarat.simulation.trips.scoreboard import DerivedRoad, Scoreboard
    from baccarat.simulation.trips.staking import Trip

__all__ = [
    "AtCount",
    "ClusterError",
    "CountResult",
    "CountedBet",
    "Depth",
    "DerivedRoad",
    "Estimate",
    "Replay",
    "Scoreboard",
    "Simulation",
    "SystemResult",
    "Trip",
    "count",
    "replay_system",
    "run_system",
    "simulate",
]
