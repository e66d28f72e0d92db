"""Wraps every request: checks Host and Origin, sets the language, and adds security headers."""

import re
from collections.abc import Collection, Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from baccarat.i18n import LANGUAGES, _, current_language, number
from baccarat.languages import language
from baccarat.web import limits
from baccarat.web.content_policy import content_policy

# Only loopback names are accepted as the Host, which stops DNS rebinding. Any port is accepted, so
# that port forwarding works.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
# This matches one entry of Accept-Language, and captures its language and its weight.
_LANGUAGE_TAG = re.compile(r"(?:^|,)\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]{0,3})?))?")


def problem(
    status: int, code: str, message: str, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    return JSONResponse({"code": code, "message": message}, status, headers)


def _preferred_language(header: str, default: str) -> str:
    """Return the supported language with the highest weight in an Accept-Language header."""
    asked = [(code, float(q or 1)) for code, q in _LANGUAGE_TAG.findall(header.lower())]
    known = [(code, weight) for code, weight in asked if code in LANGUAGES and weight]
    return str(max(known, key=lambda tag: tag[1], default=(default, 0))[0])


class RequestMiddleware:
    """The outermost ASGI layer. Requests may come from the server's own page or from `origins`."""

    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        self._app, self._origins = app, origins
        self._language = current_language.get()
        self._headers = {
            "Content-Security-Policy": f"{content_policy()}; frame-ancestors 'none'",
            "Cache-Control": "no-store",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }

    def _is_allowed(self, headers: Headers) -> bool:
        host = ",".join(headers.getlist("host"))
        origins = {f"http://{host}".lower(), *self._origins}
        return bool(_LOOPBACK.fullmatch(host)) and origins.issuperset(headers.getlist("origin"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        code = _preferred_language(headers.get("accept-language", ""), self._language)
        too_large = False

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers | {"Content-Language": code})
            await send(message)

        async def send_unless_too_large(message: Message) -> None:
            # The framework's response to an oversized body is plain English text. Drop it here, and
            # send a translated JSON error below.
            nonlocal too_large
            too_large = too_large or message.get("status") == 413
            if not too_large:
                await send_with_headers(message)

        with language(code):
            if self._is_allowed(headers):
                await self._app(scope, receive, send_unless_too_large)
            else:
                message = _("This server answers only its own page, at 127.0.0.1 or localhost.")
                await problem(403, "foreign", message)(scope, receive, send_with_headers)
            if too_large:
                message = _(
                    "That is too large. Shorten the text, or choose a smaller file. "
                    "A request may hold {body} bytes, and a file to audit {upload}. "
                    "An export holds at most {export} bytes and {values} values.",
                    body=number(limits.LARGEST_BODY),
                    upload=number(limits.LARGEST_UPLOAD),
                    export=number(limits.LARGEST_EXPORT),
                    values=number(limits.MOST_EXPORTED_VALUES),
                )
                await problem(413, "too_large", message)(scope, receive, send_with_headers)
