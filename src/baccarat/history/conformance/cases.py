"""Choose test cases that cover every cell of the drawing chart and every payline."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import combinations_with_replacement, cycle, product
from random import Random

from baccarat.game.bets import Bet, BetSource
from baccarat.game.cards import DECK, RANK_VALUES, RANKS, SUITS, Card, total_of
from baccarat.game.coup import Coup, cards_dealt, steps_for
from baccarat.game.drawing import NATURALS, Reason, decisions
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.outcomes import Outcome, Start, digits_of, outcome_table
from baccarat.game.table import Table, clamp_stake
from baccarat.game.table_bets import with_bets
from baccarat.history.conformance.output import vector_rows, vectors_data, vectors_html
from baccarat.history.conformance.vector import Vector
from baccarat.history.rules.paylines import line_of_starts, start_seen_by
from baccarat.odds.compiled_bet import compile_bet, example_coup
from baccarat.presentation.data import Json, Rows, plain

# This is an odd number of cents, so that every commission and fractional payout must be rounded.
_STAKE = Decimal("11.11")


class Vectors(tuple[Vector, ...]):
    """The test cases for one table."""

    table: Table

    def to_dict(self) -> Json:
        """Return what `baccarat vectors --json` prints."""
        return plain(vectors_data(self, self.table))

    def to_rows(self) -> Rows:
        """Return a row for each case, as `baccarat vectors` prints them."""
        return vector_rows(self)

    def __repr__(self) -> str:
        return f"<Vectors for the table {self.table.name}: {len(self)} cases>"

    def _repr_html_(self) -> str:
        return vectors_html(self, self.table)


def _chart_cells(outcome: Outcome) -> Iterator[str]:
    """Yield the names of the drawing chart's cells that this outcome tests."""
    player, banker, third = outcome.player_start, outcome.banker_start, outcome.player_third
    if decisions(player, banker)[0].reason is Reason.NATURAL:
        # A natural stops every total of the other hand.
        if player in NATURALS:
            yield f"player natural, banker {banker}"
        if banker in NATURALS:
            yield f"banker natural, player {player}"
        yield f"natural {max(player, banker)} for {'player' if player >= banker else 'banker'}"
        return
    yield f"player {player}"
    yield f"banker {banker}, player {'stands' if third is None else f'draws {third}'}"
    if third is not None and outcome.player_total in NATURALS and outcome.banker_cards == 3:
        yield f"banker draws against a three-card {outcome.player_total}"


def _line_name(bet: Bet, index: int) -> str:
    return f"bet {bet.name} " + ("loses" if index == len(bet.lines) else f"line {index + 1}")


def _covering_codes(bets: Iterable[Bet]) -> Iterator[tuple[int, list[str]]]:
    """Yield few coup codes that together test everything, each with what it newly covers.

    A *need* is a chart cell or a payline. For each need that is still unmet, this greedily takes
    the outcome that meets it and the most others.
    """
    lines = [(bet, compile_bet(bet).by_code) for bet in bets if compile_bet(bet).by_code]
    code_by_needs: dict[tuple[str, ...], int] = {}
    for code, outcome in enumerate(outcome_table()):
        names = (*_chart_cells(outcome), *(_line_name(bet, line[code]) for bet, line in lines))
        code_by_needs.setdefault(names, code)
    options_by_need = defaultdict(list)
    for names in code_by_needs:
        for name in names:
            options_by_need[name].append(names)
    unmet = set(options_by_need)
    for need in sorted(options_by_need, key=lambda name: ("bet " in name, name)):
        if need in unmet:
            best = max(options_by_need[need], key=lambda names: len(unmet.intersection(names)))
            yield code_by_needs[best], [name for name in best if name in unmet]
            unmet -= set(best)


class _CardPicker:
    """Picks cards of given values, rotating through the ranks and suits so that all occur."""

    def __init__(self, decks: int) -> None:
        self._decks = decks
        self._card_cycles = {
            v: cycle([card for card in DECK if card.value == v]) for v in range(10)
        }
        self._first_value_cycle = cycle(RANK_VALUES[rank] for rank in RANKS)

    def fit(self, cards: Iterable[Card]) -> bool:
        """Return whether the shoe holds enough copies of these cards."""
        return max(Counter(cards).values()) <= self._decks

    def coup(self, cards: Iterable[Card]) -> Coup:
        """Return the coup that starts with these cards, adding more if it needs them."""
        given = list(cards)
        given += [card for card in DECK if card not in given][:2]
        return Coup(cards_dealt(steps_for(given[:6])))

    def for_code(self, code: int) -> Coup:
        player, banker, fifth, sixth = digits_of(code)
        while True:
            first, second = next(self._first_value_cycle), next(self._first_value_cycle)
            values = first, second, total_of((player, -first)), total_of((banker, -second))
            cards = [next(self._card_cycles[value]) for value in (*values, fifth, sixth)]
            if self.fit(cards):
                return self.coup(cards)


def _openings(bet: Bet, wanted: set[str], picker: _CardPicker) -> Iterator[tuple[Coup, str]]:
    """Yield a coup for each wanted payline of a bet on the first four cards, where one exists."""
    seen = start_seen_by(bet)
    starts: dict[Start, list[tuple[Card, Card]]] = defaultdict(list)
    for pair in combinations_with_replacement(DECK, 2):
        if picker.fit(pair):
            starts[seen(*pair)].append(pair)
    for player, banker in product(starts, repeat=2):
        name = _line_name(bet, line_of_starts(bet, player, banker) or 0)
        hands = product(starts[player][: 4 * len(SUITS)], starts[banker]) if name in wanted else ()
        if cards := next(
            ((a, c, b, d) for (a, b), (c, d) in hands if picker.fit((a, b, c, d))), None
        ):
            yield picker.coup(cards), name
            wanted.discard(name)
        if not wanted:
            return


def _cases(table: Table, bets: Mapping[str, Bet]) -> Iterator[tuple[Coup, list[str]]]:
    picker = _CardPicker(table.decks)
    for code, covers in _covering_codes(bets.values()):
        yield picker.for_code(code), covers
    # These catch common mistakes about pairs, such as counting J and Q, or counting the third card.
    yield Coup("Js Th Qs Kh 5d 6c"), ["equal values are no pair"]
    yield Coup("2s 3h As Kh 2d 3c"), ["a third card makes no pair"]
    yield Coup("2s Ah 2h Ad 5d 6c"), ["a pair stays after the draw"]
    for bet in bets.values():
        if compile_bet(bet).pairs:
            wanted = {_line_name(bet, index) for index in range(len(bet.lines) + 1)}
            yield from ((coup, [name]) for coup, name in _openings(bet, wanted, picker))
        elif not compile_bet(bet).by_code:
            for index in range(len(bet.lines) + 1):
                if coup := example_coup(bet, index, table.decks, Random(index)):
                    yield coup, [_line_name(bet, index)]


def vectors(table: TableSource = "standard", *, bets: Iterable[BetSource] = ()) -> Vectors:
    """Return cases that cover the drawing chart, and the paylines of `table` and any `bets`."""
    rules = with_bets(load_table(table), bets)
    stakes = {
        name: clamp_stake(rules, max(_STAKE, rules.limits(name)[0] + _STAKE % 1), name)
        for name in rules.bets
    }
    cases = Vectors(
        Vector(coup, tuple(rules.settle(coup, *bet) for bet in stakes.items()), tuple(covers))
        for coup, covers in _cases(rules, rules.bets)
    )
    cases.table = rules
    return cases
