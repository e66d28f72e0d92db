"""The service: one plain function for each route of the API.

The server and the static site's worker both call these functions. A function's signature declares
its request and its response, and its docstring is published in the OpenAPI document. Only the
server checks the limits in the annotations, because the worker runs without Pydantic.
"""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

_Answer = TypeVar("_Answer", bound=Mapping[str, object])


class Repeat(dict[str, Any]):
    """The answer to a change that had been made before. It is sent with status 200, not 201."""


def mark_if_repeat(answer: _Answer, *, new: bool) -> _Answer:
    return answer if new else cast(_Answer, Repeat(answer))
