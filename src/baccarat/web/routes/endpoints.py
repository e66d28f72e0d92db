"""Turning a function of the service into a FastAPI endpoint.

The function is the only description of its route. Its name is the operation id, its docstring is
the description, and its return type is the response. Each parameter, with its type and default,
becomes one of these:

- `app_state`, `token` and `file` are filled in by the server. `file` is the raw body.
- A parameter that the path names comes from the path.
- The others are the keys of the JSON body if the route has one, and otherwise query parameters.
  `change_id` is always a query parameter.
"""

from collections.abc import Callable, Iterator
from inspect import Parameter, Signature, getdoc, signature
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import create_model
from starlette.requests import ClientDisconnect

from baccarat.i18n import _
from baccarat.presentation.shapes import STRICT, Field
from baccarat.web.app_state import AppState
from baccarat.web.limits import Refusal
from baccarat.web.service import Repeat

_bearer = HTTPBearer(
    auto_error=False, description="The token from `POST /tables` or `POST /scorecards`."
)


async def _app_state(request: Request) -> AppState:
    app_state: AppState = request.app.state.app_state
    return app_state


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    if given is None:
        raise Refusal(401, "unknown_token", _("Send the table's token as Authorization: Bearer."))
    return given.credentials


async def _file(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect:
        raise HTTPException(400) from None


_FILLED_IN_BY: dict[str, Callable[..., object]] = {
    "app_state": _app_state,
    "token": _token,
    "file": _file,
}
_BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_CSV = {"text/csv": {"schema": {"type": "string"}}}


def _description(parameter: Parameter) -> str | None:
    fields = [part for part in get_args(parameter.annotation) if isinstance(part, Field)]
    return fields[-1].description if fields else None


def _parameter(name: str, annotation: object, default: object = Parameter.empty) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _endpoint_parameters(call: Signature, path: str, body_name: str | None) -> Iterator[Parameter]:
    """Yield the function's parameters, annotated so that FastAPI knows where to find each."""
    body_fields: dict[str, Any] = {}
    for name, parameter in call.parameters.items():
        annotation, default = parameter.annotation, parameter.default
        if name in _FILLED_IN_BY:
            yield _parameter(name, Annotated[annotation, Depends(_FILLED_IN_BY[name])])
        elif f"{{{name}}}" in path:
            yield _parameter(name, Annotated[annotation, Path(description=_description(parameter))])
        elif body_name and name != "change_id":
            body_fields[name] = (annotation, ... if default is Parameter.empty else default)
        else:
            query = Query(description=_description(parameter))
            yield _parameter(name, Annotated[annotation, query], default)
    if body_name:
        model = create_model(body_name, __config__=STRICT, **body_fields)
        yield _parameter("body", model)
    yield _parameter("response", Response)


def add_route(
    router: APIRouter,
    route: str,
    function: Callable[..., Any],
    *,
    body: str | None = None,
    status: int = 200,
    responses: dict[int | str, dict[str, Any]] | None = None,
) -> None:
    """Answer `route`, such as "GET /rules", by calling `function`.

    Give `body` if the request has a JSON body. It is the body's name in the OpenAPI document.
    A function that returns an iterator of strings is streamed as a CSV file.
    """
    method, path = route.split(" ")
    call = signature(function)
    streams_csv = call.return_annotation == Iterator[str]

    def endpoint(response: Response, **arguments: Any) -> Any:
        body_fields = dict(arguments.pop("body", {}))
        answer = function(**arguments, **body_fields)
        if isinstance(answer, Repeat):
            response.status_code = 200
        return StreamingResponse(answer, media_type="text/csv") if streams_csv else answer

    parameters = list(_endpoint_parameters(call, path, body))
    endpoint.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    options: dict[str, Any] = {"response_model": call.return_annotation, "responses": responses}
    if streams_csv:
        responses = {200: {"content": _CSV}, **(responses or {})}
        options = {"response_class": StreamingResponse, "responses": responses}
    if "file" in call.parameters:
        options["openapi_extra"] = {"requestBody": {"required": True, "content": _BINARY}}
    router.add_api_route(
        path,
        endpoint,
        methods=[method],
        name=function.__name__,
        description=getdoc(function),
        status_code=status,
        **options,
    )
