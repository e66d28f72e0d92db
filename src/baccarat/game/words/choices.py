"""Explaining why Banker's chart is as it is, from what each move is worth."""

from collections.abc import Sequence
from fractions import Fraction

from baccarat.game.choices import BankerChoice, player_totals
from baccarat.game.drawing import BANKER_TOTALS, STANDARD_CHART, Chart, banker_draws
from baccarat.game.printed import NOTHING_PRINTED, Printed
from baccarat.i18n import _, any_of, number, prose
from baccarat.presentation.widths import aligned, width

# The two moves differ by as little as 0.002, and four decimals show two digits of that.
_PLACES = 4


def worth_words(value: Fraction) -> str:
    return number(value, _PLACES, signed=True)


def summary_sentences(choices: Sequence[BankerChoice]) -> list[str]:
    return [
        _(
            "The chart looks arbitrary, but in {better} of its {cells} cells it is simply Banker's "
            "better move. The exceptions are marked with *.",
            better=sum(not choice.is_exception for choice in choices),
            cells=len(choices),
        ),
        _(
            "A move is worth Banker's average result for each unit staked, at even money and "
            "from a full shoe. Banker is taken to know only its own total and Player's third card."
        ),
    ]


def player_sentence(third: int | None) -> str:
    """Say what Banker can tell about Player's total in one column of the chart."""
    totals = any_of(player_totals(third))
    if third is None:
        return _("Player stood, so it has {totals}.", totals=totals)
    return _("After a third card worth {third}, Player has {totals}.", third=third, totals=totals)


def intuition_sentence(choice: BankerChoice) -> str:
    """Say why the better move is better.

    Standing is worth more than zero exactly when Banker is ahead more often than behind. The tests
    check what each sentence claims, in every cell that gets it and for every size of shoe.
    """
    if choice.stand == -1:
        sentence = _("Banker's {total} is sure to lose, so a card can only help.")
    elif choice.stand == 1:
        sentence = _("Banker's {total} is sure to win, so a card can only hurt.")
    elif choice.draw > choice.stand and choice.stand < 0:
        sentence = _(
            "Banker's {total} is behind more often than ahead, so it has more to gain from a card "
            "than to lose."
        )
    elif choice.draw > choice.stand:
        sentence = _(
            "Banker's {total} is ahead more often than behind, but a card raises that total more "
            "often than it lowers it."
        )
    elif choice.stand < 0:
        sentence = _(
            "Banker's {total} is behind more often than ahead, but a card lowers that total more "
            "often than it raises it."
        )
    else:
        sentence = _(
            "Banker's {total} is ahead more often than behind, so it has more to lose from a card "
            "than to gain."
        )
    return sentence.format(total=choice.banker_total)


def verdict_sentence(choice: BankerChoice) -> str:
    """Say which move is better and by how much, and whether the chart takes it."""
    gain = number(abs(choice.draw - choice.stand), _PLACES)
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
    move = _("Draw") if banker_draws(choice.banker_total, choice.third) else _("Stand")
    return [
        _("none") if choice.third is None else str(choice.third),
        " ".join(map(str, player_totals(choice.third))),
        worth_words(choice.draw),
        worth_words(choice.stand),
        f"{move} *" if choice.is_exception else move,
    ]


def choice_sections(choices: Sequence[BankerChoice]) -> dict[str, list[str]]:
    """Return the lines that `baccarat rules --why` prints, by the heading of their section.

    Each of Banker's totals has a table. Its rows are grouped under the sentence from
    `intuition_sentence` that explains them.
    """
    headings = [_("Third card"), _("Player has"), _("If it draws"), _("If it stands"), _("Chart")]
    rows = {choice: _row(choice) for choice in choices}
    widths = [max(map(width, column)) for column in zip(headings, *rows.values(), strict=True)]

    def line(cells: list[str]) -> str:
        return "".join(f"  {text}" for text in map(aligned, cells, "<<>><", widths)).rstrip()

    sections = {_("Why the chart is as it is"): summary_sentences(choices)}
    for total in BANKER_TOTALS:
        by_intuition: dict[str, list[str]] = {}
        for choice in choices:
            if choice.banker_total == total:
                by_intuition.setdefault(intuition_sentence(choice), []).append(line(rows[choice]))
        lines = sections[_("Banker has {total}", total=total)] = [line(headings)]
        for intuition, cells in by_intuition.items():
            lines += [intuition, *cells]
    return sections | {
        _("Chemin de fer"): [chemin_de_fer_paragraph(STANDARD_CHART, NOTHING_PRINTED)]
    }
