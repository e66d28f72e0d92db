"""A scorecard as a notebook shows it."""

from baccarat.game.drawing import Side
from baccarat.game.words.names import faces, side_name
from baccarat.i18n import _, labelled, ngettext, number
from baccarat.presentation.notebook import notebook_html
from baccarat.presentation.tables import FigureTable
from baccarat.scoring.output import entry_words
from baccarat.scoring.scorecard import Scorecard


def scorecard_html(scorecard: Scorecard) -> str:
    coups = ngettext("{count} coup", "{count} coups", len(scorecard.entries))
    winners = [entry.winner for entry in scorecard.entries]
    wins = [[side_name(side), number(winners.count(side))] for side in Side]
    return notebook_html(
        labelled(scorecard.name, coups) if scorecard.name else coups,
        FigureTable([_("Result"), _("Coups")], wins),
        labelled(len(winners), entry_words(scorecard.entries[-1])) if winners else "",
        labelled(len(winners) + 1, faces(scorecard.pending)) if scorecard.pending else "",
    )
