"""The user's instructions for reading a file, given as options or in a mapping file.

A *mapping* is these settings saved as TOML, so that other files of the same kind can be read alike.
"""

import re
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from baccarat.errors import BaccaratError, unknown, within
from baccarat.game.files.documents import check_keys, parse_toml, read_text, without_version
from baccarat.history.cells.words import (
    BOTH,
    FAULT,
    NONE,
    VOID,
    Codes,
    code_word,
    read_winner,
    tidy,
)
from baccarat.i18n import N_, _, any_of, quoted
from baccarat.outputs import FileKind, write_output

MAPPING_VERSION = 2
MappingSource: TypeAlias = str | PathLike[str] | Mapping[str, Any]
# One column's name or number, several with commas between, or a list of them.
ColumnNames: TypeAlias = str | Sequence[str]

# Each role that a column can have, with its description for the user.
ROLES = {
    "table": N_("which table or session"),
    "patron": N_("who placed the bet"),
    "dealer": N_("who dealt"),
    "date": N_("which day"),
    "shoe": N_("which shoe"),
    "new_shoe": N_("marks a new shoe"),
    "coup": N_("the coup's number"),
    "player_cards": N_("Player's cards"),
    "banker_cards": N_("Banker's cards"),
    "cards": N_("cards in shoe order"),
    "player_total": N_("Player's total"),
    "banker_total": N_("Banker's total"),
    "winner": N_("the winner"),
    "results": N_("a whole shoe's results"),
    "player_won": N_("marks a win for Player"),
    "banker_won": N_("marks a win for Banker"),
    "tie_won": N_("marks a tie"),
    "player_pair": N_("marks a Player pair"),
    "banker_pair": N_("marks a Banker pair"),
    "pairs": N_("which hands have a pair"),
    "natural": N_("marks a natural"),
    "player_natural": N_("marks a Player natural"),
    "banker_natural": N_("marks a Banker natural"),
    "multipliers": N_("the cards with a multiplier"),
    "bet": N_("which bet was placed"),
    "stake": N_("the stake"),
    "net": N_("the net win or loss"),
    "returned": N_("what was paid back, with the stake"),
    "won": N_("what was won, without the stake"),
    "status": N_("whether a bet won, pushed or lost"),
    "running_net": N_("the running total of wins and losses"),
    "balance": N_("the balance after the coup"),
    "balance_before": N_("the balance before the coup"),
    "ignore": N_("not used"),
}
# A role for one bet, like bet_tie for its stake or net_tie for its net.
OF_A_BET = re.compile("(?P<role>bet|net|returned|won|status)_(?P<bet_name>.+)", re.DOTALL)
# These stand for a tab, any run of spaces, two or more spaces, and no separator at all.
SEPARATOR_NAMES = ("tab", "spaces", "aligned", NONE)


@dataclass(frozen=True, slots=True)
class Settings:
    """`columns` maps a role to its columns, and `codes` maps a word of the file to its meaning."""

    columns: Mapping[str, ColumnNames] = field(default_factory=dict)
    codes: Codes = field(default_factory=dict)
    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None  # One character, or one of `SEPARATOR_NAMES`.
    header: str | None = None  # A row's number, two like "2-3", or "none".

    def __or__(self, later: "Settings") -> "Settings":
        """Merge, with `later` taking precedence. A column that it names loses its earlier role."""
        taken = {str(name) for names in later.columns.values() for name in each_name(names)}
        kept = {
            role: [n for n in each_name(ns) if n not in taken] for role, ns in self.columns.items()
        }
        columns: dict[str, ColumnNames] = {**kept, **later.columns}
        columns["ignore"] = [*kept.get("ignore", ()), *each_name(later.columns.get("ignore", ()))]
        return Settings(
            {role: one_or_list(each_name(names)) for role, names in columns.items() if names},
            {**self.codes, **later.codes},
            later.encoding or self.encoding,
            later.sheet or self.sheet,
            later.separator or self.separator,
            later.header or self.header,
        )

    def options(self) -> str:
        """Return the settings as command-line options, quoted for a shell."""
        given = {"--sheet": self.sheet, "--separator": self.separator, "--header": self.header}
        pairs = [(option, value) for option, value in given.items() if value]
        for role, names in self.columns.items():
            pairs.append(("--column", f"{role}={','.join(each_name(names))}"))
        letters = {word: _LETTERS.get(meaning, meaning) for word, meaning in self.codes.items()}
        if codes := [f"{w.upper() if len(w) == 1 else w}={m}" for w, m in letters.items()]:
            pairs.append(("--codes", ",".join(codes)))
        # A value such as -1=B would be taken for another option if it stood alone.
        words = [w for pair in pairs for w in (["=".join(pair)] if pair[1][0] == "-" else pair)]
        # Double quotes suit Windows too, but a shell expands some signs inside them.
        return " ".join(
            word
            if _NEEDS_NO_QUOTES.fullmatch(word)
            else f'"{word}"'
            if _SAFE_IN_QUOTES.fullmatch(word)
            else shlex.quote(word)
            for word in words
        )

    def document(self) -> dict[str, Any]:
        """Return the settings as the contents of a mapping file."""
        parts = {
            "version": MAPPING_VERSION,
            "encoding": self.encoding,
            "sheet": self.sheet,
            "separator": self.separator,
            "header": int(self.header) if self.header and self.header.isdigit() else self.header,
            "columns": dict(self.columns),
            "codes": {word: str(meaning) for word, meaning in self.codes.items()},
        }
        return {key: value for key, value in parts.items() if value}


