"""The sentences and tables of an audit that both the terminal and the HTML report show."""

from baccarat.history.audit_result import AuditResult
from baccarat.history.checks.statistics import LEVEL, StatisticalTest, name_of_test
from baccarat.history.findings import Note, Pattern
from baccarat.i18n import _, chance_words, join_clauses, money, number, percent, printable
from baccarat.presentation.tables import FigureTable

LUCK_SHOWN = 15
_SMALLEST_P = 0.0001
_SMALL_P = 0.05  # A p-value up to this is shown with four decimals instead of two.
_ONE_PERCENT = 0.01  # A smaller chance is shown with decimals, or it could round to 0%.


def kind_name(kind: str) -> str:
    """Return the heading for a kind of fault."""
    return {
        "draw": _("Draws"),
        "total": _("Totals"),
        "winner": _("Winners"),
        "multiplier": _("Multipliers"),
        "payout": _("Payouts"),
        "shoe": _("Copies of a card"),
        "duplicate": _("Coup numbers"),
        "unreadable": _("Unreadable"),
    }[kind]


def topics() -> dict[str, str]:
    """Return the heading for each topic that a note can have."""
    return {
        "left_over": _("Not read"),
        "reading": _("How the file was read"),
        "skipped": _("Skipped"),
        "unchecked": _("Not checked"),
        "mention": _("Worth a mention"),
    }


def file_words(audit: AuditResult) -> str:
    """Return the format and the encoding of the file, like "CSV, utf-8"."""
    formats = {"jsonl": "JSON Lines", "list": _("list of results"), "workbook": _("workbook")}
    return ", ".join(
        filter(None, [formats.get(audit.format, audit.format.upper()), audit.encoding])
    )


def checked_rows(audit: AuditResult) -> list[tuple[str, str, str]]:
    """Return a row for each check: its name, how many coups it covered, and its faults."""
    rows = []
    for kind in (*audit.checked, "unreadable"):
        coups = audit.checked.get(kind, audit.coups)
        faults = sum(pattern.count for pattern in audit.patterns if pattern.kind == kind)
        if coups or faults:
            rows.append((kind_name(kind), number(coups), number(faults)))
        else:
            rows.append((kind_name(kind), _("not checked"), "–"))
    return rows


def places_words(what: Note | Pattern) -> str:
    """List the first few places in the file where this applies, and say how many more there are."""
    shown = join_clauses(what.places)
    if more := what.count - len(what.places):
        return _("{places}; and {count} more", places=shown, count=number(more))
    return shown


def note_words(note: Note) -> str:
    return f"{note.message} ({places_words(note)})" if note.places else note.message


def unlisted_sentence(audit: AuditResult, listed: int) -> str:
    return _(
        "The first {listed} of {faults} faults are listed. The counts by cause include them all.",
        listed=number(listed),
        faults=number(audit.faults),
    )


def heading_of_test(test: StatisticalTest) -> str:
    name = name_of_test(test.name)
    return name[0].upper() + name[1:]


def outcome_of_test(test: StatisticalTest) -> str:
    if test.adjusted is None:
        return _("too little data")
    tiny = test.adjusted < _SMALLEST_P
    places = 2 if test.adjusted > _SMALL_P else 4
    p_value = f"p < {number(_SMALLEST_P)}" if tiny else f"p = {number(test.adjusted, places)}"
    outcome = _("unusual") if test.unusual else _("as expected")
    return f"{outcome} ({p_value})"


def luck_grid(audit: AuditResult) -> FigureTable:
    """Return the table that compares what the bettors won with what they should win on average.

    The first row is the whole file. The patrons, dealers and tables with the least likely results
    follow it.
    """
    kinds = {
        "all": _("All"),
        "patron": _("Patron {name}"),
        "dealer": _("Dealer {name}"),
        "table": _("Table {name}"),
    }
    rows = [
        [
            kinds[row.by].format(name=printable(row.name, 40)) + " !" * (row.adjusted < LEVEL),
            money(row.turnover),
            *(money(amount, signed=True) for amount in (row.theoretical, row.actual)),
            chance_words(row.p_value) if row.p_value < _ONE_PERCENT else percent(row.p_value, 0),
        ]
        for row in audit.luck[:LUCK_SHOWN]
    ]
    return FigureTable([_("Luck"), _("Turnover"), _("Theoretical"), _("Actual"), _("Chance")], rows)


def luck_note(audit: AuditResult) -> str:
    return _(
        "A positive amount is a win for the bettors. The chance says how likely it is to end at "
        "least this far from the theoretical win, in this direction. A ! marks a result that stays "
        "unlikely after allowing for the number of comparisons ({count}). It is no proof of "
        "anything, and luck predicts nothing.",
        count=number(len(audit.luck)),
    )


def column_rows(audit: AuditResult) -> list[tuple[str, str]]:
    """Return the name and the meaning of each column. A plain list of results has no columns."""
    several = len({column.sheet for column in audit.columns}) > 1
    return [
        (
            printable(" ".join(f"{f'{c.sheet}: ' if several else ''}{c.name}".split()), 60),
            _("{meaning} (inferred)", meaning=c.meaning) if c.inferred else c.meaning,
        )
        for c in audit.columns
        if audit.format != "list"
    ]
