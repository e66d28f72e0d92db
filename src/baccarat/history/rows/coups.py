"""From records to coups: how each one ended, its position in the file, and its shoe."""

from collections.abc import Iterable, Iterator

from baccarat.history.columns.layout import Layout
from baccarat.history.findings import Log
from baccarat.history.formats.grids import NewShoe
from baccarat.history.rows.records import Record
from baccarat.history.rows.repeats import Repeats, last_states
from baccarat.history.rows.shoes import Shoes
from baccarat.history.rules.rulings import ruling_on
from baccarat.i18n import _


def _without_cards(record: Record) -> None:
    stated = record.stated
    if known := stated.known:
        record.winner = None if stated.as_if else known.winner
        # Beside a cell that could not be read, a winner as stated is too weak to settle on.
        record.known = None if record.problem else known
    elif not record.problem and record.is_new:
        record.problem = (
            _("The coup has no result.")
            if stated.totals == (None, None)
            else _("There is only one total, and no winner.")
        )


def in_shoes(
    layout: Layout, records: Iterable[Record | NewShoe], shoes: Shoes, log: Log
) -> Iterator[Record]:
    """Cards are the authority over totals, and totals over a winner."""
    repeats, in_shoe_order = Repeats(layout), not layout.of("player_cards")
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
        if known := ruling_on(player, banker):
            record.deal, record.winner = known.deal, known.winner
            if not (known.wrong or record.dealt):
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
