"""An audit as JSON data."""

from typing import Annotated, Literal

from baccarat.game.output.data import AmountText
from baccarat.history.ambiguity import MappingData, PreviewRows
from baccarat.history.audit_result import AuditResult
from baccarat.history.checks.statistics import Statistics
from baccarat.history.checks.theoretical_win import By, Luck
from baccarat.history.findings import FaultKind, Topic
from baccarat.history.report.headline import verdict_sentence
from baccarat.presentation.shapes import Field, TypedDict


def preview_data(audit: AuditResult) -> PreviewRows | None:
    """Return the file's first rows, as a question about the file would show them."""
    return audit._preview.data() if audit._preview else None


class AuditLuckData(TypedDict):
    by: By
    name: str
    coups: int
    turnover: AmountText
    theoretical: AmountText
    actual: AmountText
    p_value: float
    adjusted: float


def _luck_data(luck: Luck) -> AuditLuckData:
    return {
        "by": luck.by,
        "name": luck.name,
        "coups": luck.coups,
        "turnover": str(luck.turnover),
        "theoretical": str(luck.theoretical),
        "actual": str(luck.actual),
        "p_value": luck.p_value,
        "adjusted": luck.adjusted,
    }


class AuditTestData(TypedDict):
    name: str
    observed: dict[str, int]
    expected: dict[str, float]
    p_value: float | None
    adjusted: float | None
    unusual: bool


class AuditStatisticsData(TypedDict):
    level: float
    verdict: Literal["consistent", "unusual", "too_little_data"]
    message: str
    tests: list[AuditTestData]


def _statistics_data(statistics: Statistics) -> AuditStatisticsData:
    return {
        "level": statistics.level,
        "verdict": statistics.verdict,
        "message": statistics.message,
        "tests": [
            {
                "name": test.name,
                "observed": dict(test.observed),
                "expected": dict(test.expected),
                "p_value": test.p_value,
                "adjusted": test.adjusted,
                "unusual": test.unusual,
            }
            for test in statistics.tests
        ],
    }


class AuditColumnData(TypedDict):
    name: str
    role: str
    meaning: str
    sheet: str | None
    inferred: Annotated[bool, Field("Whether the role was inferred from the cells alone.")]


class AuditFindingData(TypedDict):
    record: Annotated[int, Field("The coup's place in the file, from 1.")]
    place: str
    kind: FaultKind
    message: str
    inferred: Annotated[bool, Field("Whether the finding depends on an inferred meaning.")]


class AuditPatternData(TypedDict):
    kind: FaultKind
    message: str
    count: int
    places: list[str]


class AuditNoteData(TypedDict):
    topic: Topic
    message: str
    count: int
    places: list[str]


class AuditData(TypedDict):
    """What `baccarat audit --json` prints."""

    name: str
    table: str
    format: str
    encoding: str | None
    columns: list[AuditColumnData]
    mapping: Annotated[MappingData, Field("How the file was read; can be sent as `mapping`.")]
    coups: int
    shoes: int
    verdict: Literal["clean", "faults", "partial", "unchecked"]
    message: str
    checked: dict[str, int]
    faults: int
    findings: list[AuditFindingData]
    patterns: list[AuditPatternData]
    notes: list[AuditNoteData]
    luck: list[AuditLuckData]
    statistics: AuditStatisticsData


def audit_data(audit: AuditResult) -> AuditData:
    return {
        "name": audit.name,
        "table": audit.table.name,
        "format": audit.format,
        "encoding": audit.encoding,
        "columns": [
            {
                "name": column.name,
                "role": column.role,
                "meaning": column.meaning,
                "sheet": column.sheet,
                "inferred": column.inferred,
            }
            for column in audit.columns
        ],
        "mapping": dict(audit.mapping),
        "coups": audit.coups,
        "shoes": audit.shoes,
        "verdict": audit.verdict,
        "message": verdict_sentence(audit),
        "checked": dict(audit.checked),
        "faults": audit.faults,
        "findings": [
            {
                "record": finding.record,
                "place": finding.place,
                "kind": finding.kind,
                "message": finding.message,
                "inferred": finding.inferred,
            }
            for finding in audit.findings
        ],
        "patterns": [
            {
                "kind": pattern.kind,
                "message": pattern.message,
                "count": pattern.count,
                "places": list(pattern.places),
            }
            for pattern in audit.patterns
        ],
        "notes": [
            {
                "topic": note.topic,
                "message": note.message,
                "count": note.count,
                "places": list(note.places),
            }
            for note in audit.notes
        ],
        "luck": list(map(_luck_data, audit.luck)),
        "statistics": _statistics_data(audit.statistics),
    }
