"""The search's steps for the columns that hold cards.

An *arrangement* is a choice of columns: either one group for each hand, or one group with all the
cards in shoe order. The evidence for it is its headings, and whether each hand then has as many
cards as the drawing rules give it. The package's docstring explains the search and its readings.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import permutations, product
from typing import TypeAlias

from baccarat.game.cards import RANK_VALUES
from baccarat.game.drawing import Chart
from baccarat.history.cells.cards import VALUES, hand_and_total
from baccarat.history.cells.words import NONE
from baccarat.history.columns.layout import CARD_ROLES, ColumnUse
from baccarat.history.columns.readers.hands import HandReader
from baccarat.history.proposer.candidate import Candidate, SampleCoups, basis_of
from baccarat.history.proposer.card_styles import with_style
from baccarat.history.proposer.sample import SIDES, SampleColumn
from baccarat.history.proposer.weights import FEW_FAULTS, HINT, Fit, fit, resemblance
from baccarat.history.rules.coup_facts import Hands, cards_needed, facts_finder
from baccarat.history.rules.printed_cards import (
    PrintedCard,
    first_mismatch,
    printed_cards,
    remove_printed,
)
from baccarat.history.writer import is_own_header

# The columns of one hand, or those of the cards in shoe order.
CardColumns: TypeAlias = tuple[SampleColumn, ...]
# The ways to divide six columns between two hands: one hand after the other, both third cards last,
# or alternately.
_HAND_POSITIONS = (((0, 1, 2), (3, 4, 5)), ((0, 1, 4), (2, 3, 5)), ((0, 2, 4), (1, 3, 5)))
_VALUES = list(RANK_VALUES.values())
_VALUE_CHANCES: dict[Hashable, float] = {v: _VALUES.count(v) / len(_VALUES) for v in _VALUES}
_MOST_TRIED = 4  # The most columns that are tried as a hand, or as its third card.
# The most arrangements that are weighed. Those with the best headings come first.
_MOST_WEIGHED = 24
_BARE_NUMBERS = -5.0  # A penalty, because unnamed columns of small numbers are seldom cards.
_PLAYER_FIRST = 1.0  # A bonus, because most people put Player's columns before Banker's.
# This is passed to `fit` as `choices`: roughly how many different values a coup's first four cards
# can have.
_MANY_OPENINGS = 1000


def _name_weight(column: SampleColumn, role: str) -> float:
    prefix = "card_" if role == "cards" else role.removesuffix("cards")
    return column.name_weight(role, *(f"{prefix}{place}" for place in "123456"))


def _is_named_cards(column: SampleColumn, role: str) -> bool:
    """Return whether the heading says "cards", so that even unreadable cells are taken for cards.

    The exception is a column of single digits, which holds totals or counts.
    """
    return (
        column.clearly_named(role) and "cards" in column.heading_senses and not column.holds_totals
    )


def _usable_columns(reading: Candidate, role: str) -> list[SampleColumn]:
    """Return the free columns that may have this role.

    A heading that clearly names another role rules a column out, unless some cell has three cards.
    """
    columns = (c for c in reading.free_columns() if c.may_be_of(role) and (c.filled or c.name))
    return [
        c
        for c in columns
        if not c.has_clear_heading or _name_weight(c, role) > 0 or c.hand_sizes[3]
    ]


def _given_columns(reading: Candidate, role: str) -> list[CardColumns]:
    return [tuple(reading.sample.columns[c] for c in use.columns) for use in reading.uses_of(role)]


def _hand_options(reading: Candidate, side: str) -> Iterator[CardColumns]:
    """Yield the groups of columns that could hold one side's hand.

    A hand may be in one column, in two with the third card apart, or in one column for each card.
    """
    role = f"{side}_cards"
    usable = sorted(_usable_columns(reading, role), key=lambda column: -_name_weight(column, role))
    wholes = [column for column in usable if column.holds_hands or _is_named_cards(column, role)]
    # A file that leaves out a printed card may show one card of this hand, or none, in most rows.
    if any(reading.sample.bets.table.printed[SIDES.index(side) :: 2]):
        wholes += [
            c for c in usable if c not in wholes and (c.hand_sizes[1] or (c.side and not c.filled))
        ]
    others = (c for c in usable if not (c.holds_hands or c.clearly_named(f"{side}_total")))
    singles = [column for column in others if column.holds_one_card]
    # These may hold a third card. A column that has a number in every row is more likely something
    # else, unless its heading names the hand.
    thirds = [
        c
        for c in singles
        if c.no_card_word or c.filled < len(c.cells) or not c.holds_numbers or c.side
    ]
    for whole in wholes[:_MOST_TRIED]:
        yield (whole,)
        # If at most a tenth of the cells have three cards, the third may be in another column.
        if 10 * whole.hand_sizes[3] <= whole.filled:
            yield from ((whole, third) for third in thirds[:_MOST_TRIED] if third != whole)
    # Try each three successive columns that name this hand, or both if there are only two. The
    # likeliest third card goes last: it has a word for no card, a 3 in its heading, or fewer cells.
    named_for_side = sorted((c for c in singles if c.side), key=lambda column: column.index)
    for start in range(min(max(len(named_for_side) - 2, len(named_for_side) == 2), _MOST_TRIED)):
        three = named_for_side[start : start + 3]
        yield tuple(
            sorted(
                three, key=lambda c: (bool(c.no_card_word) or "3" in c.heading_senses, -c.filled)
            )
        )
    numbered = [[c for c in singles if f"{side}_{place}" in c.roles][:1] for place in "123"]
    yield from product(*numbered)


def _runs_of_six(reading: Candidate) -> Iterator[CardColumns]:
    """Yield runs of six columns of single cards, of which at least four are normally filled."""
    singles = [c for c in _usable_columns(reading, "cards") if c.holds_one_card]
    for start in range(min(len(singles) - 5, _MOST_WEIGHED)):
        six = singles[start : start + 6]
        if sum(not (column.is_nearly_empty or column.no_card_word) for column in six) >= 4:
            yield tuple(six)


def _shoe_order_options(reading: Candidate) -> Iterator[CardColumns]:
    """Yield the groups of columns that could hold a coup's cards in shoe order."""
    usable = _usable_columns(reading, "cards")
    yield from ((c,) for c in usable if c.holds_order or _is_named_cards(c, "cards"))
    numbered = [c for n in "123456" for c in [c for c in usable if f"card_{n}" in c.roles][:1]]
    yield from [tuple(numbered)] if len(numbered) > 3 else ()
    yield from (six for six in _runs_of_six(reading) if not any(column.side for column in six))


