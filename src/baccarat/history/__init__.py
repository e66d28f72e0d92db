"""Hand histories: auditing anyone's, and test cases for other engines."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from baccarat.history.auditing import Audit, audit, read_roads
    from baccarat.history.conformance import vectors

__all__ = ["Audit", "audit", "read_roads", "vectors"]


def __getattr__(name: str) -> object:
    # A game that only writes a history should not wait for the readers to load.
    if name in __all__:
        module = "conformance" if name == "vectors" else "auditing"
        return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
