"""Exact odds for any bet on any shoe."""

from importlib import import_module
from typing import TYPE_CHECKING

from baccarat.game.chances import chances
from baccarat.odds.analysis import analyse
from baccarat.odds.results import BetOdds, LineOdds, Odds

if TYPE_CHECKING:
    from baccarat.odds.batch import expected_values
    from baccarat.odds.risks.trip import Risk, risk

__all__ = ["BetOdds", "LineOdds", "Odds", "Risk", "analyse", "chances", "expected_values", "risk"]
_WITH_NUMPY = {"expected_values": "batch", "Risk": "risks.trip", "risk": "risks.trip"}


def __getattr__(name: str) -> object:
    # NumPy is slow to import, and most prices need none.
    if name in _WITH_NUMPY:
        return getattr(import_module(f"{__name__}.{_WITH_NUMPY[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
