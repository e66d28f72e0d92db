"""Finds coups on which a bet wins or pushes, for the payouts drill."""

from functools import cache, lru_cache
from itertools import product
from random import Random

from baccarat.game.bets import Bet, Payline, deciding_line, pays_by_line, scope_of
from baccarat.game.cards import DECK, Card
from baccarat.game.coup import Coup, facts_of
from baccarat.game.drawing import CACHED_CHARTS, Side
from baccarat.game.outcomes import Facts, Start, opening_of, outcome_of, start_of
from baccarat.game.table import Table
from baccarat.odds import analyse
from baccarat.odds.compiled_bet import example_coup
from baccarat.training.example_coups import coup_from, coup_of_cards, coup_of_hands, random_cards

# A pushing payline has this weight and a winning one 1, because a push needs no arithmetic.
PUSH_WEIGHT = 0.15
# At a table with printed cards, the questions are taken from this many random coups. That finds
# nearly every payline that comes once in 500 coups, and takes about a tenth of a second.
_SAMPLED_COUPS = 2_000


def can_be_paid(bet: Bet, table: Table) -> bool:
    return bool(_possible_lines(bet, table))


def paying_coup(bet: Bet, table: Table, random: Random) -> Coup:
    """Return a random coup for one of the bet's winning or pushing paylines."""
    lines = _possible_lines(bet, table)
    [index] = random.choices(lines, [1 if bet.lines[i].pays else PUSH_WEIGHT for i in lines])
    if any(table.printed):
        return random.choice(_sampled_coups_by_line(bet, table)[index])
    return _coup_for_payline(bet, index, table, random)


@lru_cache(maxsize=CACHED_CHARTS)
def _sampled_coups(table: Table) -> list[tuple[Coup, Facts]]:
    random = Random(1)  # A fixed seed makes an exam's seed give the same questions everywhere.
    cards = (random_cards(table.printed, random) for _coup in range(_SAMPLED_COUPS))
    coups = (coup_of_cards(table.chart, table.printed, six) for six in cards)
    return [(coup, facts_of(coup)) for coup in coups]


@lru_cache(maxsize=128)
def _sampled_coups_by_line(bet: Bet, table: Table) -> dict[int, list[Coup]]:
    by_line: dict[int, list[Coup]] = {}
    for coup, facts in _sampled_coups(table):
        by_line.setdefault(deciding_line(bet, facts), []).append(coup)
    return by_line


@lru_cache(maxsize=128)
def _possible_lines(bet: Bet, table: Table) -> list[int]:
    """Return the indexes of the bet's paylines that win or push, and that can occur."""
    if any(table.printed):
        return [i for i in sorted(_sampled_coups_by_line(bet, table)) if pays_by_line(bet)[i] >= 0]
    lines = analyse([bet], table=table).bets[bet.name].lines
    return [index for index, odds in enumerate(lines) if odds.pays >= 0 and odds.ways]


@cache
def _example_starts() -> dict[Start, tuple[Card, Card]]:
    """Return two example cards for each `Start`, which describes a hand's first two cards."""
    return {start_of(*cards): cards for cards in product(DECK, DECK)}


def _starts_for(side: Side, line: Payline, random: Random) -> list[Start]:
    """Return, in random order, the starts that meet the payline's conditions on one hand."""
    # A condition like "player_pair" is about the attribute `pair` of that hand's start.
    conditions = [
        (fact.partition("_")[2], values) for fact, values in line.when if fact.startswith(side)
    ]
    starts = [
        s
        for s in _example_starts()
        if all(getattr(s, fact) in values for fact, values in conditions)
    ]
    return random.sample(starts, len(starts))


def _coup_for_payline(bet: Bet, index: int, table: Table, random: Random) -> Coup:
    """Return a random coup that the bet's payline `index` decides. That line must be possible."""
    chart = table.chart
    if scope_of(bet) == "coup" and (
        example := example_coup(bet, index, table.decks, random, chart)
    ):
        return example
    if scope_of(bet) == "totals":
        cases = list(product(range(10), repeat=4))
        random.shuffle(cases)
        found = next(
            case
            for case in cases
            if deciding_line(bet, outcome_of(case[0], case[1], case[2], case[3], chart)) == index
        )
        return coup_from(chart, table.printed, random, *found)
    openings = product(
        *(_starts_for(s, bet.lines[index], random) for s in (Side.PLAYER, Side.BANKER))
    )
    player, banker = next(o for o in openings if deciding_line(bet, opening_of(*o)) == index)
    return coup_of_hands(
        chart,
        table.printed,
        _example_starts()[player],
        _example_starts()[banker],
        *random.choices(DECK, k=2),
    )
