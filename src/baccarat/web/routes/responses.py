"""The shapes that the API answers with. A key that is not named here cannot leave the server."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from baccarat.game.fairness.record_format import EndedBy

Amount = Annotated[str, Field(pattern=r"^-?[0-9]+\.[0-9]{2}$", examples=["19.00"])]
Card = Annotated[str, Field(pattern="^[A2-9TJQK][shdc]?$", examples=["Th"])]
HandName = Literal["player", "banker"]
Winner = Literal["player", "banker", "tie"]
Colour = Literal["red", "blue"]


class Problem(BaseModel):
    code: str = Field(description="For programs; never translated.", examples=["bad_input"])
    message: str = Field(description="For people, in the language of the request.")
    field: str | None = Field(
        default=None,
        description="The part of a malformed request that is at fault.",
        examples=["body.name"],
    )
    reason: str | None = Field(default=None, description="For programmers, in English.")


class Hand(BaseModel):
    cards: list[Card]
    total: int


class AddedHand(Hand):
    explanation: str


class Note(BaseModel):
    side: HandName
    kind: Literal["cards", "rule", "shortcut"]
    text: str


class ChartCell(BaseModel):
    banker: int = Field(description="Banker's two-card total.")
    third: int | None = Field(description="The value of Player's third card; null if it stood.")


class Hands(BaseModel):
    player: Hand
    banker: Hand
    winner: Winner | None
    natural: bool
    next: HandName | None = Field(description="The hand that gets the next card.")
    result: str = Field(description="The dealer's line.")


class Frame(Hands):
    """A coup with some of its cards on show."""

    notes: list[Note] = Field(description="The explanation so far.")
    chart_cell: ChartCell | None = Field(description="The cell that decided for Banker.")


class Step(BaseModel):
    side: HandName
    action: Literal["deal", "draw", "stand"]
    reason: str
    card: Card | None
    total: int | None
    limit: int | None = Field(description="The highest total that draws under this rule.")
    explanation: list[str]


class Settlement(BaseModel):
    bet: str
    stake: Amount
    status: Literal["win", "push", "lose"]
    net: Amount
    explanation: str


class Coup(Hands):
    cards: list[Card] = Field(description="In shoe order.")
    steps: list[Step]
    frames: list[Frame] = Field(description="One for each card, to show the coup card by card.")
    bets: list[Settlement] = Field(description="Empty until the coup is over.")


class ExplainedCoup(Coup):
    chances: dict[Winner, float] = Field(description="From here, in an otherwise full shoe.")


class PastCoup(Hands):
    serial: int = Field(description="Its place among all the table's coups, from 1.")
    shoe: int
    number: int = Field(description="Its place in its shoe, from 1.")
    bets: list[Settlement]
    net: Amount
    balance: Amount = Field(description="Once this coup was settled.")


class DealtCoup(PastCoup, Coup):
    pass


class WithdrawnChange(BaseModel):
    made: bool = Field(description="Whether it was made before it could be withdrawn.")


class History(BaseModel):
    coups: list[PastCoup] = Field(description="Newest first.")


class Payline(BaseModel):
    when: dict[str, list[bool | int | str]] | None = Field(description="Null for the losing rest.")
    has: list[dict[str, bool | str | list[int | str]]]
    description: str
    pays: str = Field(description="To one, as a fraction. 0 is a push, and below it a loss.")


class LayoutLine(Payline):
    label: str = Field(examples=["0.95 to 1"])


class Bet(BaseModel):
    name: str
    title: str
    pays: str = Field(description="Short enough to print on the felt.", examples=["12 / 20 to 1"])
    small_print: list[str] = Field(description="When a main bet pays otherwise.")
    lines: list[LayoutLine]
    minimum: Amount
    maximum: Amount
    worst_loss: str = Field(description="In stakes, as a fraction. The balance must cover it.")


class TableRules(BaseModel):
    name: str
    title: str
    decks: int
    minimum: Amount
    maximum: Amount
    description: list[str]
    bets: list[Bet] = Field(description="Player, Banker and Tie, then the side bets.")


class ChartEntry(ChartCell):
    draws: bool
    example: str = Field(description="Cards in shoe order that reach this cell.")


class PlayerEntry(BaseModel):
    total: int
    action: Literal["draw", "stand", "natural"]
    example: str


class Rules(BaseModel):
    drawing: list[str]
    shortcut: list[str]
    values: dict[str, int] = Field(description="Each rank's value.")
    player_chart: list[PlayerEntry]
    banker_chart: list[list[ChartEntry]]
    tables: list[TableRules] = Field(description="The tables on offer, the default first.")
    catalogue: list[Bet]
    limits: dict[str, int]


class Cell(BaseModel):
    column: int
    row: int


class Bead(Cell):
    winner: Winner | None = Field(description="Null while opening ties wait on the big road.")
    player_pair: bool
    banker_pair: bool


class Ring(Bead):
    ties: int


class Mark(Cell):
    colour: Colour


class Roads(BaseModel):
    """They record the past and predict nothing."""

    bead_plate: list[Bead]
    big_road: list[Ring]
    big_eye_boy: list[Mark]
    small_road: list[Mark]
    cockroach_pig: list[Mark]
    ask: dict[HandName, dict[str, Colour | None]]


class Shoe(BaseModel):
    number: int
    commitment: str = Field(description="SHA-256 of the secret and the table's rules.")
    seed: str | None = Field(description="The player's. Nothing is dealt until it is given.")
    secret: str | None = Field(description="Null until the shoe has ended, or if by export.")
    ended_by: Literal[EndedBy, "export"] | None = Field(
        description="`export`: it was in play in another data folder, which kept its secret."
    )
    coups: int
    burn_card: Card | None
    burned: int | None = Field(description="Cards burned, the shown one included.")
    cards_left: int
    cut_card_out: bool


class ShoeWithRoads(Shoe):
    roads: Roads


class Table(BaseModel):
    rules: TableRules
    bankroll: Amount = Field(description="What the table opened with.")
    balance: Amount
    coups: int = Field(description="How many are dealt. The next is `coups + 1`.")
    top_ups: int
    last_played: str | None = Field(description="In UTC. Null if only older releases played it.")
    is_copy: bool = Field(description="Whether an import made it, beside a table that differed.")
    shoe: Shoe = Field(description="The shoe that the next coup comes from.")


class OpenedTable(Table):
    token: str = Field(description="The only way to this table. It is never shown again.")


class Chance(BaseModel):
    ways: str = Field(description="Ordered six-card sequences.")
    probability: float


class PricedLine(Payline, Chance):
    contribution: float = Field(alias="return")
    break_even: str | None
    one_in: float | None


class PricedBet(BaseModel):
    title: str
    expected_value: str = Field(description="An exact fraction of the stake.")
    house_edge: float
    house_edge_resolved: float | None
    hit_rate: float
    standard_deviation: float
    return_to_player: float
    variance: float
    largest_pay: str
    largest_liability: Amount = Field(description="The largest win at the largest stake.")
    total_ways: str
    lines: list[PricedLine]


class Odds(BaseModel):
    decks: int | Literal["infinite"] | None
    counts: list[int]
    total_ways: str
    outcomes: dict[Winner, Chance]
    bets: dict[str, PricedBet]
    unpriced: dict[str, str] = Field(description="Bets that need ranks or suits, with the reason.")
