"""The record of an ended shoe, as the server writes it and `verify` reads it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

Ending = Literal["cut_card", "player"]
Amount = Annotated[str, Field(pattern=r"^-?[0-9]{1,20}(\.[0-9]{1,2})?$")]


class RecordedBet(BaseModel):
    bet: str
    stake: Amount
    net: Amount


class RecordedCoup(BaseModel):
    cards: str
    bets: list[RecordedBet]


class ShoeRecord(BaseModel):
    """What `baccarat verify` reads."""

    format: Literal["baccarat shoe"]
    version: Literal[1]
    shoe: int
    commitment: str
    secret: str
    seed: str
    rules: str
    burn_card: str | None
    ended_by: Ending
    coups: list[RecordedCoup]
