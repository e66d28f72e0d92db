"""Taking tables and progress from one data folder, or browser, to another."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import get_args

from baccarat.errors import BaccaratError, StorageError
from baccarat.i18n import N_, _, number, prose
from baccarat.presentation.data import Json
from baccarat.storage import BAD_DATA_ERRORS
from baccarat.training.learner_export import export_learners, merge_learner, parse_learner
from baccarat.web import limits
from baccarat.web.app_state import AppState
from baccarat.web.limits import Refusal
from baccarat.web.table_export import parse_record, read_record
from baccarat.web.table_import import Outcome, import_tables
from baccarat.web.table_replay import replay
from baccarat.web.table_store import find_table

FORMAT, VERSION = "baccarat data", 2
_TABLE = N_("Table {number} of the file cannot be imported.")
_LEARNER = N_("Learner {number} of the file cannot be imported.")


def _too_large(file: bytes) -> bool:
    """Parsing takes memory for each value, however short, so those are counted beforehand."""
    values = sum(map(file.count, (b",", b":", b"[", b"{")))
    return len(file) > limits.LARGEST_EXPORT or values > limits.MOST_EXPORTED_VALUES


def _size_limit() -> str:
    return _(
        "An export holds at most {bytes} bytes and {values} values.",
        bytes=number(limits.LARGEST_EXPORT),
        values=number(limits.MOST_EXPORTED_VALUES),
    )


def export_data(
    app_state: AppState, tokens: Sequence[str] = (), learners: Sequence[str] | None = None
) -> Json:
    """It writes nothing, so it works when storage is full."""
    with app_state.store.snapshot(also=app_state.progress.database) as sql:
        found = {token: find_table(sql, token) for token in tokens}
        document = {
            "format": FORMAT,
            "version": VERSION,
            "tables": [read_record(sql, t, token).to_dict() for token, t in found.items() if t],
            "learners": export_learners(sql, learners),
        }
    if _too_large(json.dumps(document).encode()):
        advice = _("Export fewer tables or learners at a time.")
        raise Refusal(409, "limit", prose([_size_limit(), advice]))
    return document


@contextmanager
def _reading(part: str = "", place: int = 0) -> Iterator[None]:
    """Add to an error's reason which part of the file it is about."""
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
    if not all(isinstance(document.get(name), list) for name in ("tables", "learners")):
        raise BaccaratError(_("The file is damaged or was edited."))
    return document


def _import(app_state: AppState, document: Json) -> Json:
    # Replaying is slow, so it is done before the databases are locked.
    records, learners = [], []
    for place, table in enumerate(document["tables"], 1):
        with _reading(_TABLE, place):
            replay(record := parse_record(table, document["version"]))
            records.append(record)
    for place, learner in enumerate(document["learners"], 1):
        with _reading(_LEARNER, place):
            learners.append(parse_learner(learner, document["version"]))

    answers: Counter[str] = Counter()
    exams: Counter[str] = Counter()
    with app_state.store.transaction(also=app_state.progress.database) as sql:
        with _reading():
            tables = import_tables(sql, records)
        for place, learner in enumerate(learners, 1):
            with _reading(_LEARNER, place):
                their_answers, their_exams = merge_learner(sql, learner)
            answers.update(their_answers)
            exams.update(their_exams)
    return {
        "tokens": [table.token for table in tables],
        "tables": [table._asdict() for table in tables],
        "learners": len(learners),
        "answers": {key: answers[key] for key in ("added", "already_here", "perhaps_twice")},
        "exams": {outcome: exams[outcome] for outcome in get_args(Outcome)},
    }


def import_data(app_state: AppState, file: bytes) -> Json:
    try:
        return _import(app_state, _parse(file))
    except BaccaratError as error:
        # A failed commit can, rarely, have reached the disk, so only a refusal says this.
        if not isinstance(error, StorageError):
            error.args = (prose([str(error), _("Nothing was imported.")]),)
        raise
