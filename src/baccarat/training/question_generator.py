"""Makes up the cards and stakes of a new question.

The trainer first chooses a cell, which is one case of a drill, such as "Banker has 3 and Player
drew an 8". This module lists each drill's cells, and finds random cards that lead to a given one.
"""

from decimal import Decimal
from random import Random

from baccarat.game.coup import Coup, Hand
from baccarat.game.drawing import NATURALS, banker_draws
from baccarat.game.table import MAIN_BETS, Table, clamp_stake
from baccarat.training.drill_tables import why_not_offered, with_drill_bets
from baccarat.training.error_drill import mistakes_at, new_error_task
from baccarat.training.example_coups import (
    chart_cases,
    coup_from,
    coup_of_cards,
    possible_starts,
    random_cards,
    random_hand,
)
from baccarat.training.full_table import SEATS_AT_LEVEL, FullTable
from baccarat.training.paying_coups import can_be_paid, paying_coup
from baccarat.training.questions import (
    NATURAL,
    PLAYERS_DRAW,
    TAKE_LEAVE_PAY,
    Question,
    coup_question,
    task_question,
)
from baccarat.training.tasks import TakeLeavePayTask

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
    if why_not_offered(drill, table):
        return {}
    table = with_drill_bets(table)
    if drill in ("errors", "settle"):
        return dict.fromkeys(
            mistakes_at(table) if drill == "errors" else map(str, SEATS_AT_LEVEL), 1
        )
    if drill == "totals":
        return {f"{size}:{total}": 1 for size in (2, 3) for total in range(10)}
    if drill == "player":
        weights = {NATURAL: _PLAYER_DRILL_NATURAL_WEIGHT}
        return {cell: weights.get(cell, 1) for cell in _player_drill_starts(table)}
    if drill == "payouts":
        paying = (name for name, bet in table.bets.items() if can_be_paid(bet, table))
        return {table.bets[name].name: _BET_WEIGHTS.get(name, 1) for name in paying}
    cases, cells = chart_cases(table.chart, table.printed), dict[str, float]()
    if drill == "coup" and NATURAL in cases:
        cells[NATURAL] = _COUP_DRILL_NATURAL_WEIGHT
    for cell, ((_player, banker, _third), *_others) in cases.items():
        if cell != NATURAL:
            # The rows where the third card matters are the ones worth practising.
            varies = len({banker_draws(banker, third, table.chart) for third in range(10)}) > 1
            cells[cell] = _HARD_ROW_WEIGHT if varies else _EASY_ROW_WEIGHT
    # Every whole coup practises Player's draw anyway. With the weight 0, its cell is chosen only
    # when the learner is weak in it.
    return cells | {PLAYERS_DRAW: 0} if drill == "coup" and cases.keys() != {NATURAL} else cells


def _player_drill_starts(table: Table) -> dict[str, tuple[list[int], list[int]]]:
    """Return the totals that Player and Banker can start with, in each cell of Player's drill."""
    players, bankers = possible_starts(table.printed)
    undecided = [total for total in bankers if total not in NATURALS]
    starts = {str(total): ([total], undecided) for total in players}
    naturals = [total for total in bankers if total in NATURALS]
    starts[NATURAL] = [total for total in players if total not in NATURALS] or players, naturals
    return {cell: totals for cell, totals in starts.items() if all(totals)}


def _random_coup(table: Table, random: Random) -> Coup:
    return coup_of_cards(table.chart, table.printed, random_cards(table.printed, random))


def take_leave_pay_question(
    question: Question, table: Table, only: list[str], random: Random
) -> Question:
    """Turn a payout question into "Take, leave or pay?" on a random bet.

    `only` lists the bets that the user chose to practise, if any. The coup of `question` was made
    for one of them to win, so it is usually replaced with a random coup, in which they can lose.
    """
    table = with_drill_bets(table)
    name = random.choice([name for name, bet in table.bets.items() if not only or bet.name in only])
    coup = question._whole_coup
    assert coup
    if only and random.random() < RANDOM_COUP_SHARE:
        coup = _random_coup(table, random)
    settled = table.settle(coup, name, clamp_stake(table, Decimal(5 * random.randint(1, 20)), name))
    return Question(
        "payouts",
        TAKE_LEAVE_PAY,
        coup.player,
        coup.banker,
        settled,
        coup,
        0,
        TakeLeavePayTask(settled),
    )


def new_question(drill: str, cell: str, table: Table, random: Random) -> Question:
    """Return a random question on one cell of a drill."""
    table = with_drill_bets(table)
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
        players, bankers = _player_drill_starts(table)[cell]
        player = random.choice(players) if cell == NATURAL else int(cell)
        coup = coup_from(table.chart, table.printed, random, player, random.choice(bankers))
    else:
        cases = chart_cases(table.chart, table.printed)
        # Player's draw is not a cell of the chart, so any cell without a natural stands in for it.
        on_chart = (
            random.choice([c for c in cases if c != NATURAL]) if cell == PLAYERS_DRAW else cell
        )
        coup = coup_from(table.chart, table.printed, random, *random.choice(cases[on_chart]))
    # Show the first four cards, and in Banker's drill also Player's third card, if there is one.
    count = 2 + len(coup.player.cards) if drill == "banker" else 4
    return coup_question(drill, cell, coup, count, 0)


def _payout_question(cell: str, table: Table, random: Random) -> Question:
    name, bet = next((name, bet) for name, bet in table.bets.items() if bet.name == cell)
    coup = paying_coup(bet, table, random)
    chips = random.randint(
        1, _MOST_CHIPS_ON_A_HAND if name in MAIN_BETS[:2] else _MOST_CHIPS_ON_OTHER_BETS
    )
    stake = clamp_stake(table, max(table.limits(name)[0], Decimal(5)) * chips, name)
    settlement = table.settle(coup, name, stake)
    return Question("payouts", cell, coup.player, coup.banker, settlement, coup)
