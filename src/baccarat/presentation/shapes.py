"""Tools for declaring the shape of JSON data: which keys it has, and what each holds.

A shape is a `TypedDict` beside the function that builds the data. mypy checks the function against
it, and FastAPI turns it into the OpenAPI document. Declaring a shape does not import Pydantic,
because the static site does not have it and the commands would start more slowly.
"""

import sys
from collections.abc import Iterator
from typing import Any, TypeVar

if sys.version_info >= (3, 12):
    from typing import TypedDict
else:  # Pydantic refuses Python 3.11's own TypedDict.
    from typing_extensions import TypedDict

__all__ = ["STRICT", "Field", "TypedDict", "strict"]

_Shape = TypeVar("_Shape", bound=type)
# The Pydantic settings for requests: refuse unknown keys, and never convert a value's type.
STRICT: Any = {"extra": "forbid", "strict": True}


class Field:
    """A description and limits, as in `Annotated[int, Field("How many decks.", ge=1)]`.

    The options are those of `pydantic.Field`. They take effect only where Pydantic reads the type.
    """

    # This is the GroupedMetadata protocol of annotated-types. It makes Pydantic call `__iter__`.
    __is_annotated_types_grouped_metadata__ = True

    def __init__(self, description: str | None = None, **options: Any) -> None:
        self.description = description
        self._options = options
        if description:
            self._options["description"] = description

    def __iter__(self) -> Iterator[object]:
        import pydantic

        yield pydantic.Field(**self._options)


def strict(shape: _Shape) -> _Shape:
    """Mark a shape as part of a request, so that it is checked with the `STRICT` settings."""
    shape.__pydantic_config__ = STRICT  # type: ignore[attr-defined]
    return shape