_LETTERS = {"player": "P", "banker": "B", "tie": "T"}
_NEEDS_NO_QUOTES, _SAFE_IN_QUOTES = re.compile(r"[\w=,.+-]+"), re.compile(r"[\w=,.+*?/;| -]+")


def each_name(names: ColumnNames) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def one_or_list(names: list[str]) -> ColumnNames:
    return names[0] if len(names) == 1 else names


def _role(given: object) -> str:
    text = str(given).strip()
    plain = re.sub("[ -]", "_", text.lower())
    if plain in (*ROLES, "player", "banker"):
        return plain
    if not OF_A_BET.fullmatch(text):
        opening = _("{name} is not a role for a column.", name=quoted(given))
        raise unknown(opening, given, [*ROLES, "bet_NAME"])
    return text


def _meaning(code: object, meaning: object) -> str:
    word = tidy(str(meaning))
    found = word if word in (VOID, FAULT, NONE, BOTH) else read_winner(word, {})
    if found is None or not tidy(str(code)):
        message = _("The code {code} must stand for P, B or T, or for void, fault, none or both.")
        raise BaccaratError(message.format(code=quoted(f"{code}={meaning}")), code)
    return found


def _separator(given: object) -> str:
    text = {"\t": "tab", r"\t": "tab", " ": "spaces"}.get(str(given), str(given).lower())
    if text in SEPARATOR_NAMES or re.fullmatch(r'[^\w\s"]', text):
        return text
    message = _("{text} is not a separator. Give one sign, such as a semicolon, or {names}.")
    raise BaccaratError(message.format(text=quoted(given), names=any_of(SEPARATOR_NAMES)), given)


def _header(given: object) -> str:
    text = str(given).lower()
    rows = re.fullmatch("([1-9][0-9]{0,2})(?:-([1-9][0-9]{0,2}))?", text)
    if text == NONE or (rows and (not rows[2] or int(rows[2]) == int(rows[1]) + 1)):
        return text
    message = _(
        "{text} is not a place for the header. Give the number of its row, up to 999, two rows "
        "like 1-2, or none."
    )
    raise BaccaratError(message.format(text=quoted(given)), given)


def settings_from(
    mapping: MappingSource | None = None,
    columns: Mapping[str, ColumnNames] | None = None,
    codes: Mapping[str, str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    header: int | str | None = None,
) -> Settings:
    """Validate the user's options, and lay them over the settings of `mapping`, if given."""
    for name, given, kind, example in (
        ("mapping", mapping, str | PathLike | Mapping, '"feed.toml"'),
        ("columns", columns, Mapping, '{"winner": "call"}'),
        ("codes", codes, Mapping, '{"0": "P", "1": "B", "2": "T"}'),
        ("encoding", encoding, str, '"utf-8"'),
        ("sheet", sheet, str, '"Sheet1"'),
    ):
        if given is not None and not isinstance(given, kind):
            message = _("{text} is not understood. Write it like {example}.")
            raise BaccaratError(
                message.format(text=quoted(given), example=f"{name}={example}"), given
            )
    options = Settings(
        {
            _role(role): list(map(str, names)) if isinstance(names, list | tuple) else str(names)
            for role, names in (columns or {}).items()
            if names not in ([], ())
        },
        {code_word(str(code)): _meaning(code, meaning) for code, meaning in (codes or {}).items()},
        encoding,
        sheet,
        None if separator is None else _separator(separator),
        None if header is None else _header(header),
    )
    return options if mapping is None else _load_mapping(mapping) | options


def _load_mapping(mapping: MappingSource) -> Settings:
    if isinstance(mapping, Mapping):
        keys = ("columns", "codes", "encoding", "sheet", "separator", "header")
        return settings_from(
            **check_keys(without_version(mapping, MAPPING_VERSION), _("A mapping"), keys)
        )
    text = read_text(Path(mapping))
    with within(mapping):
        return _load_mapping(parse_toml(text))


def _is_mapping(start: bytes) -> bool:
    with suppress(BaccaratError):
        return bool(_load_mapping(parse_toml(start.decode("utf-8-sig", "replace"))))
    return False


MAPPING = FileKind(N_("a mapping"), _is_mapping)


def save_mapping(document: Mapping[str, Any], path: str | PathLike[str]) -> None:
    import tomli_w

    write_output(path, MAPPING, tomli_w.dumps(document))
