"""`audit`, which reads a history and runs every check on it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import groupby
from operator import attrgetter
from os import PathLike

from baccarat.game.bets import BetSource
from baccarat.game.files.tables import TableSource, load_table
from baccarat.history.audit_result import AuditResult, DrawnShoe
from baccarat.history.cells.headings import heading_roles
from baccarat.history.checks.checker import CHECKS, Checker
from baccarat.history.checks.statistics import StatisticsTally
from baccarat.history.columns.layout import ColumnLayout
from baccarat.history.findings import Log, Topic
from baccarat.history.formats.sources import Progress, Source
from baccarat.history.reading import HistoryReader, name_of
from baccarat.history.report.data import audit_data
from baccarat.history.rows.shoes import RecordedShoe
from baccarat.history.settings import ROLES, MappingSource, save_mapping, settings_from
from baccarat.i18n import _, quoted
from baccarat.outputs import HTML, write_output
from baccarat.presentation.data import Json, Rows, plain

# The report draws the roads of this many shoes, and at most this many coups of each.
SHOES_DRAWN = 10
COUPS_DRAWN = 150


@dataclass(frozen=True, slots=True)
class Audit(AuditResult):
    """What was found in a history. Its texts are in the language that was current during `audit`.

    `faults` is the number of faults. `findings` lists the first thousand, and `patterns` counts
    them all by cause. `verdict` sums the audit up in one word.
    """

    def to_dict(self) -> Json:
        """Return what `baccarat audit --json` prints."""
        return plain(audit_data(self))

    def to_rows(self) -> Rows:
        """Return a row for each finding."""
        return list(map(asdict, self.findings))

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write the audit as one HTML page. An existing file is replaced only if it is HTML too."""
        # Imported here, so that an audit without a report does not load the charts.
        from baccarat.history.report.page import audit_html

        write_output(path, HTML, audit_html(self))

    def save_mapping(self, path: str | PathLike[str]) -> None:
        """Write how the file was read, as TOML."""
        save_mapping(self.mapping, path)

    def __repr__(self) -> str:
        return f"<Audit of {self.name}: {self.coups} coups, {self.faults} faults>"

    def _repr_html_(self) -> str:
        from baccarat.history.report.notebook import audit_summary_html

        return audit_summary_html(self)


def _report_ignored(layout: ColumnLayout, log: Log) -> Iterator[tuple[str, str]]:
    """Note each ignored column that may hold game data, and yield its name and that role.

    The note makes the verdict "partial" only if the column's own heading suggests a role, or if it
    holds multipliers, which look like nothing else.
    """
    for column, role in layout.ignored.items():
        name = layout.grid.name(column)
        message = _("{name} may hold {meaning}, but it is set to be ignored.")
        is_game_data = role == "multipliers" or heading_roles(name).roles
        topic: Topic = "left_over" if is_game_data else "unchecked"
        log.note(topic, message.format(name=quoted(name), meaning=_(ROLES[role])))
        yield name, role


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
    mapping: MappingSource | None = None,
) -> Audit:
    """Check a history, from a path or a binary file, under the rules of `table`.

    `columns` names the column for a role, like {"winner": "call"}. `codes` gives the file's own
    words their meanings, like {"0": "P"}. `mapping` is a file or a dictionary of such settings.
    `bets` are your own bets that the file has stakes on. `progress` is called with the bytes read
    and, if it is known, the file's size.

    Raise `Ambiguity` if the file can be read in several ways, or in none.
    """
    rules, shown_name = load_table(table), name or name_of(source)
    tally = StatisticsTally(rules)
    drawn: dict[int, DrawnShoe] = {}

    def finished(shoe: RecordedShoe) -> None:
        checker.check_shoe(shoe)
        tally.add(shoe)
        if shoe.position <= SHOES_DRAWN and (results := shoe.results()):
            label, first, before = drawn.get(shoe.position, (shoe.name, (), 0))
            first = first or tuple(results[:COUPS_DRAWN])
            drawn[shoe.position] = DrawnShoe(label, first, before + len(results))

    reading = HistoryReader(
        rules, settings_from(mapping, columns, codes, encoding, sheet), bets, finished
    )
    log, checker = reading.log, Checker(reading.bets, reading.log)
    roles, ignored = set[str](), dict[str, str]()
    for layout, records in groupby(
        reading.records(source, shown_name, progress), attrgetter("layout")
    ):
        roles.update(use.role for use in layout.uses)
        ignored.update(_report_ignored(layout, log))
        checker.check_rows(layout, records)
    log.checked["duplicate"] = reading.shoes.numbered_coups
    patterns, luck = checker.patterns(), checker.luck_tally.results()
    return Audit(
        name=shown_name,
        table=rules,
        format=reading.context.format,
        encoding=reading.context.encoding,
        columns=tuple(reading.columns.values()),
        coups=reading.shoes.coups,
        shoes=reading.shoes.count,
        checked={
            kind: log.checked[kind] for kind in CHECKS if kind != "multiplier" or rules.multipliers
        },
        faults=sum(pattern.count for pattern in patterns),
        findings=tuple(sorted(log.findings, key=lambda finding: finding.record)),
        patterns=tuple(patterns),
        notes=log.notes(),
        statistics=tally.statistics(luck),
        luck=tuple(luck),
        mapping=reading.mapping.document(),
        _drawn=tuple(drawn[position] for position in sorted(drawn)),
        _preview=reading.preview,
        _roles=frozenset(roles),
        _ignored=ignored,
        _why_incomplete=log.why_incomplete,
    )
