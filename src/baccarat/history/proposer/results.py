"""The search's steps for the columns that record results: totals, the winner, pairs and naturals.

Where the reading has cards, each column is compared with what the cards give. Where it has none,
the totals or the winner define the coups, and the other columns are compared with those.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import groupby, product

from baccarat.game.drawing import Side
from baccarat.history.cells.words import (
    FAULT,
    VOID,
    Codes,
    called_totals,
    read_flag,
    read_pairs,
    read_status,
    read_winner,
    tidy,
)
from baccarat.history.columns.layout import FLAGS, TOTALS, WINS, ColumnUse
from baccarat.history.columns.readers.results import ResultReader, value_in
from baccarat.history.formats.lists import split_results
from baccarat.history.proposer.candidate import Candidate, SampleCoups, basis_of
from baccarat.history.proposer.codes import MOST_WORDS, codings, unknown_words
from baccarat.history.proposer.sample import SampleColumn, cached_by_column
from baccarat.history.proposer.weights import CLEAR_HEADING, HINT, OTHER_HINT, Fit, fit, resemblance

RESULT_ROLES = ("winner", "pairs", *TOTALS, *FLAGS)
# Rough probabilities, which serve only to tell a column of results from some other column.
_WINNER_CHANCES: dict[Hashable, float] = {Side.PLAYER: 0.45, Side.BANKER: 0.45, Side.TIE: 0.1}
_TOTAL_CHANCES: dict[Hashable, float] = {t: 0.07 if t < 6 else 0.145 for t in range(10)}
# How many different values a column of each role can hold.
_DISTINCT_VALUES = {"winner": 3, "pairs": 4, **dict.fromkeys(TOTALS, 10), **dict.fromkeys(FLAGS, 2)}
_MOST_TOTALS = 8  # The most columns that are tried as each hand's total.
# The bonus for holding known results. It is small, because a column of Player and Banker may also
# be somebody's bets or guesses.
_KNOWN_WORDS = 1.5
# The penalty for a total, a flag or a second column of one role that no heading hints at.
_NO_HINT_PENALTY = -3.0
# A cell with fewer results than this is unlikely to hold a whole shoe.
SHORTEST_SHOE = 20
_LONGEST_SYMBOL = len("-1")  # A code no longer than this is a symbol, and not a word or an amount.
_MOST_CALLS = 100 * len(Side)  # A call can give any result with any two totals.
_FEW_ROWS = 8  # In a file this short, one side may well win every coup.


def _with_recorded_coups(reading: Candidate) -> Candidate:
    """Return the reading with its coups taken from its totals and results, not from cards."""
    reader = ResultReader(reading.layout())
    known = [reader.read(reader.cells(row)).known for row in reading.sample.grid.sample]
    return reading.plus(0, coups=SampleCoups(known))


def _limit_penalty(weight: float, uses: Sequence[ColumnUse]) -> float:
    """Limit the penalty for unusual contents, so that it never outweighs a heading."""
    return weight if any(use.basis == "inferred" for use in uses) else max(weight, _NO_HINT_PENALTY)


def _total_weight(column: SampleColumn, role: str) -> float | None:
    """Return the heading's weight for this total, or None if the column cannot hold it."""
    looks_right = column.holds_totals and (column.roles or not column.is_nearly_empty)
    if column.clearly_named(role) or (looks_right and column.may_be_of(role)):
        return column.name_weight(role)
    return None


def _named_use(column: SampleColumn, role: str, part: int | None = None) -> ColumnUse:
    return ColumnUse(role, (column.index,), basis_of(column.name_weight(role)), part=part)


def _total_pairs(reading: Candidate) -> Iterator[tuple[float, list[ColumnUse]]]:
    """Yield each choice of columns for the two totals, with its weight."""
    free, columns = reading.free_columns(), reading.sample.columns
    sides = [
        [(0.0, use) for use in reading.uses_of(role)[:1]]
        or [(w, _named_use(c, role)) for c in free if (w := _total_weight(c, role)) is not None]
        for role in TOTALS
    ]
    best = (sorted(side, key=lambda option: -option[0])[:_MOST_TOTALS] for side in sides)
    for (player_weight, player), (banker_weight, banker) in product(*best):
        one, other = columns[player.columns[0]], columns[banker.columns[0]]
        # The two totals are usually side by side, Player's first, under similar headings.
        alike = (other.index - one.index == 1) + 2 * (abs(other.index - one.index) == 1)
        alike += 2 * bool(one.words & other.words)
        if one is not other or player.part is not None:
            weights = (weight or _NO_HINT_PENALTY for weight in (player_weight, banker_weight))
            yield sum(weights) + alike, [player, banker]
    for column in free if not reading.uses_of(*TOTALS) else ():
        yield from ((0, uses) for uses in _score_uses(column))


