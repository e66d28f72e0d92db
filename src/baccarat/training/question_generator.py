"""Makes up the cards and stakes of a new question.

The trainer first chooses a cell, which is one case of a drill, such as "Banker has 3 and Player
drew an 8". This module lists each drill's cells, and finds random cards that lead to a given one.
"""

from decimal import Decimal
from functools import cache, lru_cache
from itertools import product
from random import Random

from baccarat.game.bets import Bet, Payline, deciding_line, scope_of
from baccarat.game.cards import DECK, Card
from baccarat.game.coup import Coup, Hand, cards_dealt, steps_for
from baccarat.game.drawing import NATURALS, STANDARD_CHART, Side, decisions
from baccarat.game.outcomes import Start, opening_of, outcome_of, start_of
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.game.table import MAIN_BETS, Table, clamp_stake
from baccarat.odds import analyse
from baccarat.odds.compiled_bet import example_coup
from baccarat.training.error_drill import mistakes_at, new_error_task
from baccarat.training.example_coups import chart_cases, coup_from, coup_of_hands, random_hand
from baccarat.training.full_table import SEATS_AT_LEVEL, FullTable
from baccarat.training.questions import (
    NATURAL,
    PLAYERS_DRAW,
    TAKE_LEAVE_PAY,
    Question,
    coup_question,
    task_question,
)
from baccarat.training.tasks import TakeLeavePayTask

# A pushing payline has this weight and a winning one 1, because a push needs no arithmetic.
PUSH_WEIGHT = 0.15
RANDOM_COUP_SHARE = 0.7  # How often `take_leave_pay_question` replaces its coup with a random one.
# The weights of cells, which say how often each is asked. A cell that is not named here has 1.
_PLAYER_DRILL_NATURAL_WEIGHT = 2
_COUP_DRILL_NATURAL_WEIGHT = 30
_BET_WEIGHTS = {"banker": 4, "player": 0.5}  # Banker's payout needs arithmetic. Player's does not.
_HARD_ROW_WEIGHT = 3  # For a cell in a row of Banker's chart where Player's third card matters.
_EASY_ROW_WEIGHT = 0.75
# The largest stakes in a payout question, in chips.
_MOST_CHIPS_ON_A_HAND, _MOST_CHIPS_ON_OTHER_BETS = 80, 15


def cells_of(drill: str, table: Table) -> dict[str, float]:
    """Return a drill's cells, each with a weight that says how often it is normally asked."""
    if drill in ("errors", "settle"):
        return dict.fromkeys(
            mistakes_at(table) if drill == "errors" else map(str, SEATS_AT_LEVEL), 1
        )
    if drill == "totals":
        return {f"{size}:{total}": 1 for size in (2, 3) for total in range(10)}
    if drill == "player":
        return dict.fromkeys(map(str, range(10)), 1) | {NATURAL: _PLAYER_DRILL_NATURAL_WEIGHT}
    if drill == "payouts":
        paying = (name for name, bet in table.bets.items() if _possible_lines(bet, table.decks))
        return {table.bets[name].name: _BET_WEIGHTS.get(name, 1) for name in paying}
    cells: dict[str, float] = {NATURAL: _COUP_DRILL_NATURAL_WEIGHT} if drill == "coup" else {}
    for cell, ((_player, banker, _third), *_others) in chart_cases(
        STANDARD_CHART, NOTHING_PRINTED
    ).items():
        if cell != NATURAL:
            # The rows where the third card matters are the ones worth practising.
            varies = len({decisions(0, banker, third)[1].draws for third in range(10)}) > 1
            cells[cell] = _HARD_ROW_WEIGHT if varies else _EASY_ROW_WEIGHT
    # Every whole coup practises Player's draw anyway. With the weight 0, its cell is chosen only
    # when the learner is weak in it.
    return cells | {PLAYERS_DRAW: 0} if drill == "coup" else cells


