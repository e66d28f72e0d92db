"""The Lab: building a bet, the edges in a part-dealt shoe, and the risk of a trip.

An "own bet" is one that the user wrote, sent as the text of a bet file. A draft is such a bet in
the form that the page's menus hold. The table is one on offer, or the text of a table file. Nothing
is stored.
"""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NotRequired

from baccarat.errors import BaccaratError, whole_number, within
from baccarat.game.bets import Bet, has_meter
from baccarat.game.cards import MOST_DECKS, Card, Cards
from baccarat.game.catalogue import catalogue_for
from baccarat.game.files.bet_drafts import DraftData, Name, bet_text, draft_of, draft_text
from baccarat.game.files.bet_format import MOST_GROUPS
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in
from baccarat.game.play import playable_bets
from baccarat.game.support import PLAYABLE, Feature
from baccarat.game.table import Table
from baccarat.game.words.layout import dealing_sentences
from baccarat.game.words.menus import MenuData, condition_menus, group_menus
from baccarat.i18n import _
from baccarat.odds import BetOdds, Odds, analyse, risk
from baccarat.odds.output.par_sheet import par_sheet_html
from baccarat.presentation.shapes import Field, TypedDict, strict
from baccarat.web import limits
from baccarat.web.app_state import AppState, bet_named
from baccarat.web.lab_cards import cards_seen
from baccarat.web.lab_documents import (
    PricedTripData,
    Summary,
    WordedBetData,
    trip_data,
    worded_bet_data,
)
from baccarat.web.lab_validation import draft_faults
from baccarat.web.lab_words import other_decks_note, shoe_summary, shoe_title, why_not_in_shoe
from baccarat.web.own_files import (
    check_length,
    check_lines,
    in_every_language,
    own_bet,
    own_table,
    why_not_playable,
)
from baccarat.web.service.arguments import BetText, Money, TableName, TableText, Text

Decks = Annotated[
    Annotated[int, Field(ge=1, le=MOST_DECKS)] | None,
    Field("The number of decks. By default, the table's."),
]
CardsSeen = Annotated[
    Text,
    Field(
        "Cards that have left the shoe. `4*12` is twelve fours, and `4*` all of them.",
        examples=["4h 8s"],
    ),
]


Meter = Annotated[
    Money | None, Field("A progressive meter's size, in stakes. Only the bet in `toml` uses it.")
]
_FIRST_TABLE_FILE = """name = "my-table"
decks = 8
# printed = { p1 = "7h" }

[drawing]
player = 5
banker = 5
against = [3, 3, 4, 4, 5, 5, 6, 6, 2, 3]

# [multipliers]
# cards = { 8 = 1 }
# values = { 2 = 9, 3 = 1 }
"""


def _table(app_state: AppState, name: str | None, toml: str | None, decks: int | None) -> Table:
    """Return the table with this many decks. Do not deal from it: its cut card may not fit."""
    table = app_state.table(name) if toml is None else own_table(toml)
    if decks is None:
        return table
    return replace(table, decks=whole_number(decks, "decks", 1, MOST_DECKS))


def _own_odds(
    bet: Bet, table: Table, meter: str | None, *, gone: Cards = (), removal: bool = False
) -> Odds:
    """Price one bet, or raise an error that says why it has no odds."""
    # A meter is written with a point in every language, so it must not be parsed as typed text.
    stakes = Decimal(meter) if meter is not None and has_meter(bet) else None
    odds = analyse([bet], table=table, meter=stakes, remove=gone, removal=removal)
    for reason in odds.unpriced.values():
        raise BaccaratError(reason, bet)
    return odds


class LabLimitsData(TypedDict):
    decks: int
    lines: int
    has: int
    stakes: int
    coups: int


class MenusData(TypedDict):
    when: list[MenuData]
    has: Annotated[list[MenuData], Field("The menus for an entry of `has`. The first is required.")]
    most: LabLimitsData
    table_toml: Annotated[str, Field("A table file to start from.")]


def get_menus(app_state: AppState) -> MenusData:
    """Return everything that a payline can ask, with the values to choose from."""
    most: LabLimitsData = {
        "decks": MOST_DECKS,
        "lines": limits.MOST_OWN_LINES,
        "has": MOST_GROUPS,
        "stakes": limits.MOST_TRIP_STAKES,
        "coups": limits.MOST_TRIP_COUPS,
    }
    return {
        "when": condition_menus(),
        "has": group_menus(),
        "most": most,
        "table_toml": _FIRST_TABLE_FILE,
    }


