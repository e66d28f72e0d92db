"""`baccarat audit`: checks a hand history against a table's rules, and prints the findings."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from rich.table import Column, Table

from baccarat.cli import exit_status
from baccarat.cli.history_options import add_file, history_source
from baccarat.cli.history_prompts import read_with_prompts
from baccarat.cli.options import add_json
from baccarat.cli.output import grid, print_json, say
from baccarat.cli.progress_bar import progress_bar
from baccarat.history.auditing import Audit, audit
from baccarat.history.report import words
from baccarat.history.report.headline import verdict_sentence
from baccarat.i18n import _, labelled, number, printable, prose
from baccarat.outputs import HTML, check_output

FINDINGS_SHOWN = 20
_STYLES = {
    "clean": "bold green",
    "faults": "bold red",
    "partial": "bold yellow",
    "unchecked": "bold yellow",
}


def configure(parser: ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "--report", type=Path, metavar=_("FILE"), help=_("also write the audit as an HTML page")
    )
    add_json(parser)


def run(args: Namespace) -> int:
    source, name = history_source(args.file)
    if args.report:
        check_output(args.report, HTML)

    def check(options: dict[str, Any]) -> Audit:
        with progress_bar(_("Checking")) as progress:
            bets = args.bet or ()
            return audit(
                source, table=args.table, bets=bets, name=name, progress=progress, **options
            )

    result = read_with_prompts(args, args.file, check)
    if args.save_mapping:
        result.save_mapping(args.save_mapping)
    if args.report:
        result.write_report(args.report)
    if args.json:
        print_json(result.to_dict())
    else:
        _show(result)
    return exit_status.FAULTS_FOUND if result.faults else 0


def _section(heading: str, lines: list[str]) -> None:
    """Print a heading and a bulleted list, or nothing if the list is empty."""
    if lines:
        say()
        say(heading, style="bold")
        for line in lines:
            item = Table.grid(Column(no_wrap=True), Column(overflow="fold"))
            item.add_row("- ", line)
            say(item)


def _show(result: Audit) -> None:
    opening = _(
        "{name} ({format}), under the rules of the table {table}",
        name=printable(result.name),
        format=words.file_words(result),
        table=result.table.title,
    )
    say(opening, style="bold")
    if columns := words.column_rows(result):
        say("", grid([_("Column"), _("Understood as")], columns, words=2))
    for topic, heading in words.topics().items():
        _section(heading, [words.note_words(n) for n in result.notes if n.topic == topic])
    say("", grid([_("Check"), _("Coups"), _("Faults")], words.checked_rows(result)))

    listed = [labelled(f.place, f.message) for f in result.findings[:FINDINGS_SHOWN]]
    if len(listed) < result.faults:
        more = _("--report and --json list up to {count}.", count=number(len(result.findings)))
        listed.append(prose([words.unlisted_sentence(result, len(listed)), more]))
    _section(_("Findings"), listed)
    causes = [f"{number(p.count)} × {p.message} [{words.places_words(p)}]" for p in result.patterns]
    _section(_("Faults by cause"), causes)
    tests = [
        labelled(words.heading_of_test(test), words.outcome_of_test(test))
        for test in result.statistics.tests
    ]
    _section(_("Statistics"), [*tests, result.statistics.message])
    if result.luck:
        say("", grid(*words.luck_grid(result)), words.luck_note(result))
    say()
    say(verdict_sentence(result), style=_STYLES[result.verdict])
