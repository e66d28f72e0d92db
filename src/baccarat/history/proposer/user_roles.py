"""Turn the roles that the user gave, as in `--column winner=Call`, into uses of columns.

Every reading starts from these, and no evidence overrides them.
"""

from collections.abc import Iterator

from baccarat.errors import BaccaratError, unknown
from baccarat.history.cells.headings import name_key
from baccarat.history.cells.numbers import read_whole
from baccarat.history.columns.layout import BALANCES, CARD_ROLES, FLAGS, PAYMENTS, TOTALS, ColumnUse
from baccarat.history.findings import with_option
from baccarat.history.formats.grids import Grid
from baccarat.history.proposer.sample import SIDES, Sample
from baccarat.history.settings import OF_A_BET, ROLES, each_name
from baccarat.i18n import _, quoted

# Several columns with one of these roles make a single value together, such as a hand.
_JOINED_ROLES = (*CARD_ROLES, *PAYMENTS, "table", "ignore")
# Several columns with one of these roles are each read and checked separately.
_REPEATED_ROLES = ("winner", "pairs", "status", "stake_on", *TOTALS, *FLAGS, *BALANCES)


def _columns_called(grid: Grid, given: str) -> list[int]:
    """Find the columns that `given` names: a heading, a number, or several with commas.

    The list is empty if any of them does not exist.
    """
    names, key = list(enumerate(grid.names)), name_key(given)
    found = [c for c, n in names if n == given] or [c for c, n in names if name_key(n) == key]
    if found:
        return found[:1]
    if "," in given:
        parts = [_columns_called(grid, part.strip()) for part in given.split(",")]
        return [column for part in parts for column in part] if all(parts) else []
    position = read_whole(given) or 0
    return [position - 1] if 0 < position <= len(names) else []


def _uses(sample: Sample, role: str, columns: list[int]) -> Iterator[ColumnUse]:
    """Yield the uses that one role of the user's stands for."""
    first, bet = sample.columns[columns[0]], None
    if role in SIDES:
        role += "_cards" if len(columns) > 1 or first.holds_hands else "_total"
    if role not in ROLES and (of_a_bet := OF_A_BET.fullmatch(role)):
        role, bet_name = of_a_bet["role"].replace("bet", "stake_on"), of_a_bet["bet_name"]
        bet = sample.bets.find(bet_name)
        if bet is None:
            message = _("{name} is not a known bet. Give its file.", name=quoted(bet_name))
            raise BaccaratError(with_option(message, "--bet " + _("FILE")), bet_name)
    if len(columns) > 1 and role not in (*_JOINED_ROLES, *_REPEATED_ROLES):
        raise BaccaratError(_("The role {role} takes one column.", role=quoted(role)), role)
    # Columns such as net_tie and net_banker are each about the bet in their heading.
    column_bets = [sample.bets.settled_in(sample.grid.names[column]) for column in columns]
    is_per_bet = len(columns) > 1 or role == "status" or first.name.startswith(f"{role}_")
    if not bet and role in (*PAYMENTS, "status") and all(column_bets) and is_per_bet:
        yield from (
            ColumnUse(role, (c,), "given", column_bet)
            for c, column_bet in zip(columns, column_bets, strict=True)
        )
    elif role in TOTALS and first.holds_scores:
        yield ColumnUse(role, (first.index,), "given", part=0)
        yield ColumnUse(TOTALS[role == TOTALS[0]], (first.index,), "given", part=1)
    elif role in _REPEATED_ROLES:
        yield from (ColumnUse(role, (column,), "given", bet) for column in columns)
    else:
        yield ColumnUse(role, tuple(columns), "given", bet)


def given_uses(sample: Sample) -> Iterator[ColumnUse]:
    grid = sample.grid
    for role, names in sample.settings.columns.items():
        found = {name: _columns_called(grid, name) for name in each_name(names)}
        # These columns may be missing. A saved mapping may ignore a column that this file lacks,
        # and JSON may first mention a bet after the rows of the sample.
        optional = role == "ignore" or (grid.keyed and OF_A_BET.fullmatch(role))
        for name in () if optional else (name for name in found if not found[name]):
            known = [grid.name(column) for column in range(min(30, len(grid.names)))]
            raise unknown(_("There is no column {name}.", name=quoted(name)), name, known or "–")
        if columns := [column for columns in found.values() for column in columns]:
            yield from _uses(sample, role, columns)
