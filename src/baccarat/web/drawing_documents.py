"""A table's drawing rules as the API's JSON: its charts, with examples, and the rules in words."""

from functools import lru_cache
from random import Random
from typing import Annotated, Literal, cast

from baccarat.game.cards import RANK_VALUES, parse_cards, write_cards
from baccarat.game.choices import banker_choices
from baccarat.game.coup import cards_from_shoe
from baccarat.game.drawing import (
    BANKER_TOTALS,
    CACHED_CHARTS,
    THIRD_CARDS,
    Chart,
    Reason,
    banker_draws,
    decisions,
    has_shortcut,
)
from baccarat.game.output.data import ChoiceData, choice_data
from baccarat.game.output.frames import ChartCellData
from baccarat.game.printed import Printed, with_printed
from baccarat.game.table import Table
from baccarat.game.words import choices, drawing
from baccarat.i18n import prose
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.training.example_coups import (
    Case,
    chart_cases,
    chart_cell,
    coup_from,
    coup_of_cards,
    possible_starts,
)

_FIRST_EXAMPLE = parse_cards("2h 2s 3d 4c 5s 9d")  # The standard chart deals five of these.
_Example = Annotated[
    str, Field("Cards in shoe order that reach this entry. Empty if none can at this table.")
]


class ChartEntryData(ChartCellData):
    draws: bool
    example: _Example


class PlayerEntryData(TypedDict):
    total: int
    action: Literal["draw", "stand", "natural"]
    example: _Example


class _Charts(TypedDict):
    values: Annotated[dict[str, int], Field("Each rank's value.")]
    first_example: Annotated[str, Field("The cards of the coup with which the lessons begin.")]
    player_chart: list[PlayerEntryData]
    banker_chart: list[list[ChartEntryData]]


@lru_cache(maxsize=CACHED_CHARTS)
def _charts(chart: Chart, printed: Printed) -> _Charts:
    """Return the two drawing charts, with an example coup for each entry that can occur."""
    random = Random(1)  # A fixed seed keeps the examples the same on every visit.
    players, bankers = possible_starts(printed)

    def example(case: Case) -> str:
        while True:  # Try again until no card repeats, so that one deck could deal the coup.
            coup = coup_from(chart, printed, random, *case)
            if len(set(dealt := cards_from_shoe(coup))) == len(dealt):
                return write_cards(coup.cards)

    def player_entry(total: int) -> PlayerEntryData:
        # Any total of Banker's that is not a natural leaves the decision to Player's total.
        banker = max((start for start in bankers if start in BANKER_TOTALS), default=None)
        decision = decisions(total, max(BANKER_TOTALS), None, chart)[0]
        action: Literal["draw", "stand"] = "draw" if decision.draws else "stand"
        return {
            "total": total,
            "action": "natural" if decision.reason is Reason.NATURAL else action,
            "example": example((total, banker, None))
            if total in players and banker is not None
            else "",
        }

    def banker_entry(banker: int, third: int | None) -> ChartEntryData:
        cases = chart_cases(chart, printed).get(chart_cell(banker, third))
        return {
            "banker": banker,
            "third": third,
            "draws": banker_draws(banker, third, chart),
            "example": example(random.choice(cases)) if cases else "",
        }

    first = coup_of_cards(chart, printed, list(with_printed(printed, _FIRST_EXAMPLE)))
    return {
        "values": RANK_VALUES,
        "first_example": write_cards(first.cards),
        "player_chart": [player_entry(total) for total in range(10)],
        "banker_chart": [
            [banker_entry(banker, third) for third in THIRD_CARDS] for banker in BANKER_TOTALS
        ],
    }


class DrawingSentencesData(TypedDict):
    totals: str
    order: str
    natural: str
    player: str
    player_stood: str
    player_drew: str


class DrawingData(_Charts):
    sentences: Annotated[DrawingSentencesData, Field("The drawing rules, each by its name.")]
    shortcut: Annotated[list[str], Field("Empty if the shortcut does not give this chart.")]
    chemin_de_fer: Annotated[
        str, Field("On the older game, in which draws were chosen. Empty unless it applies here.")
    ]


def drawing_data(chart: Chart, printed: Printed) -> DrawingData:
    return {
        **_charts(chart, printed),
        "sentences": cast(DrawingSentencesData, drawing.drawing_sentences(chart)._asdict()),
        "shortcut": drawing.shortcut_sentences() if has_shortcut(chart) else [],
        "chemin_de_fer": choices.chemin_de_fer_paragraph(chart, printed),
    }


class ExplainedChoiceData(ChoiceData):
    is_exception: Annotated[bool, Field("Whether the chart takes the move that is worth less.")]
    intuition: Annotated[str, Field("What Player may have, and why the better move is better.")]
    verdict: Annotated[str, Field("Which move is better, and by how much.")]


class WhyData(TypedDict):
    summary: list[str]
    why: Annotated[list[ExplainedChoiceData], Field("The cells that can occur, row by row.")]


def why_data(table: Table) -> WhyData:
    return {
        "summary": choices.summary_sentences(table),
        "why": [
            {
                **choice_data(cell),
                "is_exception": cell.is_exception,
                "intuition": prose(
                    [choices.player_sentence(cell), choices.intuition_sentence(cell)]
                ),
                "verdict": choices.verdict_sentence(cell),
            }
            for cell in banker_choices(table=table)
        ],
    }
