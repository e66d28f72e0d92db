"""Playing at a stored table."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from baccarat.game.fairness.record_format import ShoeRecord
from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.web import limits
from baccarat.web.limits import Refusal
from baccarat.web.routes import requests, responses
from baccarat.web.routes.common import AppStateDep, problems
from baccarat.web.service import Repeat, table

_bearer = HTTPBearer(auto_error=False, description="The token from `POST /tables`.")


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    if given is None:
        raise Refusal(401, "unknown_token", _("Send the table's token as Authorization: Bearer."))
    return given.credentials


Token = Annotated[str, Depends(_token)]
Number = Annotated[int, Path(ge=1, le=limits.LAST_NUMBER, examples=[1])]
Until = Annotated[int, Query(ge=0, le=limits.LAST_NUMBER)]
AsOf = Annotated[
    int | None,
    Query(ge=0, le=limits.LAST_NUMBER, description="As it stood after this many of its coups."),
]
_ID_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
ChangeId = Annotated[
    str | None,
    Query(
        pattern=_ID_PATTERN,
        description="A random id for this change. Only the same id then makes a repeat.",
    ),
]

lobby = APIRouter(tags=["table"])
router = APIRouter(prefix="/table", tags=["table"], responses=problems(401, 404, 409))


def _made(answer: Json, response: Response) -> Json:
    response.status_code = 200 if isinstance(answer, Repeat) else 201
    return answer


@lobby.post(
    "/tables", status_code=201, response_model=responses.OpenedTable, responses=problems(409)
)
def open_table(app_state: AppStateDep, body: requests.NewTable) -> Json:
    """Open a table. Its first shoe is sealed, and waits for your seed."""
    return table.open_table(app_state, **body.model_dump())


@router.get("", response_model=responses.Table)
def get_table(app_state: AppStateDep, token: Token) -> Json:
    """The rules, the balance and the current shoe."""
    return table.get_table(app_state, token)


@router.delete("", status_code=204)
def delete_table(app_state: AppStateDep, token: Token) -> None:
    """Delete the table and its history for good."""
    table.delete_table(app_state, token)


@router.put(
    "/top-ups/{number}",
    status_code=201,
    response_model=responses.Table,
    responses={200: {"model": responses.Table, "description": "It was added before."}},
)
def top_up(
    app_state: AppStateDep,
    token: Token,
    number: Number,
    body: requests.TopUp,
    response: Response,
    change_id: ChangeId = None,
) -> Json:
    """Add play money. `number` is the table's `top_ups + 1`; a repeat adds nothing."""
    return _made(table.top_up(app_state, token, number, body.amount, change_id), response)


@router.put(
    "/coups/{serial}",
    status_code=201,
    response_model=responses.DealtCoup,
    responses={200: {"model": responses.DealtCoup, "description": "It was dealt before."}},
)
def deal_coup(
    app_state: AppStateDep,
    token: Token,
    serial: Number,
    body: requests.Bets,
    response: Response,
    change_id: ChangeId = None,
) -> Json:
    """Take the bets, deal and settle, all at once. With no stakes you watch.

    `serial` is the table's `coups + 1`. A repeat with the same stakes returns the same coup.
    """
    return _made(table.deal_coup(app_state, token, serial, body.stakes, change_id), response)


@router.post("/changes/{change_id}/withdraw", response_model=responses.WithdrawnChange)
def withdraw_change(
    app_state: AppStateDep, token: Token, change_id: Annotated[str, Path(pattern=_ID_PATTERN)]
) -> Json:
    """Learn what became of a change that got no answer. If it was not made, it never will be."""
    return table.withdraw_change(app_state, token, change_id)


@router.get("/coups/{serial}", response_model=responses.DealtCoup)
def get_coup(app_state: AppStateDep, token: Token, serial: Number) -> Json:
    """A past coup, with the frames to replay it."""
    return table.get_coup(app_state, token, serial)


@router.get("/coups", response_model=responses.History)
def list_coups(
    app_state: AppStateDep,
    token: Token,
    until: Until = limits.LAST_NUMBER,
    limit: Annotated[int, Query(ge=1, le=limits.LONGEST_PAGE)] = 20,
) -> Json:
    """The latest coups whose serial is at most `until`."""
    return table.list_coups(app_state, token, until, limit)


@router.get(
    "/history.csv",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
)
def download_history(
    app_state: AppStateDep, token: Token, until: Until = limits.LAST_NUMBER
) -> StreamingResponse:
    """The coups up to the serial `until`, as the history file that `baccarat audit` reads."""
    return StreamingResponse(table.download_history(app_state, token, until), media_type="text/csv")


@router.get("/shoes/{number}", response_model=responses.ShoeWithRoads)
def get_shoe(app_state: AppStateDep, token: Token, number: Number, coups: AsOf = None) -> Json:
    """A shoe and its roads."""
    return table.get_shoe(app_state, token, number, coups)


@router.get("/shoes/{number}/odds", response_model=responses.Odds)
def get_shoe_odds(app_state: AppStateDep, token: Token, number: Number, coups: AsOf = None) -> Json:
    """The exact odds of the next coup, from the cards that have not been face up."""
    return table.get_shoe_odds(app_state, token, number, coups)


@router.put("/shoes/{number}/seed", response_model=responses.Shoe)
def give_seed(
    app_state: AppStateDep,
    token: Token,
    number: Number,
    body: requests.Seed,
    change_id: ChangeId = None,
) -> Json:
    """Shuffle a sealed shoe with your seed. Note its commitment first."""
    return table.give_seed(app_state, token, number, body.seed, change_id)


@router.post("/shoes/{number}/end", response_model=responses.Shoe)
def end_shoe(
    app_state: AppStateDep, token: Token, number: Number, change_id: ChangeId = None
) -> Json:
    """End a shoe before its cut card. That reveals its secret and seals the next one."""
    return table.end_shoe(app_state, token, number, change_id)


@router.get("/shoes/{number}/record", response_model=ShoeRecord)
def download_record(app_state: AppStateDep, token: Token, number: Number) -> Json:
    """The record of an ended shoe, for `baccarat verify`."""
    return table.download_record(app_state, token, number)
