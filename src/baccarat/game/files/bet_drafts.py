"""Converting a bet to a draft, and either of them to the text of a bet file.

A *draft* is a bet as the Lab's menus edit it. It is JSON in which every condition has a list of
values. It is not validated, so it may be an unfinished bet. The menus hold only ordinary bets, so a
bet with a fee, multipliers, `offered`, a streak or a meter has no draft.
"""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any

from baccarat.game.bets import Bet, Payline, Streak, When
from baccarat.game.files.bet_format import MOST_GROUPS, offered_document
from baccarat.game.files.documents import LONGEST_NAME, as_list
from baccarat.game.files.group_format import group_document
from baccarat.game.groups import Group
from baccarat.game.money import is_short_decimal
from baccarat.game.support import features_of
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


def _when_draft(when: When) -> dict[str, list[Any]]:
    return {fact: list(values) for fact, values in when}


def _line_draft(line: Payline) -> DraftLineData:
    return {
        "when": _when_draft(line.when),
        "has": list(map(_group_draft, line.has)),
        "pays": _pays_text(line.pays),
        "commission": line.commission,
    }


def draft_of(bet: Bet) -> DraftData | None:
    """Return the bet as the menus hold it, or None if they cannot hold all of it."""
    if features_of(bet):
        return None
    return {
        "name": bet.name,
        "title": dict(bet._titles),
        "lines": list(map(_line_draft, bet.lines)),
    }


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


def _number(text: str) -> str:
    """Write a pay or a share as a TOML number if it is one, and otherwise as a string."""
    return text if _BARE_NUMBER.fullmatch(text) else _toml(text)


def _heading_rows(name: str, title: Mapping[str, str] | None) -> list[str]:
    rows = [f"name = {_toml(name)}"]
    if title:
        rows.append(f"title = {_toml(title['en'] if list(title) == ['en'] else title)}")
    return rows


def _condition_rows(line: Mapping[str, Any]) -> list[str]:
    rows = ["", "[[lines]]"]
    if line.get("when"):
        rows.append(f"when = {_clauses(line['when'])}")
    elif not line.get("has"):
        rows.append("when = {}")
    if line.get("has"):
        rows.append(f"has = [{', '.join(map(_clauses, line['has']))}]")
    return rows


def _pay_rows(line: Mapping[str, Any]) -> list[str]:
    pays = f"pays = {_number(line['pays'].strip())}"
    return [pays, "commission = true"] if line.get("commission") else [pays]


def draft_text(draft: Mapping[str, Any]) -> str:
    """Return the text of the bet file for a draft, even if the draft is not a valid bet yet."""
    rows = _heading_rows(draft["name"], draft.get("title"))
    for line in draft["lines"]:
        rows += [*_condition_rows(line), *_pay_rows(line)]
    return "\n".join(rows) + "\n"


def _share(share: Fraction) -> str:
    return _number(_pays_text(share).replace(":", "/"))


def _streak_rows(streak: Streak) -> list[str]:
    pays = ", ".join(f"{length} = {_number(_pays_text(pay))}" for length, pay in streak.pays)
    rows = ["", "[streak]", f"when = {_clauses(_when_draft(streak.when))}", f"pays = {{ {pays} }}"]
    return [*rows, f"ignore = {_clauses(_when_draft(streak.ignore))}"] if streak.ignore else rows


def bet_text(bet: Bet) -> str:
    """Return the text of the bet file for any bet."""
    rows = _heading_rows(bet.name, dict(bet._titles))
    if bet.fee:
        rows.append(f"fee = {_share(bet.fee)}")
    if bet.offered:
        rows += ["offered = [", *(f"    {_toml(entry)}," for entry in offered_document(bet)), "]"]
    if bet.streak:
        rows += _streak_rows(bet.streak)
    for line in bet.lines:
        draft = _line_draft(line)
        rows += _condition_rows(draft)
        rows += [f"meter = {_share(line.meter)}"] if line.meter else _pay_rows(draft)
        if line.multiplied_by:
            rows.append(f"multiplied_by = {_toml(line.multiplied_by)}")
    return "\n".join(rows) + "\n"
