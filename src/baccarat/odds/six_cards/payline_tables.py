"""Builds the lookup tables that give a bet's deciding line for any ranks and suits.

The first table maps a sequence of ranks to a *row*. The second maps a row and a pattern of suits to
the line. Sequences that the bet treats alike form a *case* and share a row, so the 4,096 patterns
are examined only once for each case.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, reduce
from random import Random
from typing import NamedTuple

import numpy as np

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, facts_used, groups_used
from baccarat.game.cards import RANKS, SUITS, Card
from baccarat.game.conditions import CONDITIONS, Value
from baccarat.game.drawing import Chart
from baccarat.game.groups import Group
from baccarat.game.outcomes import Opening
from baccarat.game.printed import Printed
from baccarat.i18n import _, number, quoted
from baccarat.odds.six_cards import condition_masks
from baccarat.odds.six_cards.sequences import UNDEALT, Array, Partition, Sequences, all_sequences

MOST_CASES = 20_000  # This limits memory: a case's row takes 4 kB.
# This limits time. It is the largest product of a bet's cases and its paylines.
MOST_WORK = 400_000
MOST_COMBINATIONS = 1_000  # The most combinations of lines for bets that are placed together.
# After this many examples with the same ranks, try other ranks, which may repeat fewer cards.
_EXAMPLES_PER_SEQUENCE = 200
PATTERNS = condition_masks.PATTERNS.shape[1]


class PaylineTables(NamedTuple):
    """The deciding line of a coup is `rows[row_of[sequence], pattern]`.

    The first `lines` rows are constant: row n gives line n for every pattern. So where
    `row_of[sequence] < lines`, the ranks alone decide the bet.
    """

    sequences: Sequences
    row_of: Array
    rows: Array
    lines: int  # The number of lines, including the last one for a loss.


def _told_apart(*bets: Bet) -> tuple[bool, bool]:
    """Return, for Player and for Banker, whether a bet tells its first card from its second."""
    groups = (group for bet in bets for group in groups_used(bet))
    multiplying = (line.multiplied_by for bet in bets for line in bet.lines)
    named = (*(group.among for group in groups), *multiplying)
    places = [among for among in named if isinstance(among, tuple)]
    player, banker = (any((f"{h}1" in p) != (f"{h}2" in p) for p in places) for h in "pb")
    return player, banker


def _lines_by_ranks(bet: Bet, sequences: Sequences) -> tuple[dict[int, Array], Array]:
    """Apply the bet's conditions on ranks, which leaves only those on suits to be checked.

    Return two things. The first maps each payline that needs suits to a mask of the sequences on
    which it may still decide. The second gives each sequence's line if none of those paylines does.
    """

    # Successive paylines often ask about the same cards, and differ only in how many they need.
    sizes_of = lru_cache(maxsize=2)(lambda group: condition_masks.group_sizes(group, sequences))

    @lru_cache(maxsize=64)
    def holds(condition: Group | tuple[str, tuple[Value, ...]]) -> Array:
        if isinstance(condition, Group):
            sizes = sizes_of(replace(condition, count=(), groups=()))
            return condition_masks.group_holds(condition, sizes)
        return condition_masks.fact_holds(*condition, sequences)

    undecided, candidates = np.ones(len(sequences.codes), bool), {}
    otherwise = np.full(len(undecided), len(bet.lines), np.uint8)
    for index, line in enumerate(bet.lines):
        on_ranks = [when for when in line.when if CONDITIONS[when[0]].detail != "suits"]
        without_suits = [*on_ranks, *(group for group in line.has if group.detail != "suits")]
        met = reduce(np.logical_and, map(holds, without_suits), undecided)
        if len(without_suits) < len(line.when) + len(line.has):
            candidates[index] = met
        else:
            otherwise[met], undecided = index, undecided & ~met
    return candidates, otherwise


def _check_cases(bet: Bet, cases: int) -> None:
    if cases > (most := min(MOST_CASES, MOST_WORK // len(bet.lines))):
        message = _(
            "{bet} is too intricate to price: its conditions on suits meet {cases} different "
            "cases of ranks, and the limit is {most}. Split it, or ask less of the suits."
        )
        raise BaccaratError(
            message.format(bet=quoted(bet.name), cases=number(cases), most=number(most)), bet
        )


@lru_cache(maxsize=8)
def payline_tables_of(
    bet: Bet,
    chart: Chart,
    printed: Printed,
    ordered: tuple[bool, bool] | None = None,
) -> PaylineTables:
    """Build a bet's tables. `ordered` is passed to `all_sequences`, if it is given."""
    sequences = all_sequences(chart, ordered or _told_apart(bet), printed)
    if not _needs_only_the_opening(bet):
        return _tables_for(bet, sequences)
    # One sequence can then stand for all those that have the same opening.
    firsts = np.flatnonzero(np.diff(sequences.opening, prepend=np.int32(-1)))
    tables = _tables_for(bet, sequences.subset(firsts))
    return tables._replace(sequences=sequences, row_of=tables.row_of[sequences.opening])


