"""Supports the choices on the Audit screen: how to read a file, and which table to check it by.

A mapping is a set of saved settings for reading a history. Among them are each column's role (what
it holds, such as "winner") and the codes (what the file's own words for results mean). A preview is
the file's first rows, with the role that was found for each column.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated

from baccarat.errors import BaccaratError, detailed, within
from baccarat.game.bets import Bet
from baccarat.game.files.documents import parse_toml
from baccarat.game.table import Table
from baccarat.history import Ambiguity, Audit
from baccarat.history.ambiguity import (
    AmbiguityContent,
    ColumnHeading,
    MappingData,
    PreviewRows,
    ambiguity_content,
    ambiguity_preview,
)
from baccarat.history.cells.headings import name_key
from baccarat.history.cells.words import Codes, code_word, read_result
from baccarat.history.findings import naming_options
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.settings import OF_A_BET, ROLES, Settings, settings_from
from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.presentation.shapes import Field, TypedDict


@contextmanager
def options_named(named: bool) -> Iterator[None]:
    """Choose whether messages in the block may mention command-line options such as `--column`."""
    token = naming_options.set(named)
    try:
        yield
    finally:
        naming_options.reset(token)


def _document(text: str) -> Json:
    """Parse a mapping, as JSON if it starts with a brace and otherwise as TOML."""
    if not text.lstrip().startswith("{"):
        return parse_toml(text)
    try:
        document: Json = json.loads(text)
        # This rejects a lone surrogate such as \ud800, which JSON allows but UTF-8 cannot encode.
        json.dumps(document, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        message = detailed(_("This is not valid JSON."), error)
        raise BaccaratError(message, text) from None
    return document


def merged_mapping(texts: Iterable[str]) -> Json:
    """Merge mappings that are given as TOML or JSON text. Later ones override earlier ones.

    A text is never treated as a file path, because it comes from a request.
    """
    settings = Settings()
    with within(_("The mapping")):
        for text in texts:
            settings |= settings_from(_document(text.removeprefix("\ufeff")))
    return settings.document()


def _role_words(role: str, bets: BetNames) -> str:
    if role in ROLES:
        return _(ROLES[role])
    if not (parts := OF_A_BET.fullmatch(role)) or not (bet := bets.find(parts["bet_name"])):
        return _("the stake on an unknown bet")
    if parts["role"] == "bet":
        return _("the stake on {bet}", bet=bet.title)
    return f"{_(ROLES[parts['role']])} ({bet.title})"


class PreviewWordData(TypedDict):
    word: Annotated[str, Field("A cell's text, as a key for a mapping's `codes`.")]
    usual: Annotated[str | None, Field("The result that the word means if it is given no code.")]


class PreviewColumnData(ColumnHeading):
    label: Annotated[str, Field("The column's name in a mapping: its heading or its number.")]
    words: Annotated[list[PreviewWordData], Field("The column's distinct words in the preview.")]


class PreviewData(TypedDict):
    """A file's first rows."""

    sheet: str | None
    columns: list[PreviewColumnData]
    rows: list[list[str]]
    roles: Annotated[dict[str, str], Field("The roles to choose from, each in words.")]


def _may_be_altered(shown: str) -> bool:
    """Return whether the preview may have escaped this text (with \\) or shortened it (with …)."""
    return "\\" in shown or "…" in shown


def _words(cells: Iterable[str], codes: Codes) -> list[PreviewWordData]:
    """Return a column's distinct words, as keys for a mapping's `codes`, with their usual meanings.

    Cells that the preview has escaped or shortened are left out, since they differ from the file.
    """
    cell_by_word = {code_word(cell): cell for cell in cells if not _may_be_altered(cell)}
    # For a word that has a code, ignore the codes to find its usual meaning. Other cells need them,
    # because a phrase such as "Red wins 7-6" can contain a coded word.
    return [
        {"word": word, "usual": read_result(cell, {} if word in codes else codes)}
        for word, cell in cell_by_word.items()
        if word
    ]


def with_choices(
    preview: PreviewRows | None,
    table: Table,
    own_bets: Sequence[Bet],
    codes: Codes,
    offered: Iterable[str] = (),
) -> PreviewData | None:
    """Add what the page needs for editing a mapping to a preview.

    Each column gets its words, and a label by which a mapping can refer to it. The preview gets the
    roles to choose from, including the extra roles in `offered`.
    """
    if preview is None:
        return None
    bets, columns = BetNames(table, {bet.name: bet for bet in own_bets}), preview["columns"]
    keys = Counter(name_key(column["name"]) for column in columns)

    def label(name: str, position: int) -> str:
        # Use the position if the name is empty or repeated, has a comma (which separates names in a
        # mapping), or was escaped or shortened for display.
        unique = name and keys[name_key(name)] == 1
        usable = unique and "," not in name and not _may_be_altered(name)
        return name if usable else str(position)

    bet_names = [bet.name for bet in (*table.bets.values(), *own_bets)]
    roles = [
        *ROLES,
        *(f"{role}_{name}" for role in ("bet", "net") for name in bet_names),
        *(column["role"] for column in columns if column["role"]),
        *offered,
    ]
    return {
        "sheet": preview["sheet"],
        "rows": preview["rows"],
        "columns": [
            {
                **column,
                "label": label(column["name"], at + 1),
                "words": _words((row[at] for row in preview["rows"]), codes),
            }
            for at, column in enumerate(columns)
        ],
        "roles": {role: _role_words(role, bets) for role in roles},
    }


class AuditQuestionData(AmbiguityContent):
    preview: PreviewData | None
    given: Annotated[MappingData, Field("The request's settings for reading, as one mapping.")]


def question_data(
    ambiguity: Ambiguity, given: Settings, table: Table, own_bets: Sequence[Bet]
) -> AuditQuestionData:
    """Return the response for a file that can be read in several ways."""
    offered = [role for answer in ambiguity.answers for role in answer.get("columns", ())]
    best = given | settings_from(next(iter(ambiguity.answers), None))
    preview = with_choices(ambiguity_preview(ambiguity), table, own_bets, best.codes, offered)
    return {**ambiguity_content(ambiguity), "preview": preview, "given": given.document()}


def _payout_faults(found: Audit) -> int:
    return sum(pattern.count for pattern in found.patterns if pattern.kind == "payout")


class BetterTableData(TypedDict):
    name: str
    explained: Annotated[int, Field("How many fewer payout faults the suggested table has.")]
    payout_faults: Annotated[int, Field("The number of payout faults at the requested table.")]


def better_table(
    found: Audit, tables: Iterable[Table], audit_at: Callable[[Table], Audit]
) -> BetterTableData | None:
    """Suggest the table whose pays remove the most payout faults, if it removes over half of them.

    `audit_at` audits the same file under another table's rules.
    """
    best, faults = None, _payout_faults(found)
    # A table must leave fewer payout faults than this. It starts at half of them, and falls as
    # better tables are found.
    to_beat = (faults + 1) // 2
    for table in tables:
        if not (faults and to_beat) or table.name == found.table.name:
            continue
        with suppress(BaccaratError):
            other = audit_at(table)
            left = _payout_faults(other)
            # Reject a table that has fewer payout faults only because it checks fewer payouts, or
            # because it has more faults of other kinds.
            checks_as_many = other.checked["payout"] >= found.checked["payout"]
            no_more_other_faults = other.faults - left <= found.faults - faults
            if left < to_beat and checks_as_many and no_more_other_faults:
                best, to_beat = table.name, left
    return {"name": best, "explained": faults - to_beat, "payout_faults": faults} if best else None
