"""The commission boxes, and what the drills say about commission, on seeded cases."""

import json
from contextlib import closing
from decimal import Decimal
from random import Random

import pytest

from baccarat import load_table
from baccarat.training import Trainer
from baccarat.training.marking import mark
from baccarat.web.app_state import AppState
from baccarat.web.service import questions


def owed(seats):
    return {seat["seat"]: Decimal(seat["box"]) for seat in seats if Decimal(seat["box"])}


class InPython:
    def __init__(self, trainer):
        self.trainer = trainer

    def deal(self, level):
        return self.trainer.ask("settle", level)

    def answer(self, step, given):
        return self.trainer.answer(step, given, 1).follow_up


class InARound:
    """Deals through the service as the page does, so a new deal gives up the open coup."""

    def __init__(self, app_state):
        self.app_state, self.id = app_state, None

    def open_step(self):
        with self.app_state.progress.transaction() as sql:
            return questions._find(sql, self.id.partition(".")[0]).open_step

    def deal(self, level):
        round = questions.continue_round(self.app_state, "settle", level=level, replaces=self.id)
        self.id = round["question"]["id"]
        return self.open_step()

    def answer(self, _step, given):
        follow_up = questions.answer_question(self.app_state, self.id, given, 1)["follow_up"]
        self.id = follow_up and follow_up["id"]
        return self.id and self.open_step()


@pytest.fixture
def app_state(tmp_path):
    with closing(AppState(tmp_path, load_table(), lazy=True)) as app_state:
        app_state.trainer(None)._random.seed(1)
        yield app_state


@pytest.fixture
def trainer(tmp_path):
    with Trainer(data=tmp_path, seed=1) as trainer:
        yield trainer


@pytest.fixture(params=["python", "round"])
def dealer(request):
    if request.param == "python":
        return InPython(request.getfixturevalue("trainer"))
    return InARound(request.getfixturevalue("app_state"))


def test_seats_owe_only_for_coups_whose_result_was_called(dealer):
    random, ledger, endings = Random(1), {}, set()
    for _coup in range(30):
        step = dealer.deal(random.randint(1, 3))
        assert owed(step.to_dict()["seats"]) == ledger
        task, called = step._task, False
        for _step in range(random.choice((0, 2, 7, 9))):
            step = step and dealer.answer(step, step.solution)
            called = called or bool(step and "done" in step.choices)
        if wrong := bool(step and step.choices != ("done",) and random.random() < 0.5):
            dealer.answer(
                step, next((c for c in step.choices if c not in step._task.right_answers()), "1")
            )
        endings.add((called, wrong))
        if called and task.ends_shoe:
            ledger = {}
        elif called and task.coup.winner == "banker":
            for seat, settled in task.stacks:
                if settled.name == "banker":
                    ledger[seat] = ledger.get(seat, 0) + settled.stake / 20
    assert len(endings) == 4


def test_nothing_is_owed_after_the_last_collection(trainer):
    for _coup in range(6):
        step = trainer.ask("settle", 3)
        while step:
            verdict = trainer.answer(step, step.solution, 1)
            step = verdict.follow_up
    assert len(owed(verdict.question.to_dict()["seats"])) == 1
    seats = verdict.to_dict()["seats"]
    assert (len(seats), owed(seats)) == (7, {})


@pytest.mark.parametrize(("coups", "expected"), [(["9h 2c Kd 3s"], {1: 4}), ([], {})])
def test_a_shoe_that_an_earlier_release_stored_goes_on(app_state, coups, expected):
    document = json.dumps({"version": 1, "coups": coups, "boxes": [400, 0, 0, 0, 0, 0, 0]})
    with app_state.progress.transaction() as sql:
        sql.execute("INSERT INTO shoes VALUES ('', 'standard', ?)", (document,))
    assert owed(InARound(app_state).deal(1).to_dict()["seats"]) == expected


def full_table_steps(trainer, stage):
    for _coup in range(18):
        step = trainer.ask("settle", 3)
        while step:
            if step._task.stage == stage:
                yield step, step._task.stacks[step._task.at]
            step = trainer.answer(step, step.solution, 1).follow_up


def test_paying_less_commission_at_the_full_table_is_explained_by_its_method(trainer):
    asked = list(full_table_steps(trainer, "pay"))
    assert {bool(stack.commission) for _step, stack in asked} == {True, False}
    for step, stack in asked:
        assert ("Pay in full" in step.to_dict()["prompt"]) == bool(stack.commission)
        if stack.commission:
            told = mark(step, stack.settled.net, 1).to_dict()["explanation"]
            assert f"is paid in full, {stack.settled.stake}, because" in told[0]
            assert f"wins {stack.settled.net}" not in " ".join(told)


def test_a_mark_is_explained_as_a_sum(trainer):
    before = set()
    for step, (seat, settled) in full_table_steps(trainer, "mark"):
        before.add(box := owed(step.to_dict()["seats"]).get(seat, 0))
        added = f"{box:.2f} + {settled.stake / 20:.2f} = {step.solution}."
        assert mark(step, "0.01", 1).to_dict()["explanation"][0].endswith(added)
    assert len(before) > 1


@pytest.mark.parametrize("table", ["standard", "ez"])
def test_a_question_says_so_when_commission_comes_out_of_the_win(tmp_path, table):
    with Trainer(table, data=tmp_path, seed=1) as trainer:
        for question in (trainer.ask(drill) for drill in ("payouts", "errors") * 30):
            on_banker = not question.choices and question.settlement.name == "banker"
            applies = table == "standard" and (on_banker or question.drill == "errors")
            assert ("commission" in question.to_dict()["prompt"]) == applies
