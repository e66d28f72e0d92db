"""Tables, shoes and coups as the API's JSON."""

from functools import cache
from random import Random
from typing import Any

from baccarat.game.bets import Bet, worst_loss
from baccarat.game.cards import RANK_VALUES, write_cards
from baccarat.game.coup import Coup
from baccarat.game.drawing import Reason, decisions
from baccarat.game.fairness.commitment import RECORD_FORMAT, RECORD_VERSION
from baccarat.game.output.data import coup_data, hands_data, payline_data, settlement_data
from baccarat.game.output.frames import frames_data
from baccarat.game.table import Table
from baccarat.game.words import drawing, rules
from baccarat.game.words.bets import line_words
from baccarat.game.words.names import pay_number, pay_words
from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.training.questions import chart_cases, chart_cell, coup_from
from baccarat.web.table_store import StoredCoup, StoredShoe, StoredTable


def bet_data(name: str, bet: Bet, table: Table) -> Json:
    # A main bet's spot prints the usual pay, and the exceptions in small print.
    plain = [
        line
        for line in bet.lines
        if line.pays and not line.has and dict(line.when) == {"winner": (name,)}
    ]
    usual = plain or bet.lines
    pays = [pay_number(pays) for pays in sorted({line.pays for line in usual if line.pays > 0})]
    exceptions = [line for line in bet.lines if plain and len(line.when + line.has) > 1]
    short = " / ".join(pays) if len(pays) <= 3 else f"{pays[0]}–{pays[-1]}"
    return {
        "name": name,
        "title": bet.title,
        "pays": _("{pays} to 1", pays=short or 0),
        "small_print": [f"{line_words(line)} → {pay_words(line.pays)}" for line in exceptions],
        "lines": [{**payline_data(line), "label": pay_words(line.pays)} for line in bet.lines],
        "minimum": str(table.limits(name)[0]),
        "maximum": str(table.limits(name)[1]),
        "worst_loss": str(worst_loss(bet)),
    }


def table_rules_data(table: Table) -> Json:
    return {
        "name": table.name,
        "title": table.title,
        "decks": table.decks,
        "minimum": str(table.minimum),
        "maximum": str(table.maximum),
        "description": rules.table_sentences(table),
        "bets": [bet_data(*named, table) for named in table.bets.items()],
    }


@cache
def _charts() -> Json:
    random = Random(1)  # The examples stay the same from one visit to the next.

    def example(*case: Any) -> str:
        while len(set(cards := coup_from(random, *case).cards)) < len(cards):
            pass  # Even a shoe of one deck must be able to deal it.
        return write_cards(cards)

    def player_entry(total: int) -> Json:
        decision = decisions(total, 7)[0]
        action = "draw" if decision.draws else "stand"
        return {
            "total": total,
            "action": "natural" if decision.reason is Reason.NATURAL else action,
            "example": example(total, 7),
        }

    def banker_entry(banker: int, third: int | None) -> Json:
        case = random.choice(chart_cases()[chart_cell(banker, third)])
        cell = {"banker": banker, "third": third, "draws": drawing.banker_draws(banker, third)}
        return cell | {"example": example(*case)}

    return {
        "values": RANK_VALUES,
        "player_chart": [player_entry(total) for total in range(10)],
        "banker_chart": [
            [banker_entry(banker, third) for third in drawing.THIRD_CARDS]
            for banker in drawing.BANKER_TOTALS
        ],
    }


def drawing_data() -> Json:
    return _charts() | {
        "drawing": drawing.drawing_sentences(),
        "shortcut": drawing.shortcut_sentences(),
    }


def framed_coup_data(coup: Coup) -> Json:
    return {**coup_data(coup), "cards": list(map(str, coup.cards)), "frames": frames_data(coup)}


def stored_coup_data(coup: StoredCoup, *, frames: bool = True) -> Json:
    settled = coup.settled
    data = framed_coup_data(settled.coup) if frames else dict(hands_data(settled.coup))
    return data | {
        "serial": coup.serial,
        "shoe": settled.shoe,
        "number": settled.number,
        "bets": list(map(settlement_data, settled.settlements)),
        "net": str(settled.net),
        "balance": str(coup.balance),
    }


def shoe_data(stored: StoredTable, shoe: StoredShoe, coups: int) -> Json:
    """The shoe as it stood after `coups` of its coups."""
    dealt = stored.dealt(shoe)
    gone = dealt.burned + sum(len(coup.cards) for coup in dealt.coups[:coups]) if dealt else 0
    ended_by = shoe.ended_by if coups == shoe.coups else None
    return {
        "number": shoe.number,
        "commitment": shoe.commitment,
        "seed": shoe.seed,
        "secret": shoe.secret if ended_by and shoe.secret else None,
        "ended_by": ended_by,
        "coups": coups,
        "burn_card": dealt and dealt.burn_card and str(dealt.burn_card),
        "burned": dealt and dealt.burned,
        "cards_left": 52 * stored.table.decks - gone,
        "cut_card_out": dealt is not None and coups >= dealt.cut_card_coup,
    }


def table_data(stored: StoredTable) -> Json:
    shoe = stored.current_shoe()
    return {
        "rules": table_rules_data(stored.table),
        "bankroll": str(stored.bankroll),
        "balance": str(stored.balance),
        "coups": shoe.earlier_coups + shoe.coups,
        "top_ups": stored.top_up_count(),
        "last_played": stored.last_played(),
        "is_copy": stored.is_copy(),
        "shoe": shoe_data(stored, shoe, shoe.coups),
    }


def record_data(stored: StoredTable, shoe: StoredShoe) -> Json:
    """Its coups are the stored ones, so that checking it checks what was really played."""
    coups = [
        {
            "cards": write_cards(coup.settled.coup.cards),
            "bets": [
                {"bet": bet.name, "stake": str(bet.stake), "net": str(bet.net)}
                for bet in coup.settled.settlements
            ],
        }
        for coup in stored.coups(shoe.earlier_coups + 1, shoe.earlier_coups + shoe.coups)
    ]
    header = {"format": RECORD_FORMAT, "version": RECORD_VERSION, "shoe": shoe.number}
    return shoe_data(stored, shoe, shoe.coups) | header | {"rules": stored.rules, "coups": coups}
