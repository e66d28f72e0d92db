"""Playing at a stored table."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from baccarat.game.fairness.record_format import ShoeRecord
from baccarat.game.files.bets import with_bets
from baccarat.history.writer import coup_line, header_line
from baccarat.i18n import _
from baccarat.odds import analyse
from baccarat.odds.output.data import odds_data
from baccarat.presentation.data import Json
from baccarat.roads import Roads
from baccarat.web import limits
from baccarat.web.documents import record_data, shoe_data, stored_coup_data, table_data
from baccarat.web.house import bet_named
from baccarat.web.limits import Refusal
from baccarat.web.routes import requests, responses
from baccarat.web.routes.common import TheHouse, problems
from baccarat.web.store import StoredShoe

_bearer = HTTPBearer(auto_error=False, description="The token from `POST /tables`.")


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    if given is None:
        raise Refusal(401, "unknown_token", _("Send the table's token as Authorization: Bearer."))
    return given.credentials


Token = Annotated[str, Depends(_token)]
Number = Annotated[int, Path(ge=1, le=limits.LAST_NUMBER, examples=[1])]
AsOf = Annotated[
    int | None,
    Query(ge=0, le=limits.LAST_NUMBER, description="As it stood after this many of its coups."),
]

lobby = APIRouter(tags=["table"])
router = APIRouter(prefix="/table", tags=["table"], responses=problems(401, 404, 409))


@lobby.post(
    "/tables", status_code=201, response_model=responses.OpenedTable, responses=problems(409)
)
def open_table(house: TheHouse, body: requests.NewTable) -> Json:
    """Open a table. Its first shoe is sealed, and waits for your seed."""
    table = house.table(body.table)
    table = with_bets(table, [bet_named(name, table) for name in body.side_bets])
    token = house.store.open_table(table, body.bankroll)
    return get_table(house, token) | {"token": token}


@router.get("", response_model=responses.Table)
def get_table(house: TheHouse, token: Token) -> Json:
    """The rules, the balance and the current shoe."""
    with house.store.table(token) as stored:
        return table_data(stored)


@router.delete("", status_code=204)
def delete_table(house: TheHouse, token: Token) -> None:
    """Delete the table and its history for good."""
    with house.store.table(token) as stored:
        stored.delete()


@router.put(
    "/top-ups/{number}",
    status_code=201,
    response_model=responses.Table,
    responses={200: {"model": responses.Table, "description": "It was added before."}},
)
def top_up(
    house: TheHouse, token: Token, number: Number, body: requests.TopUp, response: Response
) -> Json:
    """Add play money. `number` is the table's `top_ups + 1`; a repeat adds nothing."""
    with house.store.table(token) as stored:
        response.status_code = 201 if stored.top_up(number, body.amount) else 200
        return table_data(stored)


@router.put(
    "/coups/{serial}",
    status_code=201,
    response_model=responses.DealtCoup,
    responses={200: {"model": responses.DealtCoup, "description": "It was dealt before."}},
)
def deal_coup(
    house: TheHouse, token: Token, serial: Number, body: requests.Bets, response: Response
) -> Json:
    """Take the bets, deal and settle, all at once. With no stakes you watch.

    `serial` is the table's `coups + 1`. A repeat with the same stakes returns the same coup.
    """
    with house.store.table(token) as stored:
        coup, new = stored.deal(serial, body.stakes)
    response.status_code = 201 if new else 200
    return stored_coup_data(coup)


@router.get("/coups/{serial}", response_model=responses.DealtCoup)
def get_coup(house: TheHouse, token: Token, serial: Number) -> Json:
    """A past coup, with the frames to replay it."""
    with house.store.table(token) as stored:
        found = stored.coups(serial, serial)
    if not found:
        raise Refusal(404, "not_found", _("Coup {number} is not dealt yet.", number=serial))
    return stored_coup_data(found[0])


