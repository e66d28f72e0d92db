"""The full table, the errors, the exam and the learners."""

import csv
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from decimal import Decimal
from random import Random

import pytest

import baccarat
from baccarat.game.drawing import STANDARD_CHART, decisions
from baccarat.game.fairness.commitment import rules_text
from baccarat.training import DRILLS, Trainer
from baccarat.training.error_drill import mistakes_at, new_error_task
from baccarat.training.exams import exam_html
from baccarat.training.marking import mark, verdict_sentence
from baccarat.training.progress import record_answer
from baccarat.training.question_documents import question_document, question_from
from baccarat.training.question_generator import cells_of
from baccarat.training.questions import task_question
from tests.promises.kept import VERSION_1


@pytest.fixture
def trainer(tmp_path):
    with Trainer(data=tmp_path, seed=1) as trainer:
        yield trainer


def steps(marker, question):
    """Go through every step of a question with the right answer."""
    while question:
        yield question
        question = marker.answer(question, question.solution, 1).follow_up


def wrong_actions(shown, table):
    """Find the dealer's mistakes independently of the drill, from the cards and the engine."""
    player, banker, wrong = shown.player, shown.banker, []
    third = player.cards[2].value if player.cards[2:] else None
    due = decisions(player.start, banker.start, third or 0, STANDARD_CHART)
    for place, action in enumerate(shown.actions):
        if action.kind == "total":
            right = action.figures == ((player if action.side == "player" else banker).start,)
        elif action.kind in ("card", "stand"):
            drew = 7 if third is None else 0
            rule = (
                due[0]
                if action.side == "player"
                else decisions(drew, banker.start, third, STANDARD_CHART)[1]
            )
            right = rule.draws == (action.kind == "card")
        elif action.kind == "result":
            right = action.figures == tuple(sorted((player.total, banker.total))[::-1])
        elif wrong:  # After a wrong draw the cards are not a valid coup to settle.
            won = {
                "player": player.total > banker.total,
                "banker": banker.total > player.total,
                "player-pair": player.pair,
                "tie": player.total == banker.total,
            }
            right = action.kind != "pay" or won[action.bet.name.removesuffix("-ez")]
        else:
            coup = baccarat.deal(player=player.cards, banker=banker.cards)
            settled = table.settle(coup, action.bet, action.stake)
            kind = {"lose": "take", "push": "leave", "win": "pay"}[settled.status]
            right = (action.kind, action.paid) == (kind, max(settled.net, 0))
        wrong += [] if right else [place]
    return wrong


@pytest.mark.parametrize("name", ["standard", "ez"])
def test_a_coup_has_exactly_the_mistake_that_is_claimed_or_none(name):
    table, random, slips = baccarat.load_table(name), Random(1), Counter()
    actions = {
        "draw": ("card", "stand"),
        "total": ("total",),
        "tie": ("take",),
        "commission": ("pay",),
        "pair": ("take",),
    }
    for kind in mistakes_at(table) * 80:
        shown = new_error_task(kind, table, random)
        assert wrong_actions(shown, table) == ([] if shown.wrong is None else [shown.wrong])
        assert shown.wrong is None or shown.actions[shown.wrong].kind in actions[kind]
        assert shown.explanation()
        slips[kind] += shown.wrong is not None
    assert all(25 <= count <= 55 for count in slips.values())


@pytest.mark.parametrize("name", ["standard", "ez", "no-commission", "tiger"])
def test_the_watched_dealer_settles_only_bets_of_the_table(name):
    table, random = baccarat.load_table(name), Random(1)
    for kind in mistakes_at(table) * 10:
        question = task_question("errors", kind, new_error_task(kind, table, random))
        assert {action.bet for action in question._task.actions} - {None} <= set(
            table.bets.values()
        )
        assert question_from(question_document(question), rules_text(table)) == question


