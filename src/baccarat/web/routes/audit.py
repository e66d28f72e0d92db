"""Auditing a file that is sent as the request's body."""

from collections.abc import Sequence
from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from starlette.requests import ClientDisconnect

from baccarat.errors import BaccaratError
from baccarat.history import audit
from baccarat.history.report.page import audit_html
from baccarat.history.report.words import audit_data
from baccarat.i18n import _, quoted
from baccarat.presentation.data import Json
from baccarat.web import limits
from baccarat.web.limits import Refusal
from baccarat.web.routes import responses
from baccarat.web.routes.common import TheHouse, problems

router = APIRouter(tags=["stateless"], max_body_size=limits.LARGEST_UPLOAD)

Word = Annotated[str | None, Query(min_length=1, max_length=255)]
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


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
    response_model=responses.AuditResult,
    responses=problems(429),
    openapi_extra={"requestBody": {"required": True, "content": _FILE}},
)
def audit_history(
    house: TheHouse,
    file: Annotated[bytes, Depends(_upload)],
    column: Annotated[list[str], Query(default_factory=list, description="`ROLE=NAME`")],
    code: Annotated[list[str], Query(default_factory=list, description="Like `0=P`.")],
    name: Word = None,
    table: Word = None,
    encoding: Word = None,
    sheet: Word = None,
) -> Json:
    """Audit a hand history, as `baccarat audit` does. `name` is only what the report calls it."""
    if not house.audit_lock.acquire(blocking=False):
        raise Refusal(429, "busy", _("Another file is being checked. Try again in a moment."))
    try:
        found = audit(
            BytesIO(file),
            table=house.table(table),
            columns=_meanings(column, "winner=Result"),
            codes=_meanings(code, "0=P"),
            encoding=encoding,
            sheet=sheet,
            name=name or "history",
        )
        return {"audit": audit_data(found), "html": audit_html(found)}
    finally:
        house.audit_lock.release()
