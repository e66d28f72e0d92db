"""The bodies that the API takes."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from baccarat.game.cards import MOST_DECKS
from baccarat.game.fairness.commitment import LONGEST_PLAYER_SEED
from baccarat.game.files.bet_format import MOST_GROUPS
from baccarat.game.files.documents import LONGEST_NAME
from baccarat.web import limits

Money = Annotated[
    str,
    Field(
        pattern=r"^[0-9]{1,13}(\.[0-9]{1,2})?$",
        description="An exact amount, as text with a point in every language.",
        examples=["20.00"],
    ),
]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
TableName = Annotated[
    Name | None,
    Field(description="A name from `GET /rules`, by default the first.", examples=["standard"]),
]
Text = Annotated[str, Field(max_length=limits.LONGEST_TEXT)]
BetText = Annotated[
    str,
    Field(
        max_length=limits.LONGEST_BET_FILE,
        description="The text of a bet file.",
        examples=['[[lines]]\nwhen = { winner = "tie" }\npays = 8'],
    ),
]
Stakes = Annotated[
    dict[Name, Money],
    Field(max_length=100, description="Stakes by the bet's name.", examples=[{"banker": "20"}]),
]
Drill = Literal["totals", "player", "banker", "coup", "payouts", "errors", "settle"]
Learner = Annotated[str, Field(max_length=LONGEST_NAME, description="Empty for the first.")]
Fact = bool | int | Name


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(Body):
    table: TableName = None
    bankroll: Money = "1000"
    side_bets: list[Name] = Field(
        [],
        max_length=limits.MOST_ADDED_BETS,
        description="Catalogue bets to add to the layout.",
        examples=[["perfect-pair"]],
    )
    own_bet: BetText | None = None


class Seed(Body):
    seed: str = Field(min_length=1, max_length=LONGEST_PLAYER_SEED, examples=["my lucky words"])


class Bets(Body):
    stakes: Stakes = {}


class TopUp(Body):
    amount: Money


class HandToAdd(Body):
    cards: Text = Field(examples=["5 8"])


class CoupToExplain(Body):
    """Give `cards`, or `player` and `banker`, or neither for a coup from a fresh shoe."""

    cards: Text | None = Field(None, description="In shoe order.", examples=["2 2 3 4 5"])
    player: Text | None = None
    banker: Text | None = None
    table: TableName = None
    stakes: Stakes = {}


class OwnPayline(Body):
    when: dict[Name, Fact | Annotated[list[Fact], Field(max_length=100)]] = Field(
        {}, max_length=30, examples=[{"winner": "banker", "margin": [1, 2]}]
    )
    has: list[dict[Name, Fact | Annotated[list[Fact], Field(max_length=13)]]] = Field(
        [], max_length=MOST_GROUPS, examples=[[{"in": "coup", "rank": "A", "count": 2}]]
    )
    pays: int | Name = Field(description='A whole number, or text like "0.95" or "3:2".')
    commission: bool = False


class OwnBet(Body):
    """A bet in the shape of a bet file."""

    name: Name
    lines: list[OwnPayline] = Field(min_length=1, max_length=limits.MOST_OWN_LINES)


class BetsToPrice(Body):
    bets: Annotated[list[Name | OwnBet], Field(max_length=limits.MOST_PRICED_BETS)] | None = Field(
        None,
        description="Names or definitions; by default the table's bets.",
        examples=[["banker", "dragon-7"]],
    )
    table: TableName = None
    decks: Annotated[int, Field(ge=1, le=MOST_DECKS)] | Literal["infinite"] | None = None
    counts: Annotated[list[int], Field(min_length=10, max_length=10)] | None = Field(
        None, description="How many cards of each value, 0 to 9, in place of `decks`."
    )
    remove: Text = Field("", description="Cards that have left the shoe.", examples=["4h 8s"])


class ResultsToChart(Body):
    results: Text = Field(examples=["BBPPPBPBB"])


class NewQuestion(Body):
    drill: Drill
    table: TableName = None
    learner: Learner = ""
    level: Annotated[int, Field(ge=1, le=3)] | None = Field(None, description="For `settle`.")


class NextQuestion(Body):
    table: TableName = None
    learner: Learner = ""
    level: Annotated[int, Field(ge=1, le=3)] | None = Field(None, description="For `settle`.")
    replaces: Name | None = Field(None, description="The id of an open question to give up.")


class QuizChange(Body):
    learner: Learner = ""
    question: Name = Field(description="A question's id, or the cards or results on show.")
    answer: Name | None = None
    replaces: Name | None = Field(None, description="An open question to give up.")


class NewLearner(Body):
    name: Name


class NewExam(Body):
    seed: Annotated[int, Field(ge=0, lt=2**53)] | None = None
    table: TableName = None
    learner: Learner = ""


class Time(Body):
    seconds: float = Field(0, ge=0, le=10**9, description="Since the last answer.")


class Clock(Body):
    question: Name = Field(description="The open question's id.")
    seconds: float = Field(ge=0, le=10**9, description="Spent on it so far.")


class Answer(Body):
    answer: Name = Field(description="One of the choices, or an amount.", examples=["draw"])
    seconds: float = Field(ge=0, le=10**9, description="How long the learner took.")
    must_be_open: bool = Field(False, description="Refuse a repeat with 409.")
