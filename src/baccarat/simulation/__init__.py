"""Simulation of whole shoes, betting systems and card counting. Needs the `sim` extra."""

from baccarat.errors import needing_extra

with needing_extra("sim"):
    from baccarat.simulation.counting import CountResult, Depth, count
    from baccarat.simulation.estimates import Estimate
    from baccarat.simulation.shoes import Simulation, simulate
    from baccarat.simulation.staking import Trip
    from baccarat.simulation.trips import SystemResult, run_system

__all__ = [
    "CountResult",
    "Depth",
    "Estimate",
    "Simulation",
    "SystemResult",
    "Trip",
    "count",
    "run_system",
    "simulate",
]
