"""Sentences and tables for bets with a fee, multipliers, `offered`, a streak or a meter.

The terminal, the par sheet, a notebook and the Lab share them. An ordinary bet has none.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from baccarat.game.bets import has_meter, is_multiplied
from baccarat.game.words.bets import terms_sentences
from baccarat.i18n import _, chance_words, number, percent, prose
from baccarat.odds.results import BetOdds, LineOdds, TargetWeight
from baccarat.presentation.tables import FigureTable

# With more different multipliers than this, a table would not fit a page, so they go in ranges.
MOST_MULTIPLIER_ROWS = 30


def summary_notes(bets: Mapping[str, BetOdds]) -> list[str]:
    """Return what a reader must know to understand a table of the bets' house edges."""
    notes = []
    if any(priced.bet.fee for priced in bets.values()):
        notes.append(_fee_sentence())
    for name, priced in bets.items():
        if sentences := _assumptions(priced):
            notes.append(_("{name}: {note}", name=name, note=prose(sentences)))
    return notes


def bet_notes(priced: BetOdds) -> list[str]:
    """Return the bet's rules that its paylines do not show, and what its figures mean."""
    notes = [*terms_sentences(priced.bet), *_assumptions(priced)]
    if priced.bet.fee:
        notes += [_fee_sentence(), _("The fee is taken off the return of every line.")]
    if is_multiplied(priced.bet):
        notes.append(_("The returns and the largest pay include the multipliers."))
    return notes


def _fee_sentence() -> str:
    return _("The house edge and the return to player are shares of the stake and fee together.")


def _assumptions(priced: BetOdds) -> list[str]:
    sentences = []
    if priced.bet.offered:
        message = _("The bet is offered on {chance} of coups, and the figures are for those coups.")
        sentences.append(message.format(chance=percent(priced.offered, 4)))
    if priced.bet.streak:
        sentences.append(_("The coups of a streak are taken as independent, each from this shoe."))
    return sentences + meter_sentences(priced)


def meter_sentences(priced: BetOdds) -> list[str]:
    """Say what the meter was taken to hold, and at what size the bet breaks even."""
    if not has_meter(priced.bet):
        return []
    if priced.meter is None:
        size = _("No meter was given, so the lines that pay from it are counted as paying nothing.")
    else:
        size = _("The meter is at {meter} times the stake.", meter=number(priced.meter))
    if (fair := priced.break_even_meter) is None:
        return [size, _("No size of the meter makes the bet break even.")]
    message = _("The bet breaks even when the meter is at {meter} times the stake.")
    return [size, message.format(meter=number(fair, 2))]


def bet_grids(priced: BetOdds) -> list[tuple[str, FigureTable]]:
    """Return the bet's tables of multipliers and of situations, each after its title."""
    grids = []
    for place, line in enumerate(priced.lines, 1):
        if line._multiplier:
            message = _("The multiplier on line {line}, whose mean is {mean}")
            title = message.format(line=place, mean=number(line.mean_multiplier, 4))
            grids.append((title, multipliers_grid(line)))
    if priced.situations:
        grids.append((_("By the totals of the first four cards"), situations_grid(priced)))
    return grids


def multipliers_grid(line: LineOdds) -> FigureTable:
    """Return how often each multiplier comes, among the line's wins and among all bets."""
    headings = [_("Multiplied by"), _("Share of these wins"), _("1 in how many bets")]
    chances = line.multipliers
    rows = defaultdict[int, list[int]](list)
    for multiplier in chances:
        # A range runs from one power of two up to the next.
        in_ranges = len(chances) > MOST_MULTIPLIER_ROWS
        rows[multiplier.bit_length() if in_ranges else multiplier].append(multiplier)
    shares = {_range_words(row): sum(map(chances.__getitem__, row)) for row in rows.values()}
    return FigureTable(
        headings,
        [
            [label, chance_words(float(share)), number(1 / (share * line.probability), 1)]
            for label, share in shares.items()
        ],
    )


def _range_words(multipliers: list[int]) -> str:
    return "–".join(map(number, dict.fromkeys((multipliers[0], multipliers[-1])))) + "×"


def situations_grid(priced: BetOdds) -> FigureTable:
    headings = [_("Player"), _("Banker"), _("Probability"), _("Hit rate"), _("Expected value")]
    rows = [
        [
            *map(number, totals),
            percent(own.offered, 4),
            percent(own.hit_rate, 4),
            number(own.expected_value, 6, signed=True),
        ]
        for totals, own in sorted(priced.situations.items(), key=lambda item: item[0][::-1])
    ]
    return FigureTable(headings, rows)


class WeightSolution(NamedTuple):
    sentence: str
    toml: str | None  # The line to put under `[multipliers]` in a table file.


def weight_solutions(priced: BetOdds, target: Fraction | None) -> list[WeightSolution]:
    """Describe each weight that gives the bet the `target` return, or say that none does."""
    if target is None or priced.target_weights is None:
        return []
    if not priced.target_weights:
        message = _("No change to one weight alone gives a return of {target}.")
        return [WeightSolution(message.format(target=percent(target, 4)), None)]
    solutions = list(map(_weight_solution, priced.target_weights))
    if len(solutions) > 1:
        message = _("Each of these changes alone gives the target return, so make only one.")
        solutions.insert(0, WeightSolution(message, None))
    return solutions


def _weight_solution(solved: TargetWeight) -> WeightSolution:
    if solved.key == "values":
        message = _("Give the multiplier {number} a chance of {chance}.")
    else:
        message = _("Make the number of drawn cards {number} with a chance of {chance}.")
    result = _(
        "This line under [multipliers] gives a return of {share}:",
        share=percent(solved.return_to_player, 4),
    )
    change = message.format(number=solved.number, chance=number(solved.chance, 6))
    weights = ", ".join(f"{key} = {weight}" for key, weight in solved.weights.items())
    return WeightSolution(prose([change, result]), f"{solved.key} = {{ {weights} }}")
