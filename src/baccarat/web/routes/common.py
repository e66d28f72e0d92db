"""What every route is given, and how its errors are described."""

from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from starlette.requests import ClientDisconnect

from baccarat.web.app_state import AppState
from baccarat.web.routes.responses import Problem


async def _app_state(request: Request) -> AppState:
    app_state: AppState = request.app.state.app_state
    return app_state


async def _upload(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect:
        raise HTTPException(400) from None


_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
FILE_BODY = {"requestBody": {"required": True, "content": _FILE}}
File = Annotated[bytes, Depends(_upload)]
AppStateDep = Annotated[AppState, Depends(_app_state)]
_PROBLEMS = {
    400: "The body cannot be read.",
    401: "No table has this token.",
    403: "The Host or the Origin is foreign.",
    404: "There is no such thing.",
    409: "It is out of turn, or past a limit.",
    413: "The body is too large.",
    422: "Bad input; nothing was changed.",
    429: "Another audit is running.",
}


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": _PROBLEMS[status]} for status in statuses}
