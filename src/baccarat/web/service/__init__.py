"""What the page can ask for, as plain calls, for both the HTTP routes and the page's worker."""

from typing import Any


class Repeat(dict[str, Any]):
    """The answer to a change that had been made before."""