def test_a_stored_question_with_a_pair_that_its_table_lacks_is_marked_as_it_was_shown():
    pair = {"kind": "take", "bet": "player-pair", "stake": 2000, "paid": 0}
    hands = {"cards": "4h 2c 4d 3s", "player": "4h 4d", "banker": "2c 3s"}
    document = {"drill": "errors", "cell": "pair", **hands, "deeds": [pair], "wrong": 0}
    question = question_from(document, rules_text(baccarat.load_table("ez")))
    verdict = mark(question, "1", 1).to_dict()
    assert verdict["correct"]
    assert "wins 220.00" in verdict["explanation"][0]


def test_a_shoe_is_settled_in_order_and_its_commission_is_collected(trainer):
    charged = collected = Decimal(0)
    for _coup in range(6):
        asked = list(steps(trainer, trainer.ask("settle", level=3)))
        task, answers = asked[0]._task, [step.solution for step in asked]
        assert answers[:3] == ["close", str(task.coup.player.start), str(task.coup.banker.start)]
        moves = [answer.split() for answer in answers if " " in answer]
        ends = {
            status: [n for n, s in enumerate(task.stacks, 1) if s.settled.status == status]
            for status in ("lose", "win")
        }
        assert moves == [
            [verb, str(n)]
            for verb, status in (("take", "lose"), ("pay", "win"))
            for n in ends[status]
        ]
        assert len(asked[0].to_dict()["seats"]) == 7
        charged += sum(
            s.settled.stake / 20
            for s in task.stacks
            if (s.settled.name, s.settled.status) == ("banker", "win")
        )
        collected += sum(map(Decimal, answers[answers.index("done") + 1 :]))
    assert collected == charged > 0
    assert trainer.scores("settle")["3"].correct == 6


def test_losers_are_taken_in_any_order_but_before_anything_is_paid(trainer):
    question = next(
        step for step in steps(trainer, trainer.ask("settle", level=3)) if "done" in step.choices
    )
    right = question._task.right_answers()
    assert len(right) > 1
    assert trainer.answer(question, right[-1], 1).correct
    early = trainer.answer(question, right[0].replace("take", "pay"), 1).to_dict()
    assert (early["correct"], early["follow_up"]) == (False, None)
    assert "Take every losing stake first" in early["explanation"][1]


def test_the_level_rises(trainer):
    asked = [next(iter(list(steps(trainer, trainer.ask("settle"))))).cell for _coup in range(7)]
    assert "".join(asked) == "1112223"


def test_payouts_also_ask_take_leave_or_pay_and_take_an_amount_for_it(trainer):
    asked = [trainer.ask("payouts") for _question in range(200)]
    assert {question.solution for question in asked if question.choices} == {"take", "leave", "pay"}
    assert all(trainer.answer(q, max(q.settlement.net, 0), 1).correct for q in asked[:20])


def test_payouts_ask_only_the_chosen_bets(tmp_path):
    with Trainer(data=tmp_path, seed=1, bets=["dragon-7"]) as trainer:
        asked = [trainer.ask("payouts").settlement for _question in range(40)]
    assert {(one.name, one.status) for one in asked} == {("dragon-7", "win"), ("dragon-7", "lose")}


def sit(exam, seconds=1):
    typed = []
    while exam.question:
        typed.append(exam.question.solution)
        exam.answer(exam.question, typed[-1], seconds)
    return typed


def test_an_exam_is_the_same_for_everyone_with_its_seed(trainer, cli, tmp_path):
    trainer.answer(trainer.ask("banker"), "draw", 50)
    typed = sit(trainer.exam(7))
    report = tmp_path / "result.html"
    run = cli(
        "train exam --seed 7 --learner <b>Ä --data",
        tmp_path,
        "--report",
        report,
        stdin="\n".join(typed) + "\n",
    )
    assert "You passed, with 20 of 20" in run.out
    assert "&lt;b&gt;Ä" in report.read_text()
    assert typed != sit(trainer.exam(8))


def test_an_exam_ends_when_its_time_is_up(trainer):
    sit(exam := trainer.exam(7), seconds=100)
    assert (exam.correct, exam.passed, exam.seconds) == (4, False, 480)
    assert trainer.learners()[0]["exam_correct"] == 4
    assert "Time ran out with 16 questions unanswered." in exam_html(exam)