def _score_uses(column: SampleColumn) -> Iterator[list[ColumnUse]]:
    """Yield both ways to read cells like 2-7: with Player's total first, or with Banker's."""
    for first in (0, 1) if column.holds_scores else ():
        yield [_named_use(column, TOTALS[first], 0), _named_use(column, TOTALS[1 - first], 1)]


def without_cards(reading: Candidate) -> Iterator[Candidate]:
    """For a reading with no cards, yield the other ways that a file can define its coups.

    They are two totals, a flag for each side's win, or a bet together with its status. A column
    that names the winner is tried later, by `result_column`.
    """
    if reading.coups.any_known:
        yield reading
        return
    for weight, uses in _total_pairs(reading):
        option = _with_recorded_coups(reading.plus(weight, *uses))
        coups = filter(None, option.coups.known)
        totals = (total for coup in coups for total in (coup.player_total, coup.banker_total))
        yield option.plus(_limit_penalty(resemblance(totals, _TOTAL_CHANCES), uses))
    if all(map(reading.uses_of, TOTALS)):
        return
    free = reading.free_columns()
    win_flags = [
        [c for c in free if w in c.roles and (c.holds_flags or not c.filled)] for w in WINS
    ]
    flag_uses = [
        _named_use(columns[0], w) for w, columns in zip(WINS, win_flags, strict=True) if columns
    ]
    option = reading.plus(sum(CLEAR_HEADING for _use in flag_uses), *flag_uses)
    if all(map(option.uses_of, WINS[:2])):
        yield _with_recorded_coups(option)
    sides = [c for c in free if "bet" in c.roles and c.mostly(reading.sample.bets.find, 0.1)]
    bets = reading.uses_of("bet") or [ColumnUse("bet", (column.index,)) for column in sides]
    statuses = reading.uses_of("status") or [
        _named_use(c, "status") for c in free if c.mostly(read_status)
    ]
    for bet_and_status in (
        product(bets, statuses) if not reading.uses_of("winner", *TOTALS, *WINS) else ()
    ):
        yield _with_recorded_coups(reading.plus(CLEAR_HEADING + HINT, *bet_and_status))
    if not reading.given(*WINS):
        yield reading


@cached_by_column
def run_length(column: SampleColumn, codes: Codes) -> int:
    """Return the average number of results in a cell, or 0 unless most cells hold several."""

    def length(text: str) -> int | None:
        entries = split_results(tidy(text), codes)
        is_run = len(entries) > 1 and all(read_winner(entry, codes) for entry in entries[:5])
        return len(entries) if is_run else None

    if column.holds_amounts or not column.mostly(length):
        return 0
    return sum(filter(None, column.read(length))) // column.filled


@cached_by_column
def could_be_winners(column: SampleColumn, codes: Codes) -> bool:
    """Return whether the column holds known results, or a few words that may be codes for them."""
    if column.is_nearly_empty or (
        column.heading_senses & {"pair", "natural"} and column.has_clear_heading
    ):
        return False
    if column.mostly(partial(read_winner, codes=codes), 0.6):
        return True
    if {*WINS} & {*column.roles} and not column.mostly(read_status):
        return False
    # A column of notes has many empty cells, and a shoe's or a table's name changes seldom.
    is_sparse = 5 * column.filled < 4 * len(column.cells)
    is_steady = _FEW_ROWS * len(list(groupby(filter(None, column.cells)))) < column.filled
    if len(column.values) > _MOST_CALLS or ((is_sparse or is_steady) and not column.roles):
        return False
    words = set(unknown_words(column, codes).values())
    # X and Y both mean yes, so a column that has both does not hold flags.
    is_flags = column.mostly(read_flag, 1) and not column.holds_numbers
    is_flags = is_flags and len(words) == len(set(map(read_flag, words)))
    is_money = column.holds_amounts and max(map(len, words), default=0) > _LONGEST_SYMBOL
    # A column with many rows or a known heading may have a fourth word, for a void coup.
    most_words = len(Side) + (column.filled > 2 * _FEW_ROWS or bool(column.roles))
    if is_flags or is_money or column.holds_hands or len(words) > most_words:
        return False
    # A column with one unknown word and hardly any known results would mean that one side nearly
    # always won. That is believable only in a very short file.
    if len(words) == 1 and not column.mostly(partial(read_winner, codes=codes), 0.1):
        is_same = len(column.values) == 1 or column.mostly(called_totals)
        return is_same and 2 < column.filled <= _FEW_ROWS
    return len(words) < column.filled


