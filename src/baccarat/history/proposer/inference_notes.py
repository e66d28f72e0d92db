"""Tell the user what was inferred about a file, apart from the roles of its columns."""

from collections.abc import Iterator

from baccarat.game.words.names import side_name
from baccarat.history.cells.numbers import decimal_mark
from baccarat.history.cells.words import BOTH, FAULT, NONE, VOID, Codes
from baccarat.history.columns.layout import CARD_ROLES, PAYMENTS, TOTALS, WINS
from baccarat.history.proposer.candidate import Candidate
from baccarat.history.proposer.card_styles import style_notes
from baccarat.i18n import _, quoted


def codes_words(codes: Codes) -> str:
    """Write codes for people, like “0” = Player, “1” = Banker."""
    others = {VOID: _("a void coup"), FAULT: _("a fault"), NONE: _("none"), BOTH: _("both")}
    return ", ".join(f"{quoted(w)} = {others.get(m) or side_name(m)}" for w, m in codes.items())


def inference_notes(reading: Candidate) -> Iterator[str]:
    sample, layout = reading.sample, reading.layout()
    yield from style_notes(layout)
    if learnt := {w: m for w, m in reading.codes.items() if w not in sample.settings.codes}:
        yield _("The coups show what the file's words mean: {codes}.", codes=codes_words(learnt))
    if reading.newest_first:
        yield _("The newest coup comes first.")
    if not reading.uses_of("winner", "results", *CARD_ROLES, *TOTALS, *WINS):
        yield _("The winner follows from the side that was backed and how the bet ended.")
    for use in reading.uses_of("running_net"):
        name = sample.grid.quoted_names(use.columns)
        yield _("The column {name} is read as a running total.", name=name)
    columns = (sample.columns[c] for c in layout.columns("stake", "stake_on", *PAYMENTS))
    if not sample.decimal_mark and any("" in map(decimal_mark, c.values) for c in columns):
        yield _("Amounts like 1,000 and 1.000 are read as a thousand.")
