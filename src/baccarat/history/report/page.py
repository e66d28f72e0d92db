"""Render an audit as one HTML page, which has no scripts and loads nothing from elsewhere."""

from pathlib import Path

from baccarat.game.words.names import side_letter, side_name
from baccarat.history.audit_result import AuditResult
from baccarat.history.checks.statistics import StatisticalTest
from baccarat.history.findings import naming_options
from baccarat.history.report import words
from baccarat.history.report.headline import verdict_sentence
from baccarat.i18n import _, number, printable
from baccarat.presentation import html
from baccarat.presentation.charts import bar_chart
from baccarat.presentation.svg import BLUE, FELT, GREEN, RED
from baccarat.roads import Roads

STYLE = html.STYLE + Path(__file__).with_name("audit.css").read_text(encoding="utf-8")
_SIDE_COLOURS = {"player": BLUE, "banker": RED, "tie": GREEN}
_LARGE_COUNT = 1000  # From this expected count on, a test's figures are shown without a decimal.


def _label(test: StatisticalTest, key: str) -> str:
    if test.name == "independence":
        return " → ".join(map(side_letter, key.split("-")))
    return side_name(key) if test.name == "results" else key.replace("T", "10")


def _figures(test: StatisticalTest) -> dict[str, object]:
    """Return what the template shows of one test: its outcome, its counts and a chart."""
    labels = [_label(test, key) for key in test.observed]
    gaps = [count - test.expected[key] for key, count in test.observed.items()]
    places = 1 if max(test.expected.values(), default=0) < _LARGE_COUNT else 0
    shown = [number(round(gap, places), places, signed=True) for gap in gaps]
    colours = [_SIDE_COLOURS.get(key, FELT) for key in test.observed]
    return {
        "heading": words.heading_of_test(test),
        "outcome": words.outcome_of_test(test),
        "unusual": test.unusual,
        "labels": labels,
        "observed": [number(count) for count in test.observed.values()],
        "expected": [number(mean, places) for mean in test.expected.values()],
        "chart": any(test.observed.values())
        and bar_chart(_("More or fewer than expected"), labels, gaps, shown, colours),
    }


def audit_html(audit: AuditResult) -> str:
    return html.render(
        "history/report/audit.html",
        style=STYLE,
        audit=audit,
        headline=verdict_sentence(audit),
        words=words,
        printable=printable,
        tests=[_figures(test) for test in audit.statistics.tests],
        naming_options=naming_options.get(),
        shoes=[(shoe.name, Roads(shoe.results), shoe.coups) for shoe in audit._drawn],
    )
