"""The calls that need no stored table: the rules, explanations, exact odds and roads."""

from typing import Annotated, Literal, NotRequired

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet
from baccarat.game.cards import MOST_DECKS, parse_nonempty_cards
from baccarat.game.catalogue import catalogue_for
from baccarat.game.coup import Hand
from baccarat.game.dealing import check_bet_on, deal, multipliers_warning
from baccarat.game.drawing import STANDARD_CHART, Side
from baccarat.game.files.bet_drafts import ConditionValue, Name
from baccarat.game.files.bet_format import MOST_GROUPS, build_bet
from baccarat.game.files.tables import load_table
from baccarat.game.output.data import (
    HandData,
    SettlementData,
    WinnerName,
    hand_data,
    settlement_data,
)
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.game.support import PLAYABLE
from baccarat.game.table import Table, check_stake
from baccarat.game.words.drawing import drawing_sentences
from baccarat.game.words.explanations import subtraction_words, sum_words
from baccarat.i18n import _
from baccarat.odds import analyse, chances
from baccarat.odds.output.data import OddsData, basic_odds_data
from baccarat.presentation.shapes import Field, TypedDict, strict
from baccarat.roads import Roads
from baccarat.roads.boards import RoadsData, roads_data
from baccarat.web import limits
from baccarat.web.app_state import AppState, bet_named
from baccarat.web.documents import (
    BetData,
    FramedCoupData,
    TableRulesData,
    bet_data,
    framed_coup_data,
    table_rules_data,
)
from baccarat.web.drawing_documents import DrawingData, WhyData, drawing_data, why_data
from baccarat.web.service.arguments import Stakes, TableName, Text


class RulesData(DrawingData):
    """The standard drawing rules. Each table also has its own, under `drawing`."""

    drawing: Annotated[list[str], Field("The same `sentences`, in order.")]
    tables: Annotated[list[TableRulesData], Field("The tables on offer, the default first.")]
    catalogue: list[BetData]
    limits: dict[str, int]


def get_rules(app_state: AppState) -> RulesData:
    """Return the drawing rules, the tables on offer and the catalogue of bets."""
    table = app_state.table(None)
    return {
        **drawing_data(STANDARD_CHART, NOTHING_PRINTED),
        "drawing": list(drawing_sentences(STANDARD_CHART)),
        "tables": list(map(table_rules_data, app_state.tables.values())),
        "catalogue": [
            bet_data(name, bet, table) for name, bet in catalogue_for(table, PLAYABLE).items()
        ],
        "limits": {"added_bets": limits.MOST_ADDED_BETS, "upload_bytes": limits.LARGEST_UPLOAD},
    }


def explain_chart(
    app_state: AppState,
    table: Annotated[
        Name | None, Field("A name from `GET /rules`. By default, the standard game.")
    ] = None,
) -> WhyData:
    """Say what drawing and standing are worth in each cell of a table's chart."""
    return why_data(load_table() if table is None else app_state.table(table))


class AddedHandData(HandData):
    explanation: str
    subtraction: Annotated[
        str | None, Field("The same sum with its tens taken away. Null if it has none.")
    ]


def add_hand(cards: Annotated[Text, Field(examples=["5 8"])]) -> AddedHandData:
    """Add up a hand."""
    hand = parse_nonempty_cards(cards)
    return {
        **hand_data(Hand(hand)),
        "explanation": sum_words(hand),
        "subtraction": subtraction_words(hand),
    }


class ExplainedCoupData(FramedCoupData):
    bets: Annotated[list[SettlementData], Field("Empty until the coup is over.")]
    chances: Annotated[dict[WinnerName, float], Field("From here, in an otherwise full shoe.")]
    warning: Annotated[str | None, Field("Null unless the table could not draw these multipliers.")]


