"""Conformance cases for tables with their own chart, printed cards, multipliers and insurance."""

from random import Random

import pytest

from baccarat import load_table
from baccarat.history import vectors
from baccarat.history.conformance.output import vectors_csv
from tests.history.histories import audited
from tests.variants import (
    MULTIPLIED_BETS,
    plain_hands,
    plain_multiplied_nets,
    random_chart,
    random_multipliers,
)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_vectors_follow_a_chart_and_multipliers(seed):
    random = Random(seed)
    table = load_table(
        {"drawing": random_chart(random), "multipliers": random_multipliers(random)}
        | MULTIPLIED_BETS
        | {"side_bets": []}
    )
    cases = vectors(table)
    for case in cases:
        hands = plain_hands(table, cards := iter(case.coup.cards))
        assert (*map(tuple, hands), list(cards)) == (
            case.coup.player.cards,
            case.coup.banker.cards,
            [],
        )
        nets = plain_multiplied_nets(*hands, dict(case.coup.multipliers))
        for settled in case.settlements:
            assert abs(float(settled.net) - 11.11 * nets[settled.name]) < 0.02
        if case.covers[0] in ("a third card makes no pair", "a pair stays after the draw"):
            assert len(hands[0]) == 3
    assert sum(case.covers[0].endswith("multiplied") for case in cases) == 3
    result = audited(vectors_csv(cases), table=table)
    assert (result.verdict, result.checked["payout"]) == ("clean", len(cases))


def test_vectors_refuse_what_they_cannot_follow_and_name_what_they_leave_out(cli, tmp_path):
    assert "printed card" in cli("vectors --table 7-up").err
    assert "after four cards" in cli("vectors --bet player-insurance").err
    (path := tmp_path / "table.toml").write_text('side_bets = ["banker-streak", "kill"]')
    run = cli("vectors --table", path)
    assert (run.status, "banker-streak" in run.err, "streak" in run.out) == (0, True, False)
    assert "bet_kill" in run.out
