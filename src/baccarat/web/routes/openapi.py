"""The OpenAPI document: the names of its schemas, and its descriptions of errors."""

import json
import re
from typing import Any

from fastapi import FastAPI

from baccarat.web.limits import ProblemData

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


def problems(*statuses: int, shape: type = ProblemData) -> dict[int | str, dict[str, Any]]:
    """Describe the errors that a route can answer with, for FastAPI's `responses`."""
    return {status: {"model": shape, "description": _PROBLEMS[status]} for status in statuses}


class Api(FastAPI):
    """A FastAPI application whose OpenAPI document calls the shape `TableData` just `Table`.

    In Python the suffix tells a shape from the class that it describes. Clients do not need it.
    """

    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        names = "|".join(
            name.removesuffix("Data")
            for name in document["components"]["schemas"]
            if name.endswith("Data")
        )
        # In the JSON, a schema's name is always at the end of a string: a key, a title or a
        # reference.
        text = re.sub(rf'(?<=["/])({names})Data"', r'\1"', json.dumps(document))
        return dict(json.loads(text))
