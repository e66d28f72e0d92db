"""Exporting tables, scorecards and training progress, and importing them elsewhere."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Final, Literal

from baccarat.errors import BaccaratError, StorageError
from baccarat.game.files.bet_drafts import Name
from baccarat.i18n import N_, _, number, prose
from baccarat.presentation.data import Json
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.storage import BAD_DATA_ERRORS
from baccarat.training.learner_export import export_learners, merge_learner, parse_learner
from baccarat.training.progress import MOST_LEARNERS
from baccarat.web import limits
from baccarat.web.app_state import AppState
from baccarat.web.limits import Refusal
from baccarat.web.scorecard_export import (
    ImportedScorecardData,
    export_scorecard,
    merge_scorecard,
    parse_scorecard,
)
from baccarat.web.scorecard_store import find_scorecard
from baccarat.web.service.arguments import Learner
from baccarat.web.table_export import parse_record, read_record
from baccarat.web.table_import import Outcome, import_tables
from baccarat.web.table_replay import replay
from baccarat.web.table_store import find_table

FORMAT: Final = "baccarat data"
VERSION: Final = 4
_FIRST_VERSION_WITH_SCORECARDS = 3
_TABLE = N_("Table {number} of the file cannot be imported.")
_SCORECARD = N_("Scorecard {number} of the file cannot be imported.")
_LEARNER = N_("Learner {number} of the file cannot be imported.")


def _too_large(file: bytes) -> bool:
    """Check the size in bytes and in JSON values, before the file is parsed.

    Each parsed value takes memory however short it is, so bytes alone are not a safe limit.
    """
    values = sum(map(file.count, (b",", b":", b"[", b"{")))
    return len(file) > limits.LARGEST_EXPORT or values > limits.MOST_EXPORTED_VALUES


def _size_limit() -> str:
    return _(
        "An export holds at most {bytes} bytes and {values} values.",
        bytes=number(limits.LARGEST_EXPORT),
        values=number(limits.MOST_EXPORTED_VALUES),
    )


LearnersToExport = Annotated[
    list[Learner] | None, Field("By default, all of them.", max_length=MOST_LEARNERS)
]


class ExportData(TypedDict):
    format: Literal["baccarat data"]
    version: Literal[4]
    tables: list[Json]
    learners: list[Json]
    scorecards: list[Json]


def export_data(
    app_state: AppState,
    tokens: Annotated[list[Name], Field(max_length=limits.MOST_TABLES)] = [],
    learners: LearnersToExport = None,
    scorecards: Annotated[
        list[Name], Field("Their tokens.", max_length=limits.MOST_SCORECARDS)
    ] = [],
) -> ExportData:
    """Return these tables, learners and scorecards as a file to import.

    It writes nothing, so it works even when storage is full.
    """
    with app_state.store.snapshot(also=app_state.progress.database) as sql:
        found = {token: find_table(sql, token) for token in tokens}
        kept = {token: find_scorecard(sql, token) for token in scorecards}
        document: ExportData = {
            "format": FORMAT,
            "version": VERSION,
            "tables": [read_record(sql, t, token).to_dict() for token, t in found.items() if t],
            "learners": export_learners(sql, learners),
            "scorecards": [export_scorecard(one, token) for token, one in kept.items() if one],
        }
    if _too_large(json.dumps(document).encode()):
        advice = _("Export fewer tables or learners at a time.")
        raise Refusal(409, "limit", prose([_size_limit(), advice]))
    return document


@contextmanager
def _naming_errors(part: str = "", place: int = 0) -> Iterator[None]:
    """Turn an error in the file's data into a message that names the part that is at fault."""
    try:
        yield
    except StorageError:
        raise
    except (*BAD_DATA_ERRORS, AttributeError) as error:
        damaged = _("The file is damaged or was edited.")
        reason = str(error) if isinstance(error, BaccaratError) else damaged
        message = prose([_(part, number=place), reason]) if part else reason
        if getattr(error, "code", "") == "limit":
            raise Refusal(409, "limit", message) from error
        raise BaccaratError(message) from error


