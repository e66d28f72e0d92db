"""Calls that need no table: the rules, explanations, prices and roads."""

from collections.abc import Mapping, Sequence
from typing import Literal

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet
from baccarat.game.cards import parse_nonempty_cards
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
from baccarat.web.app_state import AppState, bet_named
from baccarat.web.documents import bet_data, drawing_data, framed_coup_data, table_rules_data


def get_rules(app_state: AppState) -> Json:
    return drawing_data() | {
        "tables": list(map(table_rules_data, app_state.tables.values())),
        "catalogue": [
            bet_data(name, load_bet(name), app_state.table(None)) for name in built_in("bets")
        ],
        "limits": {"added_bets": limits.MOST_ADDED_BETS, "upload_bytes": limits.LARGEST_UPLOAD},
    }


def add_hand(cards: str) -> Json:
    hand = parse_nonempty_cards(cards)
    return {**hand_data(Hand(hand)), "explanation": sum_words(hand)}


def explain_coup(
    app_state: AppState,
    cards: str | None = None,
    player: str | None = None,
    banker: str | None = None,
    table: str | None = None,
    stakes: Mapping[str, str] | None = None,
) -> Json:
    rules, stakes = app_state.table(table), stakes or {}
    coup = deal(cards, player=player, banker=banker, table=rules)
    for name, stake in stakes.items():
        bet_named(name, rules)
        check_stake(rules, stake, name)
    settled = [] if coup.next else [rules.settle(coup, *bet) for bet in stakes.items()]
    return framed_coup_data(coup) | {
        "chances": {side: float(share) for side, share in chances(coup, table=rules).items()},
        "bets": list(map(settlement_data, settled)),
    }


def _priceable(bet: str | Json, table: Table) -> str | Bet:
    if isinstance(bet, str):
        bet_named(bet, table)
        return bet  # By its name, so that "banker" stays the key also at an EZ table.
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
    bets: Sequence[str | Json] | None = None,
    table: str | None = None,
    decks: int | Literal["infinite"] | None = None,
    counts: Sequence[int] | None = None,
    remove: str = "",
) -> Json:
    rules = app_state.table(table)
    if sum(not isinstance(bet, str) for bet in bets or ()) > limits.MOST_OWN_BETS:
        message = _("At most {most} bets of your own fit in one request.")
        raise BaccaratError(message.format(most=limits.MOST_OWN_BETS), bets)
    priced = None if bets is None else [_priceable(bet, rules) for bet in bets]
    odds = analyse(priced, table=rules, decks=decks, counts=counts, remove=remove)
    return odds_data(odds)


def chart_results(results: str) -> Json:
    return Roads(results).to_dict()
