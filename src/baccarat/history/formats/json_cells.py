"""Flatten a JSON record into cells. Nested keys become names like player.cards."""

import re
from collections.abc import Iterator
from typing import Any

from baccarat.history.cells.headings import heading_roles, senses
from baccarat.history.cells.words import tidy
from baccarat.history.limits import DEEPEST_NESTING, too_deep

_CARD_KEYS = ("rank", "face", "card", "value")
# A list of more lists or objects than this holds records of its own, and is not a cell.
_MOST_IN_A_CELL = 12
_MOST_BETS = 120  # A longer list of bets is not turned into columns.


def cell_of(value: Any, depth: int = 0) -> str:
    """Return a JSON value as the text of a cell, or "…" if it cannot be one.

    A list becomes its items with spaces between. A card may be {"rank": "K", "suit": "hearts"}.
    """
    if isinstance(value, str):
        return value
    if depth > DEEPEST_NESTING:
        raise too_deep()
    if isinstance(value, dict):
        card = {tidy(key): part for key, part in value.items()}
        rank = next((card[key] for key in _CARD_KEYS if key in card), None)
        return "…" if rank is None else cell_of([rank, card.get("suit")], depth + 1)
    if isinstance(value, list):
        if len(value) > _MOST_IN_A_CELL and isinstance(value[0], list | dict):
            return "…"
        return " ".join([cell_of(part, depth + 1) for part in value]).strip()
    return "" if value is None else str(value)


def _bets(bets: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """Turn a list like [{"bet": "banker", "stake": 10, "net": 9.5}] into columns for each bet."""
    seen = set()
    for bet in bets:
        cells = [(key, cell_of(value), heading_roles(key).roles) for key, value in bet.items()]
        named = (text for key, text, roles in cells if "bet" in roles or key == "name")
        # The bet's name is the first of those values that starts with a letter.
        written = name = next((text for text in named if re.match(r"[^\W\d]", text)), "?")
        # A second stake on the same bet needs columns of its own.
        while name in seen:
            name += "."
        seen.add(name)
        for key, text, roles in cells:
            if roles[:1] in (("stake",), ("net",), ("paid",), ("status",)) and text != written:
                yield f"{'bet' if roles[0] == 'stake' else key} {name}", text


def cells_in(record: dict[str, Any], prefix: str = "", depth: int = 0) -> dict[str, str]:
    """Return a JSON object's cells by column name."""
    if depth > DEEPEST_NESTING:
        raise too_deep()
    cells = {}
    for key, value in record.items():
        if isinstance(value, str):
            cells[prefix + key] = value
        elif isinstance(value, dict) and not {"rank", "suit"} <= value.keys():
            cells |= cells_in(value, f"{prefix}{key[:100]}.", depth + 1)
        elif isinstance(value, list) and "bet" in senses(key) and len(value) <= _MOST_BETS:
            cells |= _bets([bet for bet in value if isinstance(bet, dict)])
        else:
            cells[prefix + key] = cell_of(value, depth)
    return cells


def records_of_columns(value: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the records of a table that is stored as data frames save it, or else [].

    That is either as "columns" and "data", or with all the values of a column under each key.
    """
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list) and all(type(r) is list for r in rows):
        return [dict(zip(map(cell_of, names), row, strict=False)) for row in rows]
    columns = [
        list(part.values()) if isinstance(part, dict) and all(map(str.isdigit, part)) else part
        for part in value.values()
    ]
    sizes = {len(column) if isinstance(column, list) else 0 for column in columns}
    # Lists of three could be the cards of a hand.
    if len(sizes) != 1 or len(columns) < 2 or min(sizes) <= 3:
        return []
    if any(isinstance(column[0], dict) for column in columns):
        return []
    return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
