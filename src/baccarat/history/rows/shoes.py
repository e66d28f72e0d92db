"""Sort a file's coups into shoes.

The rows of several tables may be interleaved, so many shoes can be open at once. Each has a *key*:
the shoe's name, which is "" if the file gives none, followed by the names of its table.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from baccarat.game.drawing import Side
from baccarat.game.printed import Printed
from baccarat.game.table import Table
from baccarat.history.findings import Log, Place
from baccarat.history.limits import LONGEST_PAUSE, LONGEST_SHOE, OPEN_SHOES
from baccarat.history.rows.records import Record
from baccarat.history.rules.coup_facts import Hands, is_pair
from baccarat.history.rules.printed_cards import printed_cards, remove_printed
from baccarat.i18n import _, number
from baccarat.roads.results import Result

# If the coup number drops by this much, a new shoe has begun whose first coups are missing.
_FAR_BACK = 40
# How many shoes that were closed early are remembered, in order to warn if one continues.
_MOST_CLOSED = 20_000


@dataclass(slots=True)
class ShoeEntry:
    """The little that is kept of a coup until its shoe is over."""

    position: int  # The coup's position in the file.
    place: Place
    winner: Side | None
    # Player's cards and then Banker's. Thousands of entries are held at once, and as tuples their
    # cards would push the audit's tables out of the processor's cache.
    cards: bytes
    player_count: int
    pairs: tuple[bool | None, bool | None]  # The pairs as the file marks them.

    @property
    def hands(self) -> Hands:
        return tuple(self.cards[: self.player_count]), tuple(self.cards[self.player_count :])

    def same_coup(self, other: "ShoeEntry") -> bool:
        return (self.winner, self.hands) == (other.winner, other.hands)


@dataclass(slots=True)
class RecordedShoe:
    """The coups of one shoe. If `certain` is false, they may really be from several shoes."""

    name: str
    position: int
    certain: bool
    newest_first: bool
    entries: list[ShoeEntry] = field(default_factory=list)
    numbers: dict[int | str, ShoeEntry] = field(default_factory=dict)
    # Each number that came again, with the coup that had it first and the one that repeats it.
    repeated_numbers: list[tuple[int | str, ShoeEntry, ShoeEntry]] = field(default_factory=list)
    last_position: int = 0
    last_number: int | None = None
    next_number: int | None = None
    day: str | None = None  # The date of the first coup.
    # Whether earlier coups have been handed on and dropped, to keep memory bounded.
    spilled: bool = False

    def spill(self) -> None:
        """Drop the coups so far, but keep the latest numbers so that nearby repeats are found."""
        self.entries, self.repeated_numbers, self.spilled = [], [], True
        self.numbers = dict(list(self.numbers.items())[-LONGEST_SHOE // 10 :])

    def in_order(self) -> Sequence[ShoeEntry]:
        """Return the coups in the order in which they were played."""
        return self.entries[::-1] if self.newest_first else self.entries

    def without_printed(self, printed: Printed) -> Sequence[ShoeEntry]:
        """Return the coups in order, each with only the cards that came from the shoe."""
        if not (on_felt := printed_cards(printed)):
            return self.in_order()
        entries = []
        for entry in self.in_order():
            player, banker = remove_printed(entry.hands, on_felt)
            entries.append(replace(entry, cards=bytes(player + banker), player_count=len(player)))
        return entries

    def results(self) -> list[Result]:
        return [
            Result(e.winner, *map(bool, map(is_pair, e.hands) if e.cards else e.pairs))
            for e in self.in_order()
            if e.winner
        ]


class ShoeSorter:
    """Sorts coups into shoes, and hands each shoe to `finished` once it is over."""

    def __init__(self, table: Table, log: Log, finished: Callable[[RecordedShoe], object]) -> None:
        self._table, self._log, self._on_finished = table, log, finished
        self._open_shoes: dict[tuple[str, ...], RecordedShoe] = {}
        # The hashes of the keys of shoes that were closed for being idle or too many.
        self._closed_early: dict[int, None] = {}
        self._name = ""  # The name in the last mark for a new shoe.
        self._key: tuple[str, ...] | None = None
        self.current: RecordedShoe | None = None
        self._starts_are_marked = False  # Whether the file has shown where a shoe starts.
        self.newest_first = False
        self.count = self.coups = self.numbered_coups = 0
        self.all_marked = True  # Whether the file has shown where every shoe starts.

    def shuffle(self, name: str) -> None:
        """Handle a mark for a new shoe.

        This ends the current shoe, unless a column names that shoe, in which case it may continue.
        """
        self._starts_are_marked, self._name = True, name
        if self._key is not None and not self._key[0]:
            self._close(self._key)
        self._key = self.current = None

    def close_all(self) -> None:
        for key in sorted(self._open_shoes, key=lambda key: self._open_shoes[key].position):
            self._close(key)
        self._key = self.current = None
        self._starts_are_marked, self._name = False, ""
        self._closed_early.clear()

    def _close(self, key: tuple[str, ...]) -> None:
        shoe = self._open_shoes.pop(key)
        if not key[0] and not shoe.spilled:
            # Unnamed coups are surely from one shoe only if their cards fit in one. A coup whose
            # cards are not recorded takes at least four, and printed cards are not in the shoe.
            printed = sum(map(bool, self._table.printed))
            cards = sum((len(entry.cards) or 4) - printed for entry in shoe.entries)
            shoe.certain = self._starts_are_marked and cards <= 52 * self._table.decks
        self.all_marked &= shoe.certain
        self._on_finished(shoe)

    def _start(self, key: tuple[str, ...]) -> RecordedShoe:
        if key in self._open_shoes:
            self._close(key)
        while self._open_shoes:
            idlest, shoe = next(iter(self._open_shoes.items()))
            if (
                len(self._open_shoes) < OPEN_SHOES
                and self.coups - shoe.last_position < LONGEST_PAUSE
            ):
                break
            self._close(idlest)
            self._closed_early[hash(idlest)] = None
        if len(self._closed_early) > _MOST_CLOSED:
            del self._closed_early[next(iter(self._closed_early))]
        self.count += 1
        shoe = RecordedShoe(
            key[0] or self._name or str(self.count), self.count, bool(key[0]), self.newest_first
        )
        self._open_shoes[key] = shoe
        return shoe

    def _starts_again(self, shoe: RecordedShoe, record: Record) -> bool:
        """Return whether the record's number shows that the shoe's numbering has started again."""
        now, last = record.number, shoe.last_number
        if not isinstance(now, int) or last is None:
            return False
        first = shoe.numbers.get(now)
        # The same number with the same cards is a duplicate, and not a new shoe.
        if first and record.hands[0] and first.hands == record.hands:
            return False
        low, high = (last, now) if self.newest_first else (now, last)
        return low < high and (low <= 1 or high - low >= _FAR_BACK)

    def _shoe_of(self, record: Record) -> RecordedShoe:
        """Return the open shoe that the record belongs to, or start a new one."""
        key = record.shoe or self._key or ("",)
        shoe = self.current
        if shoe is None or key != self._key:
            shoe = self._open_shoes.pop(key, None)
            if shoe is None:
                if hash(key) in self._closed_early and record.number not in (0, 1):
                    message = _(
                        "A shoe goes on after a pause of over {pause} coups or {shoes} other "
                        "shoes, so its parts were checked apart. Sort the file by table and shoe."
                    )
                    limits = {"pause": number(LONGEST_PAUSE), "shoes": number(OPEN_SHOES)}
                    self._log.note("left_over", message.format(**limits), record.place)
                shoe = self._start(key)
            else:
                self._open_shoes[key] = shoe  # Inserting it again makes it the last to be closed.
                if key[0] and self._starts_again(shoe, record):
                    message = _("A shoe's name is used again, and taken to be a new shoe.")
                    self._log.note("reading", message, record.place)
                    shoe = self._start(key)
        # The date alone is not enough: a shoe may run past midnight.
        another_day = record.day and shoe.day and record.day != shoe.day
        if (another_day or not key[0]) and self._starts_again(shoe, record):
            message = _("The coup numbers start again, which is taken to be a new shoe.")
            self._log.note("reading", message, record.place)
            self._starts_are_marked = True
            shoe = self._start(key)
        if not shoe.entries:
            shoe.day = record.day
        self._key, self.current = key, shoe
        return shoe

    def add(self, record: Record) -> None:
        """Put the file's next coup in its shoe, which becomes the `current` one."""
        shoe, label = self.current, record.number
        # Most coups simply have the next number in the current shoe, and need no search.
        if not (shoe and record.shoe is self._key and label == shoe.next_number and label):
            shoe = self._shoe_of(record)
        if len(shoe.entries) + len(shoe.repeated_numbers) >= LONGEST_SHOE:
            self._on_finished(shoe)
            shoe.spill()
        self.coups = shoe.last_position = position = self.coups + 1
        player, banker = record.hands
        cards, pairs = bytes(player + banker), record.stated.pairs
        entry = ShoeEntry(position, record.place, record.winner, cards, len(player), pairs)
        if label is not None:
            self.numbered_coups += 1
            if isinstance(label, int):
                shoe.last_number, shoe.next_number = label, label + (-1 if shoe.newest_first else 1)
            if (first := shoe.numbers.setdefault(label, entry)) is not entry:
                shoe.repeated_numbers.append((label, first, entry))
                if entry.same_coup(first):
                    # The same coup was written twice, so its cards must not be counted again.
                    return
        shoe.entries.append(entry)
