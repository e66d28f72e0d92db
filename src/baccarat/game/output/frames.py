"""A coup as a front end draws it: one frame for each card on show."""

from typing import Any

from baccarat.game.coup import Coup
from baccarat.game.drawing import Reason
from baccarat.game.output.data import coup_data
from baccarat.game.words.explanations import shortcut_sentence


def _notes(coup: Coup, explanations: list[list[str]]) -> list[dict[str, str]]:
    notes = []
    for index, step in enumerate(coup.steps):
        # A hand's first card is told again with its second.
        if step.action == "deal" and (step.card is None or index < min(2, len(coup.cards) - 2)):
            continue
        third = coup.player.cards[2].value if step.reason is Reason.THIRD_CARD else None
        for place, text in enumerate(explanations[index]):
            kind = "rule" if step.action != "deal" and place == 0 else "cards"
            if third is not None and text == shortcut_sentence(third):
                kind = "shortcut"
            notes.append({"side": step.side.value, "kind": kind, "text": text})
    return notes


def _chart_cell(coup: Coup) -> dict[str, int | None] | None:
    last = coup.steps[-1]
    if last.reason is Reason.THIRD_CARD:
        return {"banker": last.total, "third": coup.player.cards[2].value}
    return {"banker": last.total, "third": None} if last.reason is Reason.PLAYER_STOOD else None


def frame_data(coup: Coup) -> dict[str, Any]:
    data = coup_data(coup)
    explanations = [step["explanation"] for step in data.pop("steps")]
    return data | {"notes": _notes(coup, explanations), "chart_cell": _chart_cell(coup)}


def frames_data(coup: Coup) -> list[dict[str, Any]]:
    return [frame_data(Coup(coup.cards[: count + 1])) for count in range(len(coup.cards))]
