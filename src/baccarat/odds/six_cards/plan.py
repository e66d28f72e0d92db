"""A bet as two tables: from a sequence of ranks to a row, and from its suits to a payline.

Sequences that the bet cannot tell apart share a row, so only few pass over the 4,096 patterns.
"""

from collections.abc import Iterator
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
from baccarat.odds.six_cards import holding
from baccarat.odds.six_cards.sequences import UNDEALT, Array, Classes, Sequences, all_sequences

MOST_CASES = 20_000  # Each takes 4 kB.
MOST_WORK = 400_000  # Cases times conditions on suits.


class Plan(NamedTuple):
    sequences: Sequences
    row_of: Array  # By sequence. Up to `lines`, the row is that payline whatever the suits.
    rows: Array  # The payline, by row and pattern.
    lines: int  # With the losing rest.


def _told_apart(bet: Bet) -> tuple[bool, bool]:
    places = [group.among for group in groups_used(bet) if not isinstance(group.among, str)]
    player, banker = (any((f"{h}1" in p) != (f"{h}2" in p) for p in places) for h in "pb")
    return player, banker


def _open_lines(bet: Bet, sequences: Sequences) -> tuple[dict[int, Array], Array]:
    """By sequence: the paylines that the suits may choose, and the one that decides otherwise."""

    @lru_cache(maxsize=64)
    def holds(condition: Group | tuple[str, tuple[Value, ...]]) -> Array:
        if isinstance(condition, Group):
            return holding.group_holds(condition, sequences)
        return holding.fact_holds(*condition, sequences)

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
def plan_of(bet: Bet, ordered: bool = False) -> Plan:
    """With `ordered`, every order of the first four cards has a sequence of its own."""
    sequences = all_sequences((True, True) if ordered else _told_apart(bet))
    candidates, otherwise = _open_lines(bet, sequences)
    lines, patterns = len(bet.lines) + 1, holding.PATTERNS.shape[1]
    plain_rows = np.repeat(np.arange(lines, dtype=np.uint8)[:, None], patterns, axis=1)
    if not candidates:
        return Plan(sequences, otherwise.astype(np.uint16), plain_rows, lines)

    classes, alike = Classes(len(otherwise)), {}
    for part in (otherwise, *candidates.values()):
        classes.add(part)
    for group in (group for group in groups_used(bet) if group.detail == "suits"):
        asked = [met for index, met in candidates.items() if group in bet.lines[index].has]
        at = np.flatnonzero(np.logical_or.reduce(asked))
        examples, found = holding.likenesses(group, sequences.ranks[:, at], sequences.codes[at])
        _check_cases(bet, len(examples))
        likeness = np.zeros(len(otherwise), np.uint16)
        likeness[at], alike[group] = found, (at[examples], likeness)
        classes.add(likeness)
    cases, case_of = classes.found()
    _check_cases(bet, len(cases))

    @cache
    def group_rows(group: Group) -> Array:
        at = alike[group][0]
        held = holding.suits_group_holds(group, sequences.ranks[:, at], sequences.codes[at])
        return np.packbits(held, axis=1)

    rows = plain_rows[otherwise[cases]]
    for index in reversed(candidates):
        line, at = bet.lines[index], np.flatnonzero(candidates[index][cases])
        held = np.full((len(at), patterns // 8), 255, np.uint8)
        for when in (when for when in line.when if CONDITIONS[when[0]].detail == "suits"):
            held &= np.packbits(holding.suits_fact_holds(*when))
        for group in (group for group in line.has if group in alike and len(at)):
            held &= group_rows(group)[alike[group][1][cases[at]]]
        some = held.any(axis=1)
        rows[at[some]] = np.where(
            np.unpackbits(held[some], axis=1), np.uint8(index), rows[at[some]]
        )
    numbers = {row.tobytes(): line for line, row in enumerate(plain_rows)}
    row_of = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows], np.uint16)
    distinct = np.frombuffer(b"".join(numbers), np.uint8).reshape(-1, patterns)
    return Plan(sequences, row_of[case_of], distinct, lines)


def examples(plan: Plan, line: int, random: Random) -> Iterator[tuple[Card, ...]]:
    """Coups that this payline decides, at random. Some may repeat a card more than a shoe can."""
    chance = np.random.default_rng(random.getrandbits(64))
    for at in chance.permutation(np.flatnonzero((plan.rows == line).any(axis=1)[plan.row_of])):
        ranks = [RANKS[rank] for rank in plan.sequences.ranks[:, at] if rank != UNDEALT]
        for pattern in chance.permutation(np.flatnonzero(plan.rows[plan.row_of[at]] == line))[:200]:
            suits = (SUITS[suit] for suit in holding.PATTERNS[:, pattern])
            yield tuple(map(Card, ranks, suits))
