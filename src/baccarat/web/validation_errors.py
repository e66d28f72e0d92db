"""Turns Pydantic's errors about a request into a translated message."""

from collections.abc import Mapping, Sequence
from typing import Any

from baccarat.i18n import N_, _, number, printable
from baccarat.web.limits import ProblemData

# For each type of Pydantic error: our message, and the key of the limit in the error's context.
_LIMITS = {
    "string_too_long": (N_("That text is too long. Use at most {limit} characters."), "max_length"),
    "too_long": (N_("That is too many. Give at most {limit}."), "max_length"),
    "too_short": (N_("That is too few. Give at least {limit}."), "min_length"),
    "greater_than_equal": (N_("That number is too small. Give at least {limit}."), "ge"),
    "less_than_equal": (N_("That number is too large. Give at most {limit}."), "le"),
    "less_than": (N_("That number is too large. Keep it under {limit}."), "lt"),
}


def _sentence(error: Mapping[str, Any]) -> str:
    if error["type"] in _LIMITS:
        message, key = _LIMITS[error["type"]]
        return _(message, limit=number(error["ctx"][key]))
    if error["type"] == "string_too_short":
        return _("A field is empty. Fill it in, and try again.")
    return _("That was not understood. Check what you entered, or reload the page and try again.")


def validation_error_data(errors: Sequence[Mapping[str, Any]]) -> ProblemData:
    """Return the response body. `message` is for users; `field` and `reason` are for developers."""
    # A union type gives an error for each alternative. The deepest one is the most specific.
    error = max(errors, key=lambda found: len(found["loc"]))
    return {
        "code": "bad_input",
        "message": _sentence(error),
        "field": printable(".".join(map(str, error["loc"]))),
        "reason": printable(error["msg"], 500),
    }
