"""Find every list in some JSON, and choose the one that holds the coups.

The coups may be at any depth, and spread over many lists, as in shoes[0].coups, shoes[1].coups and
so on. Such lists share a *pattern*, here ("shoes", "*", "coups", "*"), and are treated as one
`JsonList`. The one whose records give the most *detail* about a coup is chosen.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from baccarat.errors import unknown
from baccarat.game.drawing import Side
from baccarat.history.cells.cards import read_cards
from baccarat.history.cells.headings import heading_roles, senses
from baccarat.history.cells.words import CELL_PREFIX, Codes, read_status, read_winner, tidy
from baccarat.history.findings import INDEX, LINE, Log, Place, with_option
from baccarat.history.formats.headers import cell_type
from baccarat.history.formats.json_cells import cell_of, cells_in, records_of_columns
from baccarat.history.formats.json_values import MEMBERS_FOLLOW, InvalidJson, Piece
from baccarat.history.formats.lists import split_results
from baccarat.history.limits import DEEPEST_NESTING, MOST_COLUMNS, SAMPLE_ROWS, too_deep
from baccarat.history.settings import Settings
from baccarat.i18n import N_, _, all_of, quoted

_INSIDE_PHRASE, _KEY_PHRASE = N_("{0}, in {1}"), N_("key {0}")
JsonPath: TypeAlias = tuple[str | int, ...]
# A path in which `ANY_KEY` replaces every index and numbered key.
PathPattern: TypeAlias = tuple[str, ...]
Records: TypeAlias = dict[str | int, Any]  # A list's records, by index or key.
ANY_KEY = "*"
# The levels of detail, from the least. A record may give a coup's CARDS, its TOTALS or only its
# RESULT. RESULTS is vaguer: the record holds a run of results, or has a key for the winner whose
# value is not understood.
NOTHING, RESULTS, RESULT, TOTALS, CARDS = range(5)
_LONE_RESULT = (False, RESULT)  # The `JsonList.rank` of a list that gives just one coup's result.
# Two lists that share this many results in a row are taken to be of the same shoe.
SHARED_RESULTS = 12
# The most result words in a table's row: the winner, a bet, a forecast and a pair.
_RESULTS_IN_A_ROW = 4
_FEWEST_ALIKE = 4  # It takes this many alike members for an object to serve as a list.


class SeveralLists(Exception):
    """More than one list could hold the coups. `sheets` has the choices, as for `--sheet`."""

    def __init__(self, reason: str, sheets: Sequence[str]) -> None:
        super().__init__(reason)
        self.sheets = sheets


class Batch(NamedTuple):
    """Records of one list.

    A batch is usually the `whole` list. The lines of JSON Lines, and a list that is too large to
    decode at once, are *streamed* instead: each record comes in a batch of its own.
    """

    pattern: PathPattern
    line: int | None
    path: JsonPath  # The path of the list.
    records: Records
    whole: bool
    labels: dict[str, str]  # The table and the shoe, if the objects around the list name them.

    def place(self, key: str | int) -> Place:
        if not self.path:
            return (LINE, self.line) if self.line else (INDEX, key)
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path[1:])
        outer = "".join(steps).lstrip(".")
        place: Place = (INDEX, key) if isinstance(key, int) else (_KEY_PHRASE, key)
        place = (_INSIDE_PHRASE, place, outer) if outer else place
        return (_INSIDE_PHRASE, place, (LINE, self.line)) if self.line else place


def _keyed_records(value: dict[str, Any]) -> Records:
    """Return an object's members if it serves as a list: they are alike, or have numbered keys."""
    inner: Records = {key: item for key, item in value.items() if isinstance(item, list | dict)}
    numbered = {key: item for key, item in inner.items() if re.search(r"\d", str(key))}
    # Objects are alike if they have the same keys. A list stands for its own key, so none is alike.
    shapes = {frozenset(item) if isinstance(item, dict) else key for key, item in inner.items()}
    are_alike = len(shapes) == 1 and len(inner) >= _FEWEST_ALIKE
    return inner if are_alike else numbered if len(numbered) > 1 else {}


def batches_in(pieces: Iterable[Piece], leaves: Collection[PathPattern] = ()) -> Iterator[Batch]:
    """Yield the records of every list, at any depth, except inside those that match `leaves`."""

    def inside(
        value: Any, pattern: PathPattern, path: JsonPath, labels: dict[str, str]
    ) -> Iterator[Batch]:
        if not isinstance(value, list | dict) or pattern in leaves:
            return
        if len(path) > DEEPEST_NESTING:
            raise too_deep()
        fields = value if isinstance(value, dict) else {}
        for key, item in fields.items():
            if isinstance(item, str) and heading_roles(key).roles in (("table",), ("shoe",)):
                labels = labels | {heading_roles(key).roles[0]: item}
        listed = value if isinstance(value, list) else records_of_columns(value)
        records: Records = dict(enumerate(listed)) or _keyed_records(fields)
        if records:
            yield Batch((*pattern, ANY_KEY), line, path, records, True, labels)
        for key, item in (records if listed else fields).items():
            step = ANY_KEY if key in records else str(key)
            yield from inside(item, (*pattern, step), (*path, key), labels)

    # The patterns of the values that are being streamed, from the outermost.
    patterns: list[PathPattern] = []
    for line, path, value in pieces:
        key, depth = path[-1], len(path) - 1
        is_record = isinstance(key, int) or isinstance(value, dict) or bool(re.search(r"\d", key))
        pattern = (*patterns[depth - 1], ANY_KEY if is_record else str(key)) if depth else ()
        if value is MEMBERS_FOLLOW:
            patterns[depth:] = [pattern]
        if is_record or isinstance(value, InvalidJson):
            yield Batch(pattern, line, path[:-1], {key: value}, False, {})
        yield from inside(value, pattern, path, {})


