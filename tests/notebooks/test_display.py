"""A result is a small table in a notebook, and has a short repr."""

import json
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pytest

import baccarat
from baccarat.history import audit, vectors
from baccarat.odds import analyse, risk, streaks
from baccarat.scoring import Scorecard
from baccarat.simulation import CountedBet, count, deal_shoes, replay_system, run_system, simulate
from baccarat.training import Trainer
from baccarat.web import verify
from tests.promises.kept import VERSION_1
from tests.promises.surface import reachable_classes

# Markup, and text that a notebook would take for mathematics.
ODD_TEXT = "<b>$x$ & $y$</b>"
ODD_BET = {"name": "odd", "title": ODD_TEXT, "lines": [{"when": {"margin": 1}, "pays": 3}]}
ODD_TABLE = {"side_bets": [ODD_BET]}
RECORD = json.loads((VERSION_1 / "shoe.json").read_bytes())


def answer(trainer):
    return trainer.answer(trainer.ask("banker"), "draw", 1)


def drilled(trainer):
    answer(trainer)
    return trainer


def exam_begun(trainer):
    exam = trainer.exam(1)
    exam.answer(exam.question, exam.question.solution, 1)
    return exam


@pytest.fixture
def trainer(tmp_path):
    with Trainer(data=tmp_path, seed=1, learner=ODD_TEXT) as trainer:
        yield trainer


# Each of these makes a result, and is given a trainer in case it needs one.
RESULTS = {
    "SettledCoup": lambda _: baccarat.Game(ODD_TABLE, seed=1).play({"banker": 5, "odd": 1}),
    "Settlement": lambda _: baccarat.load_table().settle(baccarat.deal(seed=1), ODD_BET, 1),
    "Table": lambda _: baccarat.load_table(ODD_TABLE),
    "Streaks": lambda _: streaks(),
    "Simulation": lambda _: simulate(64, seed=1),
    "DealtShoes": lambda _: deal_shoes(2),
    "SystemResult": lambda _: run_system("flat", trips=64, seed=1),
    "Replay": lambda _: replay_system("flat", BytesIO(b"BBPPTB"), trips=64, seed=1),
    "CountResult": lambda _: count(ODD_BET, 64, trigger=4, also=[CountedBet("tie", trigger=4)]),
    "Audit": lambda _: audit(
        BytesIO(b"player_cards,banker_cards,winner\n" + b"9 K,2 3,banker\n" * 99),
        name=ODD_TEXT,
    ),
    "Verification": lambda _: verify(RECORD | {"seed": ODD_TEXT}),
    "Vectors": lambda _: vectors(),
    "Scorecard": lambda _: Scorecard(ODD_TEXT).enter("b").enter("2 2"),
    "Trainer": drilled,
    "Exam": exam_begun,
    "Verdict": answer,
    "Odds": lambda _: analyse(compare=[1]),
    "BetOdds": lambda _: analyse([ODD_BET], removal=True).bets["odd"],
    "Risk": lambda _: risk({"banker": 10}, 20),
}


def shown(result):
    """Parse a result's HTML, which is also well-formed XML but for its line breaks."""
    return ElementTree.fromstring(result._repr_html_().replace("<br>", "\n"))


def text_of(result):
    return " ".join(shown(result).itertext())


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_is_a_small_table_with_a_short_repr(kind, trainer):
    result = RESULTS[kind](trainer)
    assert repr(result).startswith(f"<{kind}")
    assert len(repr(result)) <= 100
    assert 2 <= len(list(shown(result).iter("tr"))) <= 50
    english = text_of(result)
    with baccarat.language("fi"):
        assert text_of(result) != english


def test_the_odds_show_their_figures_and_the_bets_that_are_not_priced():
    assert "1.0579%" in text_of(analyse())
    assert "player-pair is not priced" in text_of(analyse(counts=[16] + [4] * 9))


@pytest.mark.parametrize(
    "kind",
    [
        "BetOdds",
        "SettledCoup",
        "Settlement",
        "Table",
        "CountResult",
        "Audit",
        "Verification",
        "Scorecard",
        "Trainer",
        "Exam",
    ],
)
def test_a_users_text_stays_text(kind, trainer):
    page = shown(result := RESULTS[kind](trainer))
    assert ODD_TEXT in text_of(result)
    assert list(page.iter("b")) == []
    assert "mathjax_ignore" in page.get("class")


def test_every_result_is_shown_as_a_table_or_as_a_picture():
    results = [cls for cls in reachable_classes() if hasattr(cls, "to_rows")]
    assert {cls.__name__ for cls in results} - set(RESULTS) == {"Coup", "Roads"}


def test_a_run_that_was_stopped_early_says_so():
    whole = simulate(64, seed=1)
    assert "seed=1" in text_of(whole)
    assert "Partial" not in text_of(whole)
    assert "Partial" in text_of(replace(whole, partial=True))


def test_a_record_is_called_verified_only_if_everything_was_checked():
    noted = {"commitment": RECORD["commitment"], "seed": RECORD["seed"]}
    assert "Verified" in text_of(verify(RECORD, **noted))
    assert "Verified" not in text_of(verify(RECORD))
    assert "commitment and seed not checked" in repr(verify(RECORD))
    assert "Not verified" in text_of(verify(RECORD | {"seed": "another"}, **noted))


def test_an_unfinished_exam_is_not_said_to_be_failed(trainer):
    exam = exam_begun(trainer)
    assert "did not pass" not in text_of(exam)
    exam.finish()
    assert "did not pass" in text_of(exam)


def test_a_table_shows_the_rules_that_are_not_paylines():
    assert "A fee of 20%" in text_of(baccarat.load_table("multiplier"))
    assert "A streak of 4" in text_of(baccarat.load_table({"side_bets": ["banker-streak"]}))
    assert "on 0–5 against 3, 4, 5, 6 or 7" in text_of(baccarat.load_table("gold"))
