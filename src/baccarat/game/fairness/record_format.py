"""The JSON record of a finished shoe, which the server writes and `verify` reads."""

from typing import Annotated, Literal, NotRequired

from baccarat.presentation.shapes import Field, TypedDict

EndedBy = Literal["cut_card", "player"]
AmountText = Annotated[str, Field(pattern=r"^-?[0-9]{1,20}(\.[0-9]{1,2})?$")]


class ShoeRecordBet(TypedDict):
    bet: str
    stake: AmountText
    net: AmountText


class ShoeRecordCoup(TypedDict):
    cards: str
    multipliers: NotRequired[Annotated[str, Field("At a table that draws them, like 5s=8 Kh=2.")]]
    bets: list[ShoeRecordBet]


class ShoeRecord(TypedDict):
    """What `baccarat verify` reads."""

    format: Literal["baccarat shoe"]
    version: Annotated[int, Field("2 if the rules use anything from the other games, or else 1.")]
    shoe: int
    commitment: str
    secret: str
    seed: str
    rules: str
    burn_card: str | None
    ended_by: EndedBy
    coups: list[ShoeRecordCoup]
