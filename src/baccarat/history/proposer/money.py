"""The search's steps for the columns that hold stakes and payouts.

`stake_columns` lists the ways that the stakes could be recorded. `money_column` then settles those
stakes by the rules, and compares one column at a time with the result.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from baccarat.game.drawing import Side
from baccarat.game.table import MAIN_BETS
from baccarat.history.cells.multipliers import read_multipliers
from baccarat.history.cells.numbers import MICROS_A_CENT
from baccarat.history.cells.words import Codes, code_word, read_flag, read_status
from baccarat.history.columns.layout import BALANCES, PAYMENTS, ColumnUse
from baccarat.history.columns.readers.stakes import StakeReader
from baccarat.history.findings import Unreadable
from baccarat.history.proposer.candidate import Candidate, basis_of
from baccarat.history.proposer.codes import codings
from baccarat.history.proposer.results import could_be_winners
from baccarat.history.proposer.sample import SampleColumn
from baccarat.history.proposer.weights import (
    CLEAR_HEADING,
    FEW_FAULTS,
    HINT,
    OTHER_CLEAR_HEADING,
    Fit,
    fit,
)
from baccarat.history.rules.settling import SettledStake

STAKE_ROLES = ("stake_on", "bet", "stake")
AMOUNT_ROLES = (*PAYMENTS, *BALANCES)
# A heading with one of these words, such as "max bet", does not hold a stake.
_ABOUT_BETS = {"time", "timestamp", "date", "limit", "max", "min", "odds", "unit", "level", "next"}
_PAYOUT_SENSES = {"net", "paid", "win", "balance"}
_MOST_TRIED = 3  # The most columns that are tried as the bet, and as the stake.
# The penalty for a role that no heading hints at.
_NO_HINT_PENALTY = -2.0
# The penalty for assuming that every stake is on one bet, because no column names the bet.
_ONE_BET_THROUGHOUT = -2.0
# The penalty for taking an unknown word beside known bets as Player, Banker or Tie. It may be a
# side bet, and only the payouts can show otherwise.
_WORD_FOR_A_SIDE = -4.0
# This is passed to `fit` as `choices`: about how many different amounts a short column could hold.
_DISTINCT_AMOUNTS = 50


def _is_stake_on(reading: Candidate, column: SampleColumn) -> bool:
    """Return whether the column holds the stakes on one bet, which its heading names.

    A bet that is not known counts too, because its wins would otherwise look like wrong payouts.
    """
    if "bet" not in column.heading_senses or not (column.holds_amounts or not column.filled):
        return False
    is_not_a_stake = _ABOUT_BETS & column.words or column.heading_senses & _PAYOUT_SENSES
    # "?" is the sense of a word that is not recognised, which may be the name of a bet.
    names_unknown_bet = column.clearly_named("stake_on") or (
        "?" in column.heading_senses and not column.roles
    )
    return bool(reading.sample.bets.find(column.name) or (names_unknown_bet and not is_not_a_stake))


def could_be_stakes(column: SampleColumn) -> bool:
    is_numeric = (column.holds_amounts or column.holds_numbers) and not column.is_nearly_empty
    return is_numeric and all((amount or 0) >= 0 for amount in column.amounts(""))


def _options(
    reading: Candidate, role: str, columns: Sequence[SampleColumn], keywords: set[str]
) -> list[tuple[float, ColumnUse]]:
    """Return the columns to try in this role, each with its weight.

    That is the user's column if there is one, or else those of `columns` whose headings fit best.
    """
    if given := reading.uses_of(role):
        return [(0, given[0])]
    options = []
    for column in columns:
        weight = column.name_weight(role)
        if not column.has_clear_heading and column.heading_senses & keywords:
            weight = HINT + ("bet" in column.heading_senses)
        options.append(
            (weight or _NO_HINT_PENALTY, ColumnUse(role, (column.index,), basis_of(weight)))
        )
    options = [option for option in options if option[0] > OTHER_CLEAR_HEADING]
    # Amounts are tried before single digits, which are more often something else.
    options.sort(key=lambda o: (-o[0], not reading.sample.columns[o[1].columns[0]].holds_amounts))
    return options[:_MOST_TRIED]


def _bet_codings(reading: Candidate, column: SampleColumn) -> Iterator[tuple[float, Codes]]:
    """Yield the possible meanings of the unknown words in a column that names the bet.

    An unknown word beside Player and Banker is more likely a side bet than a word for Tie.
    """
    named = {reading.sample.bets.find(text) for text in column.values} - {None}
    is_coded = len(named) < 2 and could_be_winners(column, reading.codes)
    if named or not is_coded:
        yield 0, {}
    for weight, codes in codings(reading, column) if is_coded else ():
        if all(isinstance(side, Side) for side in codes.values()) and (codes or not named):
            yield weight + _WORD_FOR_A_SIDE * bool(named), codes


def _bet_and_stake_options(reading: Candidate) -> Iterator[Candidate]:
    """Yield the reading with each pair of columns for the bet and its stake.

    Also yield it with no stakes, and with a lone column of stakes that are all on one main bet.
    """
    sample, free = reading.sample, reading.free_columns()
    sides = [
        column
        for column in free
        if column.mostly(sample.bets.find, 0.1 if "bet" in column.roles else 0.5)
        or (could_be_winners(column, reading.codes) and not column.mostly(read_status, 0.9))
    ]
    bets = _options(reading, "bet", sides, {"bet", "side"})
    stakes = _options(reading, "stake", list(filter(could_be_stakes, free)), {"bet", "amount"})
    for (bet_weight, bet), (stake_weight, stake) in product(bets, stakes):
        column = sample.columns[bet.columns[0]]
        for weight, codes in _bet_codings(reading, column) if bet.columns != stake.columns else ():
            use = bet._replace(basis="inferred") if codes and bet.basis != "given" else bet
            weight += bet_weight + stake_weight
            yield reading.plus(weight, use, stake, codes={**reading.codes, **codes})
    if reading.given("bet", "stake") and bets and stakes:
        return
    yield reading
    for (weight, stake), name in product(
        stakes if not reading.uses_of("bet") else (), MAIN_BETS[:2]
    ):
        use = ColumnUse("stake_on", stake.columns, "inferred", sample.bets.find(name))
        if stake.basis != "given":
            yield reading.plus(min(weight, HINT) + _ONE_BET_THROUGHOUT, use)


def stake_columns(reading: Candidate) -> Iterator[Candidate]:
    """Yield each way to record the stakes: a column for each bet, or a bet and a stake."""

    def with_named(reading: Candidate, known: bool) -> Candidate:
        columns = (column for column in reading.free_columns() if _is_stake_on(reading, column))
        uses = [
            ColumnUse("stake_on", (c.index,), bet=reading.sample.bets.find(c.name)) for c in columns
        ]
        uses = [use for use in uses if bool(use.bet) == known]
        return reading.plus(CLEAR_HEADING * known * len(uses), *uses)

    reading = with_named(reading, known=True)
    has_column_per_bet = reading.uses_of("stake_on") and not reading.uses_of("bet", "stake")
    for option in [reading] if has_column_per_bet else _bet_and_stake_options(reading):
        yield with_named(option, known=False)


def has_stakes(reading: Candidate) -> bool:
    return bool(
        reading.uses_of("stake_on") or (reading.uses_of("bet") and reading.uses_of("stake"))
    )


def has_unfounded_stakes(reading: Candidate) -> bool:
    """Return whether the reading infers stakes that neither a heading nor a payout supports."""
    if reading.given("bet", "stake"):
        return False
    columns = reading.sample.columns
    return not reading.uses_of(*AMOUNT_ROLES) and any(
        use.basis == "inferred" and use.role not in columns[use.columns[0]].roles
        for use in reading.uses_of(*STAKE_ROLES)
    )


def _settled_rows(reading: Candidate) -> list[list[SettledStake] | None]:
    """Return each row's settled stakes, or None for a row that cannot be settled."""

    def compute() -> list[list[SettledStake] | None]:
        reader, rows = StakeReader(reading.layout(), reading.sample.bets), []
        multipliers_at = reading.layout().columns("multipliers")
        for row, hands, known in zip(
            reading.sample.grid.sample, coups.hands, coups.known, strict=True
        ):
            settlements = None
            with suppress(Unreadable):
                stakes = reader.read(reader.cells(row))
                if reader.has_columns and known and not (known.wrong_decision or stakes.unchecked):
                    lines = stakes.lines(hands, known)
                    drawn = read_multipliers(row[multipliers_at[0]]) if multipliers_at else None
                    multipliers = stakes.multipliers(lines, hands, known, drawn)
                    settlements = stakes.settled(lines, multipliers)
                    settlements = settlements if len(settlements) == len(stakes.wagers) else None
            rows.append(settlements)
        return rows

    coups = reading.coups
    return coups.cached(_staking_key(reading), compute)


