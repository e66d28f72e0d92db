"""Check that the table could have drawn each coup's multipliers."""

from collections.abc import Iterable, Iterator

from baccarat.game.multipliers import Multipliers, why_never_drawn, write_multipliers
from baccarat.history.columns.layout import ColumnLayout
from baccarat.history.findings import Fault, Log, with_option
from baccarat.history.rows.records import Record
from baccarat.i18n import N_, _, quoted


def _check(rule: Multipliers, records: Iterable[Record], log: Log) -> Iterator[Record]:
    of_this_coup = None
    for record in records:
        drawn = record.multipliers
        if record.is_new:
            of_this_coup = None
        if drawn is not None and of_this_coup is None:
            of_this_coup = drawn
            log.checked["multiplier"] += 1
            if reason := why_never_drawn(rule, drawn):
                cause = N_("The table cannot draw these multipliers.")
                log.fault(record.position, record.place, Fault("multiplier", cause, reason.__str__))
        elif drawn is not None and of_this_coup is not None and set(drawn) != set(of_this_coup):
            message = _(
                "The multipliers are {here}, but an earlier row of the same coup has {above}.",
                here=write_multipliers(drawn),
                above=write_multipliers(of_this_coup),
            )
            cause = N_("The rows of one coup give different multipliers.")
            log.fault(record.position, record.place, Fault("multiplier", cause, message.__str__))
        yield record


def _report_unused(layout: ColumnLayout, records: Iterable[Record], log: Log) -> Iterator[Record]:
    """Warn at the first multiplier of a file whose table has none."""
    remaining = iter(records)
    for record in remaining:
        yield record
        if record.multipliers:
            message = _(
                "The column {name} holds multipliers, but the table {table} has none.",
                name=layout.grid.quoted_names(layout.columns("multipliers")),
                table=quoted(layout.table.title),
            )
            log.note("left_over", with_option(message, "--table " + _("NAME")))
            break
    yield from remaining


def check_multipliers(
    layout: ColumnLayout, records: Iterable[Record], log: Log
) -> Iterator[Record]:
    """Pass on the records of a grid that has a column of multipliers, and check that column."""
    if rule := layout.table.multipliers:
        return _check(rule, records, log)
    return _report_unused(layout, records, log)
