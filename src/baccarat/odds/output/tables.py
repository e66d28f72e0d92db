"""Exact odds as sentences and tables, which the terminal and the par sheet share."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from baccarat.game.bets import has_meter
from baccarat.game.words.bets import length_words, line_pay_words, line_words
from baccarat.game.words.explanations import printed_sentence
from baccarat.game.words.names import faces, pay_words, side_name
from baccarat.i18n import _, money, ngettext, number, percent, prose
from baccarat.odds.known_cards import known_words
from baccarat.odds.results import BetOdds, LineOdds, Odds
from baccarat.presentation.results import net_words, share_words
from baccarat.presentation.tables import FigureTable

VALUE_LABELS = ("10–K", "A", *"23456789")
# A longer exact fraction, as a streak has, would fill several lines. The JSON always has it.
_LONGEST_FRACTION_SHOWN = 60


def shoe_words(odds: Odds) -> str:
    known = (
        " " + _("The next cards are {cards}.", cards=known_words(odds.known)) if odds.known else ""
    )
    printed = [printed_sentence(at, card) for at, card in enumerate(odds._table.printed) if card]
    return " ".join([_cards_words(odds), *printed]) + known


def _cards_words(odds: Odds) -> str:
    if odds.decks == "infinite":
        return _("An infinite shoe.")
    cards = number(sum(odds.counts))
    if odds.decks is None:
        counts = ", ".join(map(str, odds.counts))
        return _("{cards} cards, by value from 0 to 9: {counts}.", cards=cards, counts=counts)
    decks = ngettext("{count} deck", "{count} decks", odds.decks)
    if odds.removed:
        message = _("{decks} less {removed}: {cards} cards.")
        return message.format(decks=decks, removed=faces(odds.removed), cards=cards)
    return _("{decks}: {cards} cards.", decks=decks, cards=cards)


def average_sentence(priced: BetOdds) -> str:
    if priced.bet.fee:
        message = _("On average, for every 100 spent on {bet} in stakes and fees, {result}.")
    else:
        message = _("On average, for every 100 staked on {bet}, {result}.")
    return message.format(bet=priced.bet.title, result=net_words(-100 * priced.house_edge))


def bet_summary(priced: BetOdds) -> str:
    wins = _("The chance that the bet wins is {chance}.", chance=share_words(priced.hit_rate))
    return prose([average_sentence(priced), wins])


def odds_summary(odds: Odds) -> list[str]:
    """Return sentences on the best and the worst bet, or on each bet if their edges are equal."""
    bets = list(odds.bets.values())
    if len({priced.house_edge for priced in bets}) < 2:
        return list(map(bet_summary, bets))
    # A bet whose meter is not given has no edge to compare with the others'.
    if lacks_meter := [priced for priced in bets if has_meter(priced.bet) and priced.meter is None]:
        others = {name: one for name, one in odds.bets.items() if one not in lacks_meter}
        return odds_summary(replace(odds, bets=others))
    best = min(bets, key=lambda priced: priced.house_edge)
    worst = max(bets, key=lambda priced: priced.house_edge)
    return [
        prose([average_sentence(best), _("No bet here does better.")]),
        prose([average_sentence(worst), _("No bet here does worse.")]),
    ]


def outcomes_grid(odds: Odds) -> FigureTable:
    rows = [
        [side_name(side), number(odds.ways[side]), percent(chance, 4)]
        for side, chance in odds.probabilities.items()
    ]
    rows.append([_("All"), number(odds.total_ways), percent(1, 4)])
    return FigureTable([_("Result"), _("Ways"), _("Probability")], rows)


def bet_figures(priced: BetOdds) -> dict[str, str]:
    resolved = priced.house_edge_resolved
    return {
        _("House edge"): percent(priced.house_edge, 4),
        _("Per resolved bet"): "–" if resolved is None else percent(resolved, 4),
        _("Hit rate"): percent(priced.hit_rate, 4),
        _("Standard deviation"): number(priced.standard_deviation, 4),
    }


def more_figures(priced: BetOdds) -> dict[str, str]:
    return {
        _("Return to player"): percent(priced.return_to_player, 4),
        _("Variance"): number(priced.variance, 4),
        _("Largest pay"): pay_words(priced.largest_pay),
        _("Largest liability"): money(priced.largest_liability),
    }


def decks_grid(odds: Odds) -> FigureTable:
    """Return the house edges of the bets side by side, with a column for each shoe."""
    shoes = [odds, *odds.compared]
    headings = [_decks_words(shoe) for shoe in shoes]
    # Match the bets themselves and not their names. A table may call its own variant "banker",
    # while the compared shoes list that bet under the variant's name.
    edges = [{priced.bet: priced.house_edge for priced in shoe.bets.values()} for shoe in shoes]
    rows = [
        [name, *(percent(edge[priced.bet], 4) if priced.bet in edge else "–" for edge in edges)]
        for name, priced in odds.bets.items()
    ]
    return FigureTable([_("House edge"), *headings], rows)


def _decks_words(odds: Odds) -> str:
    if odds.decks == "infinite":
        return "∞"
    if odds.decks is None or odds.removed:
        return _("This shoe")
    return ngettext("{count} deck", "{count} decks", odds.decks)


def target_sentences(priced: BetOdds, edge: Fraction) -> list[str]:
    """Return a sentence for each payline on the pay that would give the house edge `edge`."""
    sentences = []
    for place, line in enumerate(priced.lines[:-1], 1):
        pay, shown = priced.pay_for(place, edge), {"line": place, "edge": percent(edge, 4)}
        if pay is None or pay < 0 <= line.pays:
            sentences.append(_("No win on line {line} alone gives an edge of {edge}.", **shown))
        else:
            message = _("For an edge of {edge}, line {line} alone pays {pays} to 1.")
            sentences.append(message.format(pays=number(pay, 4), **shown))
    return sentences


def bets_grid(bets: Mapping[str, BetOdds]) -> FigureTable:
    """Return a table with a row of figures for each bet. There must be at least one bet."""
    figures = {name: bet_figures(priced) for name, priced in bets.items()}
    headings = [_("Bet"), *next(iter(figures.values()))]
    return FigureTable(headings, [[name, *row.values()] for name, row in figures.items()])


def line_description(line: LineOdds) -> str:
    return length_words(line.length) if line.length else line_words(line.line)


def line_pay(line: LineOdds) -> str:
    return line_pay_words(line.line) if line.line else pay_words(line.pays)


def lines_grid(priced: BetOdds, *, wide: bool = False) -> FigureTable:
    rows = [
        [
            line_description(line),
            line_pay(line),
            number(line.ways),
            number(line.probability, 8),
            number(line.contribution, 8, signed=True),
            "–" if line.break_even is None else number(line.break_even, 4),
        ]
        for line in priced.lines
    ]
    headings = [_("When"), _("Pays"), _("Ways"), _("Probability"), _("Return"), _("Fair pay")]
    if wide:
        headings.insert(4, _("1 in"))
        for row, line in zip(rows, priced.lines, strict=True):
            row.insert(4, "–" if line.one_in is None else number(line.one_in, 1))
    if priced.bet.streak:  # The ways of many coups together have far too many digits to show.
        for row in (headings, *rows):
            del row[2]
    return FigureTable(headings, rows)


def effect_words(effect: Fraction | None) -> str:
    return "–" if effect is None else number(effect * 100, 5, signed=True)


def removal_title() -> str:
    return _("Effects of removal: change in expected value, in percentage points")


def removal_grid(priced: BetOdds) -> FigureTable:
    effects = zip(VALUE_LABELS, priced.removal or (), strict=True)
    return FigureTable([_("Card removed"), _("Effect")], [[v, effect_words(e)] for v, e in effects])


def fair_pay_note() -> str:
    return _("The fair pay is the pay, to one, at which that line alone makes the bet break even.")


def value_words(priced: BetOdds) -> str:
    decimal = number(priced.expected_value, 8, signed=True)
    if len(str(priced.expected_value)) > _LONGEST_FRACTION_SHOWN:
        return _("Expected value: {decimal}.", decimal=decimal)
    return _(
        "Expected value: {fraction}, or {decimal}.",
        fraction=priced.expected_value,
        decimal=decimal,
    )
