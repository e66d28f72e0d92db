"""Test whether a history's results and cards look like those of honest shoes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from baccarat.game.cards import RANK_VALUES, RANKS
from baccarat.game.composition import full_shoe
from baccarat.game.drawing import Side
from baccarat.game.table import Table
from baccarat.game.ways import winner_chances
from baccarat.history.cells.cards import ANY_TEN, CARDS
from baccarat.history.checks.p_values import binomial_tails, chi_square_tail
from baccarat.history.checks.theoretical_win import Luck
from baccarat.history.rows.shoes import RecordedShoe
from baccarat.i18n import _, all_of, percent

# The significance level, for all the tests together.
LEVEL = 0.01
_LEAST_EXPECTED = 5  # With a smaller expected count, the chi-square approximation is poor.
# Ranks are counted in only this many sixths of each shoe. The last cards are determined by the
# others, and would swamp the test.
_TESTED_SIXTHS = 5
_FEWEST_STAKED_COUPS = 25
_TENS = "10-K"
_SIDES = (Side.BANKER, Side.PLAYER, Side.TIE)


@dataclass(frozen=True, slots=True)
class StatisticalTest:
    """The outcome of one test.

    `p_value` is None if there is too little data. `adjusted` allows for the number of tests.
    """

    name: Literal["results", "ranks", "independence", "luck"]
    observed: Mapping[str, int]
    expected: Mapping[str, float]
    p_value: float | None
    adjusted: float | None = None

    @property
    def unusual(self) -> bool:
        return self.adjusted is not None and self.adjusted < LEVEL


@dataclass(frozen=True, slots=True)
class Statistics:
    """The tests of a history, and their joint verdict at the significance `level`."""

    level: float
    verdict: Literal["consistent", "unusual", "too_little_data"]
    message: str
    tests: tuple[StatisticalTest, ...]


def name_of_test(name: str) -> str:
    return {
        "results": _("how often each side wins"),
        "ranks": _("how often each rank comes"),
        "independence": _("whether a result depends on the last"),
        "luck": _("how much was won or lost"),
    }[name]


class StatisticsTally:
    """Gathers the counts for the tests a shoe at a time, and then runs the tests."""

    def __init__(self, table: Table) -> None:
        self._table, self._shoe_size = table, 52 * table.decks
        self._results: Counter[Side] = Counter()
        self._successive_winners: Counter[tuple[Side | None, Side | None]] = Counter()
        self._card_counts = [0] * len(CARDS)
        self._weighted_counts = [0.0] * len(CARDS)
        self._variance = self._effective_cards = 0.0

    def add(self, shoe: RecordedShoe) -> None:
        entries = shoe.without_printed(self._table.printed)
        winners = [entry.winner for entry in entries]
        self._results.update(filter(None, winners))
        self._successive_winners.update(pairwise(winners))
        size, cards = self._shoe_size, bytearray()
        certain = shoe.certain and not shoe.spilled
        enough = size * _TESTED_SIXTHS // 6 if certain else 6 * len(entries)
        for entry in entries:
            if len(cards) >= enough:
                break
            cards += entry.cards
        del cards[enough + 5 :]  # This cuts something only if a coup has more than six cards.
        # Each shoe's counts are divided by the number of cards still unseen. A rank's surplus then
        # has mean zero, even though the cards decide where the counting stops. Where shoes are not
        # known, the cards are treated as dealt with replacement, which overstates the variance.
        dealt = len(cards)
        unseen = size - dealt if certain else size
        self._variance += dealt / (unseen * (size - certain))
        self._effective_cards += min(dealt, unseen) if certain else dealt
        for card, count in Counter(cards).items():
            self._card_counts[card] += count
            self._weighted_counts[card] += count / unseen

    def _test_results(self) -> StatisticalTest:
        counts, total = self._results, self._results.total()
        table = self._table
        chances = winner_chances(full_shoe(table.decks), table.printed, None, table.chart)
        observed = {side.value: counts[side] for side in _SIDES}
        expected = {side.value: float(total * chances[side]) for side in _SIDES}
        if min(expected.values()) < _LEAST_EXPECTED:
            return StatisticalTest("results", observed, expected, None)
        # Two exact tests: the share of ties, and Banker's share of the rest.
        p_value = binomial_tails(counts[Side.TIE], total, float(chances[Side.TIE]))
        if decided := total - counts[Side.TIE]:
            share = float(chances[Side.BANKER] / (1 - chances[Side.TIE]))
            p_value = min(p_value, binomial_tails(counts[Side.BANKER], decided, share))
        return StatisticalTest("results", observed, expected, min(1.0, 2 * p_value))

    def _test_ranks(self) -> StatisticalTest:
        by_value = self._card_counts[ANY_TEN] > 0
        groups = {r: _TENS if by_value and not RANK_VALUES[r] else r for r in RANKS}
        shares = {group: n / len(RANKS) for group, n in Counter(groups.values()).items()}
        observed, weighted = dict.fromkeys(shares, 0), dict.fromkeys(shares, 0.0)
        for card, count in enumerate(self._card_counts):
            observed[groups[CARDS[card].rank]] += count
            weighted[groups[CARDS[card].rank]] += self._weighted_counts[card]
        expected = {group: share * sum(self._card_counts) for group, share in shares.items()}
        if self._effective_cards / len(RANKS) < _LEAST_EXPECTED:
            return StatisticalTest("ranks", observed, expected, None)
        whole = sum(weighted.values())
        chi_square = sum((weighted[group] - p * whole) ** 2 / p for group, p in shares.items())
        p_value = chi_square_tail(chi_square / self._variance, len(shares) - 1)
        return StatisticalTest("ranks", observed, expected, p_value)

    def _test_independence(self) -> StatisticalTest:
        for sides in (_SIDES, _SIDES[:2]):  # Ties are included only if there are enough of them.
            table = [
                [self._successive_winners[first, second] for second in sides] for first in sides
            ]
            rows, columns = list(map(sum, table)), list(map(sum, zip(*table, strict=True)))
            names = [f"{first}-{second}" for first in sides for second in sides]
            means = [row * column / (sum(rows) or 1) for row in rows for column in columns]
            observed = dict(zip(names, (count for row in table for count in row), strict=True))
            expected = dict(zip(names, means, strict=True))
            if min(means) >= _LEAST_EXPECTED:
                # Yates's correction applies to a table of two by two.
                yates = 0.5 if len(sides) == 2 else 0
                chi_square = sum(
                    max(0, abs(observed[n] - m) - yates) ** 2 / m for n, m in expected.items()
                )
                p_value = chi_square_tail(chi_square, (len(sides) - 1) ** 2)
                return StatisticalTest("independence", observed, expected, p_value)
        return StatisticalTest("independence", observed, expected, None)

    def statistics(self, luck: Sequence[Luck] = ()) -> Statistics:
        made = [self._test_results(), self._test_ranks(), self._test_independence()]
        if luck:  # A few coups are too little data, unless their result is very unlikely.
            least = min(row.adjusted for row in luck)
            enough = least < LEVEL or luck[0].coups >= _FEWEST_STAKED_COUPS
            made.append(StatisticalTest("luck", {}, {}, least if enough else None))
        tests = _holm(made)
        if unusual := [test for test in tests if test.unusual]:
            message = _(
                "Unusual: {what}. Honest shoes give a history this odd less than {level} of the "
                "time. That is a reason to look closer, not proof: a log with coups left out can "
                "do it too.",
                what=all_of(name_of_test(test.name) for test in unusual),
                level=percent(LEVEL, 0),
            )
            if tests[0].unusual and not self._results[Side.TIE]:
                message += " " + _("This one has no ties at all.")
            return Statistics(LEVEL, "unusual", message, tests)
        if all(test.p_value is None for test in tests):
            message = _("There is too little data to say whether the deal looks honest.")
            return Statistics(LEVEL, "too_little_data", message, tests)
        message = _(
            "Nothing unusual: what could be tested fits honest shoes. That does not prove the deal "
            "fair, since a small bias takes many thousands of coups to show."
        )
        return Statistics(LEVEL, "consistent", message, tests)


def _holm(tests: Sequence[StatisticalTest]) -> tuple[StatisticalTest, ...]:
    """Apply Holm's correction, so that the tests together have a false alarm rate of `LEVEL`."""
    made = sorted((test.p_value, test.name) for test in tests if test.p_value is not None)
    adjusted, highest = {}, 0.0
    for rank, (p_value, name) in enumerate(made):
        highest = adjusted[name] = min(1.0, max(highest, (len(made) - rank) * p_value))
    return tuple(replace(test, adjusted=adjusted.get(test.name)) for test in tests)
