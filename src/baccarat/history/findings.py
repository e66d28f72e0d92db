"""What an audit has to say, and where in the file it applies."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from baccarat.history.limits import MOST_FINDINGS
from baccarat.i18n import N_, _, printable

Kind: TypeAlias = Literal["draw", "total", "winner", "payout", "shoe", "duplicate", "unreadable"]
Topic: TypeAlias = Literal["reading", "skipped", "unchecked", "mention"]
# A wording and its numbers. Few places are ever shown, so they are put into words late.
Place: TypeAlias = tuple[object, ...]

LINE, ROW, INDEX = N_("line {0}"), N_("row {0}"), N_("index {0}")
_SIDES = {"player": N_("Player"), "banker": N_("Banker"), "tie": N_("Tie")}
EXAMPLES = 5
MOST_NOTES = 200


def place_words(place: Place) -> str:
    wording, *parts = place
    shown = (place_words(p) if isinstance(p, tuple) else printable(p) for p in parts)
    return _(str(wording)).format(*shown)


def hand_name(side: str) -> str:
    return _(_SIDES[side])


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault. `record` is the position among the file's coups, from 1."""

    record: int
    place: str
    kind: Kind
    message: str


@dataclass(frozen=True, slots=True)
class Pattern:
    """The faults that share a cause, and the first few places."""

    kind: Kind
    message: str
    count: int
    places: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Note:
    """Something worth knowing that is no fault. `count` is 0 if it is about the whole file."""

    topic: Topic
    message: str
    count: int
    places: tuple[str, ...]


class Fault(NamedTuple):
    """A cause, which is a message for translation or a key, and how to tell this one case."""

    kind: Kind
    cause: Hashable
    tell: Callable[[], str]


@dataclass(slots=True)
class Tally:
    count: int = 0
    first: list[tuple[int, Place]] = field(default_factory=list)

    def add(self, record: int, place: Place) -> None:
        self.count += 1
        if len(self.first) < EXAMPLES:
            self.first.append((record, place))


def pattern_of(kind: Kind, message: str, *tallies: Tally) -> Pattern:
    first = sorted((case for tally in tallies for case in tally.first), key=lambda case: case[0])
    places = tuple(place_words(place) for _record, place in first[:EXAMPLES])
    return Pattern(kind, message, sum(tally.count for tally in tallies), places)


class Log:
    """Counts everything, and keeps a bounded number of examples."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.causes: dict[tuple[Kind, Hashable], Tally] = {}
        self.checked: Counter[str] = Counter()
        self._notes: dict[tuple[Topic, str], Tally] = {}

    def fault(self, record: int, place: Place, fault: Fault) -> None:
        if (tally := self.causes.get(fault[:2])) is None:
            tally = self.causes[fault[:2]] = Tally()
        tally.add(record, place)
        if len(self.findings) < MOST_FINDINGS:
            self.findings.append(Finding(record, place_words(place), fault.kind, fault.tell()))

    def note(self, topic: Topic, message: str, place: Place | None = None) -> None:
        if (tally := self._notes.get((topic, message))) is None:
            if len(self._notes) >= MOST_NOTES:
                message = _("There were more notes than can be listed.")
            tally = self._notes.setdefault((topic, message), Tally())
        if place:
            tally.add(0, place)

    def notes(self) -> tuple[Note, ...]:
        return tuple(
            Note(topic, message, tally.count, tuple(place_words(p) for _record, p in tally.first))
            for (topic, message), tally in self._notes.items()
        )
