"""`baccarat convert`: rewrites any hand history in this program's own CSV format.

That format cannot hold everything, so the command warns about what the conversion loses.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from baccarat.cli.history_options import add_file, history_source, report_reading
from baccarat.cli.history_prompts import read_with_prompts
from baccarat.cli.output import warn
from baccarat.history.cells.words import called_totals
from baccarat.history.columns.layout import CARD_ROLES, PAIRS, PAYMENTS, TOTALS, WINS, Column
from baccarat.history.coups import coups_of, write_history
from baccarat.history.reading import HistoryReader
from baccarat.history.rows.shoes import RecordedShoe
from baccarat.history.settings import settings_from
from baccarat.i18n import _, all_of, quoted

# A column's role is what it holds. The output has at most one column for each of these roles.
_ONE_COLUMN_ROLES = ("winner", "pairs", *TOTALS, *PAIRS, *WINS)
# The roles that the output keeps, besides those of the stakes and payments on named bets.
_KEPT_ROLES = (
    *_ONE_COLUMN_ROLES,
    *CARD_ROLES,
    "shoe",
    "new_shoe",
    "coup",
    "results",
    "multipliers",
    "bet",
    "stake",
)


def configure(parser: ArgumentParser) -> None:
    add_file(parser)


def run(args: Namespace) -> None:
    read_with_prompts(args, args.file, lambda options: _convert(args, options))


def _convert(args: Namespace, options: dict[str, Any]) -> None:
    # "shoe" or "coup" is added to this set if the output numbers them in place of the file's own
    # labels.
    renumbered: set[str] = set()

    def finished(shoe: RecordedShoe) -> None:
        if shoe.name != str(shoe.position):
            renumbered.add("shoe")
        if any(isinstance(label, str) for label in shoe.numbers):
            renumbered.add("coup")

    reading = HistoryReader(args.table, settings_from(**options), args.bet or (), finished)
    write_history(coups_of(reading, *history_source(args.file)), reading, sys.stdout)
    report_reading(reading, args)
    columns = list(reading.columns.values())
    if lost := list(_columns_left_out(columns)):
        warn(_("These columns are not carried over: {names}.", names=_quoted_names(lost)))
    if labels := [column for column in columns if column.role in renumbered]:
        warn(
            _(
                "Numbers from 1 take the place of the labels in {names}.",
                names=_quoted_names(labels),
            )
        )
    if _has_calls(reading):
        warn(_("Of a call, only the winner is carried over, and not the totals."))


def _quoted_names(columns: list[Column]) -> str:
    return all_of(dict.fromkeys(quoted(column.name) for column in columns))


def _columns_left_out(columns: list[Column]) -> Iterator[Column]:
    """Yield the columns that the output has no place for, or that repeat another column."""
    for position, column in enumerate(columns):
        role = column.role
        roles = {other.role for other in columns if other.sheet == column.sheet}
        earlier = {other.role for other in columns[:position] if other.sheet == column.sheet}
        if role in PAYMENTS:
            carried = any(other == "stake" or other.startswith("bet_") for other in roles)
        else:
            carried = role in _KEPT_ROLES or role.startswith("bet_")
        redundant = (
            (role in _ONE_COLUMN_ROLES and role in earlier)
            or (role == "cards" and "player_cards" in roles)
            or (role in WINS and "winner" in roles)
        )
        if redundant or not carried:
            yield column


def _has_calls(reading: HistoryReader) -> bool:
    """Return whether the first rows give results as a dealer calls them: "Banker wins 7 over 6"."""
    preview = reading.preview
    assert preview
    winners = [column for column, role in preview.roles.items() if role == "winner"]
    return any(called_totals(row[column]) for row in preview.rows for column in winners)
