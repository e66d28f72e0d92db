"""What the Lab's routes take and answer with."""

from typing import Annotated

from pydantic import BaseModel, Field

from baccarat.game.cards import MOST_DECKS
from baccarat.game.files.bet_format import MOST_GROUPS
from baccarat.game.files.documents import LONGEST_NAME
from baccarat.web import limits
from baccarat.web.routes.requests import BetText, Body, Fact, Money, Name, TableName, Text
from baccarat.web.routes.responses import Amount

Typed = Annotated[str, Field(max_length=LONGEST_NAME)]
Clauses = Annotated[
    dict[Name, Annotated[list[Fact], Field(max_length=100)]],
    Field(max_length=100, description="The values chosen, by the key of their menu."),
]
Labelled = Annotated[list[list[str]], Field(description="Each is a label and its figure.")]
Summary = Annotated[str, Field(description="The result, in a few sentences.")]
Place = Annotated[float, Field(description="From 0 at the chart's left to 1 at its right.")]


class DraftLine(Body):
    when: Clauses
    has: list[Clauses] = Field(max_length=MOST_GROUPS)
    pays: Typed
    commission: bool


class Draft(Body):
    """A bet as menus hold it, which need not be valid yet."""

    name: Typed
    title: dict[Name, Typed] = Field(max_length=20, description="By language.")
    lines: list[DraftLine] = Field(max_length=limits.MOST_OWN_LINES)


class DraftToWrite(Body):
    draft: Draft


class AtTable(Body):
    table: TableName = None
    decks: Annotated[int, Field(ge=1, le=MOST_DECKS)] | None = Field(
        None, description="By default the table's."
    )


class BetToRead(AtTable):
    toml: BetText


class ShoeToPrice(AtTable):
    seen: Text = Field(
        "",
        description="Cards that have left the shoe. `4*12` is twelve fours, and `4*` all of them.",
        examples=["4h 8s"],
    )
    toml: BetText | None = None


class TripStake(Body):
    bet: Name | None = Field(None, description="Null for the bet in `toml`.", examples=["banker"])
    amount: Money


class TripToPrice(AtTable):
    stakes: list[TripStake] = Field(min_length=1, max_length=limits.MOST_TRIP_STAKES)
    coups: int = Field(ge=1, le=limits.MOST_TRIP_COUPS, examples=[200])
    toml: BetText | None = None


class MenuChoice(BaseModel):
    value: bool | int | str
    label: str
    alone: bool = Field(description="It cannot be chosen together with another.")


class Menu(BaseModel):
    key: str
    label: str
    choices: list[MenuChoice]


class LabLimits(BaseModel):
    decks: int
    lines: int
    has: int
    stakes: int
    coups: int


class Menus(BaseModel):
    when: list[Menu]
    has: list[Menu] = Field(description="Every entry of `has` needs the first.")
    most: LabLimits


class BetFile(BaseModel):
    toml: str


class DraftFault(BaseModel):
    field: str = Field(description="Its path in the draft.", examples=["lines.0.when.winner"])
    message: str


class WrittenBet(BetFile):
    faults: list[DraftFault] = Field(description="Why it is no bet yet, in the menus' words.")


class ParSheet(BaseModel):
    html: str


class WordedLine(BaseModel):
    description: str
    pays: str
    chance: str
    fair_pay: str
    applies: bool = Field(description="False if no coup of this shoe reaches it.")


class ReadBet(BaseModel):
    draft: Draft
    title: str
    summary: Summary
    house_edge: float
    hit_rate: float
    lines: list[WordedLine] = Field(description="The last is the losing rest.")
    figures: Labelled
    note: str
    table_note: str | None = Field(description="Null unless the table has other decks.")


class ShoeEdge(BaseModel):
    name: str
    title: str
    own: bool
    hit_rate: float
    house_edge: float
    full_shoe_edge: float


class UnpricedBet(BaseModel):
    title: str
    reason: str


class PricedShoe(BaseModel):
    summary: Summary
    seen: int
    counts: list[int] = Field(description="The unseen cards of each value, 0 to 9.")
    bets: list[ShoeEdge] = Field(description="Your own, the table's, and then the others.")
    unpriced: list[UnpricedBet]


class NetBar(BaseModel):
    low: Amount
    high: Amount
    probability: float
    place: Place


class NetTick(BaseModel):
    net: Amount
    place: Place


class NetChart(BaseModel):
    bars: list[NetBar]
    bar_width: float
    mean_place: Place
    ticks: list[NetTick]


class FigureRows(BaseModel):
    headings: list[str]
    rows: list[list[str]]


class PricedTrip(BaseModel):
    title: str
    summary: Summary
    mean: Amount
    ahead: float
    chart: NetChart
    figures: Labelled
    percentiles: FigureRows
    method: str
