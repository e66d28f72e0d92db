"""An audit as a notebook shows it."""

from baccarat.history.audit_result import AuditResult
from baccarat.history.report import words
from baccarat.history.report.headline import verdict_sentence
from baccarat.i18n import _, labelled
from baccarat.presentation.notebook import MOST_ROWS, notebook_html
from baccarat.presentation.tables import FigureTable


def audit_summary_html(audit: AuditResult) -> str:
    checks = [list(row) for row in words.checked_rows(audit)]
    findings = [labelled(found.place, found.message) for found in audit.findings[:MOST_ROWS]]
    if len(findings) < audit.faults:
        findings.append(words.unlisted_sentence(audit, len(findings)))
    # The verdict can refer the reader to these notes, under this heading.
    unchecked = [words.note_words(note) for note in audit.notes if note.topic == "unchecked"]
    return notebook_html(
        audit.name,
        verdict_sentence(audit),
        FigureTable([_("Check"), _("Coups"), _("Faults")], checks),
        FigureTable([_("Findings")], [[finding] for finding in findings]),
        FigureTable([_("Not checked")], [[note] for note in unchecked]),
        audit.statistics.message,
    )
