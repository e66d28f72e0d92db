"""What an audit reports, and the log that collects it.

A *fault* is something that the file has wrong. The user sees each as a `Finding`, and those with
one cause as a `Pattern`. A `Note` says anything else about the file. A *place* is where in the file
one of these applies, such as "line 3".
"""

from collections import Counter
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from baccarat.history.limits import MOST_FINDINGS
from baccarat.i18n import N_, _, printable, prose, quoted

FaultKind: TypeAlias = Literal[
    "draw", "total", "winner", "multiplier", "payout", "shoe", "duplicate", "unreadable"
]
# What a note is about: how the file was read; rows without coups that were skipped; game data that
# was not read ("left_over", which makes the verdict "partial"); a check that could not be made; or
# something else that is worth a mention.
Topic: TypeAlias = Literal["reading", "skipped", "left_over", "unchecked", "mention"]
# The log also takes "incomplete", for something that the file records but that could not be
# checked, such as a win whose multipliers are missing. It is shown as "unchecked", and makes the
# verdict "partial".
LoggedTopic: TypeAlias = Topic | Literal["incomplete"]
# A message and its arguments, like (LINE, 3). Few places are ever shown, so each is formatted only
# when it is needed.
Place: TypeAlias = tuple[object, ...]

LINE, ROW, INDEX = N_("line {0}"), N_("row {0}"), N_("index {0}")
SHEET_ROW = N_("sheet {0}, row {1}")
# How many places are kept for each cause or note.
EXAMPLES = 5
MOST_NOTES = 200
# Whether messages suggest command-line options. The page turns this off.
naming_options: ContextVar[bool] = ContextVar("naming_options", default=True)


def place_words(place: Place) -> str:
    wording, *parts = place
    shown = (place_words(p) if isinstance(p, tuple) else printable(p) for p in parts)
    return _(str(wording)).format(*shown)


def place_writer() -> Callable[[Place], str]:
    """Return a faster `place_words` for long files, which translates "line" only once."""
    before, _number, after = _(LINE).partition("{0}")
    return lambda place: f"{before}{place[1]}{after}" if place[0] is LINE else place_words(place)


def with_option(sentence: str, option: str) -> str:
    """Return the sentence, followed at the command line by the option that acts on it."""
    return f"{sentence} " + _("Use {option}", option=option) if naming_options.get() else sentence


class Unreadable(Exception):
    """A cell cannot be read. The message says why, for the user."""


def unreadable(text: str, name: str, kind: str) -> Unreadable:
    message = _("{text} in the column {name} cannot be read as {kind}.")
    return Unreadable(message.format(text=quoted(text), name=quoted(name), kind=kind))


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault. `record` is the position among the file's coups, from 1.

    It is `inferred` if it depends on a column whose role neither a heading nor an option stated.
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
    """Something worth knowing that is not a fault. `count` is 0 if it is about the whole file."""

    topic: Topic
    message: str
    count: int
    places: tuple[str, ...]


class Fault(NamedTuple):
    """A fault as a check reports it to the log.

    Faults with the same `kind` and `cause` are counted together. The cause is an untranslated
    message or, for a wrong draw, the `Deal`. `describe` is called only for the faults that are
    listed.
    """

    kind: FaultKind
    cause: Hashable
    describe: Callable[[], str]


@dataclass(slots=True)
class Occurrences:
    """How often something happened, and the coup number and place of its first few examples."""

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
    """Collects faults and notes.

    It counts them all, but keeps only a bounded number of examples.
    """

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.causes: dict[tuple[FaultKind, Hashable], Occurrences] = {}
        self.checked: Counter[str] = Counter()
        # For each kind of fault, a sentence that names the inferred columns on which it depends.
        self.caveats: dict[str, str] = {}
        self.why_incomplete: str | None = None  # The first note that was "incomplete".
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

    def note(self, topic: LoggedTopic, message: str, place: Place | None = None) -> None:
        if topic == "incomplete":
            topic, self.why_incomplete = "unchecked", self.why_incomplete or message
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
