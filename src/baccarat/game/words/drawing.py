"""Describing the drawing rules in words, and as a chart of when Banker draws."""

from baccarat.game.drawing import BANKER_DRAWS_UP_TO, BANKER_TOTALS, THIRD_CARDS, banker_draws
from baccarat.i18n import _, any_of, join_clauses
from baccarat.presentation.widths import width


def drawing_sentences() -> list[str]:
    """Return the drawing rules in words. The lessons pick these sentences by their index."""
    return [
        _(
            "An ace counts 1, two to nine their face, tens and court cards 0. A hand's total is "
            "the last digit of its sum. The higher total wins."
        ),
        _("The first four cards go Player, Banker, Player, Banker."),
        _("A two-card 8 or 9 on either side is a natural, and nobody draws."),
        _("Player draws on 0–5 and stands on 6–7."),
        _("When Player stands, Banker draws on 0–5."),
        _("When Player draws, the value of that third card decides for Banker."),
    ]


def chart_sentence() -> str:
    """Return the whole chart as one sentence."""
    against = (
        _(
            "on 0–{limit} against {values}",
            limit=limit,
            values=any_of(v for v, drawn in enumerate(BANKER_DRAWS_UP_TO) if drawn == limit),
        )
        for limit in sorted(set(BANKER_DRAWS_UP_TO))
    )
    return _("Banker then draws {cases}.", cases=join_clauses(against))


def chart_lines() -> list[str]:
    """Return the chart as lines of text for the terminal."""
    heading, stood = _("Banker"), _("none")
    rows = [f"{'':{width(heading) + 2}}" + _("Player's third card"), f"{heading}  {stood}"]
    rows[1] += "".join(f"{third:3}" for third in range(10))
    for banker in BANKER_TOTALS:
        first, *rest = ("+" if banker_draws(banker, third) else "·" for third in THIRD_CARDS)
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
