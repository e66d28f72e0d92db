"""Recognise coups that take several rows: one for each bet, or one for each card as it is dealt."""

from collections.abc import Iterable, Iterator

from baccarat.history.cells.words import tidy
from baccarat.history.columns.layout import ColumnLayout
from baccarat.history.findings import Log
from baccarat.history.formats.grids import NewShoe
from baccarat.history.limits import LONGEST_SHOE
from baccarat.history.rows.records import Record
from baccarat.i18n import _


def _is_fuller_record(early: Record, late: Record) -> bool:
    """Return whether `late` is the same coup as `early`, with cards or the winner added."""
    same = early.number is not None and (early.shoe, early.number) == (late.shoe, late.number)
    same_first_cards = all(b[: len(a)] == a for a, b in zip(early.hands, late.hands, strict=True))
    more = early.hands != late.hands or bool(late.stated.winner and not early.stated.winner)
    return same and same_first_cards and more


def last_states(records: Iterable[Record | NewShoe], log: Log) -> Iterator[Record | NewShoe]:
    """Drop each record that the next one completes, as in a feed of coups being dealt."""
    pending: list[Record] = []
    for record in records:
        if pending and isinstance(record, Record) and _is_fuller_record(pending[0], record):
            log.note("skipped", _("An earlier state of the coup below."), pending.pop().place)
        yield from pending
        pending = [record] if isinstance(record, Record) else []
        yield from () if pending else [record]
    yield from pending


class SameCoupDetector:
    """Tells a further bet on the coup above from a new coup or a duplicate."""

    def __init__(self, layout: ColumnLayout) -> None:
        self._columns, self._repeats_are_usual = (
            layout.columns("bet", "stake", "patron"),
            layout.repeats,
        )
        self.may_repeat = layout.repeats or bool(layout.uses_of("bet", "patron"))
        self._coup: object = None
        self._bets: set[tuple[str, ...]] = set()

    def forget(self) -> None:
        self._coup = None

    def continues(self, record: Record) -> bool:
        """Return whether this row is about the same coup as the row above.

        A row that repeats an earlier bet of the coup is a duplicate instead, unless the file
        usually gives a coup several rows.
        """
        if not record.row or (record.number is None and not record.hands[0]):
            self.forget()  # A winner alone does not tell one coup from the next.
            return False
        result = (
            record.stated.claims
            if record.hands[0] or record.stated.totals[0]
            else record.stated.winner
        )
        coup = record.shoe, record.number, record.hands, result
        if coup != self._coup or len(self._bets) > LONGEST_SHOE:
            self._coup, self._bets = coup, set()
        bet = tuple([tidy(record.row[column]) for column in self._columns])
        another = bool(self._bets) and (self._repeats_are_usual or bet not in self._bets)
        self._bets.add(bet)
        return another
