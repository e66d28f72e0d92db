"""The limits on requests, and the error responses. docs/api.md lists the same limits."""

from typing import Annotated, NotRequired, cast

from baccarat.errors import BaccaratError, StorageError
from baccarat.game.files.bet_drafts import MOST_DRAFT_LINES
from baccarat.i18n import printable
from baccarat.presentation.shapes import Field, TypedDict

# Sizes are in bytes.
LARGEST_BODY = 65_536
LARGEST_UPLOAD = 10_000_000
# An audit's mapping is sent in the URL. This fits one that names every column of the widest sheet.
LONGEST_ADDRESS = 1_500_000
LARGEST_EXPORT = 50_000_000
# This limits the memory for parsing an export. Its JSON values are estimated by counting commas,
# colons and opening brackets. A real export takes over five bytes for each value, so it reaches
# `LARGEST_EXPORT` before this limit.
MOST_EXPORTED_VALUES = 10_000_000
MOST_TABLES = 1_000
MOST_SCORECARDS = 1_000
LAST_NUMBER = 1_000_000  # The highest number of a coup, a shoe or a top-up at one table.
LONGEST_PAGE = 100  # Coups in one page of a table's history.
MOST_ADDED_BETS = 8
MOST_PRICED_BETS = 40
MOST_OWN_BETS = 4
MOST_OWN_LINES = MOST_DRAFT_LINES
# Each condition on a rank can double the number of cases that pricing a pair bet must count.
MOST_RANK_CONDITIONS = 4
# A file of this many characters fits in a request body even if JSON escapes every character.
LONGEST_BET_FILE = 5_000
LONGEST_TABLE_FILE = 5_000
MOST_TRIP_STAKES = 6
MOST_TRIP_COUPS = 10_000
LONGEST_TEXT = 4_000
OPEN_QUESTIONS = 1_000


class Refusal(BaccaratError):
    """A request that is turned down with its own HTTP status and code."""

    def __init__(self, status: int, code: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.status, self.code, self.details = status, code, details


class ProblemData(TypedDict):
    code: Annotated[str, Field("For programs; never translated.", examples=["bad_input"])]
    message: Annotated[str, Field("For people, in the language of the request.")]
    field: NotRequired[
        Annotated[
            str | None,
            Field("The part of a malformed request that is at fault.", examples=["body.name"]),
        ]
    ]
    reason: NotRequired[Annotated[str | None, Field("For programmers, in English.")]]


def error_response(error: BaccaratError) -> tuple[int, ProblemData]:
    """Return the HTTP status and the JSON body for an error."""
    if isinstance(error, Refusal):
        body = {"code": error.code, "message": str(error), **error.details}
        return error.status, cast(ProblemData, body)
    if isinstance(error, StorageError):
        return 503, {"code": "storage", "message": str(error)}
    return 422, {"code": "bad_input", "message": printable(error, 2000)}
