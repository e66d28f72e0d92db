"""The types that results' `to_dict`, `to_rows` and `plot` methods take and return."""

import json
from collections.abc import Mapping
from os import PathLike
from typing import IO, TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Figure
else:  # Matplotlib is optional and slow to import, so it is not imported just for an annotation.
    Figure = Any

Json: TypeAlias = dict[str, Any]
Rows: TypeAlias = list[dict[str, Any]]  # For a data frame: flat dicts that all have the same keys.
PlotTarget: TypeAlias = str | PathLike[str] | IO[Any] | None  # A path, an open file, or nothing.


def plain(data: Mapping[str, Any]) -> Json:
    """Return `data` as JSON would give it back, with lists for tuples and strings for enums."""
    return dict(json.loads(json.dumps(data, allow_nan=False)))
