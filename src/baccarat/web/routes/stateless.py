"""Calls that need no table: the rules, explanations, prices and roads."""

from fastapi import APIRouter

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet
from baccarat.game.cards import some_cards
from baccarat.game.coup import Hand
from baccarat.game.dealing import deal
from baccarat.game.files.bet_format import build_bet
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in
from baccarat.game.output.data import hand_data, settlement_data
from baccarat.game.table import Table, check_stake
from baccarat.game.words.explanations import sum_words
from baccarat.i18n import _
from baccarat.odds import analyse, chances
from baccarat.odds.output.data import odds_data
from baccarat.presentation.data import Json
from baccarat.roads import Roads
from baccarat.web import limits
from baccarat.web.documents import bet_data, drawing_data, framed_coup_data, table_rules_data
from baccarat.web.house import bet_named
from baccarat.web.routes import requests, responses
from baccarat.web.routes.common import TheHouse

router = APIRouter(tags=["stateless"])


@router.get("/rules", response_model=responses.Rules)
def get_rules(house: TheHouse) -> Json:
    """The drawing rules, the tables on offer and the catalogue of bets."""
    return drawing_data() | {
        "tables": list(map(table_rules_data, house.tables.values())),
        "catalogue": [
            bet_data(name, load_bet(name), house.table(None)) for name in built_in("bets")
        ],
        "limits": {"added_bets": limits.MOST_ADDED_BETS, "upload_bytes": limits.LARGEST_UPLOAD},
    }


@router.post("/total", response_model=responses.AddedHand)
def add_hand(body: requests.HandToAdd) -> Json:
    """Add up a hand."""
    cards = some_cards(body.cards)
    return hand_data(Hand(cards)) | {"explanation": sum_words(cards)}


@router.post("/explain", response_model=responses.ExplainedCoup)
def explain_coup(house: TheHouse, body: requests.CoupToExplain) -> Json:
    """Explain a coup, finished or not, and settle any stakes on it."""
    table = house.table(body.table)
    coup = deal(body.cards, player=body.player, banker=body.banker, table=table)
    for name, stake in body.stakes.items():
        bet_named(name, table)
        check_stake(table, stake, name)
    settled = [] if coup.next else [table.settle(coup, *bet) for bet in body.stakes.items()]
    return framed_coup_data(coup) | {
        "chances": {side: float(share) for side, share in chances(coup, table=table).items()},
        "bets": list(map(settlement_data, settled)),
    }


def _priceable(bet: str | requests.OwnBet, table: Table) -> str | Bet:
    if isinstance(bet, str):
        bet_named(bet, table)
        return bet  # By its name, so that "banker" stays the key also at an EZ table.
    document = bet.model_dump()
    with within(bet.name):
        on_ranks = sum(fact.endswith("_ranks") for line in bet.lines for fact in line.when)
        if on_ranks > limits.MOST_RANK_CONDITIONS:
            message = _("Here a bet may have at most {most} conditions on ranks.")
            raise BaccaratError(message.format(most=limits.MOST_RANK_CONDITIONS), bet)
        return build_bet(document, bet.name)


@router.post("/odds", response_model=responses.Odds)
def price_bets(house: TheHouse, body: requests.BetsToPrice) -> Json:
    """Price bets exactly, as `baccarat odds` does."""
    table = house.table(body.table)
    if sum(not isinstance(bet, str) for bet in body.bets or ()) > limits.MOST_OWN_BETS:
        message = _("At most {most} bets of your own fit in one request.")
        raise BaccaratError(message.format(most=limits.MOST_OWN_BETS), body.bets)
    bets = None if body.bets is None else [_priceable(bet, table) for bet in body.bets]
    odds = analyse(bets, table=table, decks=body.decks, counts=body.counts, remove=body.remove)
    return odds_data(odds)


@router.post("/roads", response_model=responses.Roads)
def chart_results(body: requests.ResultsToChart) -> Json:
    """The five roads and the ask road for any results."""
    return Roads(body.results).to_dict()