def _needs_only_the_opening(bet: Bet) -> bool:
    return {*facts_used(bet)} <= {*Opening._fields} and all(
        group.among == "opening" for group in groups_used(bet)
    )


def _tables_for(bet: Bet, sequences: Sequences) -> PaylineTables:
    candidates, otherwise = _lines_by_ranks(bet, sequences)
    lines = len(bet.lines) + 1
    constant_rows = np.repeat(np.arange(lines, dtype=np.uint8)[:, None], PATTERNS, axis=1)
    if not candidates:
        return PaylineTables(sequences, otherwise.astype(np.uint16), constant_rows, lines)

    suit_classes = _suit_classes(bet, sequences, candidates)
    partition = Partition(len(otherwise))
    for part in (otherwise, *candidates.values(), *(c.class_of for c in suit_classes.values())):
        partition.add(part)
    cases, case_of = partition.found()
    _check_cases(bet, len(cases))

    @cache
    def group_masks(group: Group) -> Array:
        """Return where the group holds, by class and pattern, packed eight patterns to a byte."""
        at = suit_classes[group].examples
        mask = condition_masks.suits_group_holds(
            group, sequences.ranks[:, at], sequences.codes[at], sequences.chart
        )
        return np.packbits(mask, axis=1)

    # The first payline that holds decides, so write the paylines from the last to the first.
    rows = constant_rows[otherwise[cases]]
    for index in reversed(candidates):
        line, at = bet.lines[index], np.flatnonzero(candidates[index][cases])
        holds = np.full((len(at), PATTERNS // 8), 255, np.uint8)
        for when in (when for when in line.when if CONDITIONS[when[0]].detail == "suits"):
            holds &= np.packbits(condition_masks.suits_fact_holds(*when))
        for group in (group for group in line.has if group in suit_classes and len(at)):
            holds &= group_masks(group)[suit_classes[group].class_of[cases[at]]]
        some = holds.any(axis=1)
        rows[at[some]] = np.where(
            np.unpackbits(holds[some], axis=1), np.uint8(index), rows[at[some]]
        )
    return tables_from_rows(sequences, rows, case_of, lines)


def tables_from_rows(
    sequences: Sequences, rows: Iterable[Array], case_of: Array, lines: int
) -> PaylineTables:
    """Make tables from a row for each case. Each row is kept once, with the constant ones first."""
    dtype = np.min_scalar_type(lines)
    numbers = {np.full(PATTERNS, line, dtype).tobytes(): line for line in range(lines)}
    row_of = [numbers.setdefault(row.astype(dtype).tobytes(), len(numbers)) for row in rows]
    distinct = np.frombuffer(b"".join(numbers), dtype).reshape(-1, PATTERNS)
    return PaylineTables(sequences, np.array(row_of, np.uint16)[case_of], distinct, lines)


class _SuitClasses(NamedTuple):
    """Classes of sequences, within which one group holds for the same patterns of suits."""

    examples: Array  # One sequence of each class.
    class_of: Array  # The class of each sequence, or 0 where the group is never checked.


def _suit_classes(
    bet: Bet, sequences: Sequences, candidates: dict[int, Array]
) -> dict[Group, _SuitClasses]:
    """Return the classes for each of the bet's groups that needs suits."""
    by_group = {}
    for group in (group for group in groups_used(bet) if group.detail == "suits"):
        checked = [mask for index, mask in candidates.items() if group in bet.lines[index].has]
        at = np.flatnonzero(np.logical_or.reduce(checked))
        examples, classes = condition_masks.suit_classes(
            group, sequences.ranks.take(at, axis=1), sequences.codes[at], sequences.chart
        )
        _check_cases(bet, len(examples))
        class_of = np.zeros(len(sequences.codes), np.uint16)
        class_of[at] = classes
        by_group[group] = _SuitClasses(at[examples], class_of)
    return by_group


def joint_payline_tables(
    bets: Sequence[Bet], chart: Chart, printed: Printed
) -> tuple[PaylineTables, Array]:
    """Build one set of tables for several bets that are placed on the same coup.

    Each line of these tables stands for a combination of one line from each bet. The array that
    is returned with them lists those combinations.
    """
    each_bet = [payline_tables_of(bet, chart, printed, _told_apart(*bets)) for bet in bets]
    partition = Partition(len(each_bet[0].row_of))
    for tables in each_bet:
        partition.add(tables.row_of)
    cases, case_of = partition.found()
    combinations: dict[tuple[int, ...], int] = {}
    # The constant rows must come first, and their number is not known yet. Until it is, the rows
    # that depend on suits are numbered -1, -2 and so on.
    rows, suit_rows = np.zeros(len(cases), np.int64), []
    for case, at in enumerate(cases):
        own = [int(tables.row_of[at]) for tables in each_bet]
        if all(row < tables.lines for row, tables in zip(own, each_bet, strict=True)):
            rows[case] = combinations.setdefault(tuple(own), len(combinations))
            continue
        lines = np.array([tables.rows[row] for row, tables in zip(own, each_bet, strict=True)])
        suit_rows.append(_combined_row(lines, combinations))
        rows[case] = -len(suit_rows)
        if len(suit_rows) > MOST_CASES or len(combinations) > MOST_COMBINATIONS:
            break
    if len(suit_rows) > MOST_CASES or len(combinations) > MOST_COMBINATIONS:
        raise BaccaratError(_("These bets can end in too many ways together. Take fewer."), bets)
    count = len(combinations)
    constant_rows = np.repeat(np.arange(count, dtype=np.uint16)[:, None], PATTERNS, axis=1)
    row_of = np.where(rows < 0, count - 1 - rows, rows)[case_of]
    all_rows = np.vstack([constant_rows, *suit_rows])
    joint = PaylineTables(each_bet[0].sequences, row_of, all_rows, count)
    return joint, np.array(list(combinations))


def _combined_row(lines: Array, combinations: dict[tuple[int, ...], int]) -> Array:
    """Turn `lines[bet, pattern]` into the number of each pattern's combination of lines.

    A combination that has no number yet is added to `combinations`.
    """
    partition = Partition(PATTERNS)
    for part in lines:
        partition.add(part)
    examples, class_of = partition.found()
    found = map(tuple, lines.T[examples].tolist())
    numbers = [combinations.setdefault(one, len(combinations)) for one in found]
    return np.asarray(np.array(numbers, np.uint16)[class_of])


def row_table(tables: PaylineTables) -> Array:
    """Return `row_of` indexed by the opening and by the ranks of the fifth and sixth cards.

    The caller need not know whether the coup uses those two cards.
    """
    sequences = tables.sequences
    rows = np.zeros((sequences.opening.max() + 1, UNDEALT + 1, UNDEALT + 1), np.uint16)
    rows[sequences.opening, *sequences.ranks[4:]] = tables.row_of
    # A coup that does not use a card has its row at the index `UNDEALT`, and zeros at the real
    # ranks. Adding therefore copies that row to every rank of the unused card.
    return np.asarray(rows[:, :-1, :-1] + rows[:, :-1, -1:] + rows[:, -1:, -1:])


def examples(tables: PaylineTables, line: int, random: Random) -> Iterator[tuple[Card, ...]]:
    """Yield random coups that `line` decides.

    Some may hold more copies of a card than a shoe has.
    """
    generator = np.random.default_rng(random.getrandbits(64))
    for at in generator.permutation(
        np.flatnonzero((tables.rows == line).any(axis=1)[tables.row_of])
    ):
        ranks = [RANKS[rank] for rank in tables.sequences.ranks[:, at] if rank != UNDEALT]
        patterns = np.flatnonzero(tables.rows[tables.row_of[at]] == line)
        for pattern in generator.permutation(patterns)[:_EXAMPLES_PER_SEQUENCE]:
            suits = (SUITS[suit] for suit in condition_masks.PATTERNS[:, pattern])
            yield tuple(map(Card, ranks, suits))
