"""The exact chance of a run of wins within a number of coups.

A *run*, or streak, is a series of wins by the same hand. A tie neither ends it nor adds to it, as
on the big road. The coups are taken as independent, each dealt from a full shoe.

Because ties change nothing, the work has two parts. `_first_reached` looks only at the coups that a
hand wins, and `_enough_wins` says how likely it is that there are that many of them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import accumulate
from math import exp, fsum, lgamma, log
from types import MappingProxyType

from baccarat.errors import whole_number
from baccarat.game.composition import full_shoe
from baccarat.game.drawing import CACHED_CHARTS, Chart
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.printed import Printed
from baccarat.game.ways import winner_chances
from baccarat.presentation.data import Json, Rows, plain
from baccarat.presentation.shapes import TypedDict

USUAL_COUPS = 80  # An eight-deck shoe lasts about this long.
MOST_COUPS = 10_000  # The work grows with the coups, and this many take a second or two.
LONGEST_RUN = 100  # Even in `MOST_COUPS` coups, a longer run has a chance below 10⁻²⁵.


@dataclass(frozen=True, slots=True)
class StreakOdds:
    """The chance of a run of some length or longer: by Banker, by Player, and by either."""

    banker: float
    player: float
    either: float


@dataclass(frozen=True, slots=True)
class Streaks:
    """The chances of runs within `coups` coups. `lengths` has an entry for each length from 1."""

    coups: int
    decks: int
    lengths: Mapping[int, StreakOdds]

    def to_dict(self) -> Json:
        """Return what `baccarat streaks --json` prints."""
        return plain(streaks_data(self))

    def to_rows(self) -> Rows:
        """Return one row for each length."""
        return [{"length": length, **asdict(odds)} for length, odds in self.lengths.items()]

    def __repr__(self) -> str:
        return f"<Streaks in {self.coups} coups>"

    def _repr_html_(self) -> str:
        from baccarat.odds.streaks_output import streaks_html

        return streaks_html(self)


class StreakOddsData(TypedDict):
    banker: float
    player: float
    either: float


class StreaksData(TypedDict):
    coups: int
    decks: int
    lengths: dict[str, StreakOddsData]


def streaks_data(found: Streaks) -> StreaksData:
    return {
        "coups": found.coups,
        "decks": found.decks,
        "lengths": {
            str(length): {"banker": odds.banker, "player": odds.player, "either": odds.either}
            for length, odds in found.lengths.items()
        },
    }


def streaks(coups: int = USUAL_COUPS, *, table: TableSource = "standard") -> Streaks:
    """Return the chance of a run of each length or longer, somewhere within `coups` coups.

    Ties count as coups, but end no run. Each coup is taken to come from the table's full shoe. The
    lengths go from 1 to `coups`, or to 100 if there are more coups than that.
    """
    coups = whole_number(coups, "coups", 1, MOST_COUPS)
    rules = load_table(table)
    chances = RunChances(coups, rules.decks, rules.chart, rules.printed)
    lengths = {
        length: StreakOdds(
            banker=chances.at_least(length, ["banker"]),
            player=chances.at_least(length, ["player"]),
            either=chances.at_least(length, ["banker", "player"]),
        )
        for length in range(1, min(coups, LONGEST_RUN) + 1)
    }
    return Streaks(coups, rules.decks, MappingProxyType(lengths))


class RunChances:
    """Works out the chances of runs within `coups` coups from a shoe of `decks` decks."""

    def __init__(
        self,
        coups: int,
        decks: int,
        chart: Chart,
        printed: Printed,
    ) -> None:
        self._banker_share, tie = _coup_chances(decks, chart, printed)
        self._enough_wins = _enough_wins(coups, tie)

    def at_least(self, length: int, hands: Sequence[str]) -> float:
        """Return the chance that one of `hands` has a run of `length` or more."""
        reached = _first_reached(length, hands, self._banker_share, len(self._enough_wins) - 1)
        chance = fsum(a * b for a, b in zip(reached, self._enough_wins, strict=True))
        return min(chance, 1.0)  # Rounding can carry a near certainty just past one.


@lru_cache(maxsize=CACHED_CHARTS)
def _coup_chances(decks: int, chart: Chart, printed: Printed) -> tuple[float, float]:
    """Return Banker's share of the coups that are not ties, and the chance of a tie."""
    chances = winner_chances(full_shoe(decks), printed, None, chart)
    return float(chances["banker"] / (1 - chances["tie"])), float(chances["tie"])


def _enough_wins(coups: int, tie: float) -> list[float]:
    """Return, for each n from 0 to `coups`, the chance that at least n coups are not ties."""
    # These are binomial probabilities. Their factors would overflow, so logarithms are added.
    exactly = [
        exp(
            lgamma(coups + 1)
            - lgamma(ties + 1)
            - lgamma(coups - ties + 1)
            + ties * log(tie)
            + (coups - ties) * log(1 - tie)
        )
        for ties in range(coups + 1)
    ]
    at_most_ties = list(accumulate(exactly))
    # The last sum should be exactly 1. Dividing by it cancels the rounding error that is common to
    # all the sums.
    return [chance / at_most_ties[-1] for chance in reversed(at_most_ties)]


def _first_reached(
    length: int, hands: Sequence[str], banker_share: float, wins: int
) -> list[float]:
    """Return, for each n from 0 to `wins`, the chance that win n completes the first long run.

    A long run is `length` wins by one of `hands`.
    """
    player_share = 1 - banker_share
    banker_run = banker_share**length if "banker" in hands else 0.0
    player_run = player_share**length if "player" in hands else 0.0
    # Entry n of these lists is the chance that there is no long run in the first n wins, and that
    # the hand can start a new run with the next win. That is so at the very start, and after a win
    # by the other hand.
    banker_can_start, player_can_start = [1.0], [1.0]
    no_long_run = 1.0
    reached = [0.0]
    for win in range(1, wins + 1):
        before_run = win - length
        by_banker = banker_can_start[before_run] * banker_run if before_run >= 0 else 0.0
        by_player = player_can_start[before_run] * player_run if before_run >= 0 else 0.0
        player_can_start.append(no_long_run * banker_share - by_banker)
        banker_can_start.append(no_long_run * player_share - by_player)
        no_long_run = player_can_start[-1] + banker_can_start[-1]
        reached.append(by_banker + by_player)
    return reached
