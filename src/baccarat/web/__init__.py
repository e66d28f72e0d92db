"""The table in the browser, its HTTP API, and the check of its shoes."""

from baccarat.game.fairness.verification import Verification, verify
from baccarat.web.server import serve

__all__ = ["Verification", "serve", "verify"]
