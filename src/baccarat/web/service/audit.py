"""Auditing a hand history that is sent as the body of a request."""

from collections.abc import Sequence
from io import BytesIO
from typing import Annotated, NotRequired

import tomli_w

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet
from baccarat.game.table import Table
from baccarat.history import Ambiguity, Audit, audit
from baccarat.history.report.data import AuditData, audit_data, preview_data
from baccarat.history.report.page import audit_html
from baccarat.history.settings import settings_from
from baccarat.i18n import _, printable, quoted
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.web.app_state import AppState
from baccarat.web.audit_options import (
    AuditQuestionData,
    BetterTableData,
    PreviewData,
    better_table,
    merged_mapping,
    options_named,
    question_data,
    with_choices,
)
from baccarat.web.limits import MOST_OWN_BETS, ProblemData, Refusal

Word = Annotated[str, Field(min_length=1, max_length=255)]
Mappings = Annotated[
    list[str],
    Field("A mapping file's text, or the same as JSON. A later one overrides an earlier one."),
]
BetTexts = Annotated[
    list[str], Field("The text of a bet file, for a bet of your own that the history stakes on.")
]
NameOptions = Annotated[bool, Field("Whether messages may name the options of `baccarat audit`.")]
TryTables = Annotated[
    bool, Field("Whether to look for a table whose pays explain the payout faults.")
]


class AuditResultData(TypedDict):
    audit: AuditData
    html: Annotated[str, Field("What `baccarat audit --report` writes.")]
    preview: PreviewData | None
    mapping_file: Annotated[str, Field("`audit.mapping` as the text of a mapping file.")]
    better_table: Annotated[BetterTableData | None, Field("Looked for only with `try_tables`.")]


class AuditProblemData(ProblemData):
    question: NotRequired[
        Annotated[
            AuditQuestionData | None,
            Field("Present if the file can be read in several ways, or in none."),
        ]
    ]


def _parse_pairs(given: Sequence[str], example: str) -> dict[str, str]:
    """Parse texts like "KEY=VALUE". Refuse an empty key or value, and a key that repeats."""
    parts = (text.partition("=") for text in given)
    pairs = {key.strip(): value.strip() for key, _equals, value in parts}
    if len(pairs) < len(given) or not all([*pairs, *pairs.values()]):
        message = _("{text} is not understood. Write it like {example}.")
        raise BaccaratError(message.format(text=quoted("; ".join(given)), example=example), given)
    return pairs


def _own_bets(texts: Sequence[str]) -> list[Bet]:
    if not texts:
        return []
    # Imported late, because the Lab needs NumPy and the static site fetches that on demand.
    from baccarat.web.own_files import own_bet

    if len(texts) > MOST_OWN_BETS:
        raise BaccaratError(_("At most {most} bets fit at once.", most=MOST_OWN_BETS))
    with within(_("The bet file")):
        return [own_bet(text.removeprefix("\ufeff")) for text in texts]


def audit_history(
    app_state: AppState,
    file: bytes,
    column: Annotated[list[str], Field("`ROLE=NAME`")] = [],
    code: Annotated[list[str], Field("Like `0=P`.")] = [],
    mapping: Mappings = [],
    name: Word | None = None,
    table: Word | None = None,
    encoding: Word | None = None,
    sheet: Word | None = None,
    name_options: NameOptions = True,
    try_tables: TryTables = False,
    bet: BetTexts = [],
) -> AuditResultData:
    """Audit a hand history, as `baccarat audit` does. `name` is only what the report calls it."""
    rules, bets = app_state.table(table), _own_bets(bet)
    columns, codes = _parse_pairs(column, "winner=Result"), _parse_pairs(code, "0=P")
    given = settings_from(merged_mapping(mapping), columns, codes, encoding, sheet)

    def audit_at(table: Table) -> Audit:
        return audit(
            BytesIO(file), table=table, bets=bets, name=name or "history", mapping=given.document()
        )

    if not app_state.audit_lock.acquire(blocking=False):
        raise Refusal(429, "busy", _("Another file is being checked. Try again in a moment."))
    try:
        with options_named(name_options):
            found = audit_at(rules)
            others = app_state.tables.values() if try_tables else ()
            return {
                "audit": audit_data(found),
                "html": audit_html(found),
                "preview": with_choices(
                    preview_data(found), rules, bets, settings_from(found.mapping).codes
                ),
                "mapping_file": tomli_w.dumps(found.mapping),
                "better_table": better_table(found, others, audit_at),
            }
    except Ambiguity as ambiguity:
        question = question_data(ambiguity, given, rules, bets)
        raise Refusal(422, "bad_input", printable(ambiguity, 2000), question=question) from None
    finally:
        app_state.audit_lock.release()
