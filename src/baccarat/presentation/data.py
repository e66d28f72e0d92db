"""The types that results' `to_dict` and `to_rows` methods return."""

import json
from collections.abc import Mapping
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
Rows: TypeAlias = list[dict[str, Any]]  # For a data frame: flat dicts that all have the same keys.


def plain(data: Mapping[str, Any]) -> Json:
    """Return `data` as JSON would give it back, with lists for tuples and strings for enums."""
    return dict(json.loads(json.dumps(data, allow_nan=False)))