class NamedBetData(TypedDict):
    name: str
    title: str


class LabTableData(TypedDict):
    differences: Annotated[list[str], Field("How the dealing differs from the standard game's.")]
    catalogue: Annotated[list[NamedBetData], Field("The built-in bets that fit this table.")]
    trip_bets: Annotated[
        list[NamedBetData], Field("The bets that a trip can stake on, the table's own first.")
    ]


def read_table(
    app_state: AppState, table: TableName = None, table_toml: TableText = None
) -> LabTableData:
    """Check a table, and return the bets that the Lab can offer at it."""
    rules = _table(app_state, table, table_toml, None)

    def named(bets: Mapping[str, Bet]) -> list[NamedBetData]:
        return [{"name": name, "title": bet.title} for name, bet in bets.items()]

    others = {
        name: bet
        for name, bet in catalogue_for(rules, PLAYABLE).items()
        if name not in rules.bets and bet not in rules.bets.values()
    }
    return {
        "differences": dealing_sentences(rules),
        "catalogue": named(catalogue_for(rules, set(Feature))),
        "trip_bets": named(playable_bets(rules) | others),
    }


class BetFileData(TypedDict):
    toml: str


def copy_bet(app_state: AppState, name: str) -> BetFileData:
    """Return a catalogue bet as a file to start from, renamed `my-NAME`."""
    table = app_state.table(None)
    bet = load_bet(name) if name in built_in("bets") else bet_named(name, table)
    # Rename the copy, because an edited bet cannot be played under the original's name or title.
    title = in_every_language(lambda: _("My {title}", title=bet.title))
    return {"toml": bet_text(replace(bet, name=f"my-{bet.name}", _titles=tuple(title.items())))}


class DraftFaultData(TypedDict):
    field: Annotated[str, Field("The path of the faulty field.", examples=["lines.0.when.winner"])]
    message: str


class WrittenBetData(BetFileData):
    faults: Annotated[
        list[DraftFaultData], Field("Why the draft is not a valid bet, in the menus' words.")
    ]


def write_bet(app_state: AppState, draft: DraftData) -> WrittenBetData:
    """Write a draft as a bet file, even one that has faults."""
    check_lines(draft["lines"])
    toml, faults = draft_text(draft), draft_faults(draft)
    if not faults:
        try:
            own_bet(toml)
        except BaccaratError as error:  # The bet is valid, but over one of the Lab's limits.
            faults = [("lines", str(error))]
    return {"toml": toml, "faults": [{"field": path, "message": words} for path, words in faults]}


class ReadBetData(WordedBetData):
    name: str
    draft: Annotated[DraftData | None, Field("Null if the menus cannot hold all of this bet.")]
    has_meter: bool
    why_not_playable: Annotated[str | None, Field("Null if a table can offer this kind of bet.")]
    table_note: Annotated[
        str | None,
        Field("The bet's edge with the table's number of decks, if it was priced with another."),
    ]


def read_bet(
    app_state: AppState,
    toml: BetText,
    table: TableName = None,
    decks: Decks = None,
    table_toml: TableText = None,
    meter: Meter = None,
) -> ReadBetData:
    """Return a bet file's draft, its paylines in words, and its odds."""
    bet, played_at = own_bet(toml), _table(app_state, table, table_toml, None)
    priced = _own_odds(bet, _table(app_state, table, table_toml, decks), meter).bets[bet.name]
    refusal, note = why_not_playable(bet), None
    if decks not in (None, played_at.decks) and not refusal:
        note = other_decks_note(_own_odds(bet, played_at, None).bets[bet.name], played_at.decks)
    return {
        "name": bet.name,
        "draft": draft_of(bet),
        "has_meter": has_meter(bet),
        "why_not_playable": refusal,
        "table_note": note,
        **worded_bet_data(priced),
    }


class ParSheetData(TypedDict):
    html: str


def make_par_sheet(
    app_state: AppState,
    toml: BetText,
    table: TableName = None,
    decks: Decks = None,
    table_toml: TableText = None,
    meter: Meter = None,
) -> ParSheetData:
    """Return what `baccarat odds --report` writes for a bet file."""
    rules = _table(app_state, table, table_toml, decks)
    return {"html": par_sheet_html(_own_odds(own_bet(toml), rules, meter, removal=True))}


@lru_cache(maxsize=256)
def _full_shoe_edge(bet: Bet, table: Table, meter: str | None) -> Fraction:
    return _own_odds(bet, table, meter).bets[bet.name].house_edge