def _staking_key(reading: Candidate) -> tuple[object, ...]:
    """Return a cache key that is equal for readings which read the stakes in the same way."""
    bets = (reading.sample.columns[use.columns[0]] for use in reading.uses_of("bet"))
    meanings = (reading.codes.get(code_word(text)) for column in bets for text in column.values)
    return (*((use.full_role, use.columns) for use in reading.uses_of(*STAKE_ROLES)), *meanings)


def _balance_changes(
    reading: Candidate, balances: Sequence[int | None], use: ColumnUse
) -> list[int | None]:
    """Return what each row's coup added to the balance, or None where that is unknown."""
    # The change between two rows is the upper row's if the balances are from before each coup, or
    # if the newest coup comes first, but not if both are so.
    belongs_to_row_above = (use.role == "balance_before") != reading.newest_first
    steps: list[int | None] = [None] * len(balances)
    last_rows: dict[str, int] = {}
    for row, cells in enumerate(reading.sample.grid.sample):
        patron = "" if use.per_patron is None else cells[use.per_patron]
        above, last_rows[patron] = last_rows.get(patron), row
        old, new = None if above is None else balances[above], balances[row]
        if above is not None and old is not None and new is not None:
            steps[above if belongs_to_row_above else row] = (
                old - new if reading.newest_first else new - old
            )
    return steps


