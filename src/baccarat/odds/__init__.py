"""Exact odds for any bet on any shoe."""

from typing import TYPE_CHECKING

from baccarat.game.chances import chances
from baccarat.odds.analysis import BetOdds, LineOdds, Odds, analyse

if TYPE_CHECKING:
    from baccarat.odds.batch import expected_values

__all__ = ["BetOdds", "LineOdds", "Odds", "analyse", "chances", "expected_values"]


def __getattr__(name: str) -> object:
    # Only the batch path needs NumPy, which is slow to import.
    if name == "expected_values":
        from baccarat.odds.batch import expected_values

        return expected_values
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
