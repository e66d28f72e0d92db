"""Converts an exam to and from a JSON document, which is used for both storage and export.

The document has the exam's score and its `sheet`: the table's rules, the questions and the answers.
An exam from version 2 of the database has only a score, and its `sheet` is null.
"""

import re
from collections import Counter
from datetime import datetime
from typing import Any

from baccarat.errors import whole_number
from baccarat.game.fairness.commitment import rules_text, table_from_rules
from baccarat.presentation.data import Json
from baccarat.training.activity_schema import OLD_ASKED, OLD_PASS_MARK, is_day, is_seed
from baccarat.training.exams import PASS_MARK, QUESTIONS_BY_DRILL, TIME_LIMIT, Exam, Paper
from baccarat.training.question_documents import (
    VERSION,
    answer_document,
    answer_from,
    question_document,
    question_from,
)
from baccarat.training.questions import explanation


def exam_document(exam: Exam, seconds_on_question: float = 0) -> Json:
    paper = exam._paper
    return {
        "id": paper.id,
        "started": paper.started,
        "day": paper.day,
        "seed": str(paper.seed),
        "correct": exam.correct,
        "asked": len(paper.questions),
        "passed": exam.passed and not exam.question,
        "finished": not exam.question,
        "answered": len(exam.verdicts),
        "seconds_on_question": float(seconds_on_question if exam.question else 0),
        "sheet": {
            "version": VERSION,
            "table": rules_text(paper.table),
            "pass_mark": paper.pass_mark,
            "time_limit": paper.time_limit,
            "questions": list(map(question_document, paper.questions)),
            "answers": [answer_document(*step) for step in exam._steps],
            "handed_in_after": exam._handed_in_after,
        },
    }


def exam_from(document: Json, learner: str) -> Exam:
    """Rebuild an exam by giving the stored answers to the stored questions again."""
    sheet = document["sheet"]
    paper = Paper(
        id=document["id"],
        started=document["started"],
        day=document["day"],
        seed=int(document["seed"]),
        table=table_from_rules(sheet["table"]),
        questions=tuple(question_from(question, sheet["table"]) for question in sheet["questions"]),
        pass_mark=int(sheet["pass_mark"]),
        time_limit=int(sheet["time_limit"]),
    )
    exam = Exam(paper, learner)
    for answer in sheet["answers"]:
        if not exam.question:
            raise ValueError(answer)
        exam.answer(exam.question, *answer_from(answer, exam.question))
    if sheet["handed_in_after"] is not None:
        exam.finish(sheet["handed_in_after"])
    return exam


def score_document(id: str, day: str, seed: str, correct: int, asked: int, passed: int) -> Json:
    """Return the document of an exam from version 2, which has no sheet."""
    figures = {"correct": correct, "asked": asked, "passed": passed, "finished": True}
    no_sheet = {"answered": None, "seconds_on_question": 0.0, "sheet": None}
    return {"id": id, "started": "", "day": day, "seed": seed, **figures, **no_sheet}


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


def _marked_again(document: Json) -> Json:
    """Check an imported exam's terms, mark its answers again, and return the resulting document."""
    sheet = document["sheet"]
    _require(datetime.fromisoformat(document["started"]).tzinfo, "started")
    _require((sheet["pass_mark"], sheet["time_limit"]) == (PASS_MARK, TIME_LIMIT), "terms")
    _require(
        Counter(question["drill"] for question in sheet["questions"]) == QUESTIONS_BY_DRILL,
        "questions",
    )
    _require(0 <= document["seconds_on_question"] <= TIME_LIMIT, "seconds_on_question")
    exam = exam_from(document, "")
    # Explaining a question checks its stakes against the table. Do it now, so that a bad stake
    # fails the import and not the result page later.
    for question in exam._paper.questions:
        explanation(question)
    return exam_document(exam, document["seconds_on_question"])


def checked_exam(document: Any) -> Json:
    """Validate an imported exam by rebuilding its document. Raise if the two differ at all."""
    id, day, seed = document["id"], document["day"], document["seed"]
    only_score = document["sheet"] is None
    _require(re.fullmatch(r"[0-9a-f]{32}", id), "id")
    _require(is_day(day) or (only_score and day == ""), "day")
    _require(is_seed(seed) or (only_score and seed == ""), "seed")
    if only_score:
        correct = whole_number(document["correct"], "correct", 0, OLD_ASKED)
        rebuilt = score_document(id, day, seed, correct, OLD_ASKED, correct >= OLD_PASS_MARK)
    else:
        rebuilt = _marked_again(document)
    _require(rebuilt == document, "marks")
    return rebuilt