class ShoeEdgeData(TypedDict):
    name: str
    title: str
    own: bool
    hit_rate: float
    house_edge: float
    full_shoe_edge: float


class UnpricedBetData(TypedDict):
    title: str
    reason: str


class PricedShoeData(TypedDict):
    summary: Summary
    seen: int
    counts: Annotated[list[int], Field("The unseen cards of each value, 0 to 9.")]
    bets: Annotated[list[ShoeEdgeData], Field("Your own, the table's, and then the others.")]
    unpriced: list[UnpricedBetData]


def _bets_to_list(table: Table) -> dict[str, Bet]:
    """Return the table's bets and then the catalogue's, in an order that never changes."""
    bets = {bet.name: bet for bet in table.bets.values()}
    for name, bet in catalogue_for(table, set(Feature)).items():
        bets.setdefault(name, bet)
    return bets


def _own_odds_in_shoe(bet: Bet, table: Table, gone: list[Card], meter: str | None) -> BetOdds:
    if reason := why_not_in_shoe(bet, meter):
        raise BaccaratError(reason, bet)
    return _own_odds(bet, table, meter, gone=gone).bets[bet.name]


def price_shoe(
    app_state: AppState,
    seen: CardsSeen = "",
    toml: BetText | None = None,
    table: TableName = None,
    decks: Decks = None,
    table_toml: TableText = None,
    meter: Meter = None,
) -> PricedShoeData:
    """Return the edge of every catalogue bet, and of your own, after the cards seen."""
    check_length(seen, limits.LONGEST_TEXT)
    rules = _table(app_state, table, table_toml, decks)
    gone = cards_seen(seen, rules.decks)
    listed = _bets_to_list(rules)
    reasons = {name: why_not_in_shoe(bet, None) for name, bet in listed.items()}
    odds = analyse([listed[name] for name in listed if not reasons[name]], table=rules, remove=gone)
    # Each entry is a bet's odds, and whether the bet is the user's own.
    priced = [(found, False) for found in odds.bets.values()]
    unpriced = [
        (listed[name].title, why) for name, why in {**reasons, **odds.unpriced}.items() if why
    ]
    if toml is not None:
        try:
            priced.append((_own_odds_in_shoe(own_bet(toml), rules, gone, meter), True))
        except BaccaratError as error:  # Price the other bets even if this one is not valid yet.
            unpriced.append((_("Your bet"), str(error)))
    bets: list[ShoeEdgeData] = [
        {
            "name": found.bet.name,
            "title": shoe_title(found.bet),
            "own": own,
            "hit_rate": float(found.hit_rate),
            "house_edge": float(found.house_edge),
            "full_shoe_edge": float(_full_shoe_edge(found.bet, rules, meter if own else None)),
        }
        for found, own in sorted(priced, key=lambda entry: not entry[1])
    ]
    return {
        "summary": shoe_summary([found for found, _own in priced]),
        "seen": len(odds.removed),
        "counts": list(odds.counts),
        "bets": bets,
        "unpriced": [{"title": title, "reason": reason} for title, reason in unpriced],
    }


@strict
class TripStake(TypedDict):
    bet: NotRequired[
        Annotated[Name | None, Field("Null for the bet in `toml`.", examples=["banker"])]
    ]
    amount: Money


def price_trip(
    app_state: AppState,
    stakes: Annotated[list[TripStake], Field(min_length=1, max_length=limits.MOST_TRIP_STAKES)],
    coups: Annotated[int, Field(ge=1, le=limits.MOST_TRIP_COUPS, examples=[200])],
    toml: BetText | None = None,
    table: TableName = None,
    decks: Decks = None,
    bankroll: Money | None = None,
    table_toml: TableText = None,
) -> PricedTripData:
    """Return what the same stakes on every coup can win or lose, as `baccarat risk` does."""
    rules, most = _table(app_state, table, table_toml, decks), limits.MOST_TRIP_STAKES
    if not 0 < len(stakes) <= most:
        raise BaccaratError(_("Give 1 to {most} stakes, like banker=100.", most=most), stakes)
    whole_number(coups, "coups", 1, limits.MOST_TRIP_COUPS)

    def bet(name: str | None) -> Bet:
        if name is not None:
            return bet_named(name, rules)
        with within(_("Your bet")):
            return own_bet(toml or "")

    placed = [(bet(stake.get("bet")), stake["amount"]) for stake in stakes]
    return trip_data(risk(placed, coups, table=rules, bankroll=bankroll))
