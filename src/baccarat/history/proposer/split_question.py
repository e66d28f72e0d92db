"""Build the question about where a file's header is, or what separates its cells."""

from collections.abc import Sequence

from baccarat.history.ambiguity import Ambiguity, Offer, preview_of
from baccarat.history.cells.words import NONE
from baccarat.history.proposer.candidate import Candidate
from baccarat.history.proposer.inference_notes import codes_words
from baccarat.history.proposer.questions import MOST_OFFERS
from baccarat.i18n import _, join_clauses, labelled, quoted


def _describe(reading: Candidate, *, with_separator: bool) -> str:
    grid = reading.sample.grid
    header, separator = grid.settings.header, grid.settings.separator
    parts = [_("no header") if header == NONE else _("the header in row {row}", row=header)]
    if with_separator:
        parts.append(labelled(_("the separator"), quoted(separator)))
    parts += [labelled(grid.quoted_names(use.columns), use.meaning) for use in reading.uses]
    return join_clauses([*parts, codes_words(reading.codes)] if reading.codes else parts)


def question_about_splits(readings: Sequence[Candidate]) -> Ambiguity:
    """Offer the best reading of each grid, and then further readings while there is room."""
    best = {reading.sample: reading for reading in reversed(readings)}.values()
    shown = sorted(readings, key=lambda reading: reading not in best)[:MOST_OFFERS]
    several = len({reading.sample.grid.settings.separator for reading in shown}) > 1
    offers = [
        Offer(r.layout().settings(with_unused=True), _describe(r, with_separator=several))
        for r in readings
        if r in shown
    ]
    reason = (
        _("There is more than one way to divide the lines into cells.")
        if several
        else _("The first row may be a header, or it may be a coup.")
    )
    return Ambiguity(reason, offers, preview_of(readings[0].layout()))
