"""A drill's questions, verdicts and heat map, in words."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in
from baccarat.game.table import Table
from baccarat.i18n import _, money
from baccarat.training import Question, Score, Trainer, Verdict
from baccarat.training.questions import DEALER_CALLS, NATURAL, cells_of, chart_cell
from baccarat.training.trainer import SLOW_AFTER
from baccarat.views.explanations import (
    coup_sentences,
    payout_sentence,
    result_sentence,
    step_sentences,
    sum_words,
)
from baccarat.views.rules import BANKER_TOTALS, THIRD_CARDS
from baccarat.views.words import faces


def drill_words() -> dict[str, tuple[str, str]]:
    """Each drill's title, and what it practises."""
    return {
        "totals": (_("Totals"), _("Add up a hand at a glance.")),
        "player": (_("Player's draw"), _("Decide whether Player takes a third card.")),
        "banker": (_("Banker's draw"), _("Decide for Banker, on every cell of the chart.")),
        "coup": (_("Whole coup"), _("Deal and call a coup with no prompts.")),
        "payouts": (_("Payouts"), _("Pay bets, with commission and side bets.")),
    }


def prompt(question: Question) -> str:
    if placed := question.settlement:
        message = _("{stake} on {bet}. What does it win? Answer 0 for a push.")
        return message.format(stake=money(placed.stake), bet=placed.bet.title)
    return {
        "totals": _("What is the total?"),
        "player": _("Does Player draw or stand?"),
        "banker": _("Does Banker draw or stand?"),
        "coup": _("Your call."),
    }[question.drill]


def answer_words(question: Question, answer: str) -> str:
    if not question.choices:
        return money(Decimal(answer))
    return {
        "draw": _("Draw"),
        "stand": _("Stand"),
        "card-player": _("Card to Player"),
        "card-banker": _("Card to Banker"),
        "player-wins": _("Player wins"),
        "banker-wins": _("Banker wins"),
        "tie": _("Tie"),
    }.get(answer, answer)


def answer_key(answer: str) -> str:
    """What is typed for a choice: its number for a dealer's call, or else its first letter."""
    if answer in DEALER_CALLS:
        return str(DEALER_CALLS.index(answer) + 1)
    return {"draw": _("Draw"), "stand": _("Stand")}.get(answer, answer)[0].lower()


def verdict_sentence(verdict: Verdict) -> str:
    question = verdict.question
    solution = answer_words(question, question.solution)
    if verdict.correct:
        return _("Right: {answer}.", answer=solution)
    given = answer_words(question, verdict.given)
    return _("Wrong. You said: {given}. The answer is: {answer}.", given=given, answer=solution)


def working(question: Question) -> list[str]:
    """Why the solution is what it is."""
    coup = question.coup
    if coup is None:
        return [f"{faces(question.player.cards)}: {sum_words(question.player.cards)}."]
    if question.settlement:
        return [result_sentence(coup), payout_sentence(question.settlement)]
    if question.drill == "player":
        return [sentence for index in (2, 3, 4) for sentence in step_sentences(coup, index)]
    return coup_sentences(coup) + ([result_sentence(coup)] if question.drill == "coup" else [])


@dataclass(frozen=True, slots=True)
class HeatMap:
    """A drill's cells in rows. Each row has a heading, and the cells under `columns`."""

    across: str
    down: str
    columns: list[str]
    rows: list[tuple[str, list[str]]]


def heat_map(drill: str, table: Table, scores: dict[str, Score]) -> HeatMap:
    digits = list(map(str, range(10)))
    if drill == "totals":
        rows = [(str(size), [f"{size}:{total}" for total in digits]) for size in (2, 3)]
        return HeatMap(_("Total"), _("Cards"), digits, rows)
    if drill == "player":
        rows = [(_("Player"), digits), (_("Against a natural"), [NATURAL])]
        return HeatMap(_("Total"), _("Hand"), digits, rows)
    if drill == "payouts":
        titles = {name: load_bet(name).title for name in built_in("bets") if name in scores}
        titles |= {bet.name: bet.title for bet in table.bets.values()}
        cells = dict.fromkeys([*cells_of(drill, table), *scores])
        return HeatMap("", _("Bet"), [_("Payouts")], [(titles.get(c, c), [c]) for c in cells])
    rows = [(str(b), [chart_cell(b, third) for third in THIRD_CARDS]) for b in BANKER_TOTALS]
    rows += [(_("Natural"), [NATURAL])] if drill == "coup" else []
    return HeatMap(_("Player's third card"), _("Banker"), [_("none"), *digits], rows)


def grade(accuracy: float) -> str:
    return "good" if accuracy >= 0.9 else "fair" if accuracy >= 0.65 else "poor"


def _score_data(score: Score, slow_after: float) -> dict[str, Any]:
    figures = ("asked", "correct", "accuracy", "seconds", "weak")
    return {key: getattr(score, key) for key in figures} | {
        "accuracy_grade": grade(score.accuracy),
        "speed_grade": ("good", "fair", "poor")[min(2, int(2 * score.seconds / slow_after))],
    }


def progress_data(trainer: Trainer, drill: str) -> dict[str, Any]:
    scores, (title, about) = trainer.scores(drill), drill_words()[drill]
    heat = heat_map(drill, trainer.table, scores)
    return {
        "drill": drill,
        "title": title,
        "about": about,
        "asked": sum(score.asked for score in scores.values()),
        "correct": sum(score.correct for score in scores.values()),
        "scores": {cell: _score_data(score, SLOW_AFTER[drill]) for cell, score in scores.items()},
        "heat_map": {
            "across": heat.across,
            "down": heat.down,
            "columns": heat.columns,
            "rows": [{"heading": heading, "cells": cells} for heading, cells in heat.rows],
        },
    }
