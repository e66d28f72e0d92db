from random import Random

import pytest
from scipy.stats import binom, kstest

from baccarat import load_table
from baccarat.game.cards import DECK
from baccarat.game.outcomes import outcome_of
from baccarat.history.cells.cards import CARDS, VALUES
from baccarat.history.checks.statistics import LEVEL, StatisticsTally
from baccarat.history.rows.shoes import RecordedShoe, ShoeEntry
from tests.history.histories import audited

TABLE = load_table()
PACK = [CARDS.index(card) for card in DECK] * 8


def dealt(cards, coups=99):
    """(winner, Player's cards, Banker's cards) down to the cut card."""
    at = 0
    while at < len(cards) - 14 and (coups := coups - 1) >= 0:
        six = cards[at : at + 6]
        a, b, c, d, *rest = (VALUES[card] for card in six)
        coup = outcome_of((a + c) % 10, (b + d) % 10, *rest, TABLE.chart)
        split = 2 + coup.player_cards
        yield coup.winner, (*six[0:4:2], *six[4:split]), (*six[1:4:2], *six[split : coup.cards])
        at += coup.cards


def shuffled(random):
    return random.sample(PACK, len(PACK))


def statistics_of(shoes, certain=True):
    counts = StatisticsTally(TABLE)
    for coups in shoes:
        entries = [
            ShoeEntry(0, (), winner, bytes([*player, *banker]), len(player), (None, None))
            for winner, player, banker in coups
        ]
        counts.add(RecordedShoe("", 0, certain, False, entries))
    return counts.statistics()


@pytest.mark.parametrize("lengths", [(99,), (99, 99, 20)])
def test_honest_shoes_trip_no_more_often_than_the_level(lengths):
    random, trials = Random(1), 300
    made = [statistics_of(dealt(shuffled(random), n) for n in lengths) for _trial in range(trials)]
    assert sum(s.verdict == "unusual" for s in made) <= binom.ppf(0.95, trials, LEVEL)
    # Without the allowance for a finite shoe these would crowd towards 1, and find nothing.
    assert kstest([s.tests[1].p_value for s in made], "uniform").pvalue > 0.01


def as_history(shoes):
    return [["shoe", "player", "banker"]] + [
        [number, *(" ".join(str(CARDS[card]) for card in hand) for hand in hands)]
        for number, cards in enumerate(shoes, 1)
        for _winner, *hands in dealt(cards)
    ]


def unusual(result):
    return [test.name for test in result.statistics.tests if test.unusual]


def test_a_shoe_short_of_nines_trips_the_ranks_and_not_the_exit_status(cli, tmp_path):
    random = Random(2)
    nines = [card for card in PACK if VALUES[card] == 9]
    short = [card for card in PACK if card not in nines] + nines[8:]
    rows = as_history(random.sample(short, len(short)) for _shoe in range(10))
    assert unusual(audited(rows)) == ["ranks"]
    run = cli("audit --json", stdin="\n".join(",".join(map(str, row)) for row in rows))
    assert (run.status, run.json["statistics"]["verdict"]) == (0, "unusual")


def test_honest_shoes_read_from_a_file_are_consistent():
    random = Random(3)
    statistics = audited(as_history(shuffled(random) for _shoe in range(12))).statistics
    assert statistics.verdict == "consistent"
    assert [len(test.observed) for test in statistics.tests] == [3, 13, 9]


def test_a_favoured_side_trips_the_results():
    results = "".join(Random(4).choices("BPT", [54, 36, 10], k=1500))
    assert unusual(audited(results)) == ["results"]


def test_streaks_trip_independence():
    random = Random(5)
    results = "".join(random.choice("BP") * random.randint(1, 4) for _run in range(200))
    with_ties = "".join(result + "T" * (random.random() < 0.1) for result in results)
    assert unusual(audited(with_ties)) == ["independence"]


def test_results_do_not_follow_one_another_across_a_shuffle():
    (*_others, test) = audited("BB\nnew shoe\nPP").statistics.tests
    assert (test.observed["banker-banker"], test.observed["banker-player"]) == (1, 0)


def test_results_are_compared_with_the_exact_chances():
    (results, *_others) = audited("BPT" * 100).statistics.tests
    assert results.expected["banker"] == pytest.approx(300 * 2292252566437888 / 4998398275503360)


def test_the_smallest_p_value_is_multiplied_by_the_number_of_tests():
    tests = statistics_of([dealt(shuffled(Random(seed))) for seed in range(3)]).tests
    smallest = min(tests, key=lambda test: test.p_value)
    assert smallest.adjusted == pytest.approx(min(1, 3 * smallest.p_value))


def test_a_short_history_is_too_little_to_judge():
    statistics = audited("B" * 18).statistics
    assert statistics.verdict == "too_little_data"
    assert [test.p_value for test in statistics.tests] == [None] * 3
