"""Read JSON and JSON Lines as grids. One pass finds the list of coups, and a second reads it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import ne
from typing import Any, TextIO, TypeAlias

from baccarat.errors import BaccaratError
from baccarat.history.findings import Log, Place, place_words
from baccarat.history.formats.grids import FileContext, Grid, GridRow, NewShoe
from baccarat.history.formats.json_cells import cell_of, cells_in
from baccarat.history.formats.json_lists import (
    CARDS,
    SHARED_RESULTS,
    Batch,
    JsonList,
    ListSurvey,
    batches_in,
)
from baccarat.history.formats.json_values import (
    MEMBERS_FOLLOW,
    InvalidJson,
    Piece,
    document_pieces,
    line_pieces,
)
from baccarat.history.formats.lists import table_or_list
from baccarat.history.limits import (
    LONGEST_ROW,
    LONGEST_SHOE,
    MOST_COLUMNS,
    OPEN_SHOES,
    SAMPLE_ROWS,
    row_too_long,
    too_many_columns,
)
from baccarat.i18n import _, number, quoted

Item: TypeAlias = tuple[Place, Any]  # A record, a `NewShoe` or an `InvalidJson`.
# If a message lists only the latest coups, at most this many of them are taken to be new.
_MOST_ADDED = 9


@dataclass(slots=True)
class _ShoeSoFar:
    """A shoe's records, held back because a feed may repeat and extend them later."""

    name: str
    items: list[Item]
    newest_first: bool = False

    def merge(self, name: str, later: list[Item], log: Log) -> bool:
        """Merge a later message's list into this shoe. Return False if it is another shoe."""
        old, new = ([record for _place, record in items] for items in (self.items, later))
        kept = len(old)
        # Two lists are of one shoe if they share this many records. Fewer are enough if the records
        # are detailed, since those seldom match by chance.
        enough = 3 if isinstance(new[0], dict) and len(new[0]) > 2 else SHARED_RESULTS
        if name != self.name or kept > LONGEST_SHOE:
            return False
        possible_additions = range(1, min(len(new) - enough, _MOST_ADDED) + 1)
        if new[:kept] == old and not (self.newest_first and new[-kept:] == old):
            self.items += later[kept:]  # The new coups are at the end.
        elif new[-kept:] == old:
            # The new coups are at the start.
            self.items, self.newest_first = later[:-kept] + self.items, True
        elif len(new) >= kept >= enough and sum(map(ne, old, new)) == 1:
            message = _("A later message changes a coup. The later one is read.")
            log.note("left_over", message, later[0][0])
            self.items = later
        elif added := next((n for n in possible_additions if old[n - len(new) :] == new[:-n]), 0):
            self.items += later[-added:]  # The message holds only the latest coups.
        elif len(new) < enough or new not in (old[: len(new)], old[-len(new) :]):
            return False  # The message does not just repeat the start or the end of this shoe.
        log.note("reading", _("Lists that repeat the shoe so far are read as one shoe."))
        return True

    def rows(self) -> Iterator[Item]:
        yield self.items[0][0], NewShoe(self.name)
        yield from reversed(self.items) if self.newest_first else self.items


def _drop_padding(batch: Batch, found: JsonList, log: Log) -> list[Item]:
    """Return a list's records, without a result that only pads all such lists to one length."""
    items = [(batch.place(key), record) for key, record in batch.records.items()]
    is_padded = found.padding is not None and found.lengths[len(items)] == found.lengths.total() > 1
    while is_padded and items and items[-1][1] == found.padding:
        message = _(
            "The result {text} pads each list to the same length. A real one at the end of a shoe "
            "is skipped with it.",
            text=quoted(found.padding),
        )
        log.note("skipped", message, items.pop()[0])
    return items


