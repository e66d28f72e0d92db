"""Exact odds for any bet on any shoe.

Everything is counted in integers, and divided only at the end. These terms are used throughout the
package:

- The *ways* of an event are the ordered sequences of six cards from the shoe in which it happens.
  All six cards are counted, whether or not the coup uses them. A printed card is one of the six.
- A *line* is the index of one of a bet's paylines. The index after the last payline stands for a
  coup on which no payline applies, so that the bet loses.
- A coup's *code* is its index in `game.outcomes.outcome_table`.
- A *kind* of card is a value, a rank, or a rank with a suit, depending on how much the bet needs to
  know. `counts` says how many cards of each kind the shoe holds.
- `depletion` is how much a count falls when a card is dealt: 1, or 0 in an infinite shoe.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from baccarat.game.chances import chances
from baccarat.game.choices import BankerChoice, banker_choices
from baccarat.odds.analysis import analyse
from baccarat.odds.results import BetOdds, LineOdds, Odds, TargetWeight

if TYPE_CHECKING:
    from baccarat.odds.batch import expected_values
    from baccarat.odds.risks.trip import Risk, risk
    from baccarat.odds.streaks_odds import StreakOdds, Streaks, streaks

__all__ = [
    "BankerChoice",
    "BetOdds",
    "LineOdds",
    "Odds",
    "Risk",
    "StreakOdds",
    "Streaks",
    "TargetWeight",
    "analyse",
    "banker_choices",
    "chances",
    "expected_values",
    "risk",
    "streaks",
]
_IMPORTED_LATE = {
    "expected_values": "batch",
    "Risk": "risks.trip",
    "risk": "risks.trip",
    "StreakOdds": "streaks_odds",
    "Streaks": "streaks_odds",
    "streaks": "streaks_odds",
}


def __getattr__(name: str) -> object:
    # Import these names on first use, because they need NumPy or the JSON shapes. Those are slow to
    # import, and `baccarat deal` needs neither.
    if name in _IMPORTED_LATE:
        return getattr(import_module(f"{__name__}.{_IMPORTED_LATE[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
