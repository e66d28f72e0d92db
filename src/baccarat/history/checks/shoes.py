"""Following a file's coups from shoe to shoe: repeated numbers, and too many copies of a card."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import TypeAlias

from baccarat.game.cards import RANK_VALUES, SUITS
from baccarat.game.drawing import Side
from baccarat.history.cells.words import ANY_TEN, CARDS, Held, faces
from baccarat.history.findings import Fault, Log, Place, place_words
from baccarat.history.limits import LONGEST_SHOE, OPEN_SHOES
from baccarat.history.rows.records import Record
from baccarat.i18n import N_, _, number, printable
from baccarat.roads.results import Result

# The record's position and place, the winner, the two hands, and the pairs as stated.
Entry: TypeAlias = tuple[int, Place, Side | None, Held, Held, tuple[bool | None, bool | None]]
_FAR_BACK = 40  # A number this far below the last starts a shoe that was joined late.
_TENS = "10/J/Q/K"


def _kinds(card: int) -> list[tuple[str, int]]:
    """What this card is a copy of, each with how many one deck holds."""
    rank, suit = CARDS[card].rank, CARDS[card].suit
    kinds = [(faces([card]), 1)] if suit else []
    if card != ANY_TEN:
        kinds.append((rank.replace("T", "10"), len(SUITS)))
    if not RANK_VALUES[rank]:
        kinds.append((_TENS, len(SUITS) * list(RANK_VALUES.values()).count(0)))
    return kinds


_KINDS = tuple(map(_kinds, range(len(CARDS))))
_WITH_SUITS = {index for index, card in enumerate(CARDS) if card.suit}


def is_pair(cards: Held) -> bool | None:
    if len(cards) < 2 or cards[0] == cards[1] == ANY_TEN:
        return None
    return CARDS[cards[0]].rank == CARDS[cards[1]].rank


@dataclass(slots=True)
class Shoe:
    """The coups of one shoe. If it is not `certain`, they may span shuffles."""

    name: str
    position: int
    certain: bool
    newest_first: bool
    entries: list[Entry] = field(default_factory=list)
    numbers: dict[int | str, Entry] = field(default_factory=dict)
    last_number: int | None = None
    day: str | None = None  # Of its first coup.
    spilled: bool = False  # Earlier coups were passed on, to keep memory bounded.

    def in_order(self) -> Sequence[Entry]:
        return self.entries[::-1] if self.newest_first else self.entries

    def results(self) -> list[Result]:
        return [
            Result(winner, bool(is_pair(p) if p else pairs[0]), bool(is_pair(b) if b else pairs[1]))
            for _record, _place, winner, p, b, pairs in self.in_order()
            if winner
        ]


def _tell_surplus(surplus: Sequence[tuple[str, int]]) -> str:
    message = _("This is copy {copy} of {card} in the shoe, which holds only {most}.")
    return " ".join(message.format(copy=most + 1, card=card, most=most) for card, most in surplus)


def _surplus(shoe: Shoe, decks: int) -> Iterator[tuple[Entry, list[tuple[str, int]]]]:
    """The coups at which a card first outnumbers what the shoe holds."""
    dealt = Counter(chain.from_iterable([entry[3] + entry[4] for entry in shoe.entries]))
    if dealt.keys() <= _WITH_SUITS and max(dealt.values(), default=0) <= decks:
        return
    copies: dict[tuple[str, int], int] = {}
    for card, count in dealt.items():
        for kind in _KINDS[card]:
            copies[kind] = copies.get(kind, 0) + count
    over = {kind: 0 for kind, count in copies.items() if count > kind[1] * decks}
    told: set[tuple[str, int]] = set()
    for entry in shoe.in_order() if over else ():
        found = []
        for card in entry[3] + entry[4]:
            for kind in filter(over.__contains__, _KINDS[card]):
                over[kind] += 1
                if over[kind] > kind[1] * decks and kind not in told:
                    found.append((kind[0], kind[1] * decks))
                    # Too many of one card is also too many of its rank: that is one fault.
                    told.update(_KINDS[card][_KINDS[card].index(kind) :])
        if found:
            yield entry, found


class Shoes:
    """Sorts coups into shoes, and hands each shoe to `finished` once it is over."""

    def __init__(self, decks: int, log: Log, finished: Callable[[Shoe], object]) -> None:
        self._decks, self._log, self._finished = decks, log, finished
        self._open: dict[tuple[str, ...], Shoe] = {}
        self._key: tuple[str, ...] | None = None
        self.current: Shoe | None = None
        self._marked = False  # Whether the file has shown where a shoe starts.
        self.newest_first = False
        self.count = self.coups = 0

    def shuffle(self) -> None:
        """The file marks a new shoe. Where shoes have names, those still decide."""
        self._marked = True
        if self._key is not None and not self._key[0]:
            self._close(self._key)
        self._key = self.current = None

    def close_all(self) -> None:
        for key in sorted(self._open, key=lambda key: self._open[key].position):
            self._close(key)
        self._key = self.current = None
        self._marked = False

    def _close(self, key: tuple[str, ...]) -> None:
        shoe = self._open.pop(key)
        if not key[0] and not shoe.spilled:
            cards = sum(len(entry[3] + entry[4]) or 4 for entry in shoe.entries)
            shoe.certain = self._marked and cards <= 52 * self._decks
        self._pass_on(shoe)

    def _pass_on(self, shoe: Shoe) -> None:
        with_cards = sum(1 for entry in shoe.entries if entry[3])
        if shoe.certain and not shoe.spilled:
            self._log.checked["shoe"] += with_cards
            for (record, place, *_rest), found in _surplus(shoe, self._decks):
                cause = N_("A shoe has more copies of a card than its decks hold.")
                tell = partial(_tell_surplus, found)
                self._log.fault(record, place, Fault("shoe", cause, tell))
        elif with_cards and not shoe.certain:
            message = _("Copies of a card: the file does not show where each shoe starts.")
            self._log.note("unchecked", message)
            first = next(_surplus(shoe, self._decks), None) if with_cards <= 100 else None
            if first and not shoe.spilled:
                message = _("If these coups are all from one shoe, it holds too many of a card.")
                self._log.note("mention", f"{message} {_tell_surplus(first[1])}", first[0][1])
        self._finished(shoe)

    def _start(self, key: tuple[str, ...]) -> Shoe:
        if key in self._open:
            self._close(key)
        if len(self._open) >= OPEN_SHOES:
            self._close(next(iter(self._open)))
        self.count += 1
        shoe = Shoe(key[0] or str(self.count), self.count, bool(key[0]), self.newest_first)
        self._open[key] = shoe
        return shoe

    def _starts_again(self, shoe: Shoe, record: Record) -> bool:
        now, last = record.number, shoe.last_number
        if not isinstance(now, int) or last is None:
            return False
        first = shoe.numbers.get(now)
        if first and record.player and first[3:5] == (record.player, record.banker):
            return False
        low, high = (last, now) if self.newest_first else (now, last)
        return low < high and (low <= 1 or high - low >= _FAR_BACK)

    def _shoe_of(self, record: Record) -> Shoe:
        key = record.shoe or self._key or ("",)
        shoe = self.current
        if shoe is None or key != self._key:
            shoe = self._open.pop(key, None)
            if shoe is None:
                shoe = self._start(key)
            else:
                self._open[key] = shoe  # Last in line to be closed.
                if key[0] and self._starts_again(shoe, record):
                    message = _("A shoe's name is used again, and taken to be a new shoe.")
                    self._log.note("reading", message, record.place)
                    shoe = self._start(key)
        # The date alone is not enough: a shoe may run past midnight.
        another_day = record.day and shoe.day and record.day != shoe.day
        if (another_day or not key[0]) and self._starts_again(shoe, record):
            message = _("The coup numbers start again, which is taken to be a new shoe.")
            self._log.note("reading", message, record.place)
            self._marked = True
            shoe = self._start(key)
        if not shoe.entries:
            shoe.day = record.day
        self._key, self.current = key, shoe
        return shoe

    def add(self, record: Record, winner: Side | None) -> None:
        """Take the latest of the `coups` counted so far."""
        position = self.coups
        shoe, label, player = self._shoe_of(record), record.number, record.player
        entry = position, record.place, winner, player, record.banker, record.pairs
        entries = shoe.entries
        if label is not None:
            self._log.checked["duplicate"] += 1
            if isinstance(label, int):
                shoe.last_number = label
            if (first := shoe.numbers.setdefault(label, entry)) is not entry:
                same = first[2:5] == entry[2:5]
                self._log.fault(position, record.place, _duplicate(label, first[1], same))
                if same:
                    return  # One coup written twice: its cards left the shoe only once.
        if player and entries and entries[-1][3] == player and entries[-1][4] == record.banker:
            message = _("The same cards came twice running. That can be chance, and is no fault.")
            self._log.note("mention", message, record.place)
        if len(entries) >= LONGEST_SHOE:
            self._pass_on(shoe)
            shoe.entries, shoe.spilled = [], True
            shoe.numbers = dict(list(shoe.numbers.items())[-LONGEST_SHOE // 10 :])
            if label is not None:
                message = _(
                    "Repeated numbers: in a shoe of over {most} coups, only nearby ones are found.",
                    most=number(LONGEST_SHOE),
                )
                self._log.note("unchecked", message)
        shoe.entries.append(entry)


def _duplicate(label: int | str, first: Place, same: bool) -> Fault:
    def tell() -> str:
        message = _("Coup {number} is already at {place}, and a shoe has each number once.")
        return message.format(number=printable(label), place=place_words(first))

    if same:
        return Fault("duplicate", N_("A coup is recorded twice."), tell)
    return Fault("duplicate", N_("Two different coups have one number."), tell)
