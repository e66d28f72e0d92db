"""What a player needs to know about a table before betting, beyond each bet's pays."""

from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.play import playable_bets
from baccarat.game.table import Table
from baccarat.game.words.rules import variant_sentences
from baccarat.i18n import _, join_clauses, number


def dealing_sentences(table: Table) -> list[str]:
    """Say how the table's dealing differs from the standard game's."""
    own_chart = (
        [_("This table has its own drawing rules.")] if table.chart != STANDARD_CHART else []
    )
    return [*own_chart, *variant_sentences(table)]


def difference_sentences(table: Table) -> list[str]:
    """Say how the table differs from the standard game, and name the bets that cannot be played."""
    sentences, playable = dealing_sentences(table), playable_bets(table)
    if left_out := [bet.title for name, bet in table.bets.items() if name not in playable]:
        message = _(
            "Insurance, streak and meter bets cannot be played here, but the command odds can "
            "price them: {bets}."
        )
        sentences.append(message.format(bets=join_clauses(left_out)))
    return sentences


def fee_sentences(table: Table) -> list[str]:
    """Return one sentence for each different fee among the bets that can be played."""
    bets, sentences = playable_bets(table).values(), []
    for fee in dict.fromkeys(bet.fee for bet in bets if bet.fee):
        titles = [bet.title for bet in bets if bet.fee == fee]
        if len(titles) == len(bets):
            message = _("Every stake costs a {rate}% fee on top.")
        else:
            message = _("A stake on these bets costs a {rate}% fee on top: {bets}.")
        sentences.append(message.format(rate=number(100 * fee), bets=join_clauses(titles)))
    return sentences
