"""Auditing a history, and drawing the roads of one of its shoes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import Literal, NamedTuple

from baccarat.errors import BaccaratError, unknown, using_file, within
from baccarat.game.bets import BetSource
from baccarat.game.files.bets import named_bets
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.table import Table
from baccarat.history.cells.words import read_codes, tidy
from baccarat.history.checks.checker import CHECKS, Pass
from baccarat.history.checks.shoes import Shoe
from baccarat.history.checks.statistics import Counts, Statistics
from baccarat.history.columns.layout import BetNames, Column, read_roles
from baccarat.history.findings import Finding, Note, Pattern
from baccarat.history.formats.grids import Reading
from baccarat.history.formats.sources import (
    FileIdentity,
    Progress,
    Source,
    opened,
    refuse_overwriting,
)
from baccarat.history.limits import LONGEST_SHOE
from baccarat.i18n import _, number, quoted
from baccarat.presentation.data import Json, Rows, plain
from baccarat.roads import Roads
from baccarat.roads.results import Result

SHOES_DRAWN = 10
COUPS_DRAWN = 150


@dataclass(frozen=True, slots=True)
class Audit:
    """What was found in a history. Its texts are in the language that was current for `audit`.

    `findings` lists the first thousand of the `faults`; `patterns` counts them all by cause.
    """

    name: str
    table: Table
    format: str
    encoding: str | None
    columns: tuple[Column, ...]
    coups: int
    shoes: int
    checked: Mapping[str, int]  # How many coups each kind of fault was looked for in.
    faults: int
    findings: tuple[Finding, ...]
    patterns: tuple[Pattern, ...]
    notes: tuple[Note, ...]
    statistics: Statistics
    _drawn: tuple[tuple[str, tuple[Result, ...], int], ...] = field(repr=False)
    _file: FileIdentity | None = field(repr=False, compare=False)

    @property
    def verdict(self) -> Literal["clean", "faults", "unchecked"]:
        """It is "unchecked" if no coup gave enough to test against the rules."""
        if self.faults:
            return "faults"
        tested = any(self.checked[kind] for kind in ("draw", "winner", "payout"))
        return "clean" if tested else "unchecked"

    def to_dict(self) -> Json:
        """What `baccarat audit --json` prints."""
        from baccarat.history.report.words import audit_data

        return plain(audit_data(self))

    def to_rows(self) -> Rows:
        """A row a finding."""
        return list(map(asdict, self.findings))

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write the audit as one HTML page. The audited file is never overwritten."""
        from baccarat.history.report.page import audit_html

        refuse_overwriting(path, self._file)
        page = audit_html(self)
        with using_file(path):
            Path(path).write_text(page, encoding="utf-8", errors="replace")

    def __repr__(self) -> str:
        return f"<Audit of {self.name}: {self.coups} coups, {self.faults} faults>"


def drawn_shoes(audit: Audit) -> list[tuple[str, Roads, int]]:
    """The first shoes' names and roads, and how many coups each has."""
    return [(name, Roads(results), coups) for name, results, coups in audit._drawn]


def _name_of(source: Source) -> str:
    given = fspath(source) if isinstance(source, str | PathLike) else getattr(source, "name", None)
    return given if isinstance(given, str) else _("the history")


def reading_with(
    columns: Mapping[str, str] | None,
    codes: Mapping[str, str] | None,
    encoding: str | None,
    sheet: str | None,
) -> Reading:
    for name, given, kind, example in (
        ("columns", columns, Mapping, '{"winner": "call"}'),
        ("codes", codes, Mapping, '{"0": "P", "1": "B", "2": "T"}'),
        ("encoding", encoding, str, '"utf-8"'),
        ("sheet", sheet, str, '"Sheet1"'),
    ):
        if given is not None and not isinstance(given, kind):
            message = _("{text} is not understood. Write it like {example}.")
            raise BaccaratError(
                message.format(text=quoted(given), example=f"{name}={example}"), given
            )
    return Reading(read_roles(columns), read_codes(codes), sheet, encoding)


