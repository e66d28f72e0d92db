"""A settled coup, one settlement and a table, as a notebook shows them."""

from collections.abc import Iterable

from baccarat.game.play import SettledCoup
from baccarat.game.table import Settlement, Table
from baccarat.game.words.bets import line_words
from baccarat.game.words.explanations import result_sentence
from baccarat.game.words.names import faces, pay_words, side_name
from baccarat.game.words.payouts import payout_sentence
from baccarat.game.words.rules import table_sentences
from baccarat.i18n import _, money, prose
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


def table_html(table: Table) -> str:
    rows = [
        [bet.title, line_words(line), pay_words(line.pays)]
        for bet in table.bets.values()
        for line in bet.lines
    ]
    return notebook_html(
        _("Table: {name}", name=table.title),
        prose(table_sentences(table)),
        FigureTable([_("Bet"), _("When"), _("Pays")], rows),
    )
