"""The drills and the exam at tables with their own chart, printed cards or unusual bets."""

import json
from random import Random

import pytest

import baccarat
from baccarat.game.cards import parse_cards
from baccarat.game.fairness.commitment import rules_text
from baccarat.training import DRILLS, Trainer
from baccarat.training.drill_tables import drills_at
from baccarat.training.exam_documents import checked_exam, exam_document
from baccarat.training.heat_map import heat_map
from baccarat.training.question_documents import question_document, question_from
from baccarat.training.question_generator import cells_of, new_question
from baccarat.training.questions import explanation
from tests.variants import plain_hands, plain_total, random_chart, random_printed

ALWAYS_NATURAL = {"printed": {"b1": "9h", "b2": "Ks"}}


def random_table(seed):
    random = Random(seed)
    printed = random_printed(random) if seed % 2 else {}
    return baccarat.load_table({"drawing": random_chart(random), "printed": printed})


def plainly_dealt(table, cards):
    """Return the two hands that the plain dealer makes of a coup's cards, printed ones included."""
    places = [*table.printed, None, None]
    from_shoe = [card for card, printed in zip(cards, places, strict=False) if not printed]
    remaining = iter(from_shoe)
    hands = plain_hands(table, remaining)
    assert next(remaining, None) is None
    return hands


@pytest.mark.parametrize("seed", range(6))
def test_every_cell_is_asked_and_marked_under_the_tables_rules(seed):
    table, random = random_table(seed), Random(seed)
    for drill in set(drills_at(table)) - {"totals", "exam"}:
        cells = cells_of(drill, table)
        shown = {cell for _heading, row in heat_map(drill, table, {}).rows for cell in row}
        assert shown - {"take, leave or pay"} == cells.keys()
        for cell in cells:
            question = new_question(drill, cell, table, random)
            document = json.loads(json.dumps(question_document(question)))
            player, banker = plainly_dealt(table, parse_cards(document["cards"]))
            if drill in ("player", "banker"):
                hand = player if drill == "player" else banker
                assert question.solution == ("draw" if len(hand) == 3 else "stand")
            if drill == "banker":
                third = player[2].value if len(player) == 3 else "stood"
                assert cell == f"{plain_total(banker[:2])}:{third}"
            if drill == "errors":
                dealt_rightly = [*question.player.cards, *question.banker.cards] == player + banker
                assert dealt_rightly == (cell != "draw" or question.solution == "right")
            reopened = question_from(document, rules_text(table))
            assert reopened.solution == question.solution
            assert explanation(reopened) == explanation(question)


@pytest.mark.parametrize("table", ["gold", "7-up"])
def test_an_exam_is_passed_with_its_solutions_and_can_be_imported(table, tmp_path):
    with Trainer(table, data=tmp_path) as trainer:
        exam = trainer.exam(3)
        while exam.question:
            exam.answer(exam.question, exam.question.solution, 0.5)
    document = json.loads(json.dumps(exam_document(exam)))
    assert checked_exam(document)["correct"] == 20


def test_each_chart_has_its_own_scores(tmp_path):
    with Trainer("gold", data=tmp_path) as gold, Trainer("ez", data=tmp_path) as standard:
        for drill in ("totals", "banker"):
            question = gold.ask(drill)
            # The score goes to the chart that asked, whichever trainer is given the answer.
            standard.answer(question, question.solution, 1)
        assert list(gold.scores("banker")) == [question.cell]
        assert standard.scores("banker") == {}
        assert standard.scores("totals") == gold.scores("totals") != {}
        standard.forget("banker")
        assert gold.learners()[0]["banker_asked"] == 1
        gold.forget("banker")
        assert gold.learners()[0]["banker_asked"] == 0


@pytest.mark.parametrize(
    ("table", "refused"),
    [("multiplier", {"payouts", "errors", "settle", "exam"}), (ALWAYS_NATURAL, {"banker", "exam"})],
)
def test_exactly_the_drills_on_offer_can_be_taken_and_are_advised(table, refused, tmp_path):
    with Trainer(table, data=tmp_path, seed=1) as trainer:
        assert set(drills_at(trainer.table)) == {*DRILLS, "exam"} - refused
        for drill in refused:
            with pytest.raises(baccarat.BaccaratError, match=r"practise only|is a natural"):
                trainer.exam() if drill == "exam" else trainer.ask(drill)
        for drill in drills_at(trainer.table):
            for _question in range(10):
                question = trainer.ask(drill, 1)
                while question:
                    question = trainer.answer(question, question.solution, 0).follow_up
        assert trainer.to_dict()["next"]["message"] == "Every drill at this table is going well."


def test_no_pair_is_missed_where_players_printed_cards_are_none():
    table = baccarat.load_table({"printed": {"p1": "2", "p2": "3"}, "side_bets": ["player-pair"]})
    assert list(cells_of("errors", table)) == ["draw", "total", "tie", "commission"]


def test_side_bets_that_the_drills_cannot_pay_are_left_out_and_named(tmp_path):
    table = {"side_bets": ["banker-streak", "player-insurance", "dragon-dragon", "kill"]}
    with Trainer(table, data=tmp_path, seed=1) as trainer:
        assert list(cells_of("payouts", trainer.table)) == ["player", "banker", "tie", "kill"]
        seats = [trainer.ask("settle", 3).to_dict()["seats"] for _question in range(3)]
        staked = {stack["bet"] for some in seats for seat in some for stack in seat["stacks"]}
        assert staked == {"player", "banker", "tie", "kill"}
        about = {drill["drill"]: drill["about"] for drill in trainer.to_dict()["drills"]}
        assert "leave them out: Banker Streak" in about["payouts"]
        assert "leave them out" not in about["banker"]
    with pytest.raises(baccarat.BaccaratError, match="lasts for several coups"):
        Trainer(data=tmp_path, bets=["banker-streak"])