def _arrangements(reading: Candidate) -> Iterator[tuple[CardColumns, ...]]:
    """Yield every arrangement that is worth weighing and agrees with the user's roles."""
    player, banker = (
        _given_columns(reading, f"{s}_cards") or list(_hand_options(reading, s)) for s in SIDES
    )
    yield from ((one, other) for one, other in product(player, banker) if not {*one} & {*other})
    if reading.uses_of("player_cards", "banker_cards"):
        return
    yield from (
        (order,) for order in _given_columns(reading, "cards") or _shoe_order_options(reading)
    )
    for six, positions in product(_runs_of_six(reading), _HAND_POSITIONS):
        for hands in permutations(tuple(six[place] for place in hand) for hand in positions):
            if all(c.may_be_of(s) for s, hand in zip(SIDES, hands, strict=True) for c in hand):
                yield hands


def _roles(groups: Sequence[CardColumns]) -> Sequence[str]:
    return CARD_ROLES[:2] if len(groups) == 2 else CARD_ROLES[2:]


def _heading_weight(groups: Sequence[CardColumns]) -> float:
    weight = 0.0
    for role, group, other in zip(_roles(groups), groups, groups[::-1], strict=True):
        weight += max(_name_weight(column, role) for column in group)
        # A word that all of one hand's headings share, and none of the other's, ties them together.
        shared = frozenset.intersection(*(c.words for c in group)).difference(
            *(c.words for c in other)
        )
        weight += HINT * bool(shared and (len(group) > 1 or group[0].side))
    return weight + _PLAYER_FIRST * (groups[0][0].index < groups[-1][0].index)


def _with_cards(
    reading: Candidate, groups: Sequence[CardColumns]
) -> tuple[Candidate, list[ColumnUse], list[Hands]]:
    """Return the reading with this arrangement, its new uses, and the hands of each row."""
    uses = []
    for role, group in zip(_roles(groups), groups, strict=True):
        named = max(HINT * bool(c.side) + _name_weight(c, role) for c in group)
        basis = "given" if reading.given(role) else basis_of(named)
        uses.append(ColumnUse(role, tuple(column.index for column in group), basis))
    thirds = [c for group in groups for c in group[1:] if c.holds_one_card]
    codes = {column.no_card_word: NONE for column in thirds if column.no_card_word} | {
        **reading.codes
    }
    grid, table = reading.sample.grid, reading.sample.bets.table
    uses = with_style(grid, uses, codes, table)
    hands = list(HandReader(grid, uses, codes, table).sample())
    return reading.plus(_heading_weight(groups), *uses, codes=codes), uses, hands