def _amount_fit(reading: Candidate, column: SampleColumn, use: ColumnUse, sign: int = 1) -> Fit:
    """Compare the column's amounts, times `sign`, with what the stakes should have paid."""
    seen = column.amounts(reading.sample.decimal_mark)
    if use.role in BALANCES:
        seen = _balance_changes(reading, seen, use)
    seen, expected = [value and sign * value for value in seen], list[int | None]()
    for value, settlements in zip(seen, _settled_rows(reading), strict=True):
        amounts = [
            settlement.paid(use.role)
            for settlement in settlements or ()
            if use.bet in (None, settlement.bet)
        ]
        expected.append(
            sum(amounts) * MICROS_A_CENT if settlements is not None and (amounts or value) else None
        )
    exact = fit(seen, expected, _DISTINCT_AMOUNTS)
    # The differences between successive nets also rise and fall with the wins, so the looser test
    # below would mistake a net for a balance.
    if not exact.mostly_wrong or (use.role in BALANCES and "net" in column.roles):
        return exact
    # Amounts that are all wrong, as with another commission, still rise and fall with the wins.
    gains, wins = ([None if a is None else a > 0 for a in amounts] for amounts in (seen, expected))
    return exact._replace(weight=max(exact.weight, fit(gains, wins, choices=2).weight))


def _status_fit(reading: Candidate, column: SampleColumn, use: ColumnUse) -> Fit:
    rows = _settled_rows(reading)
    expected = [
        next((e.status for e in settlements or () if use.bet in (None, e.bet)), None)
        for settlements in rows
    ]
    if column.holds_flags:
        return fit(
            column.read(read_flag),
            [status and status == "win" for status in expected],
            choices=2,
        )
    return fit(column.read(read_status), expected, choices=3)


def _amount_options(reading: Candidate, column: SampleColumn) -> Iterator[tuple[float, ColumnUse]]:
    """Yield each role for a payout that this column could have, with its heading's weight."""
    named_bet = reading.sample.bets.settled_in(column.name)
    staked = [use.bet for use in reading.uses_of("stake_on") if use.bet]
    if named_bet and named_bet in staked:
        meant = (
            "status"
            if "status" in column.heading_senses
            else "net"
            if "net" in column.heading_senses
            else ""
        )
        roles = [meant] if meant else PAYMENTS
        yield from (
            (CLEAR_HEADING, ColumnUse(role, (column.index,), bet=named_bet)) for role in roles
        )
        if meant == "status" or column.name.startswith("net_"):
            return
    if column.mostly(read_status) or (column.holds_flags and "status" in column.roles):
        weight = column.name_weight("status")
        yield (
            min(weight, HINT) or _NO_HINT_PENALTY,
            ColumnUse("status", (column.index,), basis_of(weight)),
        )
    if not (column.holds_amounts or (column.clearly_named("net") and not column.holds_hands)):
        return
    for role in AMOUNT_ROLES:
        weight = column.name_weight(role, "paid" if role in PAYMENTS else role)
        # Without stakes on Player, "Player profit" means the person's profit on any bet.
        weight = HINT if named_bet and role == "net" and "net" in column.heading_senses else weight
        related = {"running_net": "net", "balance_before": "balance"}.get(role)
        if weight < HINT and related in column.roles:
            yield _NO_HINT_PENALTY, ColumnUse(role, (column.index,))
        elif weight >= HINT or (role != "running_net" and not column.is_nearly_empty):
            yield weight or _NO_HINT_PENALTY, ColumnUse(role, (column.index,), basis_of(weight))
    # With several bets, a column with no telling heading may be the net of any one of them.
    for bet in staked if len(staked) > 1 and not (named_bet or column.has_clear_heading) else ():
        yield 2 * _NO_HINT_PENALTY, ColumnUse("net", (column.index,), "inferred", bet)