def _detail(record: Any, codes: Codes) -> tuple[int, str]:
    """Return how much detail a record gives of a coup, and the letter of its first result."""
    items = record if isinstance(record, list) else [record]
    named = cells_in(record).items() if isinstance(record, dict) else []
    cells = [*named] or [("", cell_of(item)) for item in items[:MOST_COLUMNS]]
    cells = [(name, text[:CELL_PREFIX]) for name, text in cells[:MOST_COLUMNS] if text.strip("… ")]
    roles = {role for name, _text in cells for role in heading_roles(name).roles[:1]}
    sides = {role.partition("_")[0] for role in roles if not role.endswith(("_won", "_pair"))}
    winners = [read_winner(text, codes) for name, text in cells if "bet" not in senses(name)]
    letter = next((winner[0] for winner in winners if winner), "")
    # Bare numbers count as cards only under a name for them.
    hands = [
        len(read_cards(text) or ())
        for name, text in cells
        if cell_type(text) == "hand"
        and ("cards" in senses(name) or re.search(r"[^\d\s,.:-]", text))
    ]
    # The record describes both hands: by its keys, in two cells, or in one cell of all the cards.
    if {"player", "banker"} <= sides or len(hands) > 1 or any(4 <= size <= 6 for size in hands):
        return CARDS if any(
            cell_type(t) in ("hand", "card") for _name, t in cells
        ) else TOTALS, letter
    # A list of only results, or of more than a table's row would have, is a run of coups.
    if isinstance(record, list) and (all(winners) or sum(map(bool, winners)) > _RESULTS_IN_A_ROW):
        return RESULTS if winners else NOTHING, ""
    # A result such as Win or Lose says how a bet ended, from which the winner may follow.
    has_bet_status = "winner" in roles and any(read_status(text) for _name, text in cells)
    if letter or has_bet_status or roles & {"card_4", "player_won"}:
        return RESULT, letter
    # A single cell may hold a run of results, like "BBPT".
    runs = (split_results(tidy(text), codes)[:5] for _name, text in cells)
    is_run = any(run and all(read_winner(entry, codes) for entry in run) for run in runs)
    return RESULTS if is_run or "winner" in roles else NOTHING, ""


@dataclass(slots=True)
class JsonList:
    """All the lists that share a pattern, summarised from their first records."""

    pattern: PathPattern
    detail: int = NOTHING
    records: int = 0  # How many records have been examined.
    coups: int = 0  # How many of the records give some detail.
    results: str = ""  # The first letter of each record's winner, in order.
    checksum: int = 0  # A hash of the records that give some detail.
    keys: set[str] = field(default_factory=set)
    lengths: Counter[int] = field(default_factory=Counter)  # The lengths of its whole lists.
    is_bare: bool = True  # Whether the lists hold only single values, such as letters.
    padding: str | None = None  # A result that ends a list too many times in a row to be chance.

    @property
    def name(self) -> str:
        return ".".join(step for step in self.pattern if step != ANY_KEY) or "."

    @property
    def rank(self) -> tuple[bool, int]:
        """Return the key by which lists are preferred.

        More detail is better, but a list with at most one coup comes last, as it may be a summary.
        """
        return self.coups > 1, self.detail

    def add(self, batch: Batch, codes: Codes) -> None:
        records = [r for r in batch.records.values() if r not in (None, "", MEMBERS_FOLLOW)]
        is_bare = batch.whole and not any(isinstance(record, list | dict) for record in records)
        self.is_bare &= is_bare
        self.lengths.update([len(batch.records)] if batch.whole else [])
        if is_bare and records and (last := read_winner(cell_of(records[-1]), codes)):
            # Only about one real shoe in a million ends in a run this long, so it is padding.
            run = 6 if last == Side.TIE else 20
            self.padding = records[-1] if records[-run:] == records[-1:] * run else self.padding
        for record in records:
            if (self.records if is_bare else self.coups) >= SAMPLE_ROWS or isinstance(
                record, InvalidJson
            ):
                break
            detail, letter = _detail(record, codes)
            self.records += 1
            if detail:
                self.detail, self.coups = max(self.detail, detail), self.coups + 1
                self.results += letter
                self.checksum = hash((self.checksum, repr(record)))
                if isinstance(record, dict) and len(self.keys) < MOST_COLUMNS:
                    self.keys.update(record)

    def holds(self, other: "JsonList") -> bool:
        """Return whether `other` is nested inside this list's records."""
        return other.pattern[: len(self.pattern)] == self.pattern

    def only_wraps(self, other: "JsonList") -> bool:
        """Return whether this list's records are mere containers for the coups in `other`.

        They are not if they have cards of their own and the records in `other` have none.
        """
        has_cards = self.detail == CARDS > other.detail and self.pattern != other.pattern[:-1]
        return self.holds(other) and not has_cards

    def is_bets_of(self, other: "JsonList") -> bool:
        """Return whether this list holds the bets placed on the coups in `other`."""
        # `other` must give results. It must also have several coups, or totals, or rank no lower
        # than this list.
        is_coup = other.detail >= RESULT and other.rank >= min(self.rank, (False, TOTALS))
        return is_coup and other.holds(self) and "bet" in senses(self.name.removeprefix(other.name))

    def repeats(self, other: "JsonList") -> bool:
        """Return whether this list is a copy of `other`, or has only the same results.

        A list with cards, totals or money must be an exact copy, because those could have faults.
        """
        roles = {role for key in self.keys for role in heading_roles(key).roles}
        is_plain = self.detail == RESULT and not roles & {"stake", "net"}
        is_no_coincidence = len(self.results) >= SHARED_RESULTS or self.holds(other)
        same = (
            self.results in other.results
            if is_no_coincidence
            else other.results.endswith(self.results)
        )
        return self.checksum == other.checksum or (is_plain and same and bool(self.results))


