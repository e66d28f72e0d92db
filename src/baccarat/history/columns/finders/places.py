"""Where a coup belongs: its table, its shoe and its number."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from baccarat.history.cells.names import PEOPLE, name_words, sense_of, senses
from baccarat.history.cells.numbers import read_whole
from baccarat.history.cells.words import read_day, read_flag
from baccarat.history.columns.layout import Use
from baccarat.history.columns.worksheet import Worksheet
from baccarat.i18n import _

_SHORTEST_RUN = 4  # Rows that share a shoe or a table, on average.


def _within_shoes(work: Worksheet, column: int, more: Sequence[int] = ()) -> list[list[str]]:
    """The column's values, parted by shoe. A coup that takes several rows counts once."""
    shoes: dict[tuple[str, ...], list[str]] = {}
    keys = [*work.layout.columns("shoe", "table"), *more]
    for row in work.grid.sample:
        if row[column].strip():
            shoes.setdefault(tuple(row[key] for key in keys), []).append(row[column].strip())
    return [[text for text, _same in groupby(texts)] for texts in shoes.values()]


def _steps(work: Worksheet, column: int, more: Sequence[int] = ()) -> Counter[int]:
    numbers = (map(read_whole, texts) for texts in _within_shoes(work, column, more))
    return Counter(b - a for shoe in numbers for a, b in pairwise(n for n in shoe if n is not None))


def _counts(work: Worksheet, column: int, more: Sequence[int] = ()) -> bool:
    steps = _steps(work, column, more)
    return (
        10 * max(steps[1], steps[-1]) >= 9 * steps.total()
        and 8 * steps.total() >= len(work.values[column]) > 0
    )


def _same_as_above(work: Worksheet, columns: Sequence[int]) -> list[bool]:
    """For each row whose label is that of the row above, whether its coup could be too."""
    keys = [*columns, *work.layout.columns("shoe", "table")]
    rows = zip(work.grid.sample, work.hands, work.coups, strict=True)
    labelled = [
        ([row[c] for c in keys], hands, known)
        for row, hands, known in rows
        if (row[columns[0]].strip() if columns else hands[0])
    ]
    return [
        b[1][0][: len(a[1][0])] == a[1][0] if a[1][0] else a[2] in (None, b[2])
        for a, b in pairwise(labelled)
        if a[0] == b[0]
    ]


def _tells_coups_apart(work: Worksheet, column: int) -> bool:
    same = _same_as_above(work, [column])
    return 10 * same.count(False) <= len(work.values[column]) and len(same) < 0.95 * len(
        work.values[column]
    )


def _find_number(work: Worksheet) -> None:
    layout = work.layout
    if not layout.of("coup"):
        named = [
            c for c in work.proposed("coup") if _tells_coups_apart(work, c) or not work.values[c]
        ]
        named.sort(
            key=lambda c: (
                not work.values[c],
                "coup" not in senses(work.grid.names[c])
                and "hand" not in senses(work.grid.names[c]),
                "id" in senses(work.grid.names[c]),
            )
        )
        plain = [c for c in work.proposed("coup") if work.plain(c, "coup")]
        counting = [
            c
            for c in work.holding(read_whole, 0.9)
            if len(work.values[c]) > 4 and _counts(work, c) and _tells_coups_apart(work, c)
        ]
        for column in (named or plain or sorted(counting, key=lambda c: len(set(work.values[c]))))[
            :1
        ]:
            work.take(Use("coup", (column,), work.basis(column, "coup")))
    for number in layout.columns("coup"):
        # Numbers that repeat or jump about may be those of several tables, taking turns.
        shoes = _within_shoes(work, number)
        repeated = sum(len(shoe) - len(set(shoe)) for shoe in shoes) + _same_as_above(
            work, [number]
        ).count(False)
        if repeated > 2 and (
            layout.of("shoe") or not (_counts(work, number) and _tells_coups_apart(work, number))
        ):
            few = [
                c
                for c in work.free()
                if 1 < len(set(work.values[c])) <= len(work.values[c]) / _SHORTEST_RUN
            ]
            for column in [c for c in few if _counts(work, number, [c])][:1]:
                work.take(Use("table", (column,), "inferred"))
        steps = _steps(work, number)
        layout.newest_first = 2 * steps[-1] > max(2, steps.total())


def find_places(work: Worksheet) -> None:
    layout = work.layout
    for role in ("shoe", "new_shoe", "table"):
        named = [
            c for c in work.proposed(role) if role != "new_shoe" or work.mostly(c, read_flag, 0.95)
        ]
        named.sort(key=lambda column: not work.values[column])
        if named and not layout.of(role):
            work.take(Use(role, tuple(named if role == "table" else named[:1])))
    if layout.of("shoe") and not layout.of("date"):  # Shoes' names may start again each day.
        work.take(*[Use("date", (column,)) for column in work.holding(read_day)[:1]])
    _find_number(work)
    same = _same_as_above(work, layout.columns("coup"))
    layout.repeats = 4 * sum(same) > max(len(work.grid.sample), 8) and bool(
        layout.of("coup") or len(set(work.hands)) > _SHORTEST_RUN
    )
    if layout.newest_first:
        work.log.note("reading", _("The newest coup comes first."))


def find_people(work: Worksheet) -> None:
    """Once the hands are found, what is still called player or dealer can only be a person."""
    for role, words in PEOPLE.items():
        for column in work.free() if not work.layout.of(role) else ():
            name = work.grid.names[column].rpartition(".")[2]
            said = {word for word in name_words(name) if sense_of(word) not in ("", "id", "number")}
            is_figure = work.roles(column) and work.mostly(column, read_whole)
            if said and said <= words and not is_figure and not work.layout.of(role):
                work.take(Use(role, (column,)))
