"""Coups, settlements and rules as JSON data. Keys are never translated."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from baccarat.game.bets import Payline
from baccarat.game.chances import chances
from baccarat.game.coup import Coup, Hand
from baccarat.game.drawing import BANKER_DRAWS_UP_TO, DRAWS_UP_TO, NATURALS, shortcut
from baccarat.game.files.group_format import group_document
from baccarat.game.files.tables import TableSource
from baccarat.game.money import rounding_document
from baccarat.game.table import Settlement, Table, limits_document
from baccarat.game.words.bets import line_words
from baccarat.game.words.drawing import shortcut_sentences
from baccarat.game.words.explanations import payout_sentence, result_sentence, sentences_by_step
from baccarat.presentation.data import Json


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
        "has": list(map(group_document, line.has)) if line else [],
        "description": line_words(line),
        "pays": str(line.pays if line else Fraction(-1)),
    }


def rules_data(table: Table) -> dict[str, Any]:
    return {
        "drawing": {
            "naturals": NATURALS,
            "player_draws_up_to": DRAWS_UP_TO,
            "banker_draws_up_to_if_player_stood": DRAWS_UP_TO,
            "banker_draws_up_to": BANKER_DRAWS_UP_TO,
        },
        "shortcut": {
            "explanation": shortcut_sentences(),
            "steps": [{"third": third, **shortcut(third)._asdict()} for third in range(10)],
        },
        "table": {
            **{key: getattr(table, key) for key in ("name", "decks", "burn", "cut_card", "ending")},
            "minimum": str(table.minimum),
            "maximum": str(table.maximum),
            "rounding": rounding_document(table.rounding),
            "limits": limits_document(table),
        },
        "pays": {name: list(map(payline_data, bet.lines)) for name, bet in table.bets.items()},
    }


def dealt_data(
    coup: Coup, table: TableSource, settlements: Iterable[Settlement], remove: str = ""
) -> Json:
    """What `baccarat deal` prints."""
    shares = {
        side: float(chance) for side, chance in chances(coup, table=table, remove=remove).items()
    }
    return coup_data(coup) | {"chances": shares, "bets": list(map(settlement_data, settlements))}
