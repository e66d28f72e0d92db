"""Auditing a file."""

from collections.abc import Sequence
from io import BytesIO

import tomli_w

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet
from baccarat.game.table import Table
from baccarat.history import Ambiguity, Audit, audit
from baccarat.history.report.data import audit_data, preview_data
from baccarat.history.report.page import audit_html
from baccarat.history.settings import settings_from
from baccarat.i18n import _, printable, quoted
from baccarat.presentation.data import Json
from baccarat.web.app_state import AppState
from baccarat.web.audit_options import (
    better_table,
    merged_mapping,
    options_named,
    question_data,
    with_choices,
)
from baccarat.web.limits import MOST_OWN_BETS, Refusal


def _meanings(given: Sequence[str], example: str) -> dict[str, str]:
    parts = (text.partition("=") for text in given)
    meanings = {key.strip(): value.strip() for key, _equals, value in parts}
    if len(meanings) < len(given) or not all([*meanings, *meanings.values()]):
        message = _("{text} is not understood. Write it like {example}.")
        raise BaccaratError(message.format(text=quoted("; ".join(given)), example=example), given)
    return meanings


def _own_bets(texts: Sequence[str]) -> list[Bet]:
    if not texts:
        return []
    from baccarat.web.service.lab import own_bet  # The site fetches the Lab only if it is needed.

    if len(texts) > MOST_OWN_BETS:
        raise BaccaratError(_("At most {most} bets fit at once.", most=MOST_OWN_BETS))
    with within(_("The bet file")):
        return [own_bet(text.removeprefix("\ufeff")) for text in texts]


def audit_history(
    app_state: AppState,
    file: bytes,
    column: Sequence[str] = (),
    code: Sequence[str] = (),
    mapping: Sequence[str] = (),
    name: str | None = None,
    table: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    name_options: bool = True,
    try_tables: bool = False,
    bet: Sequence[str] = (),
) -> Json:
    rules, bets = app_state.table(table), _own_bets(bet)
    columns, codes = _meanings(column, "winner=Result"), _meanings(code, "0=P")
    given = settings_from(merged_mapping(mapping), columns, codes, encoding, sheet)

    def audit_at(table: Table) -> Audit:
        return audit(
            BytesIO(file), table=table, bets=bets, name=name or "history", mapping=given.document()
        )

    if not app_state.audit_lock.acquire(blocking=False):
        raise Refusal(429, "busy", _("Another file is being checked. Try again in a moment."))
    try:
        with options_named(name_options):
            found, others = audit_at(rules), app_state.tables.values() if try_tables else ()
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
