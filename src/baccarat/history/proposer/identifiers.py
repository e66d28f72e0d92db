"""The search's steps for columns that identify a coup: shoe, table, date, number and people."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from baccarat.history.cells.headings import PEOPLE, name_words, sense_of
from baccarat.history.cells.numbers import read_whole
from baccarat.history.cells.words import read_day, read_status
from baccarat.history.columns.layout import ColumnUse
from baccarat.history.proposer.candidate import Candidate, basis_of
from baccarat.history.proposer.sample import SampleColumn
from baccarat.history.proposer.weights import Fit

# A column can name the table only if its values have this many rows each, on average.
_SHORTEST_RUN = 4
_FEW_PEOPLE = 4  # Names such as D1 and D2 look like cards, but a file has only a few of them.
# If a file has no more different hands than this, equal rows need not be about the same coup.
_FEW_HANDS = 4
# A coup may take a row for each bet or card, but no more than this on average.
_MOST_ROWS_A_COUP = 8
# Up to this share of the rows, or this many in a short file, may repeat the row above by chance.
_CHANCE_REPEAT_SHARE, _CHANCE_REPEATS = 0.25, 2


def _values_by_shoe(
    reading: Candidate, column: SampleColumn, extra_keys: Sequence[int] = ()
) -> list[list[str]]:
    """Group the column's values by shoe, table and the columns in `extra_keys`.

    Equal values in successive rows count once, since a coup may take several rows.
    """
    shoes: dict[tuple[str, ...], list[str]] = {}
    keys = [*reading.layout().columns("shoe", "table"), *extra_keys]
    for row, text in zip(reading.sample.grid.sample, column.cells, strict=True):
        if text:
            shoes.setdefault(tuple(row[key] for key in keys), []).append(text)
    return [[text for text, _same in groupby(texts)] for texts in shoes.values()]


def _count_differences(shoes: list[list[str]]) -> Counter[int]:
    """Count the differences between successive numbers within each shoe."""
    coup_numbers = ([n for n in map(read_whole, texts) if n is not None] for texts in shoes)
    return Counter(b - a for shoe in coup_numbers for a, b in pairwise(shoe))


def _is_counter(reading: Candidate, column: SampleColumn, extra_keys: Sequence[int] = ()) -> bool:
    """Return whether at least nine steps in ten between the values are +1, or as many are -1."""
    steps = _count_differences(_values_by_shoe(reading, column, extra_keys))
    changes_often = _MOST_ROWS_A_COUP * steps.total() >= column.filled > 0
    return changes_often and 10 * max(steps[1], steps[-1]) >= 9 * steps.total()


def _is_person(column: SampleColumn, role: str) -> bool:
    """Return whether the column names a patron or a dealer.

    A word for a person can also mean a hand, as in "Dealer" or "Guest final". So cells that look
    like game data, such as small numbers, name people only under a heading that can mean nothing
    else. Whole hands never do.
    """
    words = name_words(column.name.rpartition(".")[2])
    meaningful = {word for word in words if sense_of(word) not in ("", "id", "number")}
    if not meaningful or not meaningful <= PEOPLE[role] or column.holds_hands:
        return False
    has_filler_word = any(sense_of(word) == "" for word in words)  # Such as "final".
    means_only_a_person = not (column.roles or has_filler_word)
    holds_cards = column.holds_one_card and len(column.values) > _FEW_PEOPLE
    is_game_data = holds_cards or column.holds_totals or column.holds_flags
    is_game_data = is_game_data or column.mostly(read_status) or not column.filled
    return means_only_a_person or not is_game_data


def label_columns(reading: Candidate) -> Iterator[Candidate]:
    """Assign the shoe, table, date and people by their headings, as no rule can test them."""
    for role in ("shoe", "new_shoe", "table", *PEOPLE):
        named = [
            column.index
            for column in sorted(reading.free_columns(), key=lambda column: not column.filled)
            if (_is_person(column, role) if role in PEOPLE else role in column.roles)
            and (role != "new_shoe" or column.holds_flags)
        ]
        if named and not reading.uses_of(role):
            reading = reading.plus(
                0, ColumnUse(role, tuple(named if role == "table" else named[:1]))
            )
    # Shoe names may start again each day.
    if reading.uses_of("shoe") and not reading.uses_of("date"):
        days = [
            c.index for c in reading.free_columns() if c.mostly(read_day) and not c.is_nearly_empty
        ]
        reading = reading.plus(0, *(ColumnUse("date", (column,)) for column in days[:1]))
    yield reading


def _number_column(reading: Candidate) -> SampleColumn | None:
    """Return the column that most likely numbers the coups, if any could."""

    def rank(column: SampleColumn) -> tuple[bool, ...]:
        changes = sum(map(len, _values_by_shoe(reading, column)))
        varies = changes > 1 and _MOST_ROWS_A_COUP * changes >= column.filled
        is_named, starts_at_one = "coup" in column.roles, column.cells[:3] == ["1", "2", "3"]
        is_counter = (
            column.holds_numbers and (starts_at_one or changes > 4) and _is_counter(reading, column)
        )
        usable = (
            column.clearly_named("coup")
            or (varies and is_named)
            or (is_counter and not column.has_clear_heading)
        )
        of_a_coup = bool(column.heading_senses & {"coup", "hand"})
        # The first item says whether the column qualifies, and the rest break ties.
        return usable, varies, is_named, of_a_coup, "id" not in column.heading_senses, starts_at_one

    ranks = {c: rank(c) for c in reading.free_columns() if not (c.holds_hands or c.holds_order)}
    return max((c for c in ranks if ranks[c][0]), key=ranks.__getitem__, default=None)


def coup_numbers(reading: Candidate) -> Iterator[Candidate]:
    """Yield the reading with a column of coup numbers, and also without it if it is in doubt."""
    given = [reading.sample.columns[use.columns[0]] for use in reading.uses_of("coup")]
    if not (column := given[0] if given else _number_column(reading)):
        yield reading
        return
    use = ColumnUse(
        "coup", (column.index,), "given" if given else basis_of(column.name_weight("coup"))
    )
    without_numbers, reading, is_counter = (
        reading,
        reading.plus(0, use),
        _is_counter(reading, column),
    )
    repeated = sum(len(shoe) - len(set(shoe)) for shoe in _values_by_shoe(reading, column))
    if not is_counter or (repeated > 2 and reading.uses_of("shoe")):
        # Numbers that repeat or jump about may come from several tables whose rows are mixed. Look
        # for a column that separates them into regular sequences.
        possible_tables = (
            c for c in reading.free_columns() if 1 < len(c.values) <= c.filled / _SHORTEST_RUN
        )
        if table := next(
            (c for c in possible_tables if _is_counter(reading, column, [c.index])), None
        ):
            reading, is_counter = (
                reading.plus(0, ColumnUse("table", (table.index,), "inferred")),
                True,
            )
    steps = _count_differences(_values_by_shoe(reading, column))
    # A column called "id" or "hand" that does not count up may identify something else, or even be
    # an amount. If it repeats, the user is asked before duplicates are reported.
    is_sure = given or is_counter or column.clearly_named("coup")
    reading = reading.with_fit("duplicate", Fit(), [use] * bool(repeated and not is_sure))
    # The newest coup is first if the number goes down by one in over half of the steps.
    yield reading.plus(0, newest_first=2 * steps[-1] > max(2, steps.total()))
    if not is_sure and min(steps, default=0) < 0 < max(steps):
        yield without_numbers


def takes_several_rows(reading: Candidate) -> bool:
    """Return whether over a quarter of the rows are about the same coup as the row above."""
    layout, coups = reading.layout(), reading.coups
    number, keys = layout.columns("coup"), layout.columns("coup", "shoe", "table")
    rows = [
        ([row[key] for key in keys], hands[0], known)
        for row, hands, known in zip(layout.grid.sample, coups.hands, coups.known, strict=True)
        if (row[number[0]].strip() if number else hands[0])
    ]
    # Two rows are about one coup if their keys agree and the second has the same Player hand,
    # perhaps with more cards. Without cards, it must have the same result, if the first has one.
    same = sum(
        key == next_key
        and (next_hand[: len(hand)] == hand if hand else known in (None, next_known))
        for (key, hand, known), (next_key, next_hand, next_known) in pairwise(rows)
    )
    varies = bool(number) or len(set(coups.hands)) > _FEW_HANDS
    return varies and same > max(reading.sample.rows * _CHANCE_REPEAT_SHARE, _CHANCE_REPEATS)
