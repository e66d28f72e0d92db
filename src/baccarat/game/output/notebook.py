"""A settled coup, one settlement and a table, as a notebook shows them."""

from collections.abc import Iterable

from baccarat.game.drawing import STANDARD_CHART, Chart
from baccarat.game.play import SettledCoup
from baccarat.game.settlement import Settlement
from baccarat.game.table import Table
from baccarat.game.words.bets import pay_rows, terms_sentences
from baccarat.game.words.drawing import chart_sentence, drawing_sentences
from baccarat.game.words.explanations import result_sentence
from baccarat.game.words.names import faces, side_name
from baccarat.game.words.payouts import payout_sentence
from baccarat.game.words.rules import table_sentences
from baccarat.i18n import _, labelled, money, prose
from baccarat.presentation.notebook import notebook_html
from baccarat.presentation.tables import FigureTable


def _stakes_grid(settlements: Iterable[Settlement]) -> FigureTable:
    rows = [[one.bet.title, money(one.stake), money(one.net, signed=True)] for one in settlements]
    return FigureTable([_("Bet"), _("Stake"), _("Net")], rows)


def settlement_html(settlement: Settlement) -> str:
    return notebook_html(payout_sentence(settlement), _stakes_grid([settlement]))


def settled_coup_html(settled: SettledCoup) -> str:
    coup = settled.coup
    hands = FigureTable(
        [side_name("player"), side_name("banker")],
        [[faces(coup.player.cards), faces(coup.banker.cards)]],
    )
    return notebook_html(result_sentence(coup), hands, _stakes_grid(settled.settlements))


def _drawing_words(chart: Chart) -> str:
    rules = drawing_sentences(chart)
    return prose([rules.player, rules.player_stood, rules.player_drew, chart_sentence(chart)])


def table_html(table: Table) -> str:
    rows = [[bet.title, when, pays] for bet in table.bets.values() for pays, when in pay_rows(bet)]
    with_terms = (bet for bet in table.bets.values() if terms_sentences(bet))
    return notebook_html(
        _("Table: {name}", name=table.title),
        "" if table.chart == STANDARD_CHART else _drawing_words(table.chart),
        prose(table_sentences(table)),
        FigureTable([_("Bet"), _("When"), _("Pays")], rows),
        *(labelled(bet.title, prose(terms_sentences(bet))) for bet in with_terms),
    )
