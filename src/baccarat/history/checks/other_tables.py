"""Find a built-in table whose rules would explain a file's faults."""

from collections.abc import Collection, Sequence
from functools import cache

from baccarat.game.drawing import Chart
from baccarat.game.files.locating import built_in
from baccarat.game.files.tables import load_table
from baccarat.game.outcomes import outcome_of
from baccarat.game.printed import Printed
from baccarat.game.table import Table
from baccarat.history.rules.coup_facts import Deal, Hands, facts_of_deal
from baccarat.history.rules.printed_cards import first_mismatch, printed_cards


@cache
def _built_in_tables() -> tuple[Table, ...]:
    return tuple(load_table(name) for name in built_in("tables"))


def table_that_prints(coups: Sequence[Hands]) -> Table | None:
    """Return a built-in table with printed cards that every coup has in their places, if any."""
    for table in _built_in_tables():
        printed = printed_cards(table.printed)
        if printed and not any(first_mismatch(hands, printed) for hands in coups):
            return table
    return None


def _follows(deal: Deal, chart: Chart, in_shoe_order: bool) -> bool:
    if not in_shoe_order:
        return not facts_of_deal(deal, chart).wrong_decision
    # The file does not say which hand took a card, so another chart may give it to the other hand.
    thirds = [value for value in deal[2:] if value is not None]
    fifth, sixth = [*thirds, 0, 0][:2]
    return outcome_of(deal[0], deal[1], fifth, sixth, chart).cards == 4 + len(thirds)


def table_that_explains(
    as_hands: Collection[Deal], in_shoe_order: Collection[Deal], printed: Printed
) -> Table | None:
    """Return a built-in table whose chart every deal follows, if there is one.

    The deals are all those of a file, since another chart may also make a right draw wrong. The
    table has the file's `printed` cards, or else none. Of equal tables, the standard one is chosen.
    """
    tables = sorted(
        _built_in_tables(), key=lambda table: (table.printed != printed, table.name != "standard")
    )
    for table in tables:
        if (
            (table.printed == printed or not any(table.printed))
            and all(_follows(deal, table.chart, in_shoe_order=False) for deal in as_hands)
            and all(_follows(deal, table.chart, in_shoe_order=True) for deal in in_shoe_order)
        ):
            return table
    return None
