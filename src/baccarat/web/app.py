"""Builds the FastAPI application: the API's routes, the page's files, and the error handlers."""

import mimetypes
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Annotated

from babel.messages.mofile import read_mo
from fastapi import APIRouter, Depends, FastAPI, Header, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from baccarat.errors import BaccaratError
from baccarat.i18n import LANGUAGES, _, current_language, own_name, printable
from baccarat.presentation.data import Json
from baccarat.version import __version__
from baccarat.web import limits
from baccarat.web.app_state import AppState
from baccarat.web.middleware import RequestMiddleware
from baccarat.web.routes.openapi import Api, problems
from baccarat.web.routes.routers import ROUTERS
from baccarat.web.validation_errors import validation_error_data

STATIC = Path(__file__).with_name("static")
# Set these explicitly, because the Windows registry can map .js to text/plain.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_LANGUAGE_CODES = ", ".join(f"`{code}`" for code in LANGUAGES)
DESCRIPTION = f"""Baccarat (punto banco) for play money.

Open a table, give its shoe a seed, and deal. Amounts and fractions are strings. Sentences follow
`Accept-Language` ({_LANGUAGE_CODES}); keys and enumerated values are never translated.
"""


async def _document_language_header(
    accept_language: Annotated[
        str, Header(description=f"One of {_LANGUAGE_CODES}.", examples=["en"])
    ] = "",
) -> None:
    """Add Accept-Language to the OpenAPI document. `RequestMiddleware` is what reads it."""


async def _bad_input(request: Request, error: BaccaratError) -> JSONResponse:
    status, body = limits.error_response(error)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}
    return JSONResponse(body, status, headers.get(status))


async def _malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    return JSONResponse(validation_error_data(error.errors()), 422)


async def _unrouted(request: Request, error: HTTPException) -> JSONResponse:
    """Answer an error that the framework raised, such as an unknown path, in the API's format."""
    code = "not_found" if error.status_code == 404 else "bad_request"
    message = _(
        "Nothing here answers this request. The game is at {page}, and its API is described at "
        "/openapi.json.",
        page=request.base_url,
    )
    body = {"code": code, "message": message, "reason": printable(error.detail)}
    return JSONResponse(body, error.status_code, error.headers)


@cache
def _translations(code: str) -> dict[str, str]:
    """Return a language's messages, except those with plural forms, by their English text."""
    found: dict[object, object] = {}
    for path in STATIC.parents[1].glob(f"locale/{code}/LC_MESSAGES/*.mo"):
        with path.open("rb") as file:
            found |= {m.id: m.string for m in read_mo(file) if m.id and not m.pluralizable}
    return {str(english): str(text) for english, text in found.items()}


def page_messages(code: str) -> Json:
    """Return `/messages.json`: the page's translations, and the languages for its menu."""
    languages = [{"code": each, "name": own_name(each)} for each in LANGUAGES]
    return {"language": code, "languages": languages, "messages": _translations(code)}


def _page() -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.api_route("/", methods=["GET", "HEAD"])
    async def index() -> FileResponse:
        return FileResponse(STATIC / "index.html", media_type="text/html")

    @router.get("/messages.json")
    def messages() -> Json:
        return page_messages(current_language.get())

    return router


def create_api(app_state: AppState) -> FastAPI:
    """Return an application with only the API's routes."""
    app = Api(
        title="baccarat",
        version=__version__,
        description=DESCRIPTION,
        # FastAPI's own documentation pages load scripts from another host.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        max_body_size=limits.LARGEST_BODY,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            BaccaratError: _bad_input,
            RequestValidationError: _malformed,
            HTTPException: _unrouted,
        },
    )
    app.state.app_state = app_state
    for router in ROUTERS:
        app.include_router(
            router,
            prefix="/api/v1",
            dependencies=[Depends(_document_language_header)],
            responses=problems(400, 403, 413, 422),
        )
    return app


def create_app(app_state: AppState, origins: Collection[str] = ()) -> ASGIApp:
    """Return the whole application. Pages from `origins` may call the API too."""
    app = create_api(app_state)
    app.include_router(_page())
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=STATIC))
    with_cors = CORSMiddleware(app, list(origins), allow_methods=["*"], allow_headers=["*"])
    return RequestMiddleware(with_cors if origins else app, origins)