def _is_role_taken(reading: Candidate, use: ColumnUse) -> bool:
    """Return whether another column has this role for the same bet, and may not share it."""
    rivals = (other for other in reading.uses_of(use.role) if other.bet == use.bet)
    return any(other.basis == "given" or other.role in PAYMENTS for other in rivals)


def _best_fit(reading: Candidate, column: SampleColumn, use: ColumnUse) -> tuple[ColumnUse, Fit]:
    """Compare the column with the payouts. A balance is also tried as one for each patron."""
    compare = _status_fit if use.role == "status" else _amount_fit
    key = _staking_key(reading), use.full_role, column.index
    found = reading.coups.cached(key, partial(compare, reading, column, use))
    if use.role in BALANCES and found.wrong_rows:
        for patron in reading.uses_of("patron"):
            per_patron = use._replace(per_patron=patron.columns[0])
            patron_fit = _amount_fit(reading, column, per_patron)
            if patron_fit.weight > found.weight:
                use, found = per_patron, patron_fit
    return use, found


def _needs_confirming(
    reading: Candidate, column: SampleColumn, use: ColumnUse, heading_weight: float, found: Fit
) -> bool:
    """Return whether the user should be asked before this column's faults are reported."""
    if heading_weight == OTHER_CLEAR_HEADING:
        return True
    if any(stake.basis == "inferred" for stake in reading.uses_of("stake_on")):
        # Nothing says which bet was placed, so a wrong payout may be right for another bet.
        return bool(found.wrong_rows)
    if not found.mostly_wrong:
        return False
    if any(other.basis == "inferred" for other in (use, *reading.uses_of(*STAKE_ROLES))):
        return True
    if use.basis == "given":
        return False
    if heading_weight != CLEAR_HEADING:
        return True
    if len(found.wrong_rows) <= FEW_FAULTS:
        return False
    # Even a clear heading can mislead. A balance may follow the rows in another order, and a net
    # may be the house's, which has the opposite sign.
    return use.role in BALANCES or not _amount_fit(reading, column, use, sign=-1).mostly_wrong


def _with_use(
    reading: Candidate, column: SampleColumn, use: ColumnUse, heading_weight: float, found: Fit
) -> Candidate:
    is_doubtful = _needs_confirming(reading, column, use, heading_weight, found)
    return reading.plus(heading_weight, use).with_fit("payout", found, [use] if is_doubtful else ())


def money_column(reading: Candidate, column: SampleColumn) -> Iterator[Candidate]:
    """Yield the reading with this column in each role for a payout, and with it left unused."""
    given = [
        use for use in reading.given(*AMOUNT_ROLES, "status") if use.columns == (column.index,)
    ]
    for use in given:
        use, found = _best_fit(reading, column, use)
        yield _with_use(reading, column, use, 0, found)
    if given:
        return
    yield reading
    if not reading.is_free(column):
        return
    for heading_weight, use in _amount_options(reading, column):
        if _is_role_taken(reading, use):
            continue
        use, found = _best_fit(reading, column, use)
        is_amount = use.role != "status"
        # If no row could be compared, only an amount with a fitting heading is worth trying.
        if not (found.compared or (is_amount and heading_weight >= HINT)):
            continue
        is_first_amount = is_amount and not reading.uses_of(*AMOUNT_ROLES)
        if is_first_amount or heading_weight + max(found.weight, 0) > 0:
            yield _with_use(reading, column, use, heading_weight, found)
