"""Two data folders are used in random order, and must always hold what a plain model says.

The model knows nothing of tokens or databases. A table or an exam is a tuple: which one it is, and
then what happened there, in order. An import is the union, without what another tuple starts with.
"""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from baccarat.web.service import exams, questions, table, training
from tests.web.devices import Device, first_choice

LEARNERS = ["", "Äijä"]
sides, picks, learners = st.sampled_from([0, 1]), st.integers(0, 5), st.sampled_from(LEARNERS)
stakes = st.sampled_from([{}, {"banker": "10.10"}, {"player": "5", "tie": "1"}])


def longest(histories):
    return {
        history
        for history in histories
        if not any(other != history and other[: len(history)] == history for other in histories)
    }


@dataclass(frozen=True)
class Model:
    tables: set = field(default_factory=set)
    exams: set = field(default_factory=set)
    answers: set = field(default_factory=set)

    def __or__(self, other):
        return Model(
            longest(self.tables | other.tables),
            longest(self.exams | other.exams),
            self.answers | other.answers,
        )


def coup_event(coup):
    return "coup", Decimal(coup["net"]), repr([coup[key] for key in ("player", "banker", "bets")])


def table_expected(history):
    bankroll, *events = history
    coups = [event for event in events if event[0] == "coup"]
    return bankroll, coups, len(events) - len(coups), bankroll + sum(event[1] for event in events)


def table_found(device, token):
    state, coups = device.table(token), list(map(coup_event, device.coups(token)))
    return Decimal(state["bankroll"]), coups, state["top_ups"], Decimal(state["balance"])


def exam_expected(history):
    (learner, seed), *steps = history
    return learner, seed, round(sum(step for step in steps if step != "end"), 6), "end" in steps


def exam_found(exam):
    return exam["learner"], exam["seed"], round(exam["seconds"], 6), bool(exam["result"])


def extend(histories, history, *events):
    histories.remove(history)
    histories.add((*history, *events))


