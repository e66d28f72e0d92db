"""The local server for the browser game and its HTTP API, and `verify` for checking a shoe."""

from baccarat.game.fairness.verification import Verification, verify
from baccarat.web.server import serve

__all__ = ["Verification", "serve", "verify"]
