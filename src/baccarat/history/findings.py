"""What an audit has to say, and where in the file it applies."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from baccarat.history.limits import MOST_FINDINGS
from baccarat.i18n import N_, _, printable, prose, quoted

FaultKind: TypeAlias = Literal[
    "draw", "total", "winner", "payout", "shoe", "duplicate", "unreadable"
]
Topic: TypeAlias = Literal["reading", "skipped", "left_over", "unchecked", "mention"]
# A wording and its numbers. Few places are ever shown, so they are put into words late.
Place: TypeAlias = tuple[object, ...]

LINE, ROW, INDEX = N_("line {0}"), N_("row {0}"), N_("index {0}")
SHEET_ROW = N_("sheet {0}, row {1}")
EXAMPLES = 5
MOST_NOTES = 200
# Off for the page, whose user has no command line.
naming_options: ContextVar[bool] = ContextVar("naming_options", default=True)


def place_words(place: Place) -> str:
    wording, *parts = place
    shown = (place_words(p) if isinstance(p, tuple) else printable(p) for p in parts)
    return _(str(wording)).format(*shown)


def place_writer() -> Callable[[Place], str]:
    """`place_words` for a million places: the usual wording is translated only once."""
    before, _number, after = _(LINE).partition("{0}")
    return lambda place: f"{before}{place[1]}{after}" if place[0] is LINE else place_words(place)


def with_option(sentence: str, option: str) -> str:
    """The sentence, and for those at a command line the option that does what it says."""
    return f"{sentence} " + _("Use {option}", option=option) if naming_options.get() else sentence


class Unreadable(Exception):
    """Why a cell cannot be read, in words."""


def unreadable(text: str, name: str, kind: str) -> Unreadable:
    message = _("{text} in the column {name} cannot be read as {kind}.")
    return Unreadable(message.format(text=quoted(text), name=quoted(name), kind=kind))


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault. `record` is the position among the file's coups, from 1.

    It is `inferred` if it rests on a reading that no name in the file and no option stated.
    """

    record: int
    place: str
    kind: FaultKind
    message: str
    inferred: bool = False


@dataclass(frozen=True, slots=True)
class Pattern:
    """The faults that share a cause, and the first few places."""

    kind: FaultKind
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

    kind: FaultKind
    cause: Hashable
    describe: Callable[[], str]


@dataclass(slots=True)
class Occurrences:
    count: int = 0
    first: list[tuple[int, Place]] = field(default_factory=list)

    def add(self, record: int, place: Place) -> None:
        self.count += 1
        if len(self.first) < EXAMPLES:
            self.first.append((record, place))


def pattern_of(kind: FaultKind, message: str, *causes: Occurrences) -> Pattern:
    first = sorted(
        (example for occurrences in causes for example in occurrences.first),
        key=lambda example: example[0],
    )
    places = tuple(place_words(place) for _record, place in first[:EXAMPLES])
    return Pattern(kind, message, sum(occurrences.count for occurrences in causes), places)


class Log:
    """Counts everything, and keeps a bounded number of examples."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.causes: dict[tuple[FaultKind, Hashable], Occurrences] = {}
        self.checked: Counter[str] = Counter()
        self.caveats: dict[str, str] = {}  # By kind: the inference that such a fault rests on.
        self._notes: dict[tuple[Topic, str], Occurrences] = {}

    def fault(self, record: int, place: Place, fault: Fault) -> None:
        if (occurrences := self.causes.get(fault[:2])) is None:
            occurrences = self.causes[fault[:2]] = Occurrences()
        occurrences.add(record, place)
        if len(self.findings) < MOST_FINDINGS:
            caveat = self.caveats.get(fault.kind, "")
            message = prose([fault.describe(), caveat]).strip()
            self.findings.append(
                Finding(record, place_words(place), fault.kind, message, bool(caveat))
            )

    def note(self, topic: Topic, message: str, place: Place | None = None) -> None:
        if (occurrences := self._notes.get((topic, message))) is None:
            if len(self._notes) >= MOST_NOTES:
                message = _("There were more notes than can be listed.")
            occurrences = self._notes.setdefault((topic, message), Occurrences())
        if place:
            occurrences.add(0, place)

    def notes(self) -> tuple[Note, ...]:
        return tuple(
            Note(
                topic,
                message,
                occurrences.count,
                tuple(place_words(p) for _record, p in occurrences.first),
            )
            for (topic, message), occurrences in self._notes.items()
        )
