"""A coup as a front end draws it: one frame for each card on show."""

from typing import Any

from baccarat.game.coup import Coup
from baccarat.game.drawing import Reason
from baccarat.game.output.data import coup_data
from baccarat.game.words.explanations import shown_sentences


def _notes(coup: Coup) -> list[dict[str, str]]:
    return [
        {"side": step.side.value, "kind": "cards" if kind == "first" else kind, "text": text}
        for step, kind, text in shown_sentences(coup)
        if kind != "order"
    ]


def _chart_cell(coup: Coup) -> dict[str, int | None] | None:
    last = coup.steps[-1]
    if last.reason is Reason.THIRD_CARD:
        return {"banker": last.total, "third": coup.player.cards[2].value}
    return {"banker": last.total, "third": None} if last.reason is Reason.PLAYER_STOOD else None


def frame_data(coup: Coup) -> dict[str, Any]:
    data = coup_data(coup)
    del data["steps"]
    return data | {"notes": _notes(coup), "chart_cell": _chart_cell(coup)}


def frames_data(coup: Coup) -> list[dict[str, Any]]:
    return [frame_data(Coup(coup.cards[: count + 1])) for count in range(len(coup.cards))]
