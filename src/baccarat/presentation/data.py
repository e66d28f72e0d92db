"""Results as plain data, for JSON and for data frames."""

import json
from collections.abc import Mapping
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
Rows: TypeAlias = list[dict[str, Any]]  # Flat, and all with the same keys.


def plain(data: Mapping[str, Any]) -> Json:
    """As it would be read back from JSON: lists for tuples, and text for enumerations."""
    return dict(json.loads(json.dumps(data, allow_nan=False)))
