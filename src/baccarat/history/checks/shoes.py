"""Following a file's coups from shoe to shoe: repeated numbers, and too many copies of a card."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from baccarat.game.cards import RANK_VALUES, SUITS
from baccarat.game.drawing import Side
from baccarat.history.cells.cards import ANY_TEN, CARDS, faces
from baccarat.history.findings import Fault, Log, Place, place_words
from baccarat.history.limits import LONGEST_PAUSE, LONGEST_SHOE, OPEN_SHOES
from baccarat.history.rows.records import Record
from baccarat.history.rules.rulings import Hands, is_pair
from baccarat.i18n import N_, _, number, printable, prose
from baccarat.roads.results import Result

_FAR_BACK = 40  # A number this far below the last starts a shoe that was joined late.
_MOST_CLOSED = 20_000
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


@dataclass(slots=True)
class Entry:
    position: int  # Among the file's coups.
    place: Place
    winner: Side | None
    hands: Hands
    pairs: tuple[object, object]  # As stated.


@dataclass(slots=True)
class Shoe:
    """The coups of one shoe. If it is not `certain`, they may span shuffles."""

    name: str
    position: int
    certain: bool
    newest_first: bool
    entries: list[Entry] = field(default_factory=list)
    cards: list[int] = field(default_factory=list)  # Of the entries.
    with_cards: int = 0  # How many of the entries have some.
    numbers: dict[int | str, Entry] = field(default_factory=dict)
    last_number: int | None = None
    next_number: int | None = None
    day: str | None = None  # Of its first coup.
    spilled: bool = False  # Earlier coups were passed on, to keep memory bounded.

    def in_order(self) -> Sequence[Entry]:
        return self.entries[::-1] if self.newest_first else self.entries

    def results(self) -> list[Result]:
        return [
            Result(e.winner, *map(bool, map(is_pair, e.hands) if e.hands[0] else e.pairs))
            for e in self.in_order()
            if e.winner
        ]


def _tell_surplus(surplus: Sequence[tuple[str, int]]) -> str:
    message = _("This is copy {copy} of {card} in the shoe, which holds only {most}.")
    return prose(message.format(copy=most + 1, card=card, most=most) for card, most in surplus)


def _surplus(shoe: Shoe, decks: int) -> Iterator[tuple[Entry, list[tuple[str, int]]]]:
    """The coups at which a card first outnumbers what the shoe holds."""
    dealt = Counter(shoe.cards)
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
        for card in chain(*entry.hands):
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
        self._closed_early: dict[int, None] = {}  # The hashes of their keys.
        self._name = ""  # Of the shoe that was last marked.
        self._key: tuple[str, ...] | None = None
        self.current: Shoe | None = None
        self._marked = False  # Whether the file has shown where a shoe starts.
        self.newest_first = False
        self.count = self.coups = self.numbered = 0
        self.all_marked = True  # Whether the file has shown where every shoe starts.

    def shuffle(self, name: str) -> None:
        """The file marks a new shoe. Where shoes have names, those still decide."""
        self._marked, self._name = True, name
        if self._key is not None and not self._key[0]:
            self._close(self._key)
        self._key = self.current = None

    def close_all(self) -> None:
        for key in sorted(self._open, key=lambda key: self._open[key].position):
            self._close(key)
        self._key = self.current = None
        self._marked, self._name = False, ""
        self._closed_early.clear()

    def _close(self, key: tuple[str, ...]) -> None:
        shoe = self._open.pop(key)
        if not key[0] and not shoe.spilled:
            cards = len(shoe.cards) + 4 * (len(shoe.entries) - shoe.with_cards)
            shoe.certain = self._marked and cards <= 52 * self._decks
        self.all_marked &= shoe.certain
        self._pass_on(shoe)

    def _pass_on(self, shoe: Shoe) -> None:
        with_cards = shoe.with_cards
        if shoe.certain and not shoe.spilled:
            self._log.checked["shoe"] += with_cards
            for entry, found in _surplus(shoe, self._decks):
                cause = N_("A shoe has more copies of a card than its decks hold.")
                tell = partial(_tell_surplus, found)
                self._log.fault(entry.position, entry.place, Fault("shoe", cause, tell))
        elif with_cards and not shoe.certain:
            message = _("Copies of a card: the file does not show where each shoe starts.")
            self._log.note("unchecked", message)
            first = next(_surplus(shoe, self._decks), None) if with_cards <= 100 else None
            if first and not shoe.spilled:
                message = _("If these coups are all from one shoe, it holds too many of a card.")
                self._log.note("mention", prose([message, _tell_surplus(first[1])]), first[0].place)
        self._finished(shoe)

    def _start(self, key: tuple[str, ...]) -> Shoe:
        if key in self._open:
            self._close(key)
        while self._open:
            idlest, shoe = next(iter(self._open.items()))
            if (
                len(self._open) < OPEN_SHOES
                and self.coups - shoe.entries[-1].position <= LONGEST_PAUSE
            ):
                break
            self._close(idlest)
            self._closed_early[hash(idlest)] = None
        if len(self._closed_early) > _MOST_CLOSED:
            del self._closed_early[next(iter(self._closed_early))]
        self.count += 1
        shoe = Shoe(
            key[0] or self._name or str(self.count), self.count, bool(key[0]), self.newest_first
        )
        self._open[key] = shoe
        return shoe

    def _starts_again(self, shoe: Shoe, record: Record) -> bool:
        now, last = record.number, shoe.last_number
        if not isinstance(now, int) or last is None:
            return False
        first = shoe.numbers.get(now)
        if first and record.hands[0] and first.hands == record.hands:
            return False
        low, high = (last, now) if self.newest_first else (now, last)
        return low < high and (low <= 1 or high - low >= _FAR_BACK)

    def _shoe_of(self, record: Record) -> Shoe:
        key = record.shoe or self._key or ("",)
        shoe = self.current
        if shoe is None or key != self._key:
            shoe = self._open.pop(key, None)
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
        shoe, label, hands = self.current, record.number, record.hands
        if not (shoe and record.shoe is self._key and label == shoe.next_number and label):
            shoe = self._shoe_of(record)
        entry = Entry(position, record.place, winner, hands, record.stated.pairs)
        entries = shoe.entries
        if label is not None:
            self.numbered += 1
            if isinstance(label, int):
                shoe.last_number, shoe.next_number = label, label + (-1 if shoe.newest_first else 1)
            if (first := shoe.numbers.setdefault(label, entry)) is not entry:
                same = (first.winner, first.hands) == (winner, hands)
                self._log.fault(position, record.place, _duplicate(label, first.place, same))
                if same:
                    return  # One coup written twice: its cards left the shoe only once.
        if entries and entries[-1].hands == hands and hands[0]:
            message = _("The same cards came twice running. That can be chance, and is no fault.")
            self._log.note("mention", message, record.place)
        if len(entries) >= LONGEST_SHOE:
            self._pass_on(shoe)
            shoe.entries, shoe.cards, shoe.with_cards, shoe.spilled = [], [], 0, True
            shoe.numbers = dict(list(shoe.numbers.items())[-LONGEST_SHOE // 10 :])
            if label is not None:
                message = _(
                    "Repeated numbers: in a shoe of over {most} coups, only nearby ones are found.",
                    most=number(LONGEST_SHOE),
                )
                self._log.note("unchecked", message)
        shoe.entries.append(entry)
        if hands[0]:
            shoe.cards += hands[0] + hands[1]
            shoe.with_cards += 1


def _duplicate(label: int | str, first: Place, same: bool) -> Fault:
    def tell() -> str:
        message = _("Coup {number} is already at {place}, and a shoe has each number once.")
        return message.format(number=printable(label), place=place_words(first))

    if same:
        return Fault("duplicate", N_("A coup is recorded twice."), tell)
    return Fault("duplicate", N_("Two different coups have one number."), tell)
