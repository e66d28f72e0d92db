"""Coups, settlements and rules as JSON data. Keys are never translated."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, NotRequired, cast

from baccarat.game.bets import Bet, Payline
from baccarat.game.choices import BankerChoice
from baccarat.game.conditions import Value
from baccarat.game.coup import Coup, Hand
from baccarat.game.drawing import NATURALS, Side, has_shortcut, shortcut
from baccarat.game.files.bet_format import offered_document
from baccarat.game.files.group_format import group_document
from baccarat.game.files.variant_format import variant_document
from baccarat.game.money import rounding_document
from baccarat.game.settlement import Settlement
from baccarat.game.support import features_of
from baccarat.game.table import Table, limits_document
from baccarat.game.words.bets import line_words, terms_sentences
from baccarat.game.words.drawing import shortcut_sentences
from baccarat.game.words.explanations import result_sentence, sentences_by_step
from baccarat.game.words.payouts import payout_sentence
from baccarat.presentation.data import Json
from baccarat.presentation.shapes import Field, TypedDict

AmountText = Annotated[str, Field(pattern=r"^-?[0-9]+\.[0-9]{2}$", examples=["19.00"])]
CardText = Annotated[str, Field(pattern="^[A2-9TJQK][shdc]?$", examples=["Th"])]
HandName = Literal["player", "banker"]
WinnerName = Literal["player", "banker", "tie"]


def hand_name(side: Side) -> HandName:
    """Return the name of a side that is known to be a hand, and not a tie."""
    return cast(HandName, side.value)


class HandData(TypedDict):
    cards: list[CardText]
    total: int


def hand_data(hand: Hand) -> HandData:
    return {"cards": [str(card) for card in hand.cards], "total": hand.total}


class HandsData(TypedDict):
    """Both hands of a coup, finished or not."""

    player: HandData
    banker: HandData
    winner: WinnerName | None
    natural: bool
    next: Annotated[HandName | None, Field("The hand that gets the next card.")]
    result: Annotated[str, Field("What the dealer announces.")]
    multipliers: NotRequired[
        Annotated[dict[str, int], Field("The multipliers by card, at a table that draws them.")]
    ]


def hands_data(coup: Coup) -> HandsData:
    data: HandsData = {
        "player": hand_data(coup.player),
        "banker": hand_data(coup.banker),
        "winner": coup.winner.value if coup.winner else None,
        "natural": coup.natural,
        "next": hand_name(coup.next) if coup.next else None,
        "result": result_sentence(coup),
    }
    if coup.multipliers is not None:
        data["multipliers"] = {str(card): value for card, value in coup.multipliers}
    return data


class StepData(TypedDict):
    side: HandName
    action: Literal["deal", "draw", "stand"]
    reason: str
    card: CardText | None
    total: int | None
    limit: Annotated[int | None, Field("The highest total that draws under this rule.")]
    explanation: list[str]


class CoupData(HandsData):
    steps: list[StepData]


def coup_data(coup: Coup) -> CoupData:
    steps: list[StepData] = [
        {
            "side": hand_name(step.side),
            "action": step.action,
            "reason": step.reason,
            "card": str(step.card) if step.card else None,
            "total": step.total,
            "limit": step.limit,
            "explanation": [sentence.text for sentence in sentences],
        }
        for step, sentences in zip(coup.steps, sentences_by_step(coup), strict=True)
    ]
    return {**hands_data(coup), "steps": steps}


class SettlementData(TypedDict):
    bet: str
    stake: AmountText
    status: Literal["win", "push", "lose"]
    net: AmountText
    explanation: str
    fee: NotRequired[Annotated[AmountText, Field("If the bet has one. It is taken off `net`.")]]
    multiplier: NotRequired[Annotated[int, Field("Present if the payline can be multiplied.")]]


def settlement_data(settled: Settlement) -> SettlementData:
    data: SettlementData = {
        "bet": settled.name,
        "stake": str(settled.stake),
        "status": settled.status,
        "net": str(settled.net),
        "explanation": payout_sentence(settled),
    }
    if settled.bet.fee:
        data["fee"] = str(settled.fee)
    if settled.line and settled.line.multiplied_by:
        data["multiplier"] = settled.multiplier
    return data


class PaylineData(TypedDict):
    when: Annotated[
        dict[str, list[Value]] | None, Field("Null for the coups that match no payline, and lose.")
    ]
    has: list[dict[str, bool | str | list[int | str]]]
    description: str
    pays: Annotated[
        str, Field("The win per unit staked, as a fraction. 0 is a push; less is a loss.")
    ]
    multiplied_by: NotRequired[str | list[str]]
    meter: NotRequired[Annotated[str, Field("The share of the meter that comes back.")]]


def payline_data(line: Payline | None) -> PaylineData:
    """Describe a payline. None stands for the coups that match no payline, and so lose."""
    data: PaylineData = {
        "when": {fact: list(values) for fact, values in line.when} if line else None,
        "has": list(map(group_document, line.has)) if line else [],
        "description": line_words(line),
        "pays": str(line.pays if line else Fraction(-1)),
    }
    if line and (among := line.multiplied_by):
        data["multiplied_by"] = among if isinstance(among, str) else list(among)
    if line and line.meter:
        data["meter"] = str(line.meter)
    return data


def _terms_data(bet: Bet) -> Json:
    """Return the rules of a bet that its paylines do not show."""
    terms: Json = {"explanation": terms_sentences(bet)}
    if bet.fee:
        terms["fee"] = str(bet.fee)
    if bet.offered:
        terms["offered"] = offered_document(bet)
    if bet.streak:
        terms["streak"] = {
            "when": dict(bet.streak.when),
            "ignore": dict(bet.streak.ignore),
            "pays": {str(length): str(pays) for length, pays in bet.streak.pays},
        }
    return terms


def rules_data(table: Table) -> dict[str, Any]:
    """Return what `baccarat rules --json` prints."""
    steps = [{"third": third, **shortcut(third)._asdict()} for third in range(10)]
    variant = variant_document(table)
    return {
        "drawing": {
            "naturals": NATURALS,
            "player_draws_up_to": table.chart.player,
            "banker_draws_up_to_if_player_stood": table.chart.banker,
            "banker_draws_up_to": table.chart.against,
        },
        "shortcut": {"explanation": shortcut_sentences(), "steps": steps}
        if has_shortcut(table.chart)
        else {"explanation": [], "steps": []},
        "table": {
            **{key: getattr(table, key) for key in ("name", "decks", "burn", "cut_card", "ending")},
            "minimum": str(table.minimum),
            "maximum": str(table.maximum),
            "rounding": rounding_document(table.rounding),
            "limits": limits_document(table),
            **{key: variant[key] for key in ("printed", "multipliers") if key in variant},
        },
        "pays": {name: list(map(payline_data, bet.lines)) for name, bet in table.bets.items()},
        "terms": {name: _terms_data(bet) for name, bet in table.bets.items() if features_of(bet)},
    }


def dealt_data(
    coup: Coup, chances: Mapping[str, Fraction], settlements: Iterable[Settlement]
) -> Json:
    """Return what `baccarat deal --json` prints."""
    shares = {side: float(chance) for side, chance in chances.items()}
    return {**coup_data(coup), "chances": shares, "bets": list(map(settlement_data, settlements))}


class ChoiceData(TypedDict):
    banker_total: int
    third: Annotated[int | None, Field("The value of Player's third card. Null if Player stood.")]
    draw: Annotated[float, Field("Banker's expected value at even money, if it draws.")]
    stand: Annotated[float, Field("The same, if it stands.")]


def choice_data(choice: BankerChoice) -> ChoiceData:
    return {
        "banker_total": choice.banker_total,
        "third": choice.third,
        "draw": float(choice.draw),
        "stand": float(choice.stand),
    }
