"""Rows as records of coups. A cell that cannot be read spoils only itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from operator import attrgetter, itemgetter
from typing import Generic, TypeVar

from baccarat.game.drawing import Side
from baccarat.history.cells import words as cells
from baccarat.history.cells.names import NEW_SHOE, REMARK, SUMMARY, VOID, name_key
from baccarat.history.cells.words import VALUES, Held
from baccarat.history.columns.hands import HandReader, Unreadable
from baccarat.history.columns.layout import Layout
from baccarat.history.findings import Place
from baccarat.history.formats.grids import Grid, Reading, Row
from baccarat.history.formats.lists import RESULT, split_results
from baccarat.history.limits import LONGEST_SHOE
from baccarat.i18n import _, quoted

Value = TypeVar("Value")
_FACTS = ("cards", "player_cards", "banker_cards", "player_total", "banker_total", "winner")
_COUP = attrgetter(
    *("shoe", "number", "player", "banker", "dealt"),
    *("player_total", "banker_total", "winner", "pairs", "natural"),
)
_MARKS = {"player_won": Side.PLAYER, "banker_won": Side.BANKER, "tie_won": Side.TIE}


@dataclass(slots=True)
class Record:
    """One coup as the file states it. What it does not state is None, or empty."""

    place: Place
    row: list[str]
    in_shoe_order: bool = False
    shoe: tuple[str, ...] | None = None  # The shoe's name, then its table's.
    number: int | str | None = None
    player: Held = ()
    banker: Held = ()
    player_total: int | None = None
    banker_total: int | None = None
    winner: Side | None = None
    pairs: tuple[bool | None, bool | None] = (None, None)
    problem: str | None = None
    dealt: tuple[Held, Held] | None = None  # By the shoe order, where hands are also given.
    natural: bool | None = None
    day: str | None = None


class BetRows:
    """Follows a file that has a row for each bet, and so may have several for a coup."""

    def __init__(self, layout: Layout) -> None:
        self._columns = layout.roles.get("bet", []) + layout.roles.get("stake", [])
        self._possible = "bet" in layout.roles
        self._coup: object = None
        self._bets: set[tuple[str, ...]] = set()

    def forget(self) -> None:
        self._coup = None

    def adds_a_bet(self, record: Record) -> bool:
        """Whether this is the coup of the row above, with a bet or stake that it has not had."""
        if not self._possible:
            return False
        if not record.row or (record.number is None and not record.player):
            self.forget()  # A winner alone does not tell one coup from the next.
            return False
        coup = _COUP(record)
        bet = tuple(cells.tidy(record.row[column]) for column in self._columns)
        if coup != self._coup or len(self._bets) > LONGEST_SHOE:
            self._coup, self._bets = coup, set()
        another = bool(self._bets) and bet not in self._bets
        self._bets.add(bet)
        return another


class _Known(dict[str, Value], Generic[Value]):
    """The reading of each text met lately. Faster than lru_cache, and as bounded."""

    def __init__(self, read: Callable[[str], Value]) -> None:
        self._read = read

    def __missing__(self, text: str) -> Value:
        if len(self) > 2000:
            self.clear()
        value = self[text] = self._read(text)
        return value


def _label(text: str) -> int | str | None:
    if (number := cells.read_whole(text)) is not None:
        return number
    return None if cells.is_blank(text) else text.strip()[:200]


class RecordReader:
    def __init__(self, grid: Grid, layout: Layout, reading: Reading) -> None:
        self._grid, self.layout, self._reading = grid, layout, reading
        self.hands = HandReader(grid, layout, reading)
        self.width, self._in_shoe_order = len(grid.names), "player_cards" not in layout.roles
        self._order = None
        if "cards" in layout.roles and not self._in_shoe_order:
            self._order = HandReader(grid, Layout({"cards": layout.roles["cards"]}), reading)
        self._natural_at = layout.column("natural")
        self._natural = self._cell("natural", cells.read_flag, _("yes or no"))
        self._name_keys = [name_key(name) if grid.named else "" for name in grid.names]
        self.labels = _Known(_label)
        self.shoe_cells = itemgetter(layout.column("shoe"), -1, *layout.roles.get("table", []))
        self.last_shoe_cells: tuple[str, ...] | None = None
        self._was_short = False
        self._flags = _Known(cells.read_flag)
        self._marks = [(layout.column(role), side) for role, side in _MARKS.items()]
        self.stated = itemgetter(*map(layout.column, ("player_total", "banker_total", "winner")))
        self.readers = (
            self._cell("player_total", partial(self._total, "player_total"), _("a total")),
            self._cell("banker_total", partial(self._total, "banker_total"), _("a total")),
            self._cell(
                "winner", lambda text: cells.read_winner(text, reading.codes), _("a winner")
            ),
        )
        self._facts = [c for role in (*_FACTS, *_MARKS) for c in layout.roles.get(role, [])]
        numbers = [
            n for text in grid.values(layout.column("coup")) if (n := _label(text)) or n == 0
        ]
        steps = [b - a for a, b in pairwise(n for n in numbers if isinstance(n, int)) if a != b]
        self.newest_first = "coup" in layout.roles and 2 * steps.count(-1) > max(2, len(steps))
        used = [*layout.stakes, *(c for columns in layout.roles.values() for c in columns)]
        self._last_is_used = self.width - 1 in used and layout.column("ignore") != self.width - 1

    def _total(self, role: str, text: str) -> int | None:
        if not self.layout.score:
            return cells.read_whole(text)
        score = cells.read_score(text)
        return score[self.layout.score.index(role)] if score else None

    def _cell(
        self, role: str, read: Callable[[str], Value | None], kind: str
    ) -> Callable[[str], Value | None]:
        def checked(text: str) -> Value | None:
            value = read(text)
            if value is None and not cells.is_blank(text):
                message = _(
                    "{text} in the column {name} cannot be read as {kind}.",
                    text=quoted(text),
                    name=quoted(self._grid.names[self.layout.column(role)]),
                    kind=kind,
                )
                if not self._grid.named and self.width == 1:
                    message = _("{text} is not a result.", text=quoted(text))
                raise Unreadable(message)
            return value

        return _Known(checked).__getitem__

    def _salvage(self, record: Record, reason: str) -> None:
        """Keep what can be read of the row."""
        record.problem = reason
        fields = ("player_total", "banker_total", "winner")
        for name, read, text in zip(fields, self.readers, self.stated(record.row), strict=True):
            try:
                setattr(record, name, read(text))
            except Unreadable:
                continue

    def _is_no_coup(self, record: Record) -> str | None:
        """Why a row with no readable hands is to be passed over: "" for one that is empty."""
        texts = [text for cell in record.row if (text := cells.tidy(cell))]
        facts = [
            text for c in self._facts if (text := cells.tidy(record.row[c])) not in cells.BLANKS
        ]
        if not texts:
            return ""
        if self._is_header(record.row):
            return _("The header again.")
        if any(map(SUMMARY.match, texts)):
            return _("A row of sums.")
        if any(map(VOID.fullmatch, facts)):
            return _("A coup marked as void.")
        stated = (record.player_total, record.banker_total, record.winner)
        if stated != (None, None, None):
            return None
        units = all(text[0] in "([" and not any(map(str.isdigit, text)) for text in texts)
        remark = units or REMARK.match(texts[0]) or any(map(NEW_SHOE.match, texts))
        numbered = isinstance(self.labels[record.row[self.layout.column("coup")]], int)
        if (
            numbered
            and not (remark or facts or record.problem)
            and "results" not in self.layout.roles
        ):
            if self._was_short or any(record.row[c].strip() for c in self.layout.stakes):
                record.problem = _("The coup has a number, but no cards, totals or winner.")
                return None
            return _("A coup number with nothing recorded.")
        return _("Text that holds no coup.") if remark or not facts else None

    def _is_header(self, row: Sequence[str]) -> bool:
        pairs = zip(map(name_key, row), self._name_keys, strict=False)
        return sum(cell == name != "" for cell, name in pairs) >= min(2, self.width)

    def _fitted(self, row: list[str]) -> bool:
        """Pad or trim the row to the header. False if its cells have slipped out of place."""
        slipped = self._last_is_used and any(cell.strip() for cell in row[self.width :])
        row[:] = (row + [""] * self.width)[: self.width]
        return not slipped

    def _winner_marked(self, record: Record) -> None:
        marked = [side for column, side in self._marks if self._flags[record.row[column]]]
        if len(marked) > 1:
            record.problem = _("More than one winner is marked.")
        elif marked:
            record.winner = marked[0]
        elif self._marks[2][0] < 0 and record.row[self._marks[0][0]].strip():
            record.winner = Side.TIE  # Neither hand won, and ties have no column.

    def _record(self, place: Place, row: list[str]) -> Record:
        count = len(row)
        self._was_short = 1 < count < self.width
        slipped = count != self.width and not self._fitted(row)
        row.append("")
        record = Record(place, row, self._in_shoe_order)
        if slipped:
            record.problem = _(
                "The row has {count} cells and the header has {width}. A cell that holds the "
                "separator must be in quotes.",
                count=count,
                width=self.width,
            )
            return record
        try:
            if self.hands.present:
                record.player, record.banker = self.hands.read(row)
            player, banker, winner = self.stated(row)
            read_player, read_banker, read_winner = self.readers
            record.player_total, record.banker_total = read_player(player), read_banker(banker)
            record.winner = read_winner(winner)
            if self._order:
                self._deal(record, self._order.read(row))
            if (natural := row[self._natural_at]) and not cells.is_blank(natural):
                record.natural = self._natural(natural)
        except Unreadable as reason:
            self._salvage(record, str(reason))
        if len(record.player) == 1 == len(record.banker):
            self._lone_totals(record)
        return record

    def _deal(self, record: Record, hands: tuple[Held, Held]) -> None:
        if not record.player:
            (record.player, record.banker), record.in_shoe_order = hands, True
        elif hands[0]:
            record.dealt = hands

    def _lone_totals(self, record: Record) -> None:
        """Some rows give totals in the columns where others give hands."""
        texts = (record.row[self.layout.column(f"{side}_cards")] for side in ("player", "banker"))
        if all(text.strip().isdigit() for text in texts) and record.player_total is None:
            record.player_total = VALUES[record.player[0]]
            record.banker_total = VALUES[record.banker[0]]
            record.player = record.banker = ()

    def _results(self, record: Record, text: str) -> Iterator[Record]:
        read = lru_cache(maxsize=64)(lambda entry: cells.read_winner(entry, self._reading.codes))
        for position, entry in enumerate(split_results(cells.tidy(text), self._reading.codes), 1):
            one = Record((RESULT, record.place, position), record.row, shoe=record.shoe)
            one.winner = read(entry)
            one.problem = None if one.winner else _("{text} is not a result.", text=quoted(entry))
            yield one

    def records(self, rows: Iterable[Row]) -> Iterator[Record | None]:
        """The coups in the file's order, with None wherever a new shoe is marked."""
        roles, labels, column = self.layout.roles, self.labels, self.layout.column
        coup_at, new_at, results_at = column("coup"), column("new_shoe"), column("results")
        pair_cells = itemgetter(column("player_pair"), column("banker_pair"))
        has_marks, has_pairs = "player_won" in roles, roles.keys() & {"player_pair", "banker_pair"}
        shoe = ("",) * (1 + len(roles.get("table", [])))
        for place, row in rows:
            if not isinstance(row, list):
                yield None if row is None else Record(place, [], problem=row)
                continue
            record = self._record(place, row)
            if has_marks and not record.problem:
                self._winner_marked(record)
            plain = record.player or record.winner or (results_at >= 0 and row[results_at].strip())
            if (record.problem or not plain) and (why := self._is_no_coup(record)) is not None:
                if any(NEW_SHOE.match(cells.tidy(c)) for c in row) and not self._is_header(row):
                    why = _("Marks a new shoe.")
                    yield None
                elif "shoe" in roles and self._is_header(row):
                    yield None  # Files joined end to end may each have a shoe 1.
                if why:
                    self._reading.log.note("skipped", why, place)
                continue
            if (now := self.shoe_cells(row)) != self.last_shoe_cells:
                # An empty cell, as under a merged one, continues the cell above.
                self.last_shoe_cells, read = now, [labels[text] for text in now[:1] + now[2:]]
                shoe = tuple(a if b is None else str(b) for a, b in zip(shoe, read, strict=True))
            record.shoe, record.number = shoe, labels[row[coup_at]]
            if "date" in roles:
                record.day = cells.read_day(row[column("date")])
            if has_pairs:
                player, banker = (self._flags[t] if t.strip() else None for t in pair_cells(row))
                record.pairs = player, banker
            if results_at >= 0:
                yield None
                yield from self._results(record, row[results_at])
                continue
            if new_at >= 0 and self._flags[row[new_at]]:
                yield None
            yield record
