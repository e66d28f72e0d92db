"""Exporting and importing tables and progress."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from baccarat.presentation.data import Json
from baccarat.web import limits
from baccarat.web.routes import requests
from baccarat.web.routes.common import FILE_BODY, File, TheHouse, problems
from baccarat.web.service import data

router = APIRouter(prefix="/data", tags=["data"], max_body_size=limits.LARGEST_EXPORT)


class TablesToExport(requests.Body):
    tokens: list[requests.Name] = Field([], max_length=limits.MOST_TABLES)


class Export(BaseModel):
    format: Literal["baccarat data"]
    version: Literal[1]
    tables: list[dict[str, Any]]
    learners: list[dict[str, Any]]


class Imported(BaseModel):
    tokens: list[str] = Field(description="Of the tables, as they are known here.")
    learners: int


@router.post("/export", response_model=Export)
def export_data(house: TheHouse, body: TablesToExport) -> Json:
    """These tables and all learners, as a file to import. It ends the tables' shoes in play."""
    return data.export_data(house, body.tokens)


@router.post("/import", response_model=Imported, responses=problems(409), openapi_extra=FILE_BODY)
def import_data(house: TheHouse, file: File) -> Json:
    """Add what an export holds. Nothing that is here is lost."""
    return data.import_data(house, file)
