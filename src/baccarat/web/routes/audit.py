"""Auditing a file that is sent as the request's body."""

from collections.abc import Sequence
from io import BytesIO
from typing import Annotated

import tomli_w
from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from baccarat.errors import BaccaratError
from baccarat.game.table import Table
from baccarat.history import Ambiguity, Audit, audit
from baccarat.history.report.page import audit_html
from baccarat.history.report.words import audit_data, preview_data
from baccarat.i18n import _, printable, quoted
from baccarat.presentation.data import Json
from baccarat.web import limits
from baccarat.web.audits import (
    better_table,
    merged_mapping,
    options_named,
    question_data,
    with_choices,
)
from baccarat.web.limits import Refusal
from baccarat.web.routes.audit_responses import AuditProblem, AuditResult
from baccarat.web.routes.common import TheHouse, problems

router = APIRouter(tags=["stateless"], max_body_size=limits.LARGEST_UPLOAD)

Word = Annotated[str | None, Query(min_length=1, max_length=255)]
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_MAPPING = "A mapping file's text, or the same as JSON. A later one overrides an earlier one."
_NAME_OPTIONS = "Whether messages may name the options of `baccarat audit`."
_TRY_TABLES = "Whether to look for a table whose pays explain the payout faults."


async def _upload(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect:
        raise HTTPException(400) from None


def _meanings(given: Sequence[str], example: str) -> dict[str, str]:
    parts = (text.partition("=") for text in given)
    meanings = {key.strip(): value.strip() for key, _equals, value in parts}
    if len(meanings) < len(given) or not all([*meanings, *meanings.values()]):
        message = _("{text} is not understood. Write it like {example}.")
        raise BaccaratError(message.format(text=quoted("; ".join(given)), example=example), given)
    return meanings


@router.post(
    "/audit",
    response_model=AuditResult,
    responses=problems(429) | {422: problems(422)[422] | {"model": AuditProblem}},
    openapi_extra={"requestBody": {"required": True, "content": _FILE}},
)
def audit_history(
    house: TheHouse,
    file: Annotated[bytes, Depends(_upload)],
    column: Annotated[list[str], Query(default_factory=list, description="`ROLE=NAME`")],
    code: Annotated[list[str], Query(default_factory=list, description="Like `0=P`.")],
    mapping: Annotated[list[str], Query(default_factory=list, description=_MAPPING)],
    name: Word = None,
    table: Word = None,
    encoding: Word = None,
    sheet: Word = None,
    name_options: Annotated[bool, Query(description=_NAME_OPTIONS)] = True,
    try_tables: Annotated[bool, Query(description=_TRY_TABLES)] = False,
) -> Json | JSONResponse:
    """Audit a hand history, as `baccarat audit` does. `name` is only what the report calls it."""
    rules, merged = house.table(table), merged_mapping(mapping)

    def audit_at(table: Table) -> Audit:
        return audit(
            BytesIO(file),
            table=table,
            columns=_meanings(column, "winner=Result"),
            codes=_meanings(code, "0=P"),
            encoding=encoding,
            sheet=sheet,
            name=name or "history",
            mapping=merged,
        )

    if not house.audit_lock.acquire(blocking=False):
        raise Refusal(429, "busy", _("Another file is being checked. Try again in a moment."))
    try:
        with options_named(name_options):
            found, others = audit_at(rules), house.tables.values() if try_tables else ()
            return {
                "audit": audit_data(found),
                "html": audit_html(found),
                "preview": with_choices(preview_data(found), rules),
                "mapping_file": tomli_w.dumps(found.mapping),
                "better_table": better_table(found, others, audit_at),
            }
    except Ambiguity as ambiguity:
        problem = {"code": "bad_input", "message": printable(ambiguity, 2000)}
        asked = AuditProblem.model_validate(problem | {"question": question_data(ambiguity, rules)})
        return JSONResponse(asked.model_dump(), 422)
    finally:
        house.audit_lock.release()
