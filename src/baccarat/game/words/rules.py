"""The rules of the game and of one table, in words."""

from baccarat.game.drawing import BANKER_DRAWS_UP_TO, NATURALS, decisions
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.table import Table
from baccarat.game.words.bets import line_words
from baccarat.game.words.names import pay_words
from baccarat.i18n import _, any_of, current_language, join_clauses, money, ngettext, prose
from baccarat.languages import language
from baccarat.presentation.widths import aligned, width

BANKER_TOTALS = tuple(total for total in range(10) if total not in NATURALS)
THIRD_CARDS = (None, *range(10))  # None: Player stood.


def banker_draws(banker: int, third: int | None) -> bool:
    """One cell of the drawing chart."""
    return decisions(6 if third is None else 0, banker, third)[1].draws


def drawing_sentences() -> list[str]:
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
    """The drawing chart in one sentence."""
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
    left, stood = _("Banker"), _("none")
    rows = [f"{'':{width(left) + 2}}" + _("Player's third card"), f"{left}  {stood}"]
    rows[1] += "".join(f"{third:3}" for third in range(10))
    for banker in BANKER_TOTALS:
        first, *rest = ("+" if banker_draws(banker, third) else "·" for third in THIRD_CARDS)
        rows.append(
            f"{banker:{width(left)}}  {first:^{width(stood)}}" + "".join(f"{c:>3}" for c in rest)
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


def table_sentences(table: Table) -> list[str]:
    if table.burn == "value":
        burn = _("One card is shown, and as many as its value are burned (10 for a ten or court).")
    else:
        burn = ngettext("{count} card is burned.", "{count} cards are burned.", table.burn)
    ending = {
        "standard": _(
            "If it appears mid-coup, one more coup follows; if before a coup, that is the last."
        ),
        "one-more": _("One more coup follows the one in which it appears."),
        "last": _("The coup in which it appears is the last."),
    }[table.ending]
    rounding = table.rounding
    direction = {
        "down": _("down to a multiple of {unit}"),
        "up": _("up to a multiple of {unit}"),
        "nearest": _("to the nearest multiple of {unit}"),
    }[rounding.direction].format(unit=money(rounding.unit))
    return [
        prose(
            [
                ngettext(
                    "The shoe holds {count} deck.", "The shoe holds {count} decks.", table.decks
                ),
                burn,
            ]
        ),
        prose([_("The cut card has {count} cards behind it.", count=table.cut_card), ending]),
        _("Stakes run from {low} to {high}.", low=money(table.minimum), high=money(table.maximum)),
        *(
            _(
                "On {bet}, from {low} to {high}.",
                bet=table.bets[name].title,
                low=money(low),
                high=money(high),
            )
            for name, (low, high) in table._limits
        ),
        _("Wins are rounded {how}.", how=direction)
        if rounding.of == "win"
        else _("The commission is rounded {how}.", how=direction),
    ]


def pay_lines(table: Table) -> list[str]:
    rows = []
    for name, bet in table.bets.items():
        rows.append(f"{bet.title} ({name})" if bet.title != name else name)
        rows += [
            f"  {aligned(pay_words(line.pays), '>', 10)}  {line_words(line)}" for line in bet.lines
        ]
    return rows


def rule_sections(table: Table) -> dict[str, list[str]]:
    numbered = [f"{n}. {sentence}" for n, sentence in enumerate(drawing_sentences(), 1)]
    return {
        _("Drawing"): [*numbered, "", *chart_lines()],
        _("The shortcut"): shortcut_sentences(),
        _("Table: {name}", name=table.title): table_sentences(table),
        _("Bets and pays"): pay_lines(table),
    }


def describe_rules(table: TableSource = "standard", lang: str | None = None) -> str:
    """The drawing rules, the shortcut, and a table's shoe and pays, in the language `lang`."""
    with language(lang or current_language.get()):
        sections = rule_sections(load_table(table))
        return "\n\n".join("\n".join([title, *lines]) for title, lines in sections.items())
