"""A last payline with `when = {}` decides every coup that the earlier ones leave."""

import pytest

import baccarat
from baccarat import BaccaratError, load_bet, load_table
from baccarat.game.fairness.commitment import rules_text, table_from_rules
from baccarat.game.files.bet_drafts import draft_of, draft_text
from baccarat.game.files.documents import parse_toml
from baccarat.odds import analyse

TIE = {"when": {"winner": "tie"}, "pays": 8}
OTHERWISE = {"when": {}, "pays": -0.5}
# One for each way of counting: by totals, by the first four cards, and by any of the cards.
FIRST_LINES = [
    TIE,
    {"when": {"player_pair": True}, "pays": 8},
    {"has": [{"in": "coup", "rank": "A", "count": 2}], "pays": 8},
]
BET = {"name": "half-back", "lines": [TIE, OTHERWISE]}


def test_it_settles_what_no_earlier_payline_does():
    tie, other = (load_table().settle(baccarat.deal(c), BET, 10) for c in ("9 9 K K", "9 2 K 3"))
    assert (tie.net, other.net) == (80, -5)
    assert "No earlier payline applies" in baccarat.explain(other)


@pytest.mark.parametrize("first", FIRST_LINES)
def test_it_takes_all_the_chance_of_losing(first):
    def probabilities(*lines):
        [priced] = analyse([{"lines": lines}]).bets.values()
        return [line.probability for line in priced.lines]

    assert probabilities(first, OTHERWISE)[:2] == probabilities(first)


def test_it_survives_a_draft_and_a_stored_table():
    bet, table = load_bet(BET), load_table({"side_bets": [BET]})
    assert load_bet(parse_toml(draft_text(draft_of(bet)))) == bet
    assert table_from_rules(rules_text(table)) == table


@pytest.mark.parametrize("lines", [[OTHERWISE], [OTHERWISE, TIE], [TIE, OTHERWISE, TIE]])
def test_it_must_come_last_and_not_alone(lines):
    with pytest.raises(BaccaratError, match="must be the last"):
        load_bet({"lines": lines})


def test_a_forgotten_when_does_not_mean_otherwise():
    with pytest.raises(BaccaratError, match="needs both"):
        load_bet({"lines": [TIE, {"pays": 1}]})
