"""Exporting and importing tables and progress."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from baccarat.presentation.data import Json
from baccarat.training.progress import MOST_LEARNERS
from baccarat.web import limits
from baccarat.web.routes import requests
from baccarat.web.routes.common import FILE_BODY, AppStateDep, File, problems
from baccarat.web.service import data
from baccarat.web.table_import import Outcome

router = APIRouter(prefix="/data", tags=["data"], max_body_size=limits.LARGEST_EXPORT)


class TablesToExport(requests.Body):
    tokens: list[requests.Name] = Field([], max_length=limits.MOST_TABLES)
    learners: list[requests.Learner] | None = Field(
        None, max_length=MOST_LEARNERS, description="By default, all of them."
    )


class Export(BaseModel):
    format: Literal["baccarat data"]
    version: Literal[2]
    tables: list[dict[str, Any]]
    learners: list[dict[str, Any]]


class ImportedTable(BaseModel):
    token: str
    outcome: Outcome = Field(
        description="`continued`: the file had more of a table that is here. "
        "`copied`: each had something that the other lacked, so both are kept."
    )
    first_new_shoe: int | None = Field(
        description="Of a continued table. Commitments noted from this shoe on no longer apply."
    )


class ImportedAnswers(BaseModel):
    added: int
    already_here: int
    perhaps_twice: int = Field(
        description="At most this many of those added were here already, in older releases' totals."
    )


class ImportedExams(BaseModel):
    added: int
    continued: int
    copied: int
    already_here: int


class Imported(BaseModel):
    tokens: list[str] = Field(description="Of the tables, as they are known here.")
    tables: list[ImportedTable]
    learners: int = Field(description="How many the file holds.")
    answers: ImportedAnswers
    exams: ImportedExams


@router.post("/export", response_model=Export, responses=problems(409))
def export_data(app_state: AppStateDep, body: TablesToExport) -> Json:
    """These tables and learners, as a file to import. It changes nothing."""
    return data.export_data(app_state, body.tokens, body.learners)


@router.post("/import", response_model=Imported, responses=problems(409), openapi_extra=FILE_BODY)
def import_data(app_state: AppStateDep, file: File) -> Json:
    """Add what an export holds and is not here yet: all of it, or after an error none."""
    return data.import_data(app_state, file)
