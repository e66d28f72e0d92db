"""Describing a table's rules in words, as `baccarat rules` prints them."""

from fractions import Fraction

from baccarat.game.drawing import has_shortcut
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.multipliers import Weights
from baccarat.game.table import Table
from baccarat.game.words.bets import pay_rows, terms_sentences
from baccarat.game.words.choices import choice_sections
from baccarat.game.words.drawing import chart_lines, drawing_sentences, shortcut_sentences
from baccarat.game.words.explanations import printed_sentence
from baccarat.i18n import _, any_of, current_language, money, ngettext, percent, prose
from baccarat.languages import language
from baccarat.presentation.widths import aligned


def _weights_words(weights: Weights) -> str:
    """Return the numbers that can come, each with its chance unless there is only one."""
    if len(weights) == 1:
        return str(weights[0][0])
    total = sum(weight for _number, weight in weights)
    return any_of(
        _("{number} ({chance})", number=value, chance=percent(Fraction(weight, total)))
        for value, weight in weights
    )


def variant_sentences(table: Table) -> list[str]:
    """Describe the table's printed cards and multipliers. Most tables have neither."""
    sentences = [printed_sentence(place, card) for place, card in enumerate(table.printed) if card]
    if table.multipliers:
        message = _(
            "After the bets close, {cards} of the 52 different cards are drawn, and each gets a "
            "multiplier of {values}. A win is multiplied once for each of its cards that was drawn."
        )
        cards, values = table.multipliers.cards, table.multipliers.values
        sentences.append(message.format(cards=_weights_words(cards), values=_weights_words(values)))
    return sentences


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
        *variant_sentences(table),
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
        rows += [f"  {aligned(pays, '>', 10)}  {when}" for pays, when in pay_rows(bet)]
        rows += [f"  {sentence}" for sentence in terms_sentences(bet)]
    return rows


def rule_sections(table: Table, *, why: bool = False) -> dict[str, list[str]]:
    """Return the lines of each section, by its heading."""
    numbered = [f"{n}. {sentence}" for n, sentence in enumerate(drawing_sentences(table.chart), 1)]
    drawing = {_("Drawing"): [*numbered, "", *chart_lines(table.chart)]}
    if why:
        return drawing | choice_sections(table)
    return drawing | {
        **({_("The shortcut"): shortcut_sentences()} if has_shortcut(table.chart) else {}),
        _("Table: {name}", name=table.title): table_sentences(table),
        _("Bets and pays"): pay_lines(table),
    }


def describe_rules(
    table: TableSource = "standard", lang: str | None = None, *, why: bool = False
) -> str:
    """Describe the drawing rules, and a table's shoe and pays, in the language `lang`.

    With `why`, the rules are followed instead by what each of Banker's moves is worth.
    """
    with language(lang or current_language.get()):
        sections = rule_sections(load_table(table), why=why)
        return "\n\n".join("\n".join([title, *lines]) for title, lines in sections.items())
