"""The chances of runs as a table, which the terminal and a notebook share."""

from baccarat.game.words.names import side_name
from baccarat.i18n import _, chance_words, ngettext, number
from baccarat.odds.streaks_odds import Streaks
from baccarat.presentation.notebook import notebook_html
from baccarat.presentation.tables import FigureTable

RAREST_SHOWN = 1e-6  # The table stops here to fit a screen. The JSON has the longer runs too.


def streaks_title(found: Streaks) -> str:
    return ngettext(
        "The chance of a run within {count} coup",
        "The chance of a run within {count} coups",
        found.coups,
    )


def streaks_grid(found: Streaks) -> FigureTable:
    headings = [_("At least"), side_name("banker"), side_name("player"), _("Either"), _("One in")]
    rows = [
        [
            number(length),
            *map(chance_words, (odds.banker, odds.player, odds.either)),
            number(1 / odds.either, 1),
        ]
        for length, odds in found.lengths.items()
        if odds.either >= RAREST_SHOWN
    ]
    return FigureTable(headings, rows)


def streaks_notes() -> list[str]:
    return [
        _("A tie does not end a run. Each coup is taken to come from a full shoe."),
        _("A run says nothing about who wins the next coup."),
    ]


def streaks_html(found: Streaks) -> str:
    return notebook_html(streaks_title(found), streaks_grid(found), *streaks_notes())