def _observed_values(column: SampleColumn, use: ColumnUse, codes: Codes) -> list[Hashable]:
    """Return the column's value in each row, or None where there is nothing to compare."""
    read = partial(value_in, use=use, codes=codes)
    # In a column of pairs an empty cell says that there is none.
    values = list(map(read, column.cells)) if use.role == "pairs" else column.read(read)
    return [None if value in (VOID, FAULT) else value for value in values]


def _fit(reading: Candidate, column: SampleColumn, use: ColumnUse) -> Fit:
    return fit(
        _observed_values(column, use, reading.codes),
        reading.coups.expected(use.role),
        _DISTINCT_VALUES[use.role],
    )


def _needs_confirming(
    column: SampleColumn, use: ColumnUse, new_codes: Codes, found: Fit, *, is_copy: bool
) -> bool:
    """Return whether the user should be asked before this column's faults are reported."""
    is_given = use.basis == "given"
    heading_disagrees = column.has_clear_heading and use.role not in column.roles
    if heading_disagrees and not is_given and use.part is None:
        return True
    is_stated = not new_codes and (is_given or column.clearly_named(use.role))
    if is_stated and (is_given or not is_copy):
        return False
    if use.role in FLAGS and not column.roles:
        # Flags are so seldom set that one kind nearly matches another: a column for any pair is
        # mostly right as a column for Player's pair. So a single fault is enough.
        return bool(found.wrong_rows)
    # A digit or a letter does not show what it stands for, so a fifth of the rows is enough.
    is_arbitrary = any(len(word) <= _LONGEST_SYMBOL for word in new_codes)
    return found.mostly_wrong or (is_arbitrary and 5 * len(found.wrong_rows) > found.compared)


def _weigh(
    reading: Candidate, column: SampleColumn, uses: list[ColumnUse], codes: Codes
) -> Candidate:
    """Return the reading with these uses and codes, weighed by comparing column and coups."""
    is_copy = any(use.columns != uses[0].columns for use in reading.uses_of(uses[0].role))
    option = reading.plus(0, *uses, codes={**reading.codes, **codes})
    for use in uses:
        if use.role == "winner" and not reading.coups.any_known:
            weight = resemblance(_observed_values(column, use, option.codes), _WINNER_CHANCES)
            # With nothing to compare it with, the meaning of a new word is only a guess.
            is_guess = bool(codes) and not (column.side and column.mostly(read_status, 1))
            return _with_recorded_coups(option).with_fit(
                "winner", Fit(_limit_penalty(weight, uses)), uses if is_guess else ()
            )
        key = use.role, use.columns, use.part, *option.codes.items()
        found = reading.coups.cached(key, partial(_fit, option, column, use))
        is_doubtful = _needs_confirming(column, use, codes, found, is_copy=is_copy)
        kind = "total" if use.role in TOTALS else "winner"
        option = option.with_fit(kind, found, [use] if is_doubtful else ())
    return option