def _read(
    source: Source,
    name: str,
    table: Table,
    reading: Reading,
    finished: Callable[[Shoe], object],
    bets: Iterable[BetSource] = (),
    progress: Progress | None = None,
) -> tuple[Pass, FileIdentity | None]:
    work = Pass(table, BetNames(table, named_bets(bets, table)), reading, finished)
    with opened(source, name, progress) as stream, within(name):
        work.read(stream)
    return work, stream.identity


def audit(
    source: Source,
    *,
    table: TableSource = "standard",
    columns: Mapping[str, str] | None = None,
    codes: Mapping[str, str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    bets: Iterable[BetSource] = (),
    name: str | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Check a history, from a path or a binary file, under the rules of `table`.

    `columns` gives a role its column, like {"winner": "call"}, and `codes` a code its result,
    like {"0": "P"}. `bets` are your own bets that the file stakes on. `name` is what to call the
    file. `progress` is called with the bytes read and, if it is known, the file's size.
    """
    rules, shown = load_table(table), name or _name_of(source)
    reading = reading_with(columns, codes, encoding, sheet)
    counts = Counts(rules)
    drawn: dict[int, tuple[str, tuple[Result, ...], int]] = {}

    def finished(shoe: Shoe) -> None:
        counts.add(shoe)
        if shoe.position <= SHOES_DRAWN and (results := shoe.results()):
            label, first, before = drawn.get(shoe.position, (shoe.name, (), 0))
            drawn[shoe.position] = (
                label,
                first or tuple(results[:COUPS_DRAWN]),
                before + len(results),
            )

    work, file = _read(source, shown, rules, reading, finished, bets, progress)
    log = reading.log
    patterns = sorted(work.patterns(), key=lambda pattern: -pattern.count)
    return Audit(
        name=shown,
        table=rules,
        format=reading.format,
        encoding=reading.encoding,
        columns=tuple(work.columns.values()),
        coups=work.shoes.coups,
        shoes=work.shoes.count,
        checked={kind: log.checked[kind] for kind in CHECKS},
        faults=sum(pattern.count for pattern in patterns),
        findings=tuple(sorted(log.findings, key=lambda finding: finding.record)),
        patterns=tuple(patterns),
        notes=log.notes(),
        statistics=counts.statistics(),
        _drawn=tuple(drawn[position] for position in sorted(drawn)),
        _file=file,
    )


class ChosenShoe(NamedTuple):
    roads: Roads
    name: str
    work: Pass
    file: FileIdentity | None


def choose_shoe(
    source: Source, name: str, shoe: int | str | None, table: Table, reading: Reading
) -> ChosenShoe:
    """The shoe of this name, or else in this position, or by default the latest."""
    wanted = None if shoe is None else tidy(str(shoe))
    best: list[tuple[tuple[int, int], Shoe]] = []
    names: dict[str, None] = {}

    def finished(one: Shoe) -> None:
        if len(names) < 20:
            names[one.name] = None
        if wanted is None:
            rank = (
                any(e[2] for e in one.entries),
                -one.position if one.newest_first else one.position,
            )
        elif wanted in (tidy(one.name), str(one.position)):
            rank = wanted == tidy(one.name), -one.position
        else:
            return
        if not best or rank > best[0][0]:
            best[:] = [(rank, one)]

    work, file = _read(source, name, table, reading, finished)
    if not best:
        raise unknown(_("The file has no shoe {name}.", name=quoted(shoe)), shoe, names)
    chosen = best[0][1]
    if chosen.spilled:
        message = _(
            "The roads show one shoe, and this one has over {most} coups. Mark where shoes start.",
            most=number(LONGEST_SHOE),
        )
        raise BaccaratError(message, shoe)
    if not (results := chosen.results()):
        raise BaccaratError(_("No result of this shoe could be read."), shoe)
    return ChosenShoe(Roads(results), chosen.name, work, file)


def read_roads(
    source: Source,
    *,
    shoe: int | str | None = None,
    table: TableSource = "standard",
    columns: Mapping[str, str] | None = None,
    codes: Mapping[str, str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Roads:
    """The roads of one shoe of a history: by its name or position, or else the latest."""
    reading = reading_with(columns, codes, encoding, sheet)
    return choose_shoe(source, _name_of(source), shoe, load_table(table), reading).roads
