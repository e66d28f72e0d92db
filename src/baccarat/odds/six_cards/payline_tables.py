"""A bet as two tables: from a sequence of ranks to a row, and from its suits to a payline.

Sequences that the bet cannot tell apart share a row, so only few pass over the 4,096 patterns.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, groups_used
from baccarat.game.cards import RANKS, SUITS, Card
from baccarat.game.conditions import CONDITIONS, Value
from baccarat.game.groups import Group
from baccarat.i18n import _, number, quoted
from baccarat.odds.six_cards import condition_masks
from baccarat.odds.six_cards.sequences import UNDEALT, Array, Partition, Sequences, all_sequences

MOST_CASES = 20_000  # Each takes 4 kB.
MOST_WORK = 400_000  # Cases times conditions on suits.
MOST_ENDS = 1_000  # Of bets that are placed together.
PATTERNS = condition_masks.PATTERNS.shape[1]


class PaylineTables(NamedTuple):
    sequences: Sequences
    row_of: Array  # By sequence. Up to `lines`, the row is that payline whatever the suits.
    rows: Array  # The payline, by row and pattern.
    lines: int  # With the losing rest.


def _told_apart(*bets: Bet) -> tuple[bool, bool]:
    groups = (group for bet in bets for group in groups_used(bet))
    places = [group.among for group in groups if not isinstance(group.among, str)]
    player, banker = (any((f"{h}1" in p) != (f"{h}2" in p) for p in places) for h in "pb")
    return player, banker


def _open_lines(bet: Bet, sequences: Sequences) -> tuple[dict[int, Array], Array]:
    """By sequence: the paylines that the suits may choose, and the one that decides otherwise."""

    @lru_cache(maxsize=64)
    def holds(condition: Group | tuple[str, tuple[Value, ...]]) -> Array:
        if isinstance(condition, Group):
            return condition_masks.group_holds(condition, sequences)
        return condition_masks.fact_holds(*condition, sequences)

    undecided, candidates = np.ones(len(sequences.codes), bool), {}
    otherwise = np.full(len(undecided), len(bet.lines), np.uint8)
    for index, line in enumerate(bet.lines):
        on_ranks = [when for when in line.when if CONDITIONS[when[0]].detail != "suits"]
        plain = [*on_ranks, *(group for group in line.has if group.detail != "suits")]
        met = np.logical_and.reduce([undecided, *map(holds, plain)])
        if len(plain) < len(line.when) + len(line.has):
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
def payline_tables_of(bet: Bet, ordered: tuple[bool, bool] | None = None) -> PaylineTables:
    sequences = all_sequences(ordered or _told_apart(bet))
    candidates, otherwise = _open_lines(bet, sequences)
    lines = len(bet.lines) + 1
    plain_rows = np.repeat(np.arange(lines, dtype=np.uint8)[:, None], PATTERNS, axis=1)
    if not candidates:
        return PaylineTables(sequences, otherwise.astype(np.uint16), plain_rows, lines)

    classes, alike = Partition(len(otherwise)), {}
    for part in (otherwise, *candidates.values()):
        classes.add(part)
    for group in (group for group in groups_used(bet) if group.detail == "suits"):
        asked = [met for index, met in candidates.items() if group in bet.lines[index].has]
        at = np.flatnonzero(np.logical_or.reduce(asked))
        examples, found = condition_masks.likenesses(
            group, sequences.ranks.take(at, axis=1), sequences.codes[at]
        )
        _check_cases(bet, len(examples))
        likeness = np.zeros(len(otherwise), np.uint16)
        likeness[at], alike[group] = found, (at[examples], likeness)
        classes.add(likeness)
    cases, case_of = classes.found()
    _check_cases(bet, len(cases))

    @cache
    def group_rows(group: Group) -> Array:
        at = alike[group][0]
        held = condition_masks.suits_group_holds(group, sequences.ranks[:, at], sequences.codes[at])
        return np.packbits(held, axis=1)

    rows = plain_rows[otherwise[cases]]
    for index in reversed(candidates):
        line, at = bet.lines[index], np.flatnonzero(candidates[index][cases])
        held = np.full((len(at), PATTERNS // 8), 255, np.uint8)
        for when in (when for when in line.when if CONDITIONS[when[0]].detail == "suits"):
            held &= np.packbits(condition_masks.suits_fact_holds(*when))
        for group in (group for group in line.has if group in alike and len(at)):
            held &= group_rows(group)[alike[group][1][cases[at]]]
        some = held.any(axis=1)
        rows[at[some]] = np.where(
            np.unpackbits(held[some], axis=1), np.uint8(index), rows[at[some]]
        )
    numbers = {row.tobytes(): line for line, row in enumerate(plain_rows)}
    row_of = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows], np.uint16)
    distinct = np.frombuffer(b"".join(numbers), np.uint8).reshape(-1, PATTERNS)
    return PaylineTables(sequences, row_of[case_of], distinct, lines)


def joint_payline_tables(bets: Sequence[Bet]) -> tuple[PaylineTables, Array]:
    """For bets that are placed together. Its "paylines" are the rows of the array: one of each."""
    plans = [payline_tables_of(bet, _told_apart(*bets)) for bet in bets]
    classes = Partition(len(plans[0].row_of))
    for plan in plans:
        classes.add(plan.row_of)
    cases, case_of = classes.found()
    numbers: dict[tuple[int, ...], int] = {}
    rows, varied = np.zeros(len(cases), np.int64), []
    for case, at in enumerate(cases):
        own = [int(plan.row_of[at]) for plan in plans]
        if all(row < plan.lines for row, plan in zip(own, plans, strict=True)):
            rows[case] = numbers.setdefault(tuple(own), len(numbers))
            continue
        lines, ends = (
            np.array([p.rows[row] for row, p in zip(own, plans, strict=True)]),
            Partition(PATTERNS),
        )
        for part in lines:
            ends.add(part)
        patterns, end_of = ends.found()
        found = [numbers.setdefault(tuple(end), len(numbers)) for end in lines.T[patterns].tolist()]
        varied.append(np.array(found, np.uint16)[end_of])
        rows[case] = -len(varied)
        if len(varied) > MOST_CASES or len(numbers) > MOST_ENDS:
            break
    if len(varied) > MOST_CASES or len(numbers) > MOST_ENDS:
        raise BaccaratError(_("These bets can end in too many ways together. Take fewer."), bets)
    plain = np.repeat(np.arange(len(numbers), dtype=np.uint16)[:, None], PATTERNS, axis=1)
    row_of = np.where(rows < 0, len(numbers) - 1 - rows, rows)[case_of]
    return PaylineTables(
        plans[0].sequences, row_of, np.vstack([plain, *varied]), len(numbers)
    ), np.array(list(numbers))


def row_table(plan: PaylineTables) -> Array:
    """The row by opening, and by the ranks of the next two cards, whether they are dealt or not."""
    sequences = plan.sequences
    rows = np.zeros((sequences.opening.max() + 1, UNDEALT + 1, UNDEALT + 1), np.uint16)
    rows[sequences.opening, *sequences.ranks[4:]] = plan.row_of
    # A coup has a row either for a rank or for no card, so adding spreads the latter to all ranks.
    return np.asarray(rows[:, :-1, :-1] + rows[:, :-1, -1:] + rows[:, -1:, -1:])


def examples(plan: PaylineTables, line: int, random: Random) -> Iterator[tuple[Card, ...]]:
    """Coups that this payline decides, at random. Some may repeat a card more than a shoe can."""
    chance = np.random.default_rng(random.getrandbits(64))
    for at in chance.permutation(np.flatnonzero((plan.rows == line).any(axis=1)[plan.row_of])):
        ranks = [RANKS[rank] for rank in plan.sequences.ranks[:, at] if rank != UNDEALT]
        for pattern in chance.permutation(np.flatnonzero(plan.rows[plan.row_of[at]] == line))[:200]:
            suits = (SUITS[suit] for suit in condition_masks.PATTERNS[:, pattern])
            yield tuple(map(Card, ranks, suits))
