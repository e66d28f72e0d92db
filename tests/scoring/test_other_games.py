"""A scorecard at a table with its own chart or printed cards."""

from itertools import islice
from random import Random

import pytest

import baccarat
from baccarat.game.cards import write_cards
from baccarat.game.coup import cards_from_shoe
from baccarat.odds import analyse
from baccarat.scoring import Entry, ScoreFile, read_scorecards
from tests.variants import random_variant


@pytest.mark.parametrize("seed", range(6))
def test_a_tables_own_coups_are_no_misdeals_and_give_its_odds(seed, tmp_path):
    table, path = random_variant(Random(seed)), tmp_path / "score.csv"
    coups = list(islice(baccarat.Shoe.shuffled(table, seed), 30))
    with ScoreFile(path, table=table) as file:
        for coup in coups:
            file.save(file.scorecard.enter(write_cards(coup.cards)))
    with ScoreFile(path, table=table) as file:
        reopened = file.scorecard
    assert [(e.cards, e.winner, e.misdeal) for e in reopened.entries] == [
        (coup.cards, coup.winner, False) for coup in coups
    ]
    assert read_scorecards(path, table=table) == [reopened]
    gone = [card for coup in coups for card in cards_from_shoe(coup)]
    assert reopened.odds().ways == analyse([], table=table, remove=gone).ways


def test_a_coup_that_is_right_only_under_the_standard_chart_is_a_misdeal(tmp_path):
    with ScoreFile(tmp_path / "score.csv", table="gold") as file:
        for entry in ("2 3 6 / 2 4 K", Entry.of_cards("2 2 3 4 6 K")):
            with pytest.raises(baccarat.BaccaratError, match="Banker draws on 0–5"):
                file.scorecard.enter(entry)
        assert file.scorecard.enter("2 2 3 4 6 K !").entries[0].misdeal


def test_the_command_follows_its_table(cli):
    assert "Banker wins 6–1." in cli("score --table gold", stdin="2 2 3 4 6\n").out
    printed = cli("score --table 7-up", stdin="2 2 3 4\n")
    assert "printed on the felt, not 2" in " ".join(printed.err.split())