def _parse(file: bytes) -> Json:
    """Parse an export, and check its format and version but not yet its parts."""
    if _too_large(file):
        raise Refusal(413, "too_large", _size_limit())
    try:
        document = json.loads(file)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BaccaratError(_("This file is damaged, or is not an export of this program."))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise BaccaratError(_("This file does not give a version that any release has written."))
    if version > VERSION:
        message = _("This file was exported by a later release. Upgrade, and try again.")
        raise BaccaratError(message)
    if version < _FIRST_VERSION_WITH_SCORECARDS:
        document.setdefault("scorecards", [])
    parts = "tables", "learners", "scorecards"
    if not all(isinstance(document.get(name), list) for name in parts):
        raise BaccaratError(_("The file is damaged or was edited."))
    return document


class ImportedTableData(TypedDict):
    token: str
    outcome: Annotated[
        Outcome,
        Field(
            "`continued`: the file had more of a table that is here. "
            "`copied`: each had something that the other lacked, so both are kept."
        ),
    ]
    first_new_shoe: Annotated[
        int | None,
        Field("For `continued`: commitments noted for this shoe and later ones no longer apply."),
    ]


class ImportedAnswersData(TypedDict):
    added: int
    already_here: int
    perhaps_twice: Annotated[
        int, Field("How many added answers may already be counted in an older release's totals.")
    ]


class ImportedExamsData(TypedDict):
    added: int
    continued: int
    copied: int
    already_here: int


class ImportedData(TypedDict):
    tokens: Annotated[list[str], Field("The imported tables' tokens in this data folder.")]
    tables: list[ImportedTableData]
    learners: Annotated[int, Field("How many the file holds.")]
    answers: ImportedAnswersData
    exams: ImportedExamsData
    scorecards: list[ImportedScorecardData]


def _import(app_state: AppState, document: Json) -> ImportedData:
    # Dealing each table again to check it is slow, so do that before locking the databases.
    records, learners, scorecards = [], [], []
    for place, table in enumerate(document["tables"], 1):
        with _naming_errors(_TABLE, place):
            replay(record := parse_record(table, document["version"]))
            records.append(record)
    for place, learner in enumerate(document["learners"], 1):
        with _naming_errors(_LEARNER, place):
            learners.append(parse_learner(learner, document["version"]))
    for place, scorecard in enumerate(document["scorecards"], 1):
        with _naming_errors(_SCORECARD, place):
            scorecards.append(parse_scorecard(scorecard))

    answers: Counter[str] = Counter()
    exams: Counter[str] = Counter()
    with app_state.store.transaction(also=app_state.progress.database) as sql:
        with _naming_errors():
            tables = import_tables(sql, records)
            merged = [merge_scorecard(sql, scorecard) for scorecard in scorecards]
        for place, learner in enumerate(learners, 1):
            with _naming_errors(_LEARNER, place):
                their_answers, their_exams = merge_learner(sql, learner)
            answers.update(their_answers)
            exams.update(their_exams)
    return {
        "tokens": [table.token for table in tables],
        "tables": [
            {"token": table.token, "outcome": table.outcome, "first_new_shoe": table.first_new_shoe}
            for table in tables
        ],
        "learners": len(learners),
        "answers": {
            "added": answers["added"],
            "already_here": answers["already_here"],
            "perhaps_twice": answers["perhaps_twice"],
        },
        "exams": {
            "added": exams["added"],
            "continued": exams["continued"],
            "copied": exams["copied"],
            "already_here": exams["already_here"],
        },
        "scorecards": merged,
    }


def import_data(app_state: AppState, file: bytes) -> ImportedData:
    """Add what an export holds and is not here yet. After an error, nothing is added."""
    try:
        return _import(app_state, _parse(file))
    except BaccaratError as error:
        # A commit that fails may still have reached the disk, so a storage error cannot promise
        # that nothing was imported.
        if not isinstance(error, StorageError):
            error.args = (prose([str(error), _("Nothing was imported.")]),)
        raise
