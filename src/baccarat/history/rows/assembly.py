"""Complete each record: decide its coup's result, give it a position, and put it in its shoe."""

from collections.abc import Iterable, Iterator

from baccarat.history.columns.layout import ColumnLayout
from baccarat.history.findings import Log
from baccarat.history.formats.grids import NewShoe
from baccarat.history.rows.records import Record
from baccarat.history.rows.repeats import SameCoupDetector, last_states
from baccarat.history.rows.shoes import ShoeSorter
from baccarat.history.rules.coup_facts import facts_finder
from baccarat.history.rules.printed_cards import first_mismatch, printed_cards
from baccarat.i18n import _


def _without_cards(record: Record) -> None:
    """Take the result from the totals or the winner, or else record that there is none."""
    stated = record.stated
    if known := stated.known:
        record.winner = None if stated.settle_as else known.winner
        # If part of the row is unreadable, its result is too uncertain to settle bets on.
        record.known = None if record.problem else known
    elif not record.problem and record.is_new:
        record.problem = (
            _("The coup has no result.")
            if stated.totals == (None, None)
            else _("There is only one total, and no winner.")
        )


def assemble_coups(
    layout: ColumnLayout, records: Iterable[Record | NewShoe], shoes: ShoeSorter, log: Log
) -> Iterator[Record]:
    """Yield each record with its result and position filled in, after adding it to `shoes`.

    Where a row contradicts itself, its cards are believed over its totals, and its totals over its
    winner.
    """
    repeats, in_shoe_order = SameCoupDetector(layout), not layout.uses_of("player_cards")
    facts_of_hands, printed = facts_finder(layout.table.chart), printed_cards(layout.table.printed)
    shoes.newest_first = layout.newest_first
    multipliers_above = None  # A coup with several rows may give its multipliers only in the first.
    for record in last_states(records, log) if layout.repeats else records:
        if isinstance(record, NewShoe):
            shoes.shuffle(record.name)
            repeats.forget()
            continue
        if repeats.may_repeat and repeats.continues(record):
            record.is_new = False
            log.note("reading", _("Another row about the coup above."), record.place)
            if record.multipliers is None:
                record.multipliers = multipliers_above
        multipliers_above = record.multipliers
        player, banker = record.hands
        if known := facts_of_hands(player, banker):
            record.deal, record.winner = known.deal, known.winner
            lacks_printed = printed and first_mismatch(record.hands, printed)
            if not (known.wrong_decision or record.dealt or lacks_printed):
                record.known = known
            # With a wrong draw in shoe order, it is unknown which hand took the card.
            elif in_shoe_order:
                record.winner = record.stated.winner or known.winner
        elif player:
            record.winner = record.stated.winner
        else:
            _without_cards(record)
        if record.is_new:
            shoes.add(record)
        record.position = shoes.coups
        yield record