def explain_coup(
    app_state: AppState,
    cards: Annotated[Text | None, Field("In shoe order.", examples=["2 2 3 4 5"])] = None,
    player: Text | None = None,
    banker: Text | None = None,
    table: TableName = None,
    stakes: Stakes = {},
    multipliers: Annotated[Text | None, Field("Those of this coup, like 5s=8,Kh=2.")] = None,
) -> ExplainedCoupData:
    """Explain a coup, finished or not, and settle any stakes on it.

    Give `cards`, or `player` and `banker`, or neither for a coup from a fresh shoe.
    """
    rules = app_state.table(table)
    coup = deal(cards, player=player, banker=banker, table=rules, multipliers=multipliers)
    for name, stake in stakes.items():
        check_bet_on(rules, bet_named(name, rules), coup)
        check_stake(rules, stake, name)
    settled = [] if coup.next else [rules.settle(coup, *bet) for bet in stakes.items()]
    shares = chances(coup, table=rules)
    return {
        **framed_coup_data(coup),
        "chances": {Side(side).value: float(share) for side, share in shares.items()},
        "bets": list(map(settlement_data, settled)),
        "warning": multipliers_warning(rules, coup),
    }


_When = dict[Name, ConditionValue | Annotated[list[ConditionValue], Field(max_length=100)]]
_CardGroup = dict[Name, ConditionValue | Annotated[list[ConditionValue], Field(max_length=13)]]


@strict
class OwnPayline(TypedDict):
    when: NotRequired[
        Annotated[_When, Field(max_length=30, examples=[{"winner": "banker", "margin": [1, 2]}])]
    ]
    has: NotRequired[
        Annotated[
            list[_CardGroup],
            Field(max_length=MOST_GROUPS, examples=[[{"in": "coup", "rank": "A", "count": 2}]]),
        ]
    ]
    pays: Annotated[int | Name, Field('A whole number, or text like "0.95" or "3:2".')]
    commission: NotRequired[Annotated[bool, Field(json_schema_extra={"default": False})]]


@strict
class OwnBet(TypedDict):
    """A bet in the shape of a bet file."""

    name: Name
    lines: Annotated[list[OwnPayline], Field(min_length=1, max_length=limits.MOST_OWN_LINES)]


BetsToPrice = Annotated[
    Annotated[list[Name | OwnBet], Field(max_length=limits.MOST_PRICED_BETS)] | None,
    Field("Names or definitions; by default the table's bets.", examples=[["banker", "dragon-7"]]),
]
ValueCounts = Annotated[
    Annotated[list[int], Field(min_length=10, max_length=10)] | None,
    Field("How many cards of each value, 0 to 9, in place of `decks`."),
]


def _checked_bet(bet: str | OwnBet, table: Table) -> str | Bet:
    """Check a bet's name or build its definition. A name is never taken as a file's path."""
    if isinstance(bet, str):
        bet_named(bet, table)
        # Pass on the name, so that the answer's key is "banker" even where that bet is EZ Banker.
        return bet
    with within(bet["name"]):
        on_ranks = sum(
            fact.endswith("_ranks") for line in bet["lines"] for fact in line.get("when", ())
        )
        if on_ranks > limits.MOST_RANK_CONDITIONS:
            message = _("Here a bet may have at most {most} conditions on ranks.")
            raise BaccaratError(message.format(most=limits.MOST_RANK_CONDITIONS), bet)
        return build_bet(bet, bet["name"])


def price_bets(
    app_state: AppState,
    bets: BetsToPrice = None,
    table: TableName = None,
    decks: Annotated[int, Field(ge=1, le=MOST_DECKS)] | Literal["infinite"] | None = None,
    counts: ValueCounts = None,
    remove: Annotated[Text, Field("Cards that have left the shoe.", examples=["4h 8s"])] = "",
) -> OddsData:
    """Price bets exactly, as `baccarat odds` does."""
    rules = app_state.table(table)
    if sum(not isinstance(bet, str) for bet in bets or ()) > limits.MOST_OWN_BETS:
        message = _("At most {most} bets of your own fit in one request.")
        raise BaccaratError(message.format(most=limits.MOST_OWN_BETS), bets)
    priced = None if bets is None else [_checked_bet(bet, rules) for bet in bets]
    odds = analyse(priced, table=rules, decks=decks, counts=counts, remove=remove)
    return basic_odds_data(odds)


def chart_results(results: Annotated[Text, Field(examples=["BBPPPBPBB"])]) -> RoadsData:
    """Return the five roads and the ask road for any results."""
    return roads_data(Roads(results))