def _expected_sizes(hands: Hands, printed: Sequence[PrintedCard], chart: Chart) -> Hashable:
    """Return how many cards the rules give to each hand."""
    player, banker = hands
    if min(len(player), len(banker)) < 2 or first_mismatch(hands, printed):
        # This equals no pair of sizes, so the row counts as wrong.
        return "no coup starts like this"
    return cards_needed((player[0], banker[0], player[1], banker[1], *player[2:3]), chart)


def _weigh(reading: Candidate, groups: Sequence[CardColumns]) -> Candidate:
    """Return the reading with this arrangement, weighed against the drawing rules."""
    reading, uses, hands = _with_cards(reading, groups)
    table = reading.sample.bets.table
    printed = printed_cards(table.printed)
    sizes = [(len(player), len(banker)) if player else None for player, banker in hands]
    found = fit(sizes, [_expected_sizes(both, printed, table.chart) for both in hands], choices=4)
    inferred = any(use.basis == "inferred" for use in uses)
    if uses[0].style.always_six or uses[0].style.padded:
        # In these styles the rules were used to pick out the cards that were really dealt, so the
        # hands agreeing with the rules proves nothing.
        found = Fit(0, found.wrong_rows, found.compared)
    if inferred and all(c.holds_numbers or not c.filled for group in groups for c in group):
        openings = (remove_printed((player[:2], banker[:2]), printed) for player, banker in hands)
        values = (VALUES[card] for both in openings for hand in both for card in hand)
        reading = reading.plus(_BARE_NUMBERS + resemblance(values, _VALUE_CHANCES))
    elif len(groups) > 1 and len(groups[0]) == 1 == len(groups[1]):
        # A cell like "9 K (9)" holds the hand's total too.
        for side, (column,) in zip(SIDES, groups, strict=True):
            if column.mostly(lambda text: hand_and_total(text)[1]):
                reading = reading.plus(0, ColumnUse(f"{side}_total", (column.index,), part=1))
    # Even well-named columns may hold only the first two cards, or cards in another order than the
    # shoe's. Many wrong draws are then a reason to ask the user, except in the project's own file,
    # whose columns are known.
    suspect = (
        not is_own_header(reading.sample.grid.names)
        and len(found.wrong_rows) > FEW_FAULTS
        and (len(uses) == 1 or set(sizes) <= {(2, 2), None})
    )
    doubtful = [use for use in uses if use.basis != "given" and (inferred or suspect)]
    facts_of_hands = facts_finder(table.chart)
    reading = reading.plus(0, coups=SampleCoups([facts_of_hands(*both) for both in hands], hands))
    return reading.with_fit("draw", found, doubtful if found.mostly_wrong else ())


def _has_named_hands(reading: Candidate) -> bool:
    """Whether each hand has a column that is named as its cards, and that holds hands.

    Such cards are read even if only a few rows have them. A reading without cards could otherwise
    win on the totals of all the other rows, and hide a wrong draw.
    """
    free = reading.free_columns()
    return all(
        any(column.holds_hands and _is_named_cards(column, f"{side}_cards") for column in free)
        for side in SIDES
    )


def card_columns(reading: Candidate) -> Iterator[Candidate]:
    """Yield the reading with each arrangement of the cards, and with no cards at all."""
    arrangements = list(dict.fromkeys(_arrangements(reading)))
    arrangements.sort(key=lambda groups: (-_heading_weight(groups), -sum(map(len, groups))))
    yield from (_weigh(reading, groups) for groups in arrangements[:_MOST_WEIGHED])
    if not (arrangements and (reading.uses_of(*CARD_ROLES) or _has_named_hands(reading))):
        yield reading


def order_beside_hands(reading: Candidate) -> Iterator[Candidate]:
    """Try columns of cards in shoe order, for a reading that already has both hands.

    Such a column fits if its first four cards are the ones that start the hands.
    """
    given = _given_columns(reading, "cards")
    if not (given and reading.uses_of("player_cards")):
        yield reading
    for order in (given or _shoe_order_options(reading)) if reading.uses_of("player_cards") else ():
        with_order, uses, dealt = _with_cards(reading, [order])
        seen, expected = (
            [
                tuple(VALUES[card] for card in player[:2] + banker[:2]) or None
                for player, banker in hands
            ]
            for hands in (dealt, reading.coups.hands)
        )
        found = fit(seen, expected, choices=_MANY_OPENINGS)
        unsure = found.mostly_wrong and not (given or order[0].has_clear_heading)
        # The uses are passed as doubtful only if `unsure`, so that the user is asked about them.
        yield with_order.with_fit("draw", found, uses * unsure)
