"""From records to coups: how each one ended, its position in the file, and its shoe."""

from collections.abc import Iterable, Iterator

from baccarat.history.columns.layout import ColumnLayout
from baccarat.history.findings import Log
from baccarat.history.formats.grids import NewShoe
from baccarat.history.rows.records import Record
from baccarat.history.rows.repeats import SameCoupDetector, last_states
from baccarat.history.rows.shoes import ShoeSorter
from baccarat.history.rules.coup_facts import facts_of_hands
from baccarat.i18n import _


def _without_cards(record: Record) -> None:
    stated = record.stated
    if known := stated.known:
        record.winner = None if stated.settle_as else known.winner
        # Beside a cell that could not be read, a winner as stated is too weak to settle on.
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
    """Cards are the authority over totals, and totals over a winner."""
    repeats, in_shoe_order = SameCoupDetector(layout), not layout.of("player_cards")
    shoes.newest_first = layout.newest_first
    for record in last_states(records, log) if layout.repeats else records:
        if isinstance(record, NewShoe):
            shoes.shuffle(record.name)
            repeats.forget()
            continue
        if repeats.possible and repeats.continues(record):
            record.is_new = False
            log.note("reading", _("Another row about the coup above."), record.place)
        player, banker = record.hands
        if known := facts_of_hands(player, banker):
            record.deal, record.winner = known.deal, known.winner
            if not (known.wrong_decision or record.dealt):
                record.known = known
            elif in_shoe_order:  # It is not known whose the odd card was.
                record.winner = record.stated.winner or known.winner
        elif player:
            record.winner = record.stated.winner
        else:
            _without_cards(record)
        if record.is_new:
            shoes.add(record)
        record.position = shoes.coups
        yield record
