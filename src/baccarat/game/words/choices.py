"""Explaining why Banker's chart is as it is, from what each move is worth."""

from fractions import Fraction
from itertools import count

from baccarat.game.choices import BankerChoice, banker_choices
from baccarat.game.drawing import STANDARD_CHART, Chart
from baccarat.game.printed import Printed
from baccarat.game.table import Table
from baccarat.i18n import _, any_of, ngettext, number, prose
from baccarat.presentation.widths import aligned, width

# Under the standard chart the two moves differ by as little as 0.002. This shows two digits of it.
_PLACES = 4


def worth_words(value: Fraction) -> str:
    return number(value, _PLACES, signed=True)


def summary_sentences(table: Table) -> list[str]:
    choices = banker_choices(table=table)
    if not choices:
        return [_("Every coup at this table is a natural, so Banker never has a move to make.")]
    cells, worse = len(choices), sum(choice.is_exception for choice in choices)
    if table.chart == STANDARD_CHART and not any(table.printed):
        verdict = _(
            "The chart looks arbitrary, but in {better} of its {cells} cells it is simply Banker's "
            "better move. The exceptions are marked with *.",
            better=cells - worse,
            cells=cells,
        )
    elif worse:
        verdict = ngettext(
            "Of the cells that can occur at this table ({cells}), {count} makes Banker take the "
            "worse move. It is marked with *.",
            "Of the cells that can occur at this table ({cells}), {count} make Banker take the "
            "worse move. They are marked with *.",
            worse,
            cells=cells,
        )
    else:
        verdict = _("No cell that can occur at this table makes Banker take the worse move.")
    return [
        verdict,
        _(
            "A move is worth Banker's average result for each unit staked, at even money and "
            "from a full shoe. Banker is taken to know only its own total and Player's third card."
        ),
    ]


def player_sentence(choice: BankerChoice) -> str:
    """Say what Banker can tell about Player's total in one cell of the chart."""
    third, totals = choice.third, any_of(choice._player_totals)
    if third is None:
        return _("Player stood, so it has {totals}.", totals=totals)
    return _("After a third card worth {third}, Player has {totals}.", third=third, totals=totals)


def intuition_sentence(choice: BankerChoice) -> str:
    """Say why the better move is better.

    Standing is worth more than zero exactly when Banker is ahead more often than behind. The tests
    check what each sentence claims, for every size of shoe and for random charts.
    """
    gain = choice.draw - choice.stand
    if choice.stand == -1:
        sentence = _("Banker's {total} is sure to lose, so a card can only help.")
    elif choice.stand == 1:
        sentence = _("Banker's {total} is sure to win, so a card can only hurt.")
    elif gain > 0 and choice.stand < 0:
        sentence = _(
            "Banker's {total} is behind more often than ahead, so it has more to gain from a card "
            "than to lose."
        )
    elif gain > 0 and choice.stand > 0 and choice._rise > 0:
        sentence = _(
            "Banker's {total} is ahead more often than behind, but a card raises that total more "
            "often than it lowers it."
        )
    elif gain > 0:
        sentence = _("Banker's {total} has more to gain from a card than to lose.")
    elif gain == 0:
        sentence = _("Banker's {total} is worth the same with a card as without one.")
    elif choice.stand > 0:
        sentence = _(
            "Banker's {total} is ahead more often than behind, so it has more to lose from a card "
            "than to gain."
        )
    elif choice.stand < 0 and choice._rise < 0:
        sentence = _(
            "Banker's {total} is behind more often than ahead, but a card lowers that total more "
            "often than it raises it."
        )
    else:
        sentence = _("Banker's {total} has more to lose from a card than to gain.")
    return sentence.format(total=choice.banker_total)


def verdict_sentence(choice: BankerChoice) -> str:
    """Say which move is better and by how much, and whether the chart takes it."""
    if not (difference := abs(choice.draw - choice.stand)):
        return _("Neither move is better.")
    # A difference that would be rounded to zero gets more decimals.
    gain = number(
        difference, next(places for places in count(_PLACES) if round(difference, places))
    )
    if choice.draw > choice.stand:
        better = _("Drawing is better by {gain}.", gain=gain)
    else:
        better = _("Standing is better by {gain}.", gain=gain)
    if not choice.is_exception:
        return better
    return prose([better, _("This cell is an exception: the chart takes the other move.")])


def chemin_de_fer_paragraph(chart: Chart, printed: Printed) -> str:
    """Return the remark on the older game, or nothing unless the rules are the standard ones."""
    if chart != STANDARD_CHART or any(printed):
        return ""
    return _(
        "In chemin de fer, the older game, these were choices. Whoever held Player's hand could "
        "draw or stand on 5, and whoever held the bank decided after seeing the third card. If "
        "every card is dealt from a full shoe, Player does best to draw on 5 nine times in eleven, "
        "at random. Banker then does best to follow this chart, but to draw on 6 about three times "
        "in eight when Player has stood. Punto banco fixed the moves, so only the bet is left to "
        "choose."
    )


def _row(choice: BankerChoice) -> list[str]:
    move = _("Draw") if choice._chart_draws else _("Stand")
    return [
        _("none") if choice.third is None else str(choice.third),
        " ".join(map(str, choice._player_totals)),
        worth_words(choice.draw),
        worth_words(choice.stand),
        f"{move} *" if choice.is_exception else move,
    ]


def choice_sections(table: Table) -> dict[str, list[str]]:
    """Return the lines that `baccarat rules --why` prints, by the heading of their section.

    Each of Banker's totals has a table. Its rows are grouped under the sentence from
    `intuition_sentence` that explains them.
    """
    choices = banker_choices(table=table)
    headings = [_("Third card"), _("Player has"), _("If it draws"), _("If it stands"), _("Chart")]
    rows = {choice: _row(choice) for choice in choices}
    widths = [max(map(width, column)) for column in zip(headings, *rows.values(), strict=True)]

    def line(cells: list[str]) -> str:
        return "".join(f"  {text}" for text in map(aligned, cells, "<<>><", widths)).rstrip()

    sections = {_("Why the chart is as it is"): summary_sentences(table)}
    for total in sorted({choice.banker_total for choice in choices}):
        by_intuition: dict[str, list[str]] = {}
        for choice in choices:
            if choice.banker_total == total:
                by_intuition.setdefault(intuition_sentence(choice), []).append(line(rows[choice]))
        lines = sections[_("Banker has {total}", total=total)] = [line(headings)]
        for intuition, cells in by_intuition.items():
            lines += [intuition, *cells]
    remark = chemin_de_fer_paragraph(table.chart, table.printed)
    return sections | ({_("Chemin de fer"): [remark]} if remark else {})
