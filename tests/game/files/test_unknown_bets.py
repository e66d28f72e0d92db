"""An unknown bet's error suggests the nearest names, and does not list the catalogue."""

import pytest

from baccarat import BaccaratError, deal, load_bet, load_table
from baccarat.odds import analyse
from baccarat.web.app_state import bet_named

TABLE = load_table(
    {"side_bets": [{"name": "By-Six", "lines": [{"when": {"margin": 6}, "pays": 7}]}]}
)
AT_A_TABLE = [
    lambda name: TABLE.settle(deal("9 2 K 3"), name, 1),
    lambda name: analyse([name], table=TABLE),
    lambda name: bet_named(name, TABLE),
]


def error_of(use, name):
    with pytest.raises(BaccaratError) as caught:
        use(name)
    return str(caught.value)


@pytest.mark.parametrize("use", [load_bet, lambda name: load_table({"tie": name}), *AT_A_TABLE])
@pytest.mark.parametrize(
    ("name", "suggested"),
    [("pamda-8", "“panda-8”"), ("fabulous", "“player-fabulous-4”"), ("zzz", "odds --all")],
)
def test_only_near_names_are_suggested(use, name, suggested):
    error = error_of(use, name)
    assert suggested in error
    assert "heavenly-9" not in error


@pytest.mark.parametrize("use", AT_A_TABLE)
def test_a_tables_own_bets_are_suggested_too(use):
    assert "Did you mean “By-Six”?" in error_of(use, "by-sx")


def test_the_few_tables_are_still_listed():
    assert "Did you mean “tiger”? Choose from 7-up, ez, " in error_of(load_table, "tigre")
