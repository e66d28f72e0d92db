"""The Lab: building a bet, the edges in a part-dealt shoe, and the risk of a trip.

An "own bet" is one that the user wrote, sent as the text of a bet file. A draft is such a bet in
the form that the page's menus hold. Nothing is stored.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NotRequired

from baccarat.errors import BaccaratError, whole_number, within
from baccarat.game.bets import Bet
from baccarat.game.cards import MOST_DECKS
from baccarat.game.files.bet_drafts import DraftData, Name, draft_of, draft_text
from baccarat.game.files.bet_format import MOST_GROUPS, build_bet
from baccarat.game.files.bets import load_bet
from baccarat.game.files.documents import DEFAULT_NAME, parse_toml
from baccarat.game.files.locating import built_in
from baccarat.game.table import Table
from baccarat.game.table_bets import catalogue_for, with_bets
from baccarat.game.words.menus import MenuData, condition_menus, group_menus
from baccarat.history.rules.bet_names import BetNames
from baccarat.i18n import LANGUAGES, _, number, quoted
from baccarat.languages import language
from baccarat.odds import analyse, risk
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
from baccarat.web.lab_words import other_decks_note, shoe_summary
from baccarat.web.service.arguments import BetText, Money, TableName, Text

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


def _check_length(text: str, most: int) -> None:
    """Check here what the server checks from the annotations, since the site's worker does not."""
    if len(text) > most:
        raise BaccaratError(_("Here a text may have at most {most} characters.", most=number(most)))


def _check_lines(lines: Sequence[object]) -> None:
    if len(lines) > limits.MOST_OWN_LINES:
        message = _("Here a bet may have at most {most} paylines.", most=limits.MOST_OWN_LINES)
        raise BaccaratError(message, lines)


def own_bet(toml: str) -> Bet:
    """Parse a bet file, and refuse a bet that is over the API's limits."""
    _check_length(toml, limits.LONGEST_BET_FILE)
    bet = build_bet(parse_toml(toml), DEFAULT_NAME)
    _check_lines(bet.lines)
    on_ranks = sum(fact.endswith("_ranks") for line in bet.lines for fact, _values in line.when)
    if on_ranks > limits.MOST_RANK_CONDITIONS:
        message = _("Here a bet may have at most {most} conditions on ranks.")
        raise BaccaratError(message.format(most=limits.MOST_RANK_CONDITIONS), toml)
    return bet


def _table(app_state: AppState, name: str | None, decks: int | None) -> Table:
    """Return the table with this many decks. Do not deal from it: its cut card may not fit."""
    table = app_state.table(name)
    if decks is None:
        return table
    return replace(table, decks=whole_number(decks, "decks", 1, MOST_DECKS))


def _check_not_disguised(bet: Bet, table: Table) -> None:
    """Refuse a bet that has a known bet's name or title but different paylines.

    An audit would mistake it for the known bet by its name, and a player by its title.
    """
    namesake = BetNames(table, {}).find(f"bet_{bet.name}")
    if namesake and namesake.lines != bet.lines:
        message = _(
            "The name {name} stands for the bet {title}, whose paylines are different. Give your "
            "bet a name of its own."
        )
        raise BaccaratError(message.format(name=quoted(bet.name), title=quoted(namesake.title)))
    titles = _titles(bet)
    known = (*table.bets.values(), *map(load_bet, built_in("bets")))
    alike = [other for other in known if titles & _titles(other)]
    if alike and all(other.lines != bet.lines for other in alike):
        message = _(
            "The bet {title} already exists, and its paylines are different. Give your bet a "
            "title of its own."
        )
        raise BaccaratError(message.format(title=quoted(alike[0].title)))


def _in_every_language(words: Callable[[], str]) -> dict[str, str]:
    """Call `words` in each language, because the user can switch the page's language later."""
    found = {}
    for code in LANGUAGES:
        with language(code):
            found[code] = words()
    return found


def _titles(bet: Bet) -> set[str]:
    return set(_in_every_language(lambda: bet.title.casefold()).values())


def with_own_bet(table: Table, toml: str) -> Table:
    """Return the table with the user's bet added as a side bet."""
    bet = own_bet(toml)
    _check_not_disguised(bet, table)
    # The table will show the bet's odds, so fail now if it is too complex to price.
    analyse([bet], table=table)
    return with_bets(table, [bet])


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


def get_menus(app_state: AppState) -> MenusData:
    """Return everything that a payline can ask, with the values to choose from."""
    most: LabLimitsData = {
        "decks": MOST_DECKS,
        "lines": limits.MOST_OWN_LINES,
        "has": MOST_GROUPS,
        "stakes": limits.MOST_TRIP_STAKES,
        "coups": limits.MOST_TRIP_COUPS,
    }
    return {"when": condition_menus(), "has": group_menus(), "most": most}


