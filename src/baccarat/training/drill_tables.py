"""Says which drills can be taken at a table, and with which of its bets.

Every drill follows the table's chart and printed cards. The drills that pay bets use only ordinary
ones, with no fee, multipliers, insurance, streak or meter.
"""

from dataclasses import replace

from baccarat.errors import BaccaratError
from baccarat.game.support import Feature, is_supported
from baccarat.game.table import MAIN_BETS, Table
from baccarat.i18n import _, all_of, quoted
from baccarat.training.example_coups import chart_cases
from baccarat.training.questions import DRILLS, NATURAL

DRILLS_WITH_BETS = ("payouts", "errors", "settle")
SUPPORTED = {Feature.PRINTED}


def _bets_left_out(table: Table) -> list[str]:
    return [name for name, bet in table.bets.items() if not is_supported(bet, SUPPORTED)]


def with_drill_bets(table: Table) -> Table:
    """Return the table without the side bets that the drills cannot ask about."""
    left_out = set(_bets_left_out(table)) - set(MAIN_BETS)
    return replace(
        table,
        _bets=tuple(named for named in table._bets if named[0] not in left_out),
        _limits=tuple(named for named in table._limits if named[0] not in left_out),
    )


def why_not_offered(drill: str, table: Table) -> str | None:
    """Return why a drill, or "exam", cannot be taken at the table, or None if it can."""
    main = [name for name in _bets_left_out(table) if name in MAIN_BETS]
    if main and drill in (*DRILLS_WITH_BETS, "exam"):
        message = _(
            "The drills cannot pay the bet {bet}, so at this table you can practise only the "
            "dealing: totals, player, banker and coup."
        )
        return message.format(bet=quoted(table.bets[main[0]].name))
    always_natural = chart_cases(table.chart, table.printed).keys() == {NATURAL}
    if always_natural and drill in ("banker", "exam"):
        return _("Every coup at this table is a natural, so Banker never has a move to make.")
    return None


def check_offered(drill: str, table: Table) -> None:
    if reason := why_not_offered(drill, table):
        raise BaccaratError(reason, table)


def drills_at(table: Table) -> list[str]:
    """Return the drills that can be taken at the table, and then "exam" if that can be too."""
    return [drill for drill in (*DRILLS, "exam") if not why_not_offered(drill, table)]


def left_out_sentences(drill: str, table: Table) -> list[str]:
    """Say why a drill, or "exam", cannot be taken at the table, or which bets it leaves out."""
    if reason := why_not_offered(drill, table):
        return [reason]
    titles = [table.bets[name].title for name in _bets_left_out(table)]
    if not titles or drill not in (*DRILLS_WITH_BETS, "exam"):
        return []
    return [_("The drills cannot pay these bets, and leave them out: {bets}.", bets=all_of(titles))]