class TwoDevices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.devices = [Device(Path(self.folder.name, name)) for name in "ab"]
        self.models, self.files, self.serial = [Model(), Model()], [], count(1)

    def teardown(self):
        for device in self.devices:
            device.close()
        self.folder.cleanup()

    def some_table(self, side, pick):
        device, histories = self.devices[side], self.models[side].tables
        if not device.tokens:
            self.open_table(side)
        token = device.tokens[pick % len(device.tokens)]
        found = table_found(device, token)
        [history] = [history for history in histories if table_expected(history) == found]
        return device, token, history

    def exams_of(self, side):
        app_state = self.devices[side].app_state
        listed = (row for name in LEARNERS for row in exams.list_exams(app_state, name)["exams"])
        return [exams.get_exam(app_state, row["id"]) for row in listed]

    @initialize()
    def share_a_table_and_an_exam_and_go_on_differently(self):
        """A short run would seldom get this far by chance."""
        self.open_table(0)
        self.start_exam(0, "")
        self.play(0, 0, [{}])
        self.move(0)
        for side in (0, 1):
            self.play(side, 0, [{}])
            self.sit_exam(side, 0, hand_in=False)
            self.drill(side, "", "player")

    @rule(side=sides)
    def open_table(self, side):
        bankroll = 10_000 + next(self.serial)
        self.devices[side].open(bankroll=str(bankroll))
        self.models[side].tables.add((Decimal(bankroll),))

    @rule(side=sides, pick=picks, coups=st.lists(stakes, min_size=1, max_size=3))
    def play(self, side, pick, coups):
        device, token, history = self.some_table(side, pick)
        dealt = [coup_event(device.deal(token, **stakes)) for stakes in coups]
        extend(self.models[side].tables, history, *dealt)

    @rule(side=sides, pick=picks)
    def top_up(self, side, pick):
        device, token, history = self.some_table(side, pick)
        device.top_up(token, str(amount := Decimal(Random(next(self.serial)).randint(1, 10**9))))
        extend(self.models[side].tables, history, ("top-up", amount))

    @rule(side=sides, pick=picks)
    def end_shoe(self, side, pick):
        device, token, _history = self.some_table(side, pick)
        device.end_shoe(token)

    @rule(side=sides, pick=picks)
    def delete_table(self, side, pick):
        device, token, history = self.some_table(side, pick)
        table.delete_table(device.app_state, token)
        device.tokens.remove(token)
        self.models[side].tables.remove(history)

    @rule(side=sides, learner=learners, drill=st.sampled_from(["player", "totals"]))
    def drill(self, side, learner, drill):
        correct = self.devices[side].answer(learner, drill)["correct"]
        self.models[side].answers.add((learner, next(self.serial), correct))

    @rule(side=sides, learner=learners)
    def start_exam(self, side, learner):
        exams.start_exam(self.devices[side].app_state, seed := next(self.serial), learner=learner)
        self.models[side].exams.add(((learner, seed),))

    @rule(side=sides, pick=picks, hand_in=st.booleans())
    def sit_exam(self, side, pick, hand_in):
        app_state, histories = self.devices[side].app_state, self.models[side].exams
        if not (begun := [exam for exam in self.exams_of(side) if exam["question"]]):
            return
        exam, seconds = begun[pick % len(begun)], Random(next(self.serial)).random()
        [history] = [history for history in histories if exam_expected(history) == exam_found(exam)]
        question = exam["question"]
        questions.answer_question(app_state, question["id"], first_choice(question), seconds)
        if hand_in:
            exams.end_exam(app_state, exam["id"])
        finished = exams.get_exam(app_state, exam["id"])["result"]
        extend(histories, history, seconds, *["end"] * bool(finished))

    @rule(side=sides)
    def restart(self, side):
        self.devices[side].restart()

    @rule(side=sides)
    def export(self, side):
        self.files.append((self.devices[side].export(), self.models[side] | Model()))

    @rule(side=sides, age=picks)
    def import_a_file(self, side, age):
        (file, held), before = self.files[-1 - age % len(self.files)], self.models[side]
        said = self.devices[side].take(file)
        after = self.models[side] = before | held
        outcomes = [table["outcome"] for table in said["tables"]]
        more = len(after.tables) - len(before.tables)
        assert outcomes.count("added") + outcomes.count("copied") == more
        assert outcomes.count("continued") == len(before.tables - after.tables)
        assert outcomes.count("already_here") == len(held.tables - (after.tables - before.tables))
        assert said["answers"]["added"] == len(after.answers - before.answers)
        assert said["exams"]["already_here"] == len(held.exams - (after.exams - before.exams))

    @rule(side=sides)
    def move(self, side):
        self.export(side)
        self.import_a_file(1 - side, 0)

    @rule(side=sides)
    def move_both_ways(self, side):
        self.move(side)
        self.move(1 - side)
        first, second = self.devices
        assert self.models[0] == self.models[1]
        assert list(map(first.scores, LEARNERS)) == list(map(second.scores, LEARNERS))
        assert training.list_learners(first.app_state) == training.list_learners(second.app_state)

    @invariant()
    def each_folder_holds_what_its_model_does(self):
        for side, (device, model) in enumerate(zip(self.devices, self.models, strict=True)):
            found = sorted(table_found(device, token) for token in device.tokens)
            assert found == sorted(map(table_expected, model.tables))
            with device.app_state.store.transaction() as sql:
                assert sql.execute("SELECT count(*) FROM tables").fetchone() == (len(found),)
            found = sorted(map(exam_found, self.exams_of(side)))
            assert found == sorted(map(exam_expected, model.exams))
            for learner in LEARNERS:
                marks = [correct for name, _serial, correct in model.answers if name == learner]
                scores = device.scores(learner)
                assert sum(row["asked"] for row in scores) == len(marks)
                assert sum(row["correct"] for row in scores) == sum(marks)


@pytest.mark.parametrize(("runs", "steps"), [(4, 25), pytest.param(25, 50, marks=pytest.mark.slow)])
def test_nothing_is_lost_or_added_twice(runs, steps):
    length = settings(max_examples=runs, stateful_step_count=steps)
    run_state_machine_as_test(TwoDevices, settings=length)
