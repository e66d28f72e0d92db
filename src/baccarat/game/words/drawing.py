"""Describing the drawing rules in words, and as a chart of when Banker draws."""

from typing import NamedTuple

from baccarat.game.drawing import BANKER_TOTALS, THIRD_CARDS, Chart, banker_draws
from baccarat.i18n import _, any_of, join_clauses
from baccarat.presentation.widths import width


def totals_words(low: int, high: int) -> str:
    """Return a range of totals, like "0–5", or just the total if there is only one."""
    return str(low) if low == high else f"{low}–{high}"


def player_rule_sentence(limit: int) -> str:
    """State Player's rule. `limit` is the highest total that draws."""
    highest = max(BANKER_TOTALS)
    draws = totals_words(0, limit)
    if limit == highest:
        return _("Player draws on {draws}, and stands only when there is a natural.", draws=draws)
    stands = totals_words(limit + 1, highest)
    return _("Player draws on {draws} and stands on {stands}.", draws=draws, stands=stands)


def player_stood_sentence(limit: int) -> str:
    """State Banker's rule for when Player has stood. `limit` is the highest total that draws."""
    return _("When Player stands, Banker draws on {draws}.", draws=totals_words(0, limit))


class DrawingSentences(NamedTuple):
    """The drawing rules in words, in the order in which they are listed."""

    totals: str
    order: str
    natural: str
    player: str
    player_stood: str
    player_drew: str


def drawing_sentences(chart: Chart) -> DrawingSentences:
    return DrawingSentences(
        totals=_(
            "An ace counts 1, two to nine their face, tens and court cards 0. A hand's total is "
            "the last digit of its sum. The higher total wins."
        ),
        order=_("The first four cards go Player, Banker, Player, Banker."),
        natural=_("A two-card 8 or 9 on either side is a natural, and nobody draws."),
        player=player_rule_sentence(chart.player),
        player_stood=player_stood_sentence(chart.banker),
        player_drew=_("When Player draws, the value of that third card decides for Banker."),
    )


def chart_sentence(chart: Chart) -> str:
    """Return the whole chart as one sentence."""
    against = (
        _(
            "on 0–{limit} against {values}",
            limit=limit,
            values=any_of(v for v, drawn in enumerate(chart.against) if drawn == limit),
        )
        for limit in sorted(set(chart.against))
    )
    return _("Banker then draws {cases}.", cases=join_clauses(against))


def chart_lines(chart: Chart) -> list[str]:
    """Return the chart as lines of text for the terminal."""
    heading, stood = _("Banker"), _("none")
    rows = [f"{'':{width(heading) + 2}}" + _("Player's third card"), f"{heading}  {stood}"]
    rows[1] += "".join(f"{third:3}" for third in range(10))
    for banker in BANKER_TOTALS:
        first, *rest = ("+" if banker_draws(banker, third, chart) else "·" for third in THIRD_CARDS)
        rows.append(
            f"{banker:{width(heading)}}  {first:^{width(stood)}}" + "".join(f"{c:>3}" for c in rest)
        )
    return [*rows, _("+ Banker draws   · Banker stands")]


def shortcut_sentences() -> list[str]:
    return [
        _(
            "Take the value of Player's third card, less 10 if it is 8 or 9. Halve it, rounding "
            "toward zero, and add 3. Banker draws if its total is at most that."
        ),
        _(
            "Two common versions are wrong. Rounding down gives 2 for a nine, where 3 is right. "
            "Turning negatives into zero gives 3 for an eight, where 2 is right."
        ),
    ]
