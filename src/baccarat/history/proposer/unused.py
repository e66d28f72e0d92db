"""Find the columns that a reading leaves unused although they could fill a role that it lacks.

Such a column counts against the reading, and makes the proposer ask. Only its heading and the type
of its values are considered. Agreement with the rules is not, because a column with many faults
looks like noise, and dropping it would hide those faults.
"""

from collections.abc import Iterator
from dataclasses import replace

from baccarat.history.cells.cards import VALUES, read_cards
from baccarat.history.columns.layout import BALANCES, CARD_ROLES, FLAGS, PAYMENTS, TOTALS, WINS
from baccarat.history.proposer.candidate import Candidate
from baccarat.history.proposer.money import AMOUNT_ROLES, could_be_stakes, has_stakes
from baccarat.history.proposer.multipliers import holds_multipliers
from baccarat.history.proposer.results import SHORTEST_SHOE, could_be_winners, run_length
from baccarat.history.proposer.sample import SampleColumn

# It takes this many columns of single cards to hold both hands' first two cards.
_FEWEST_CARD_COLUMNS = 4
# Totals vary, so a column needs more different values than this, unless it is very short.
_TOO_FEW_TOTALS = 3
# With fewer different values than this, a column may ascend by chance.
_FEWEST_SERIAL_NUMBERS = 8
# Stakes repeat, so at most half of them differ. But even a short column may have this many.
_FEW_STAKES = 4


def _repeats_a_hand(reading: Candidate, column: SampleColumn) -> bool:
    """Return whether the column's cards mostly start like one of the hands that the reading has."""
    alike = 0
    for cards, hands in zip(column.read(read_cards), reading.coups.hands, strict=True):
        starts = [[VALUES[card] for card in hand[:2]] for hand in (cards or (), *hands)]
        alike += starts[0] in starts[1:]
    return 2 * alike > column.filled


def _possible_cards(
    reading: Candidate, free: list[SampleColumn]
) -> Iterator[tuple[SampleColumn, str]]:
    hands = [c for c in free if c.holds_hands and not c.holds_scores]
    singles = [c for c in free if c.holds_one_card and c.hand_sizes[1] and not c.has_clear_heading]
    groups = reading.layout().card_groups()
    if not groups:
        orders = [column for column in free if column.holds_order]
        enough_singles = singles if len(singles) >= _FEWEST_CARD_COLUMNS else []
        for column in hands + orders + enough_singles:
            yield column, f"{column.side}_cards" if column.side else "cards"
        return
    # One extra column of cards may hold bonus or burnt cards, but two may be other coups' hands.
    others = [column for column in hands if not _repeats_a_hand(reading, column)]
    yield from ((column, "cards") for column in others if len(others) > 1)
    # If a hand never has a third card, a column of single cards may hold it.
    for use, cards in zip(groups[0], zip(*reading.coups.hands, strict=True), strict=False):
        if len(groups[0]) > 1 and max(map(len, cards)) < 3:
            yield from ((column, use.role) for column in singles if column.may_be_of(use.role))


def _possible_results(
    reading: Candidate, free: list[SampleColumn]
) -> Iterator[tuple[SampleColumn, str]]:
    lacking = [role for role in TOTALS if not reading.uses_of(role)]
    digits = [
        column
        for column in free
        if column.holds_totals
        and not (column.has_clear_heading or column.holds_flags or column.no_card_word)
        and any(map(column.may_be_of, lacking))
        and len(column.values) > min(_TOO_FEW_TOTALS, column.filled / 4)
    ]
    # One column of small numbers is more often a seat or a count, unless the other total is there.
    for column in digits if len(digits) >= len(lacking) else ():
        yield column, next(filter(column.may_be_of, lacking))
    has_winner = reading.uses_of("winner", "results", *WINS) or (
        not reading.uses_of(*CARD_ROLES, *TOTALS) and reading.has_coups
    )
    user_gave_winner = reading.given("winner")
    for column in free:
        if lacking and column.holds_scores:
            yield column, lacking[0]
        elif (column.clearly_named("winner") and column.holds_results and not user_gave_winner) or (
            not has_winner
            and column.name_weight("winner") >= 0
            and could_be_winners(column, reading.codes)
        ):
            yield column, "winner"
        elif not reading.uses_of("results") and run_length(column, reading.codes) >= SHORTEST_SHOE:
            yield column, "results"
        elif column.holds_flags and any(map(any, reading.coups.hands)):
            for mark in ("natural", "pair"):
                roles = [role for role in FLAGS if role.endswith(mark)]
                if mark in column.heading_senses and not reading.uses_of(*roles, "pairs"):
                    yield column, roles[0]


def _possible_money(
    reading: Candidate, free: list[SampleColumn]
) -> Iterator[tuple[SampleColumn, str]]:
    # Leave out columns that only ever grow, which are times or serial numbers.
    amounts = [
        c
        for c in free
        if c.holds_amounts
        and (len(c.values) < max(c.filled, _FEWEST_SERIAL_NUMBERS) or not c.ascends)
    ]
    stakes = [
        c for c in amounts if could_be_stakes(c) and len(c.values) <= max(_FEW_STAKES, c.filled / 2)
    ]
    reads_amounts, reads_stakes = reading.uses_of(*AMOUNT_ROLES), has_stakes(reading)
    for column in amounts:
        if column.clearly_named("net") or (
            {"net", "paid"} & {*column.roles} and not reading.uses_of(*PAYMENTS)
        ):
            yield column, "net"
        elif {*BALANCES} & {*column.roles} and not reading.uses_of(*BALANCES):
            yield column, "balance"
        elif reads_amounts and not reads_stakes and ("stake" in column.roles or column in stakes):
            yield column, "stake"
        elif not (reads_amounts or column.has_clear_heading) and (
            reads_stakes or (stakes and len(amounts) > 1)
        ):
            yield column, "stake" if column in stakes and not reads_stakes else "net"


def unused_columns(reading: Candidate) -> dict[int, str]:
    """Map the index of each unused column to a role that it could fill and the reading lacks."""
    free = [column for column in reading.free_columns() if not column.is_nearly_empty]
    found = (
        column_and_role
        for find in (_possible_money, _possible_results, _possible_cards)
        for column_and_role in find(reading, free)
    )
    return {column.index: role for column, role in found}


def ignored_columns(reading: Candidate) -> dict[int, str]:
    """Return the columns that would be used or asked about, had the user not ignored them."""
    ignored = [reading.sample.columns[c] for c in reading.layout().columns("ignore")]
    roles = (*CARD_ROLES, *TOTALS, *FLAGS, "winner", "pairs")
    lacking = [role for role in roles if not reading.uses_of(role)]
    named = {
        c.index: role for c in ignored if c.filled for role in lacking if c.clearly_named(role)
    }
    if not reading.uses_of("multipliers"):
        named |= {c.index: "multipliers" for c in ignored if c.filled and holds_multipliers(c)}
    uses = tuple(use for use in reading.uses if use.role != "ignore")
    return (unused_columns(replace(reading, uses=uses)) | named) if ignored else {}