class ListSurvey:
    """Collects the lists of a file as they are seen, and chooses among them."""

    def __init__(self, codes: Codes) -> None:
        self._codes = codes
        self._lists: dict[PathPattern, JsonList] = {}

    def add(self, batch: Batch) -> JsonList:
        # To bound the memory, forget a list that has no coups, or else the newest one.
        if batch.pattern not in self._lists and len(self._lists) >= MOST_COLUMNS:
            useless = (pattern for pattern, c in self._lists.items() if not c.coups)
            del self._lists[next(useless, next(reversed(self._lists)))]
        found = self._lists.setdefault(batch.pattern, JsonList(batch.pattern))
        found.add(batch, self._codes)
        return found

    def _is_list(self, found: JsonList) -> bool:
        """Return whether this could be a list of coups.

        A list of single values qualifies only if most of them describe a coup, and they are not
        just the cells of one row of an outer list.
        """
        outer = self._lists.get(found.pattern[:-1])
        is_row = outer is not None and outer.detail >= found.detail
        return not found.is_bare or (2 * found.coups > found.records and not is_row)

    def ranked(self) -> list[JsonList]:
        found = [c for c in self._lists.values() if c.records and self._is_list(c)]
        return sorted(found, key=lambda c: (c.rank, c.coups, c.records))[::-1]

    def named(self, wanted: str) -> list[JsonList]:
        """Return the lists that the user named with `--sheet`."""
        lists = {c.name: c for c in reversed(self.ranked())}
        names = [wanted] if wanted in lists else wanted.split(",")
        if missing := [name for name in names if name not in lists]:
            message = _("The JSON has no list {name}.", name=quoted(missing[0]))
            raise unknown(message, wanted, list(lists)[-20:] or ["."])
        return [lists[name] for name in names]

    def best(self) -> list[JsonList]:
        """Return the list with the most detail, and any equally good ones that have the same keys.

        Raise `SeveralLists` if equally good lists differ in their keys or overlap.
        """
        ranked = self.ranked()
        ranked = [c for c in ranked if not any(map(c.is_bets_of, ranked))]
        if not ranked or not (best := ranked[0]).detail:
            return ranked[:1]
        rivals = [c for c in ranked[1:] if c.rank == best.rank and not c.repeats(best)]
        overlap = any(
            best.holds(c) or c.holds(best) or c.results == best.results != "" for c in rivals
        )
        if not overlap and all(c.keys == best.keys != set() for c in rivals):
            return [best, *rivals]
        names = list(dict.fromkeys(c.name for c in [best, *rivals]))[:5]
        answers = names if overlap or "," in "".join(names) else [*names, ",".join(names)]
        reason = _("The lists {names} could each be the coups.", names=all_of(map(quoted, names)))
        raise SeveralLists(reason, answers)

    def report_unread(self, chosen: Sequence[JsonList], log: Log, by_user: bool) -> None:
        """Add a note for each list that was not chosen and may hold coups."""
        ranked = self.ranked()
        for other in ranked:
            # A mere container of a more detailed list needs no note, since that list gets its own.
            fuller = (c for c in ranked if c.detail > other.detail)
            if not other.detail or any(map(other.only_wraps, [*chosen, *fuller])):
                continue
            name = quoted(other.name)
            if other.coups > 1 and any(map(other.repeats, chosen)):
                log.note("skipped", _("The list {name} repeats coups that were read.", name=name))
            elif by_user or other.rank == _LONE_RESULT:
                log.note("skipped", _("The list {name} was not read.", name=name))
            else:
                message = _(
                    "The list {name} was not read, and may hold coups. Choose the list to read.",
                    name=name,
                )
                log.note("left_over", with_option(message, Settings(sheet=other.name).options()))
