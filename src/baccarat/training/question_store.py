"""Stores the questions that the browser has open in training.sqlite3, so that a reload keeps them.

A round is a learner's current series of questions in one drill. A quiz is the question at the end
of a lesson on the Learn screen.

Each function runs in its caller's transaction. `learner` is the key of an enrolled learner.
"""

import json
import secrets
from dataclasses import asdict
from sqlite3 import Connection
from typing import NamedTuple

from baccarat.game.cards import write_cards
from baccarat.game.coup import coup_under, printed_in
from baccarat.game.fairness.commitment import rules_text
from baccarat.game.files.variant_format import build_chart, build_printed, printed_document
from baccarat.game.money import from_cents, to_cents
from baccarat.game.table import Table
from baccarat.presentation.data import Json
from baccarat.training.full_table import EMPTY_BOXES, ShoeState
from baccarat.training.marking import Verdict, mark
from baccarat.training.question_documents import (
    VERSION,
    answer_document,
    answer_from,
    question_document,
    question_from,
)
from baccarat.training.questions import Question


class StoredQuestion(NamedTuple):
    """A question with its answered steps. `open_step` is None once the question is finished."""

    key: str
    learner: str
    verdicts: list[Verdict]  # One for each step that has been answered.
    open_step: Question | None


class Round(NamedTuple):
    table_name: str | None
    level: int | None
    questions: list[StoredQuestion]  # Only the last can be open.


class Quiz(NamedTuple):
    """A lesson's latest question, and the answer if one has been given.

    `question` is the key of a stored question, or else the cards or results that the lesson shows.
    """

    question: str | None
    answer: str | None


def _to_json(document: Json) -> str:
    return json.dumps({"version": VERSION} | document, separators=(",", ":"))


def _rebuild_question(key: str, learner: str, text: str) -> StoredQuestion:
    """Rebuild a stored question by marking its stored answers again."""
    document, verdicts = json.loads(text), []
    step: Question | None = question_from(document["question"], document["table"])
    for answer in document["answers"]:
        assert step
        verdicts.append(mark(step, *answer_from(answer, step)))
        step = verdicts[-1].follow_up
    return StoredQuestion(key, learner, verdicts, step)


def add_question(
    sql: Connection, learner: str, question: Question, table: Table, *, in_round: bool = False
) -> str:
    """Store a new question, and return its key."""
    rules = "" if question.drill == "totals" else rules_text(table)
    text = _to_json({"table": rules, "question": question_document(question), "answers": []})
    key = secrets.token_hex(16)
    sql.execute(
        "INSERT INTO questions (key, learner, round, document) VALUES (?, ?, ?, ?)",
        (key, learner, question.drill if in_round else None, text),
    )
    return key


def keep_latest_questions(sql: Connection, count: int) -> None:
    """Delete all but the latest `count` questions. Those in a round or a quiz are always kept."""
    sql.execute(
        """DELETE FROM questions WHERE number IN (
            SELECT number FROM questions
            WHERE round IS NULL AND key NOT IN (SELECT question FROM quizzes)
            ORDER BY number DESC LIMIT -1 OFFSET ?)""",
        (count,),
    )


def load_question(sql: Connection, key: str) -> StoredQuestion | None:
    row = sql.execute("SELECT learner, document FROM questions WHERE key = ?", (key,)).fetchone()
    return _rebuild_question(key, *row) if row else None


def add_answer(sql: Connection, key: str, verdict: Verdict, seconds: float) -> None:
    [text] = sql.execute("SELECT document FROM questions WHERE key = ?", (key,)).fetchone()
    document = json.loads(text)
    document["answers"].append(answer_document(verdict, seconds))
    sql.execute("UPDATE questions SET document = ? WHERE key = ?", (_to_json(document), key))


def remove_question(sql: Connection, key: str) -> None:
    sql.execute("DELETE FROM questions WHERE key = ?", (key,))


def load_round(sql: Connection, learner: str, drill: str) -> Round:
    settings = "SELECT table_name, level FROM rounds WHERE learner = ? AND drill = ?"
    table_name, level = sql.execute(settings, (learner, drill)).fetchone() or (None, None)
    asked = """SELECT key, learner, document FROM questions
        WHERE learner = ? AND round = ? ORDER BY number"""
    return Round(
        table_name, level, [_rebuild_question(*row) for row in sql.execute(asked, (learner, drill))]
    )


def save_round_settings(
    sql: Connection, learner: str, drill: str, table_name: str, level: int | None
) -> None:
    sql.execute(
        "INSERT OR REPLACE INTO rounds VALUES (?, ?, ?, ?)", (learner, drill, table_name, level)
    )


def _shoe_from(text: str) -> ShoeState:
    document = json.loads(text)
    # Earlier releases stored neither of these keys, and dealt only under the standard rules.
    chart = build_chart(document.get("drawing", {}))
    printed = build_printed(document.get("printed", {}))
    coups = [coup_under(chart, cards, printed) for cards in document["coups"]]
    boxes = tuple(map(from_cents, document["boxes"]))
    if "on_table" not in document:
        # An earlier release wrote this document. It emptied the boxes of a finished shoe only at
        # the next deal, so empty them now.
        return ShoeState(coups, boxes if coups else EMPTY_BOXES)
    on_table = document["on_table"]
    return ShoeState(coups, boxes, coup_under(chart, on_table, printed) if on_table else None)


def load_shoes(sql: Connection, learner: str) -> dict[str, ShoeState]:
    """Return the learner's state in the full table drill, by the name of the table."""
    query = "SELECT table_name, document FROM shoes WHERE learner = ?"
    return {name: _shoe_from(text) for name, text in sql.execute(query, (learner,))}


def save_shoe(sql: Connection, learner: str, table_name: str, shoe: ShoeState) -> None:
    document: Json = {
        "coups": [write_cards(coup.cards) for coup in shoe.coups],
        "boxes": list(map(to_cents, shoe.boxes)),
        "on_table": write_cards(shoe.on_table.cards) if shoe.on_table else None,
    }
    if coup := shoe.coups[0] if shoe.coups else shoe.on_table:
        document |= {"drawing": asdict(coup.chart), "printed": printed_document(printed_in(coup))}
    row = learner, table_name, _to_json(document)
    sql.execute("INSERT OR REPLACE INTO shoes VALUES (?, ?, ?)", row)


def load_quiz(sql: Connection, learner: str, lesson: str) -> Quiz:
    query = "SELECT question, answer FROM quizzes WHERE learner = ? AND lesson = ?"
    return Quiz(*sql.execute(query, (learner, lesson)).fetchone() or (None, None))


def save_quiz(sql: Connection, learner: str, lesson: str, quiz: Quiz) -> None:
    sql.execute("INSERT OR REPLACE INTO quizzes VALUES (?, ?, ?, ?)", (learner, lesson, *quiz))
