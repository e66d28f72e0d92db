"""Coups and settlements as JSON data. Keys are never translated."""

from fractions import Fraction
from typing import Any

from baccarat.game.bets import Payline
from baccarat.game.coup import Coup, Hand
from baccarat.game.table import Settlement
from baccarat.game.words.bets import line_words
from baccarat.game.words.explanations import payout_sentence, result_sentence, sentences_by_step


def hand_data(hand: Hand) -> dict[str, Any]:
    return {"cards": [str(card) for card in hand.cards], "total": hand.total}


def coup_data(coup: Coup) -> dict[str, Any]:
    steps = [
        {
            "side": step.side,
            "action": step.action,
            "reason": step.reason,
            "card": str(step.card) if step.card else None,
            "total": step.total,
            "limit": step.limit,
            "explanation": [sentence.text for sentence in sentences],
        }
        for step, sentences in zip(coup.steps, sentences_by_step(coup), strict=True)
    ]
    return {
        "player": hand_data(coup.player),
        "banker": hand_data(coup.banker),
        "winner": coup.winner,
        "natural": coup.natural,
        "next": coup.next,
        "steps": steps,
        "result": result_sentence(coup),
    }


def settlement_data(settled: Settlement) -> dict[str, Any]:
    return {
        "bet": settled.name,
        "stake": str(settled.stake),
        "status": settled.status,
        "net": str(settled.net),
        "explanation": payout_sentence(settled),
    }


def payline_data(line: Payline | None) -> dict[str, Any]:
    """None is the losing rest."""
    return {
        "when": {fact: list(values) for fact, values in line.when} if line else None,
        "description": line_words(line),
        "pays": str(line.pays if line else Fraction(-1)),
    }
