import shutil
from collections import Counter
from decimal import Decimal
from random import Random

import pytest

import baccarat
from baccarat.game.table_bets import with_bets
from baccarat.training import DRILLS, Trainer
from baccarat.training.heat_map import heat_map
from baccarat.training.question_generator import cells_of, new_question
from baccarat.training.questions import TAKE_LEAVE_PAY
from tests.catalogue import ORDINARY_BETS
from tests.promises.kept import VERSION_1

STANDARD = baccarat.load_table()
# This is a separate copy, so that the tests do not depend on the code that they check.
DRAWS_AGAINST = {3: "012345679", 4: "234567", 5: "4567", 6: "67", 7: ""}


@pytest.fixture
def trainer(tmp_path):
    with Trainer(data=tmp_path, seed=1) as trainer:
        yield trainer


def every_question(drill, table=STANDARD, repeats=3):
    random = Random(1)
    return [
        new_question(drill, c, table, random)
        for c in cells_of(drill, table)
        for _ in range(repeats)
    ]


def test_totals_cover_every_total_of_two_and_three_cards():
    questions = every_question("totals")
    assert len({(len(q.player.cards), q.solution) for q in questions}) == 20
    for question in questions:
        assert question.solution == str(sum(card.value for card in question.player.cards))[-1]


def test_player_draws_up_to_five_but_not_against_a_natural():
    for question in every_question("player", repeats=10):
        player, banker = question.player.total, question.banker.total
        assert question.solution == ("draw" if player <= 5 and banker < 8 else "stand")
        assert question.cell == ("natural" if banker >= 8 else str(player))


def test_every_cell_of_bankers_chart_is_asked_and_marked_right():
    questions = every_question("banker")
    assert len({question.cell for question in questions}) == 88
    for question in questions:
        banker, stood = question.banker.total, len(question.player.cards) == 2
        third = "stood" if stood else str(question.player.cards[2].value)
        draws = banker <= 5 if stood else third in DRAWS_AGAINST.get(banker, third)
        assert (question.cell, len(question.banker.cards)) == (f"{banker}:{third}", 2)
        assert question.solution == ("draw" if draws else "stand")


def test_every_bet_in_the_catalogue_can_be_practised():
    table = with_bets(STANDARD, ORDINARY_BETS)
    questions = every_question("payouts", table, repeats=2)
    assert {question.cell for question in questions} == set(ORDINARY_BETS)
    for question in questions:
        settled = table.settle(question.coup, question.cell, question.settlement.stake)
        assert settled.status != "lose"
        assert Decimal(question.solution) == settled.net


def test_payouts_keep_to_the_tables_limits_rounding_and_possible_bets(toml):
    toml("[[lines]]\nwhen = { cards = 4, player_cards = 3 }\npays = 5\n", "never")
    rules = 'minimum = 7\nmaximum = 90\nside_bets = ["never.toml"]\nrounding = { unit = 1 }\n'
    questions = every_question("payouts", baccarat.load_table(toml(rules)), repeats=10)
    assert {question.cell for question in questions} == {"player", "banker", "tie"}
    assert all(7 <= q.settlement.stake <= 90 and q.solution.endswith(".00") for q in questions)


@pytest.mark.parametrize("drill", DRILLS)
def test_the_heat_map_has_a_place_for_every_cell(drill):
    placed = [cell for _heading, cells in heat_map(drill, STANDARD, {}).rows for cell in cells]
    extra = [TAKE_LEAVE_PAY] if drill == "payouts" else []
    assert sorted(placed) == sorted([*cells_of(drill, STANDARD), *extra])


def test_a_whole_coup_is_one_answer_and_ends_at_a_wrong_call(trainer):
    question = new_question("coup", "2:5", STANDARD, Random(1))
    second = trainer.answer(question, "card-player", 1).follow_up
    assert (len(second.player.cards), len(second.banker.cards)) == (3, 2)
    assert trainer.scores("coup") == {}
    verdict = trainer.answer(second, "tie", 2)
    assert (verdict.correct, verdict.follow_up, second.solution) == (False, None, "card-banker")
    score = trainer.scores("coup")["2:5"]
    assert (score.asked, score.correct, score.seconds) == (1, 0, 3)


def test_questions_lean_toward_a_missed_cell_until_it_is_learnt(trainer):
    def times_asked():
        return Counter(trainer.ask("banker").cell for _question in range(300))["3:8"]

    question = new_question("banker", "3:8", STANDARD, Random(1))
    assert times_asked() < 15
    trainer.answer(question, "draw", 1)
    assert times_asked() > 60
    for weak in (True, True, False):
        trainer.answer(question, "stand", 1)
        assert trainer.scores("banker")["3:8"].weak == weak
    assert times_asked() < 15


def test_a_slow_right_answer_is_weak_and_a_long_break_is_capped(trainer):
    question = trainer.ask("totals")
    assert trainer.answer(question, int(question.solution), 3600).correct
    score = trainer.scores("totals")[question.cell]
    assert (score.accuracy, score.seconds, score.weak) == (1, 60, True)


def test_amounts_are_read_in_the_learners_language(trainer):
    question = next(q for q in every_question("payouts", repeats=9) if ".00" not in q.solution)
    with baccarat.language("fi"):
        assert trainer.answer(question, question.solution.replace(".", ","), 1).correct
    assert not trainer.answer(question, "0", 1).correct


@pytest.mark.parametrize(
    ("drill", "given", "seconds"),
    [("totals", "10", 1), ("banker", "", 1), ("payouts", "1,5", 1), ("player", "draw", -1)],
)
def test_an_unreadable_answer_is_not_counted(trainer, drill, given, seconds):
    with pytest.raises(baccarat.BaccaratError):
        trainer.answer(trainer.ask(drill), given, seconds)
    assert trainer.scores(drill) == {}


def test_version_1_progress_opens_whole(tmp_path):
    shutil.copy(VERSION_1 / "training.sqlite3", tmp_path)
    with Trainer(data=tmp_path) as trainer:
        scores = {drill: trainer.scores(drill) for drill in DRILLS}
    score = scores["banker"]["3:8"]
    assert (score.asked, score.correct, score.seconds, score.weak) == (2, 1, 2.5, True)
    assert [len(cells) for cells in scores.values()] == [1, 1, 1, 1, 1, 0, 0]


def test_a_miss_on_players_draw_is_not_held_against_bankers_chart(trainer):
    for cell, wrong in (("3:8", "card-banker"), ("7:stood", "card-player"), ("player", "tie")):
        question = new_question("coup", cell, STANDARD, Random(1))
        assert trainer.answer(question, wrong, 1).to_dict()["cell"] == "player"
    assert list(trainer.scores("coup")) == ["player"]
    question = new_question("coup", "7:stood", STANDARD, Random(1))
    assert trainer.answer(question, "card-banker", 1).to_dict()["cell"] == "7:stood"
