"""Choose test cases that cover every cell of the drawing chart and every payline."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import combinations_with_replacement, cycle, product
from random import Random

from baccarat.game.bets import Bet, BetSource, deciding_line
from baccarat.game.cards import DECK, RANK_VALUES, RANKS, SUITS, Card, parse_cards, total_of
from baccarat.game.coup import Coup, cards_dealt, coup_under, facts_of, steps_for
from baccarat.game.drawing import NATURALS, Chart, Reason, decisions
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.groups import positions_of
from baccarat.game.multipliers import Drawn, Multipliers, draw_multipliers
from baccarat.game.outcomes import Outcome, Start, digits_of, outcome_table
from baccarat.game.support import Feature, is_supported, require_support
from baccarat.game.table import Table, clamp_stake, coup_at
from baccarat.game.table_bets import as_bet_list, named_bets, with_bets
from baccarat.history.conformance.output import vector_rows, vectors_data, vectors_html
from baccarat.history.conformance.vector import Vector
from baccarat.history.rules.paylines import line_of_starts, start_seen_by
from baccarat.odds.compiled_bet import compile_bet, example_coup
from baccarat.presentation.data import Json, Rows, plain

# This is an odd number of cents, so that every commission and fractional payout must be rounded.
_STAKE = Decimal("11.11")
_SUPPORTED = (Feature.FEE, Feature.MULTIPLIERS)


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


def _chart_cells(outcome: Outcome, chart: Chart) -> Iterator[str]:
    """Yield the names of the drawing chart's cells that this outcome tests."""
    player, banker, third = outcome.player_start, outcome.banker_start, outcome.player_third
    if decisions(player, banker, None, chart)[0].reason is Reason.NATURAL:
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


def _covering_codes(bets: Iterable[Bet], chart: Chart) -> Iterator[tuple[int, list[str]]]:
    """Yield few coup codes that together test everything, each with what it newly covers.

    A *need* is a chart cell or a payline. For each need that is still unmet, this greedily takes
    the outcome that meets it and the most others.
    """
    lines = [(bet, by_code) for bet in bets if (by_code := compile_bet(bet, chart).by_code)]
    code_by_needs: dict[tuple[str, ...], int] = {}
    for code, outcome in enumerate(outcome_table(chart)):
        names = (
            *_chart_cells(outcome, chart),
            *(_line_name(bet, line[code]) for bet, line in lines),
        )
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

    def __init__(self, table: Table) -> None:
        self._decks, self._chart = table.decks, table.chart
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
        return coup_under(self._chart, cards_dealt(steps_for(given[:6], self._chart)))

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


def _pair_cases(picker: _CardPicker) -> Iterator[tuple[Coup, list[str]]]:
    """Yield cases for common mistakes about pairs, such as counting J and Q, or the third card."""

    def coup(cards: str) -> Coup:
        return picker.coup(parse_cards(cards))

    yield coup("Js Th Qs Kh 5d 6c"), ["equal values are no pair"]
    # Each of these needs a third card for Player. The second coup starts from 0, for a chart in
    # which Player stands on the total of the first.
    for name, usual, from_zero in (
        ("a third card makes no pair", "2s 3h As Kh 2d 3c", "2s 3h 8s Kh 2d 3c"),
        ("a pair stays after the draw", "2s Ah 2h Ad 5d 6c", "5s Ah 5h Ad 4d 6c"),
    ):
        yield coup(usual if len(coup(usual).player.cards) == 3 else from_zero), [name]


def _cases(table: Table, bets: Mapping[str, Bet]) -> Iterator[tuple[Coup, list[str]]]:
    picker, chart = _CardPicker(table), table.chart
    for code, covers in _covering_codes(bets.values(), chart):
        yield picker.for_code(code), covers
    yield from _pair_cases(picker)
    for bet in bets.values():
        if compile_bet(bet, chart).pairs:
            wanted = {_line_name(bet, index) for index in range(len(bet.lines) + 1)}
            yield from ((coup, [name]) for coup, name in _openings(bet, wanted, picker))
        elif not compile_bet(bet, chart).by_code:
            for index in range(len(bet.lines) + 1):
                if coup := example_coup(bet, index, table.decks, Random(index), chart):
                    yield coup, [_line_name(bet, index)]


def _drawn_from(rule: Multipliers, first: Iterable[Card]) -> Drawn:
    """Return as many multipliers as the table can draw, starting with the cards in `first`."""
    cards = list(dict.fromkeys([*first, *DECK]))[: rule.cards[-1][0]]
    highest_first = cycle(value for value, _weight in reversed(rule.values))
    return tuple(zip(cards, highest_first, strict=False))


def _with_multipliers(
    cases: Iterable[tuple[Coup, list[str]]], table: Table, rule: Multipliers, bets: Collection[Bet]
) -> Iterator[tuple[Coup, list[str]]]:
    """Give each case random multipliers, and add a case for each payline that is multiplied.

    In an added case the payline's cards have multipliers. So do the coup's other cards, which must
    not count.
    """
    random = Random(0)
    for coup, covers in cases:
        yield coup_at(table, coup, draw_multipliers(rule, random.randrange)), covers
        facts = facts_of(coup)
        for bet in bets if rule.cards[-1][0] else ():
            index = deciding_line(bet, facts)
            line, name = (*bet.lines, None)[index], _line_name(bet, index)
            if line and line.multiplied_by and name in covers:
                (positions,) = positions_of(line.multiplied_by, facts.outcome)
                drawn = _drawn_from(rule, [*(coup.cards[at] for at in positions), *coup.cards])
                yield coup_at(table, coup, drawn), [f"{name} multiplied"]


def bets_left_out(table: Table) -> list[Bet]:
    """Return the bets on a table's layout that its cases do not settle, such as insurance."""
    return [bet for bet in table.bets.values() if not is_supported(bet, _SUPPORTED)]


def vectors(table: TableSource = "standard", *, bets: Iterable[BetSource] = ()) -> Vectors:
    """Return cases that cover the drawing chart, and the paylines of `table` and any `bets`.

    Insurance, streaks and progressive bets on the table's layout are left out. Asking for one in
    `bets` is an error, and so is a table with a printed card.
    """
    rules = load_table(table)
    asked = list(as_bet_list(bets))
    require_support(rules.printed, named_bets(asked, rules).values(), _SUPPORTED)
    rules = with_bets(rules, asked)
    covered = {name: bet for name, bet in rules.bets.items() if is_supported(bet, _SUPPORTED)}
    stakes = {
        name: clamp_stake(rules, max(_STAKE, rules.limits(name)[0] + _STAKE % 1), name)
        for name in covered
    }
    coups = _cases(rules, covered)
    if rules.multipliers:
        coups = _with_multipliers(coups, rules, rules.multipliers, covered.values())
    cases = Vectors(
        Vector(coup, tuple(rules.settle(coup, *bet) for bet in stakes.items()), tuple(covers))
        for coup, covers in coups
    )
    cases.table = rules
    return cases
