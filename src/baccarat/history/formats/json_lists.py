"""Every list in some JSON that could be the coups, and choosing the one that is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from baccarat.errors import unknown
from baccarat.history.cells.cards import read_cards
from baccarat.history.cells.names import proposal_of, senses
from baccarat.history.cells.words import Codes, read_status, read_winner, tidy
from baccarat.history.doubts import Doubt
from baccarat.history.findings import INDEX, LINE, Log, Place, advice
from baccarat.history.formats.headers import shape
from baccarat.history.formats.json_cells import cell_of, cells_in, records_of_columns
from baccarat.history.formats.json_values import OPENED, Broken, Piece
from baccarat.history.formats.lists import split_results
from baccarat.history.limits import DEEPEST_NESTING, MOST_COLUMNS, SAMPLE_ROWS, too_deep
from baccarat.history.settings import Settings
from baccarat.i18n import N_, _, all_of, quoted

INSIDE, KEY = N_("{0}, in {1}"), N_("key {0}")
Path: TypeAlias = tuple[str | int, ...]
Route: TypeAlias = tuple[str, ...]  # A path with EACH for its indices and numbered keys.
EACH = "*"
# How much a record tells of a coup.
NOTHING, RUN, RESULT, TOTALS, CARDS = range(5)


class Batch(NamedTuple):
    """Records along one route: a `whole` list, or else one record of a list that is streamed."""

    route: Route
    line: int | None
    path: Path  # Of the list.
    records: Sequence[tuple[str | int, Any]]
    whole: bool
    owner: dict[str, str]  # The table and the shoe, where the objects around the list name them.

    def place(self, key: str | int) -> Place:
        if not self.path:
            return (LINE, self.line) if self.line else (INDEX, key)
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path[1:])
        outer = "".join(steps).lstrip(".")
        place: Place = (INDEX, key) if isinstance(key, int) else (KEY, key)
        place = (INSIDE, place, outer) if outer else place
        return (INSIDE, place, (LINE, self.line)) if self.line else place


def route_name(route: Route) -> str:
    return ".".join(step for step in route if step != EACH) or "."


def _members(value: Any, route: Route) -> Sequence[tuple[str | int, Any]]:
    """The records that a list holds, or an object that is used as one."""
    if isinstance(value, list):
        if any(isinstance(item, list | dict) for item in value):
            return list(enumerate(value))
        named = not route or {"winner", "results"} & set(proposal_of(route[-1]).roles)
        results = 2 * sum(shape(cell_of(item)[:200]) == "result" for item in value) > len(value)
        return list(enumerate(value)) if results or (named and route) else ()
    if records := records_of_columns(value):
        return list(enumerate(records))
    inner = [(key, item) for key, item in value.items() if isinstance(item, list | dict)]
    numbered = [(key, item) for key, item in inner if re.search(r"\d", key)]
    alike = len({frozenset(item) if isinstance(item, dict) else key for key, item in inner}) == 1
    return inner if alike and len(inner) > 3 else numbered if len(numbered) > 1 else ()


def _inside(value: Any, outer: Batch, leaves: Sequence[Route]) -> Iterator[Batch]:
    """The lists in a value. `outer` has its route and its path."""
    if not isinstance(value, list | dict) or outer.route in leaves:
        return
    if len(outer.path) > DEEPEST_NESTING:
        raise too_deep()
    fields = value if isinstance(value, dict) else {}
    owner = outer.owner | {
        roles[0]: item
        for key, item in fields.items()
        if isinstance(item, str) and (roles := proposal_of(key).roles) in (("table",), ("shoe",))
    }
    members = dict(_members(value, outer.route))
    if members:
        yield Batch(
            (*outer.route, EACH), outer.line, outer.path, list(members.items()), True, owner
        )
    by_columns = fields and members and isinstance(next(iter(members)), int)
    for key, item in (members if by_columns else {**fields, **members}).items():
        if isinstance(item, list | dict):
            step = EACH if key in members else str(key)
            inner = Batch((*outer.route, step), outer.line, (*outer.path, key), (), False, owner)
            yield from _inside(item, inner, leaves)


def batches_in(pieces: Iterable[Piece], leaves: Sequence[Route] = ()) -> Iterator[Batch]:
    """Records on the routes in `leaves` are not looked into."""
    routes: list[Route] = []  # Of the values that are open, from the top.
    for line, path, value in pieces:
        key, depth = path[-1], len(path) - 1
        is_record = isinstance(key, int) or isinstance(value, dict) or bool(re.search(r"\d", key))
        route = (*routes[depth - 1], EACH if is_record else str(key)) if depth else ()
        if value is OPENED:
            routes[depth:] = [route]
        if is_record or isinstance(value, Broken):
            yield Batch(route, line, path[:-1], [(key, value)], False, {})
        yield from _inside(value, Batch(route, line, path, (), False, {}), leaves)


def _told(record: Any, codes: Codes) -> tuple[int, str]:
    """How much a record tells of a coup, and the letter of its first result."""
    items = record if isinstance(record, list) else [record]
    cells = (
        list(cells_in(record).items())
        if isinstance(record, dict)
        else [("", cell_of(i)) for i in items]
    )
    cells = [(name, text[:200]) for name, text in cells[:MOST_COLUMNS] if text.strip("… ")]
    roles = {role for name, _text in cells for role in proposal_of(name).roles[:1]}
    hands = [
        len(read_cards(text) or ())
        for _name, text in cells
        if shape(text) == "hand" and re.search(r"[^\d\s,.:-]", text)
    ]
    winners = [read_winner(text, codes) for name, text in cells if "bet" not in senses(name)]
    letter = next((winner[0] for winner in winners if winner), "")
    sides = {role.partition("_")[0] for role in roles if not role.endswith(("_won", "_pair"))}
    if {"player", "banker"} <= sides or len(hands) > 1 or any(4 <= size <= 6 for size in hands):
        has_cards = any(shape(text) in ("hand", "card") for _name, text in cells)
        return CARDS if has_cards else TOTALS, letter
    if isinstance(record, list) and all(winners):
        return RUN, ""
    ledger = "winner" in roles and any(read_status(text) for _name, text in cells)
    if letter or ledger or roles & {"cards", "card_1", "player_won"}:
        return RESULT, letter
    runs = (split_results(tidy(text), codes)[:5] for _name, text in cells)
    is_run = any(run and all(read_winner(entry, codes) for entry in run) for run in runs)
    return RUN if is_run or "winner" in roles else NOTHING, ""


@dataclass(slots=True)
class Candidate:
    route: Route
    told: int = NOTHING
    records: int = 0
    coups: int = 0  # The records that tell something.
    longest: int = 0  # Of its whole lists.
    results: str = ""
    keys: set[str] = field(default_factory=set)

    @property
    def merit(self) -> tuple[bool, int]:
        """A lone record, such as a summary, gives way to a list."""
        return self.coups > 1, self.told

    def repeats(self, other: "Candidate") -> bool:
        return bool(self.results) and self.results in other.results

    def holds(self, other: "Candidate") -> bool:
        return other.route[: len(self.route)] == self.route


class Survey:
    def __init__(self, codes: Codes) -> None:
        self._codes = codes
        self.candidates: dict[Route, Candidate] = {}

    def add(self, batch: Batch) -> Candidate | None:
        if batch.route not in self.candidates and len(self.candidates) >= MOST_COLUMNS:
            useless = next((c for c in self.candidates.values() if not c.coups), None)
            del self.candidates[(useless or next(reversed(self.candidates.values()))).route]
        found = self.candidates.setdefault(batch.route, Candidate(batch.route))
        found.longest = max(found.longest, len(batch.records) if batch.whole else 0)
        for _key, record in batch.records:
            if (
                found.coups < SAMPLE_ROWS
                and record is not OPENED
                and not isinstance(record, Broken)
            ):
                told, letter = _told(record, self._codes)
                found.told, found.records = max(found.told, told), found.records + 1
                found.coups, found.results = found.coups + (told > NOTHING), found.results + letter
                if told and isinstance(record, dict) and len(found.keys) < MOST_COLUMNS:
                    found.keys.update(record)
        return found

    def choose(self, wanted: str | None) -> list[Candidate]:
        """The lists to read: those that the user named, or else those that tell the most."""
        found = sorted(self.candidates.values(), key=lambda c: (c.merit, c.coups, c.records))[::-1]
        names = {route_name(c.route): c for c in reversed(found) if c.records}
        if wanted is not None:
            if missing := [name for name in wanted.split(",") if name not in names]:
                raise unknown(
                    _("The JSON has no list {name}.", name=quoted(missing[0])),
                    wanted,
                    list(names)[-20:] or ["."],
                )
            return [names[name] for name in wanted.split(",")]
        chosen, rivals = found[:1], list[Candidate]()
        for other in found[1:]:
            best = chosen[0]
            of_bets = best.holds(other) and "bet" in senses(
                route_name(other.route[len(best.route) :])
            )
            if other.merit < best.merit or not other.told or of_bets or other.repeats(best):
                continue
            if other.holds(best) and "bet" in senses(route_name(best.route[len(other.route) :])):
                chosen[0] = other
            else:
                (
                    chosen if other.keys == best.keys != set() and not best.holds(other) else rivals
                ).append(other)
        if rivals:
            lists = list(dict.fromkeys(route_name(c.route) for c in chosen + rivals))[:5]
            nested = any(a.holds(b) or b.holds(a) for a in chosen for b in rivals)
            answers = lists if nested else [*lists, ",".join(lists)]
            reason = _(
                "The lists {names} could each be the coups.", names=all_of(map(quoted, lists))
            )
            raise Doubt(reason, (Settings(sheet=name) for name in answers))
        return chosen

    def account_for_the_rest(self, chosen: Sequence[Candidate], log: Log, asked: bool) -> None:
        names = ",".join(route_name(c.route) for c in chosen)
        for other in self.candidates.values():
            if other.told < RESULT or any(other.holds(c) or c.holds(other) for c in chosen):
                continue
            name = quoted(route_name(other.route))
            if any(map(other.repeats, chosen)) and other.coups > 1:
                log.note("skipped", _("The list {name} repeats coups that were read.", name=name))
            elif asked or other.merit == (False, RESULT):
                log.note("skipped", _("The list {name} was not read.", name=name))
            else:
                message = _(
                    "The list {name} was not read, and may hold coups. Choose the list to read."
                )
                log.note(
                    "left_over", advice(message.format(name=name), Settings(sheet=names).options())
                )