def _items(
    batches: Iterable[Batch], chosen: list[JsonList], unread: ListSurvey, log: Log
) -> Iterator[Item]:
    """Yield the records of the chosen lists, and add all other lists to `unread`.

    Each list is a shoe, unless no list ever has more than one coup.
    """
    lists = {one.pattern: one for one in chosen}
    # The latest shoe of each table, which a later message may still extend.
    waiting: dict[object, _ShoeSoFar] = {}
    # `oversized` is the place of a record that could not be decoded whole. It is too long, unless
    # invalid JSON follows, which shows that the file was cut off there.
    streamed_path, oversized = None, None
    place: Place = ()
    for batch in batches:
        key, record = next(iter(batch.records.items()))
        if isinstance(record, InvalidJson):
            # Invalid JSON ends a document, so the waiting shoes come first. In JSON Lines, where
            # `batch.line` is set, it spoils only its own line.
            yield from chain.from_iterable(
                waiting.pop(k).rows() for k in list(waiting) if not batch.line
            )
            yield batch.place(key) if batch.line or not place else oversized or place, record
            oversized = None
        elif batch.pattern not in lists:
            unread.add(batch)
        elif oversized:
            break
        elif record is MEMBERS_FOLLOW:
            oversized = place = batch.place(key)
        elif batch.whole and (len(batch.records) > 1 or set(lists[batch.pattern].lengths) != {1}):
            if not (items := _drop_padding(batch, lists[batch.pattern], log)):
                continue
            table, name = (batch.pattern, batch.labels.get("table")), batch.labels.get("shoe", "")
            if table not in waiting or not waiting[table].merge(name, items, log):
                yield from waiting.pop(table).rows() if table in waiting else ()
                waiting[table] = _ShoeSoFar(name, items)
            if len(waiting) > OPEN_SHOES:
                raise BaccaratError(
                    _("There are more than {most} tables.", most=number(OPEN_SHOES))
                )
            place = items[-1][0]
        else:
            place = batch.place(key)
            if not batch.whole and streamed_path not in (None, batch.path):
                yield place, NewShoe()
            streamed_path = batch.path
            yield place, record
    if oversized:
        raise row_too_long(place_words(oversized))
    yield from chain.from_iterable(shoe.rows() for shoe in waiting.values())


def _row(place: Place, value: Any, names: Iterable[str] | None) -> GridRow:
    if isinstance(value, NewShoe | InvalidJson):
        return place, value if isinstance(value, NewShoe) else value.reason
    if names is None:
        cells = list(map(cell_of, value if isinstance(value, list) else [value]))
    elif isinstance(value, dict):
        cells = [value.get(name, "") for name in names]
    else:
        return place, _("This is not a JSON object, as the other records are.")
    if sum(map(len, cells)) > LONGEST_ROW:
        raise row_too_long(place_words(place))
    return place, cells


def _keyed_grids(items: Iterator[Item]) -> Iterator[Grid]:
    """Yield grids with a column for each key of the records.

    A key that first appears after the sample starts a new grid, so that its role is inferred too.
    """
    items = ((p, cells_in(value) if isinstance(value, dict) else value) for p, value in items)
    names: dict[str, str] = {}
    late: list[Item] = []  # The record whose new key ended the last grid, and starts the next.
    earlier: list[list[str]] = []

    def rows(first: list[Item]) -> Iterator[GridRow]:
        for place, value in chain(first, items):
            if isinstance(value, dict) and not value.keys() <= names.keys():
                late.append((place, value))
                return
            yield _row(place, value, names)

    while first := [*late, *islice(items, SAMPLE_ROWS - 1)]:
        late.clear()
        for _place, value in first:
            names |= value if isinstance(value, dict) else {}
            if len(names) > MOST_COLUMNS:
                raise too_many_columns()
        grid = Grid(
            [name.encode(errors="replace").decode() for name in names], rows(first), keyed=True
        )
        # Keep earlier rows in the sample, as the remaining ones may be too few to show the roles.
        earlier = grid.sample = [*map(grid.fit_to_width, earlier), *grid.sample][-SAMPLE_ROWS:]
        yield grid


def json_grids(from_start: Callable[[], TextIO], context: FileContext) -> Iterator[Grid]:
    settings, log = context.settings, context.log
    read: Callable[[TextIO, Log], Iterator[Piece]]
    read = line_pieces if context.format == "jsonl" else document_pieces
    survey, unread, broken = ListSurvey(settings.codes), ListSurvey(settings.codes), None
    for batch in batches_in(read(from_start(), Log())):
        found = survey.add(batch)
        broken = broken or next(
            (r for r in batch.records.values() if isinstance(r, InvalidJson)), None
        )
        if (found.detail, found.coups) == (CARDS, SAMPLE_ROWS) and not settings.sheet:
            break  # No later list can give more detail.
    if broken and not any(one.coups for one in survey.ranked()):
        raise BaccaratError(broken.reason)
    chosen = survey.best() if settings.sheet is None else survey.named(settings.sheet)
    batches = batches_in(read(from_start(), log), [one.pattern for one in chosen])
    items = _items(batches, chosen, unread, log)
    first = list(islice(items, SAMPLE_ROWS))
    records = [value for _place, value in first if not isinstance(value, NewShoe | InvalidJson)]
    # The records are read by their keys if at least half of them are objects.
    if 2 * sum(isinstance(record, dict) for record in records) >= len(records) > 0:
        yield from _keyed_grids(chain(first, items))
    elif records:
        yield table_or_list((_row(*item, None) for item in chain(first, items)), context)
    unread.report_unread(chosen, log, by_user=settings.sheet is not None)
