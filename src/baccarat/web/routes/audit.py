"""Auditing a file that is sent as the request's body."""

from typing import Annotated

from fastapi import APIRouter, Query

from baccarat.presentation.data import Json
from baccarat.web import limits
from baccarat.web.routes.audit_responses import AuditProblem, AuditResult
from baccarat.web.routes.common import FILE_BODY, AppStateDep, File, problems
from baccarat.web.service import audit

router = APIRouter(tags=["stateless"], max_body_size=limits.LARGEST_UPLOAD)

Word = Annotated[str | None, Query(min_length=1, max_length=255)]
_MAPPING = "A mapping file's text, or the same as JSON. A later one overrides an earlier one."
_BET = "The text of a bet file, for a bet of your own that the history stakes on."
_NAME_OPTIONS = "Whether messages may name the options of `baccarat audit`."
_TRY_TABLES = "Whether to look for a table whose pays explain the payout faults."


@router.post(
    "/audit",
    response_model=AuditResult,
    responses=problems(429) | {422: problems(422)[422] | {"model": AuditProblem}},
    openapi_extra=FILE_BODY,
)
def audit_history(
    app_state: AppStateDep,
    file: File,
    column: Annotated[list[str], Query(default_factory=list, description="`ROLE=NAME`")],
    code: Annotated[list[str], Query(default_factory=list, description="Like `0=P`.")],
    mapping: Annotated[list[str], Query(default_factory=list, description=_MAPPING)],
    bet: Annotated[list[str], Query(default_factory=list, description=_BET)],
    name: Word = None,
    table: Word = None,
    encoding: Word = None,
    sheet: Word = None,
    name_options: Annotated[bool, Query(description=_NAME_OPTIONS)] = True,
    try_tables: Annotated[bool, Query(description=_TRY_TABLES)] = False,
) -> Json:
    """Audit a hand history, as `baccarat audit` does. `name` is only what the report calls it."""
    return audit.audit_history(
        app_state,
        file,
        column,
        code,
        mapping,
        name,
        table,
        encoding,
        sheet,
        name_options,
        try_tables,
        bet,
    )