@router.get("/coups", response_model=responses.History)
def list_coups(
    house: TheHouse,
    token: Token,
    until: Annotated[int, Query(ge=0, le=limits.LAST_NUMBER)] = limits.LAST_NUMBER,
    limit: Annotated[int, Query(ge=1, le=limits.LONGEST_PAGE)] = 20,
) -> Json:
    """The latest coups whose serial is at most `until`."""
    with house.store.table(token) as stored:
        last = min(until, stored.coup_count())
        coups = stored.coups(last - limit + 1, last)
    return {"coups": [stored_coup_data(coup, frames=False) for coup in reversed(coups)]}


@router.get(
    "/history.csv",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
)
def download_history(house: TheHouse, token: Token) -> StreamingResponse:
    """Every coup, as the history file that `baccarat audit` reads."""
    with house.store.table(token) as stored:
        bets, count = list(stored.table.bets.values()), stored.coup_count()

    def lines() -> Iterator[str]:
        yield header_line(bets)
        # A page at a time, so that other tables keep dealing meanwhile.
        for first in range(1, count + 1, limits.LONGEST_PAGE):
            with house.store.table(token) as stored:
                page = stored.coups(first, min(count, first + limits.LONGEST_PAGE - 1))
            yield "".join(coup_line(coup.settled, bets) for coup in page)

    return StreamingResponse(lines(), media_type="text/csv")


def _dealt_so_far(shoe: StoredShoe, coups: int | None) -> int:
    if coups is not None and coups > shoe.coups:
        raise Refusal(404, "not_found", _("Coup {number} is not dealt yet.", number=coups))
    return shoe.coups if coups is None else coups


@router.get("/shoes/{number}", response_model=responses.ShoeWithRoads)
def get_shoe(house: TheHouse, token: Token, number: Number, coups: AsOf = None) -> Json:
    """A shoe and its roads."""
    with house.store.table(token) as stored:
        shoe = stored.shoe(number)
    count, dealt = _dealt_so_far(shoe, coups), stored.dealt(shoe)
    roads = Roads(dealt.coups[:count] if dealt else ())
    return shoe_data(stored, shoe, count) | {"roads": roads.to_dict()}


@router.get("/shoes/{number}/odds", response_model=responses.Odds)
def get_shoe_odds(house: TheHouse, token: Token, number: Number, coups: AsOf = None) -> Json:
    """The exact odds of the next coup, from the cards that have not been face up."""
    with house.store.table(token) as stored:
        shoe = stored.shoe(number)
    count, dealt = _dealt_so_far(shoe, coups), stored.dealt(shoe)
    return odds_data(analyse(table=stored.table, remove=dealt.seen(count) if dealt else ()))


@router.put("/shoes/{number}/seed", response_model=responses.Shoe)
def give_seed(house: TheHouse, token: Token, number: Number, body: requests.Seed) -> Json:
    """Shuffle a sealed shoe with your seed. Note its commitment first."""
    with house.store.table(token) as stored:
        shoe = stored.give_seed(number, body.seed)
    return shoe_data(stored, shoe, shoe.coups)


@router.post("/shoes/{number}/end", response_model=responses.Shoe)
def end_shoe(house: TheHouse, token: Token, number: Number) -> Json:
    """End a shoe before its cut card. That reveals its secret and seals the next one."""
    with house.store.table(token) as stored:
        shoe = stored.end_shoe(number)
    return shoe_data(stored, shoe, shoe.coups)


@router.get("/shoes/{number}/record", response_model=ShoeRecord)
def download_record(house: TheHouse, token: Token, number: Number) -> Json:
    """The record of an ended shoe, for `baccarat verify`."""
    with house.store.table(token) as stored:
        shoe = stored.shoe(number)
        if not shoe.ended_by:
            message = _("The secret is revealed only when the shoe has ended.")
            raise Refusal(409, "out_of_turn", message)
        return record_data(stored, shoe)
