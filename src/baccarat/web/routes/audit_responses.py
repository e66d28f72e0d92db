"""The shapes of an audit, and of the question that is asked in its place."""

from typing import Literal

from pydantic import BaseModel, Field

from baccarat.history.findings import FaultKind, Topic
from baccarat.web.routes.responses import Amount, Problem

# A mapping file's keys, such as `version`, `columns`, `codes`, `encoding` and `sheet`.
HistoryMapping = dict[str, int | str | dict[str, str | list[str]]]


class AuditColumn(BaseModel):
    name: str
    role: str
    meaning: str
    sheet: str | None
    inferred: bool = Field(description="Whether only its contents showed its role.")


class AuditFinding(BaseModel):
    record: int = Field(description="Its place among the file's coups, from 1.")
    place: str
    kind: FaultKind
    message: str
    inferred: bool = Field(description="Whether it rests on a reading that nothing stated.")


class AuditPattern(BaseModel):
    kind: FaultKind
    message: str
    count: int
    places: list[str]


class AuditNote(BaseModel):
    topic: Topic
    message: str
    count: int
    places: list[str]


class AuditTest(BaseModel):
    name: str
    observed: dict[str, int]
    expected: dict[str, float]
    p_value: float | None
    adjusted: float | None
    unusual: bool


class AuditStatistics(BaseModel):
    level: float
    verdict: Literal["consistent", "unusual", "too_little_data"]
    message: str
    tests: list[AuditTest]


class AuditLuck(BaseModel):
    by: Literal["all", "patron", "dealer", "table"]
    name: str
    coups: int
    turnover: Amount
    theoretical: Amount
    actual: Amount
    p_value: float
    adjusted: float


class Audit(BaseModel):
    """What `baccarat audit --json` prints."""

    name: str
    table: str
    format: str
    encoding: str | None
    columns: list[AuditColumn]
    mapping: HistoryMapping = Field(description="How it was read; can be sent as `mapping`.")
    coups: int
    shoes: int
    verdict: Literal["clean", "faults", "partial", "unchecked"]
    message: str
    checked: dict[str, int]
    faults: int
    findings: list[AuditFinding]
    patterns: list[AuditPattern]
    notes: list[AuditNote]
    luck: list[AuditLuck]
    statistics: AuditStatistics


class PreviewWord(BaseModel):
    word: str = Field(description="As a mapping's `codes` spell it.")
    usual: str | None = Field(description="The result that it means with no code of its own.")


class PreviewColumn(BaseModel):
    name: str
    label: str = Field(description="What a mapping calls it: its name, or else its number.")
    role: str | None = Field(description="Null if none is known.")
    words: list[PreviewWord] = Field(description="Its different cells in the rows that are shown.")


class Preview(BaseModel):
    """A file's first rows."""

    sheet: str | None
    columns: list[PreviewColumn]
    rows: list[list[str]]
    roles: dict[str, str] = Field(description="The roles to choose from, each in words.")


class AuditQuestion(BaseModel):
    message: str
    preview: Preview | None
    words: list[str] = Field(description="Results whose meaning is not known.")
    answers: list[HistoryMapping] = Field(description="Send one as a further `mapping`.")
    offers: list[str] = Field(default=[], description="Each of the `answers` in a sentence.")
    given: HistoryMapping = Field(description="All that the request said of how to read the file.")


class AuditProblem(Problem):
    question: AuditQuestion | None = Field(
        default=None, description="There if the file can be read in two ways, or in none."
    )


class BetterTable(BaseModel):
    name: str
    explained: int = Field(description="How many fewer payout faults there are at that table.")
    payout_faults: int = Field(description="How many there are at the table that was asked for.")


class AuditResult(BaseModel):
    audit: Audit
    html: str = Field(description="What `baccarat audit --report` writes.")
    preview: Preview | None
    mapping_file: str = Field(description="`audit.mapping` as the text of a mapping file.")
    better_table: BetterTable | None = Field(description="Looked for only with `try_tables`.")