def take_leave_pay_question(
    question: Question, table: Table, only: list[str], random: Random
) -> Question:
    """Turn a payout question into "Take, leave or pay?" on a random bet.

    `only` lists the bets that the user chose to practise, if any. The coup of `question` was made
    for one of them to win, so it is usually replaced with a random coup, in which they can lose.
    """
    name = random.choice([name for name, bet in table.bets.items() if not only or bet.name in only])
    coup = Coup(question._cards)
    if only and random.random() < RANDOM_COUP_SHARE:
        coup = Coup(cards_dealt(steps_for(random.sample(DECK, 6))))
    settled = table.settle(coup, name, clamp_stake(table, Decimal(5 * random.randint(1, 20)), name))
    return Question(
        "payouts",
        TAKE_LEAVE_PAY,
        coup.player,
        coup.banker,
        settled,
        coup.cards,
        0,
        TakeLeavePayTask(settled),
    )


def new_question(drill: str, cell: str, table: Table, random: Random) -> Question:
    """Return a random question on one cell of a drill."""
    if drill == "errors":
        return task_question(drill, cell, new_error_task(cell, table, random))
    if drill == "settle":
        return task_question(drill, cell, FullTable(table, random).deal(int(cell)))
    if drill == "totals":
        size, total = map(int, cell.split(":"))
        return Question(drill, cell, Hand(random_hand(size, total, random)), Hand(()))
    if drill == "payouts":
        return _payout_question(cell, table, random)
    if drill == "player":
        not_natural = [total for total in range(10) if total not in NATURALS]
        player = random.choice(not_natural) if cell == NATURAL else int(cell)
        coup = coup_from(
            STANDARD_CHART,
            NOTHING_PRINTED,
            random,
            player,
            random.choice(NATURALS if cell == NATURAL else not_natural),
        )
    else:
        cases = chart_cases(STANDARD_CHART, NOTHING_PRINTED)
        # Player's draw is not a cell of the chart, so any cell without a natural stands in for it.
        on_chart = (
            random.choice([c for c in cases if c != NATURAL]) if cell == PLAYERS_DRAW else cell
        )
        coup = coup_from(STANDARD_CHART, NOTHING_PRINTED, random, *random.choice(cases[on_chart]))
    # Show the first four cards, and in Banker's drill also Player's third card, if there is one.
    count = 2 + len(coup.player.cards) if drill == "banker" else 4
    return coup_question(drill, cell, coup.cards, count, 0)


@lru_cache(maxsize=128)
def _possible_lines(bet: Bet, decks: int) -> list[int]:
    """Return the indexes of the bet's paylines that win or push, and that can occur."""
    lines = analyse([bet], decks=decks).bets[bet.name].lines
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


def _coup_for_payline(bet: Bet, index: int, decks: int, random: Random) -> Coup:
    """Return a random coup that the bet's payline `index` decides. That line must be possible."""
    if scope_of(bet) == "coup" and (example := example_coup(bet, index, decks, random)):
        return example
    if scope_of(bet) == "totals":
        cases = list(product(range(10), repeat=4))
        random.shuffle(cases)
        found = next(
            case
            for case in cases
            if deciding_line(bet, outcome_of(case[0], case[1], case[2], case[3])) == index
        )
        return coup_from(STANDARD_CHART, NOTHING_PRINTED, random, *found)
    openings = product(
        *(_starts_for(s, bet.lines[index], random) for s in (Side.PLAYER, Side.BANKER))
    )
    player, banker = next(o for o in openings if deciding_line(bet, opening_of(*o)) == index)
    return coup_of_hands(
        STANDARD_CHART,
        NOTHING_PRINTED,
        _example_starts()[player],
        _example_starts()[banker],
        *random.choices(DECK, k=2),
    )


def _payout_question(cell: str, table: Table, random: Random) -> Question:
    name, bet = next((name, bet) for name, bet in table.bets.items() if bet.name == cell)
    lines = _possible_lines(bet, table.decks)
    [index] = random.choices(lines, [1 if bet.lines[i].pays else PUSH_WEIGHT for i in lines])
    coup = _coup_for_payline(bet, index, table.decks, random)
    chips = random.randint(
        1, _MOST_CHIPS_ON_A_HAND if name in MAIN_BETS[:2] else _MOST_CHIPS_ON_OTHER_BETS
    )
    stake = clamp_stake(table, max(table.limits(name)[0], Decimal(5)) * chips, name)
    settlement = table.settle(coup, name, stake)
    return Question("payouts", cell, coup.player, coup.banker, settlement, coup.cards)
