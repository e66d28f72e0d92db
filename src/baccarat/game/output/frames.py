"""A coup as frames, which the page shows one after another.

A *frame* is the state of the coup after one more card has been dealt, with the explanation so far.
"""

from typing import Annotated, Literal

from baccarat.game.coup import Coup, first_cards
from baccarat.game.drawing import Reason
from baccarat.game.output.data import HandName, HandsData, hand_name, hands_data
from baccarat.game.words.explanations import shown_sentences
from baccarat.presentation.shapes import Field, TypedDict

NoteKind = Literal["cards", "rule", "shortcut"]


class NoteData(TypedDict):
    side: HandName
    kind: NoteKind
    text: str


class ChartCellData(TypedDict):
    banker: Annotated[int, Field("Banker's two-card total.")]
    third: Annotated[int | None, Field("The value of Player's third card; null if it stood.")]


class FrameData(HandsData):
    """A coup with some of its cards on show."""

    notes: Annotated[list[NoteData], Field("The explanation so far.")]
    chart_cell: Annotated[ChartCellData | None, Field("The cell that decided for Banker.")]


# The kinds of sentence that become notes, each with the kind of note that it becomes.
_NOTE_KINDS: dict[str, NoteKind] = {
    "printed": "rule",
    "first": "cards",
    "cards": "cards",
    "multiplier": "cards",
    "rule": "rule",
    "shortcut": "shortcut",
}


def _notes(coup: Coup) -> list[NoteData]:
    return [
        {"side": hand_name(step.side), "kind": _NOTE_KINDS[kind], "text": text}
        for step, kind, text in shown_sentences(coup)
        if kind in _NOTE_KINDS
    ]


def _chart_cell(coup: Coup) -> ChartCellData | None:
    """Return the cell of Banker's drawing chart that applied, or None if none has yet."""
    last = coup.steps[-1]
    if last.total is None:
        return None
    if last.reason is Reason.THIRD_CARD:
        return {"banker": last.total, "third": coup.player.cards[2].value}
    return {"banker": last.total, "third": None} if last.reason is Reason.PLAYER_STOOD else None


def frame_data(coup: Coup) -> FrameData:
    return {**hands_data(coup), "notes": _notes(coup), "chart_cell": _chart_cell(coup)}


def frames_data(coup: Coup) -> list[FrameData]:
    return [frame_data(first_cards(coup, count + 1)) for count in range(len(coup.cards))]
