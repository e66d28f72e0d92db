"""Converting a bet to a draft, and a draft to the text of a bet file.

A *draft* is a bet as the Lab's menus edit it. It is JSON in which every condition has a list of
values. It is not validated, so it may be an unfinished bet.
"""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any

from baccarat.game.bets import Bet
from baccarat.game.files.bet_format import MOST_GROUPS
from baccarat.game.files.documents import LONGEST_NAME, as_list
from baccarat.game.files.group_format import group_document
from baccarat.game.groups import Group
from baccarat.game.money import is_short_decimal
from baccarat.presentation.data import Json
from baccarat.presentation.shapes import Field, TypedDict, strict

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_BARE_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_SIZES = re.compile(r"[0-9](\+[0-9])*")


MOST_DRAFT_LINES = 20

# A draft also arrives in HTTP requests, so these types limit the size of each of its parts.
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
ConditionValue = bool | int | Name
_TypedText = Annotated[str, Field(max_length=LONGEST_NAME)]
_Choices = Annotated[
    dict[Name, Annotated[list[ConditionValue], Field(max_length=100)]],
    Field("The values chosen, by the key of their menu.", max_length=100),
]


@strict
class DraftLineData(TypedDict):
    when: _Choices
    has: Annotated[list[_Choices], Field(max_length=MOST_GROUPS)]
    pays: _TypedText
    commission: bool


@strict
class DraftData(TypedDict):
    """A bet as menus hold it, which need not be valid yet."""

    name: _TypedText
    title: Annotated[dict[Name, _TypedText], Field("The title, by language code.", max_length=20)]
    lines: Annotated[list[DraftLineData], Field(max_length=MOST_DRAFT_LINES)]


def _pays_text(pays: Fraction) -> str:
    if not is_short_decimal(pays):
        return f"{pays.numerator}:{pays.denominator}"
    return f"{Decimal(pays.numerator) / pays.denominator:f}"


def _group_draft(group: Group) -> Json:
    draft = {key: as_list(value) for key, value in group_document(group).items()}
    # A menu cannot select the same size twice, so all the sizes are one choice, like "2+2".
    return draft | ({"groups": ["+".join(map(str, group.groups))]} if group.groups else {})


def draft_of(bet: Bet) -> DraftData:
    lines: list[DraftLineData] = [
        {
            "when": {fact: list(values) for fact, values in line.when},
            "has": list(map(_group_draft, line.has)),
            "pays": _pays_text(line.pays),
            "commission": line.commission,
        }
        for line in bet.lines
    ]
    return {"name": bet.name, "title": dict(bet._titles), "lines": lines}


def _toml(value: object) -> str:
    """Write a value as inline TOML. Strings, numbers and lists are written as in JSON."""
    if isinstance(value, Mapping):
        pairs = (
            f"{key if _BARE_KEY.fullmatch(key) else _toml(key)} = {_toml(part)}"
            for key, part in value.items()
        )
        return f"{{ {', '.join(pairs)} }}"
    return json.dumps(value, ensure_ascii=False)


def _clauses(draft: Mapping[str, list[Any]]) -> str:
    """Write a draft's `when`, or one entry of its `has`, as an inline TOML table."""
    table = {key: values[0] if len(values) == 1 else values for key, values in draft.items()}
    if _SIZES.fullmatch(sizes := str(table.get("groups"))):
        table["groups"] = list(map(int, sizes.split("+")))
    return _toml(table)


def draft_text(draft: Mapping[str, Any]) -> str:
    """Return the text of the bet file for a draft, even if the draft is not a valid bet yet."""
    rows = [f"name = {_toml(draft['name'])}"]
    if title := draft.get("title"):
        rows.append(f"title = {_toml(title['en'] if list(title) == ['en'] else title)}")
    for line in draft["lines"]:
        rows += ["", "[[lines]]"]
        if line.get("when"):
            rows.append(f"when = {_clauses(line['when'])}")
        elif not line.get("has"):
            rows.append("when = {}")
        if line.get("has"):
            rows.append(f"has = [{', '.join(map(_clauses, line['has']))}]")
        pays = line["pays"].strip()
        rows.append(f"pays = {pays if _BARE_NUMBER.fullmatch(pays) else _toml(pays)}")
        if line.get("commission"):
            rows.append("commission = true")
    return "\n".join(rows) + "\n"
