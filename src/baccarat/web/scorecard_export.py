"""Exports scorecards, and merges those of an export into a data folder.

An imported scorecard is compared with its family, which is the scorecard of the same token and the
copies that imports have made of it. A scorecard's coups can be corrected and removed, so they do
not show which of two states is the later one. That is read from its *lineage*, the list of hashes
of all its versions, which `scorecard_store` keeps.
"""

import re
from itertools import count
from sqlite3 import Connection
from typing import NamedTuple, cast

from baccarat.presentation.data import Json
from baccarat.presentation.shapes import TypedDict
from baccarat.scoring import Scorecard
from baccarat.web.scorecard_store import (
    DIGEST_LENGTH,
    Content,
    StoredScorecard,
    add_scorecard,
    content_of,
    next_digest,
    scorecard_family,
    scorecard_from,
)
from baccarat.web.table_import import Outcome
from baccarat.web.times import check_time
from baccarat.web.tokens import check_token, copy_token

_DIGEST = re.compile(f"[0-9a-f]{{{DIGEST_LENGTH}}}")


class ScorecardRecord(NamedTuple):
    """A scorecard of an export, after it has been checked."""

    token: str
    started: str
    changed: str
    scorecard: Scorecard
    lineage: list[str]


def export_scorecard(stored: StoredScorecard, token: str) -> Json:
    times = {"started": stored.started, "changed": stored.changed}
    return {"token": token, **times, **stored.content, "lineage": stored.lineage()}


def parse_scorecard(document: Json) -> ScorecardRecord:
    """Parse what `export_scorecard` wrote. Raise one of `BAD_DATA_ERRORS` if it is damaged."""
    scorecard, lineage = scorecard_from(cast(Content, document)), document["lineage"]
    if not (isinstance(lineage, list) and all(map(_DIGEST.fullmatch, lineage))):
        raise ValueError(lineage)
    # Without this check, an edited file would be taken for the version that it was made from.
    if lineage[-1] != next_digest(lineage[:-1], content_of(scorecard)):
        raise ValueError(lineage)
    started, changed = check_time(document["started"]), check_time(document["changed"])
    return ScorecardRecord(check_token(document["token"]), started, changed, scorecard, lineage)


class ImportedScorecardData(TypedDict):
    token: str
    outcome: Outcome


def _starts_with(lineage: list[str], earlier: list[str]) -> bool:
    return lineage[: len(earlier)] == earlier


def merge_scorecard(sql: Connection, record: ScorecardRecord) -> ImportedScorecardData:
    """Store a scorecard unless it, or a later state of it, is here. Return what became of it."""
    family = scorecard_family(sql, record.token)
    # Try the member with the same token first.
    tokens = sorted(family, key=lambda token: token != record.token)
    lineages = {token: family[token].lineage() for token in tokens}
    for token, lineage in lineages.items():
        if _starts_with(lineage, record.lineage):
            return {"token": token, "outcome": "already_here"}
    for token, lineage in lineages.items():
        if _starts_with(record.lineage, lineage):
            family[token].continue_to(record.scorecard, record.lineage, record.changed)
            return {"token": token, "outcome": "continued"}
    token, numbers = record.token, count(1)
    while token in family:
        token = copy_token(record.token, next(numbers))
    add_scorecard(sql, token, record.scorecard, record.lineage, (record.started, record.changed))
    return {"token": token, "outcome": "copied" if family else "added"}