def test_the_class_is_summed_up_before_its_figures(trainer, cli, tmp_path):
    def summary():
        return cli("train --learners --data", tmp_path).out.splitlines()[0]

    assert summary() == "Nobody has sat the exam yet."
    trainer.exam(7).finish()
    assert summary().startswith("Nobody has passed the exam yet. 1 learner has sat it")
    sit(trainer.exam(7))
    assert summary() == "1 learner has passed the exam."


def test_learners_have_their_own_progress_and_are_exported_as_text(cli, tmp_path):
    for name, answers in (("=1+1", "d\nd\n"), ("Pöytä, 2", "d\n"), ("PÖYTÄ, 2", "d\n")):
        cli("train player --data", tmp_path, "--learner", name, stdin=answers)
    cli("train --data", tmp_path, "--export", sheet := tmp_path / "class.csv")
    rows = csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines())
    assert {row["learner"]: row["player_asked"] for row in rows} == {
        "First learner": "0",
        "'=1+1": "2",
        "Pöytä, 2": "2",
    }
    assert cli("train --data", tmp_path, "--export", sheet).status == 0
    cli("train --reset --learner =1+1 --data", tmp_path)
    shown = cli("train --learners --data", tmp_path).out
    assert ("=1+1" in shown, "Pöytä, 2" in shown) == (False, True)


def test_the_first_learners_title_names_them_unless_a_learner_already_has_it(trainer, tmp_path):
    trainer._progress.enrol("First learner")  # An earlier release allowed this name.
    for name, expected in (("Ensimmäinen oppija", ""), ("first learner", "First learner")):
        with Trainer(data=tmp_path, learner=name) as named:
            assert named.learner == expected


def test_the_progress_of_version_1_becomes_the_first_learners(tmp_path):
    with closing(sqlite3.connect(shutil.copy(VERSION_1 / "training.sqlite3", tmp_path))) as sql:
        before = set(sql.execute("SELECT drill, cell, asked, correct, weakness FROM scores"))
    with Trainer(data=tmp_path) as trainer:
        keys = ("drill", "cell", "asked", "correct", "weakness")
        assert {tuple(map(row.get, keys)) for row in trainer.to_rows()} == before != set()
        assert trainer.as_learner("second").to_rows() == []


def test_it_says_what_to_practise_next(trainer):
    assert trainer.to_dict()["next"]["drill"] == "totals"
    for _question in range(10):
        list(steps(trainer, trainer.ask("totals")))
    assert trainer.to_dict()["next"]["drill"] == "player"
    trainer.answer(question := trainer.ask("totals"), (int(question.solution) + 1) % 10, 1)
    assert "missed lately" in trainer.to_dict()["next"]["message"]


@pytest.mark.parametrize(
    ("drill", "cell", "advised"),
    [
        ("payouts", "dragon-7", "exam"),
        ("payouts", "banker", "payouts"),
        ("settle", "1", "exam"),
        ("settle", "3", "settle"),
    ],
)
def test_advice_counts_only_a_miss_that_will_be_asked_again(trainer, drill, cell, advised):
    with trainer._progress.transaction() as sql:
        for learnt in DRILLS:
            for right in list(cells_of(learnt, trainer.table))[:3] * 4:
                record_answer(sql, "", learnt, right, True, 1, False)
        record_answer(sql, "", drill, cell, False, 1, False)
    assert trainer.to_dict()["next"]["drill"] == advised


@pytest.mark.parametrize("lang", ["en", "fi", "zh"])
def test_a_verdict_that_quotes_a_call_has_no_doubled_full_stop(trainer, lang):
    question = trainer.ask("errors")
    with baccarat.language(lang):
        said = [verdict_sentence(mark(question, given, 1)) for given in question.choices]
    assert not re.search(r"[.。]\W?[.。]", " ".join(said))
