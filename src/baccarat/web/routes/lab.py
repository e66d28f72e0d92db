"""The routes of the Lab."""

from fastapi import APIRouter

from baccarat.presentation.data import Json
from baccarat.web.routes import lab_shapes as shapes
from baccarat.web.routes.common import AppStateDep, problems
from baccarat.web.service import lab

router = APIRouter(prefix="/lab", tags=["lab"])


@router.get("/menus", response_model=shapes.Menus)
def get_menus(app_state: AppStateDep) -> Json:
    """Everything that a payline can ask, with the values to choose from."""
    return lab.get_menus(app_state)


@router.get("/catalogue/{name}", response_model=shapes.BetFile, responses=problems(404))
def copy_bet(app_state: AppStateDep, name: str) -> Json:
    """A catalogue bet as a file to start from, renamed `my-NAME`."""
    return lab.copy_bet(app_state, name=name)


@router.post("/file", response_model=shapes.WrittenBet)
def write_bet(app_state: AppStateDep, body: shapes.DraftToWrite) -> Json:
    """Write a draft as a bet file, even one that has faults."""
    return lab.write_bet(app_state, **body.model_dump())


@router.post("/bet", response_model=shapes.ReadBet)
def read_bet(app_state: AppStateDep, body: shapes.BetToRead) -> Json:
    """A bet file's draft, words and odds."""
    return lab.read_bet(app_state, **body.model_dump())


@router.post("/par-sheet", response_model=shapes.ParSheet)
def make_par_sheet(app_state: AppStateDep, body: shapes.BetToRead) -> Json:
    """What `baccarat odds --report` writes for a bet file."""
    return lab.make_par_sheet(app_state, **body.model_dump())


@router.post("/shoe", response_model=shapes.PricedShoe)
def price_shoe(app_state: AppStateDep, body: shapes.ShoeToPrice) -> Json:
    """The edge of every catalogue bet, and of your own, after the cards seen."""
    return lab.price_shoe(app_state, **body.model_dump())


@router.post("/trip", response_model=shapes.PricedTrip)
def price_trip(app_state: AppStateDep, body: shapes.TripToPrice) -> Json:
    """What the same stakes on each of some coups can win or lose, as in `baccarat risk`."""
    return lab.price_trip(app_state, **body.model_dump())
