"""The types of the arguments that several routes take, with the limits that the server checks."""

from typing import Annotated

from baccarat.game.files.bet_drafts import Name
from baccarat.game.files.documents import LONGEST_NAME
from baccarat.presentation.shapes import Field
from baccarat.web import limits

Money = Annotated[
    str,
    Field(
        "An exact amount, as text with a point in every language.",
        pattern=r"^[0-9]{1,13}(\.[0-9]{1,2})?$",
        examples=["20.00"],
    ),
]
Stakes = Annotated[
    dict[Name, Money],
    Field("Stakes by the bet's name.", max_length=100, examples=[{"banker": "20"}]),
]
TableName = Annotated[
    Name | None, Field("A name from `GET /rules`, by default the first.", examples=["standard"])
]
Text = Annotated[str, Field(max_length=limits.LONGEST_TEXT)]
BetText = Annotated[
    str,
    Field(
        "The text of a bet file.",
        max_length=limits.LONGEST_BET_FILE,
        examples=['[[lines]]\nwhen = { winner = "tie" }\npays = 8'],
    ),
]
TableText = Annotated[
    Annotated[str, Field(max_length=limits.LONGEST_TABLE_FILE)] | None,
    Field("The text of a table file, in place of `table`. It can name no other file."),
]
Learner = Annotated[
    str, Field("A learner's name. Empty for the unnamed first learner.", max_length=LONGEST_NAME)
]
Seconds = Annotated[float, Field(ge=0, le=10**9)]
ChangeId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
NewChangeId = Annotated[
    ChangeId | None,
    Field("A random id for this change. A request is then a repeat only with the same id."),
]