class BetFileData(TypedDict):
    toml: str


def copy_bet(app_state: AppState, name: str) -> BetFileData:
    """Return a catalogue bet as a file to start from, renamed `my-NAME`."""
    table = app_state.table(None)
    bet = load_bet(name) if name in built_in("bets") else bet_named(name, table)
    # Rename the copy, because an edited bet cannot be played under the original's name or title.
    title = _in_every_language(lambda: _("My {title}", title=bet.title))
    own = {"name": f"my-{bet.name}", "title": title}
    return {"toml": draft_text({**draft_of(bet), **own})}


class DraftFaultData(TypedDict):
    field: Annotated[str, Field("The path of the faulty field.", examples=["lines.0.when.winner"])]
    message: str


class WrittenBetData(BetFileData):
    faults: Annotated[
        list[DraftFaultData], Field("Why the draft is not a valid bet, in the menus' words.")
    ]


def write_bet(app_state: AppState, draft: DraftData) -> WrittenBetData:
    """Write a draft as a bet file, even one that has faults."""
    _check_lines(draft["lines"])
    toml, faults = draft_text(draft), draft_faults(draft)
    if not faults:
        try:
            own_bet(toml)
        except BaccaratError as error:  # The bet is valid, but over one of the Lab's limits.
            faults = [("lines", str(error))]
    return {"toml": toml, "faults": [{"field": path, "message": words} for path, words in faults]}


class ReadBetData(WordedBetData):
    draft: DraftData
    table_note: Annotated[
        str | None,
        Field("The bet's edge with the table's number of decks, if it was priced with another."),
    ]


def read_bet(
    app_state: AppState, toml: BetText, table: TableName = None, decks: Decks = None
) -> ReadBetData:
    """Return a bet file's draft, its paylines in words, and its odds."""
    bet = own_bet(toml)
    priced = analyse([bet], table=_table(app_state, table, decks)).bets[bet.name]
    played_at, note = app_state.table(table), None
    if decks not in (None, played_at.decks):
        note = other_decks_note(analyse([bet], table=played_at).bets[bet.name], played_at.decks)
    return {"draft": draft_of(bet), "table_note": note, **worded_bet_data(priced)}


class ParSheetData(TypedDict):
    html: str


def make_par_sheet(
    app_state: AppState, toml: BetText, table: TableName = None, decks: Decks = None
) -> ParSheetData:
    """Return what `baccarat odds --report` writes for a bet file."""
    odds = analyse([own_bet(toml)], table=_table(app_state, table, decks), removal=True)
    return {"html": par_sheet_html(odds)}


@lru_cache(maxsize=256)
def _full_shoe_edge(bet: Bet, decks: int) -> Fraction:
    return analyse([bet], decks=decks).bets[bet.name].house_edge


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


def price_shoe(
    app_state: AppState,
    seen: CardsSeen = "",
    toml: BetText | None = None,
    table: TableName = None,
    decks: Decks = None,
) -> PricedShoeData:
    """Return the edge of every catalogue bet, and of your own, after the cards seen."""
    _check_length(seen, limits.LONGEST_TEXT)
    rules = _table(app_state, table, decks)
    gone = cards_seen(seen, rules.decks)
    # List the table's bets first. The order is fixed, so that rows do not move as cards are typed.
    on_table = [bet.name for bet in rules.bets.values() if bet.name in built_in("bets")]
    names = dict.fromkeys([*on_table, *catalogue_for(rules, ())])
    odds = analyse(list(map(load_bet, names)), table=rules, remove=gone)
    # Each entry is a bet's odds, and whether the bet is the user's own.
    priced = [(found, False) for found in odds.bets.values()]
    unpriced = [(load_bet(name).title, reason) for name, reason in odds.unpriced.items()]
    if toml is not None:
        try:
            mine = analyse([own_bet(toml)], table=rules, remove=gone)
            priced += [(found, True) for found in mine.bets.values()]
            unpriced += [(_("Your bet"), reason) for reason in mine.unpriced.values()]
        except BaccaratError as error:  # Price the other bets even if this one is not valid yet.
            unpriced.append((_("Your bet"), str(error)))
    bets: list[ShoeEdgeData] = [
        {
            "name": found.bet.name,
            "title": found.bet.title,
            "own": own,
            "hit_rate": float(found.hit_rate),
            "house_edge": float(found.house_edge),
            "full_shoe_edge": float(_full_shoe_edge(found.bet, rules.decks)),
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
) -> PricedTripData:
    """Return what the same stakes on every coup can win or lose, as `baccarat risk` does."""
    rules, most = _table(app_state, table, decks), limits.MOST_TRIP_STAKES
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