def _as_winner(reading: Candidate, column: SampleColumn) -> Iterator[Candidate]:
    """Yield the reading with this column as the winner, once for each possible set of codes."""
    heading_weight = column.name_weight("winner")
    holds_other = column.holds_scores or column.holds_amounts or column.holds_hands
    # A clear heading is enough to try the column, even if its cells do not look like winners. It is
    # not enough if there is a winner already, or if the cells hold runs of results.
    by_name = column.clearly_named("winner") and (column.roles == ("winner",) or not holds_other)
    by_name = by_name and not (reading.uses_of("winner") or run_length(column, reading.codes))
    if reading.uses_of("results") or not (by_name or could_be_winners(column, reading.codes)):
        return
    if heading_weight <= 0 and column.heading_senses & {"bet", "side"}:
        heading_weight = min(heading_weight, OTHER_HINT)
    is_copy = bool(reading.uses_of("winner"))
    if is_copy and "status" in column.heading_senses:
        return
    for weight, codes in codings(reading, column):
        is_known = not codes and column.mostly(partial(read_winner, codes=reading.codes))
        weight += _KNOWN_WORDS * is_known
        # If the reading already has a winner, a "result" column in unknown words is more likely a
        # bet's result than a copy, so its heading counts only if its words are known.
        weight += _NO_HINT_PENALTY + heading_weight * is_known if is_copy else heading_weight
        use = ColumnUse(
            "winner", (column.index,), "inferred" if codes else basis_of(heading_weight)
        )
        option = _weigh(reading.plus(weight), column, [use], codes)
        is_understood = is_known or not unknown_words(column, option.codes)
        if not is_copy or (is_understood and option.weight > reading.weight):
            yield option


def result_column(reading: Candidate, column: SampleColumn) -> Iterator[Candidate]:
    """Yield the reading with this column in each role for a result, and with it left unused."""
    if given := [use for use in reading.given(*RESULT_ROLES) if use.columns == (column.index,)]:
        for weight, codes in codings(reading, column) if given[0].role == "winner" else [(0, {})]:
            yield _weigh(reading.plus(weight), column, given, codes)
        return
    yield reading
    if not reading.is_free(column):
        return
    coups, known = reading.coups, reading.coups.any_known
    if not reading.given("winner"):
        yield from _as_winner(reading, column)
    if not (known or reading.uses_of("winner", "results")) and (
        run := run_length(column, reading.codes)
    ):
        weight = column.name_weight("results") + (HINT if run >= SHORTEST_SHOE else OTHER_HINT)
        yield reading.plus(weight, _named_use(column, "results"))
    for uses in _score_uses(column) if any(coups.expected(TOTALS[0])) else ():
        yield _weigh(reading, column, uses, {})
    yield from _as_total_or_flag(reading, column)


def _as_total_or_flag(reading: Candidate, column: SampleColumn) -> Iterator[Candidate]:
    """Yield the reading with this column as a total, as a yes-or-no flag, or as naming pairs."""
    coups, known = reading.coups, reading.coups.any_known
    weights = {role: _total_weight(column, role) for role in TOTALS}
    for role in FLAGS if column.holds_flags or not column.filled else ():
        keyword = "natural" if role.endswith("natural") else "pairs" if "pair" in role else role
        weights[role] = column.name_weight(role, keyword) if column.may_be_of(role) else None
    if len(column.values) <= MOST_WORDS and not column.holds_flags:
        readable = column.mostly(partial(read_pairs, codes=reading.codes))
        weights["pairs"] = (
            column.name_weight("pairs") if readable or column.clearly_named("pairs") else None
        )
    # A role that the heading suggests is always tried. Any other needs something to compare with.
    for role, weight in ((role, w) for role, w in weights.items() if w is not None):
        can_compare = any(expected is not None for expected in coups.expected(role))
        # Totals or win flags with nothing to compare them with are weighed in `without_cards`.
        together = [both for both in (TOTALS, WINS) if role in both and not can_compare]
        if reading.given(role) or any(reading.uses_of(*both) or not known for both in together):
            continue
        if role in column.roles:
            yield _weigh(reading.plus(weight), column, [_named_use(column, role)], {})
        elif column.filled and can_compare:
            # A word in the heading spares only "natural" and "pairs" the penalty.
            weight += _NO_HINT_PENALTY * (weight < HINT or role not in ("natural", "pairs"))
            option = _weigh(reading.plus(weight), column, [_named_use(column, role)], {})
            is_lacking = role in TOTALS and not reading.uses_of(role)
            if is_lacking or weight >= HINT or option.weight > reading.weight:
                yield option
