"""Explains what is wrong with a draft: a bet as it stands in the Lab's form.

The parser of bet files alone decides what is valid, but its errors name TOML keys, which the form
does not show. So each field is tried in a minimal bet of its own, and a field that the parser
refuses gets a message in the form's own words.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from baccarat.errors import BaccaratError
from baccarat.game.files.bet_drafts import draft_text
from baccarat.game.files.bet_format import build_bet
from baccarat.game.files.documents import DEFAULT_NAME, parse_toml
from baccarat.game.files.pays import HIGHEST_PAY
from baccarat.game.words.menus import MenuData, condition_menus, group_menus
from baccarat.i18n import _, number, quoted

FieldError = tuple[
    str, str
]  # A field's path in the draft, such as "lines.0.pays", and its message.


def _is_bet(draft: Mapping[str, Any]) -> bool:
    try:
        build_bet(parse_toml(draft_text(draft)), DEFAULT_NAME)
    except BaccaratError:
        return False
    return True


def _is_valid_alone(name: str = "bet", title: object = None, **line: object) -> bool:
    """Return whether these fields are valid in a one-line bet whose other fields are valid."""
    lines = [{"when": {"winner": ["tie"]}, "pays": "1"} | line]
    return _is_bet({"name": name, "title": title, "lines": lines})


def _labels(menus: list[MenuData]) -> dict[str, str]:
    return {menu["key"]: quoted(menu["label"]) for menu in menus}


def _empty_menu_message(label: str) -> str:
    return _("Choose at least one under {menu}.", menu=label)


def _conflict_message(key: str, labels: Mapping[str, str]) -> str:
    """Say why the choice in the menu `key` conflicts with the menus before it."""
    if key == "run":
        message = _("Cards in sequence cannot be of one rank, and the ranks must allow a sequence.")
    elif key == "groups":
        message = _("{groups} needs {same} and enough cards, and does not go with {run}.")
    elif key == "count":
        message = _("There cannot be that many such cards. Choose fewer under {count}.")
    else:
        message = _("No card fits all of these choices at once.")
    return message.format_map(labels)


def _group_errors(entry: Mapping[str, list[Any]]) -> Iterator[FieldError]:
    """Check one entry of a payline's `has`, which asks for a group of cards."""
    labels = _labels(group_menus())
    keys = [key for key in labels if key in entry]
    if empty := [key for key in keys if not entry[key]]:
        yield from ((key, _empty_menu_message(labels[key])) for key in empty)
    elif "groups" in keys and "count" in keys:
        yield "count", _("Use either {groups} or {count}, not both.").format_map(labels)
    else:
        # Add the menus one at a time, and blame the first that makes the group invalid.
        for i, key in enumerate(keys, 1):
            if not _is_valid_alone(has=[{one: entry[one] for one in keys[:i]}]):
                yield key, _conflict_message(key, labels)
                return


def _payline_errors(line: Mapping[str, Any], may_be_otherwise: bool) -> Iterator[FieldError]:
    """Check one payline. With `may_be_otherwise`, it may have no condition and match any coup."""
    if not (line["when"] or line["has"] or may_be_otherwise):
        yield "when", _("This payline needs a condition, or certain cards to ask for.")
    for key, label in _labels(condition_menus()).items():
        if key in line["when"] and not line["when"][key]:
            yield f"when.{key}", _empty_menu_message(label)
    for i, entry in enumerate(line["has"]):
        yield from ((f"has.{i}.{key}", words) for key, words in _group_errors(entry))
    if not _is_valid_alone(pays=line["pays"]):
        message = _(
            "Write the pay like 8, 0.95 or 3:2, up to {most} and with at most six decimals."
        )
        yield "pays", message.format(most=number(HIGHEST_PAY))
    elif not _is_valid_alone(pays=line["pays"], commission=line["commission"]):
        yield "pays", _("A commission needs a pay between 0 and 1, like 0.95.")


def draft_faults(draft: Mapping[str, Any]) -> list[FieldError]:
    """Return the errors of a draft's fields, or an empty list if it is a valid bet."""
    if _is_bet(draft):
        return []
    faults = []
    if not _is_valid_alone(title=draft.get("title")):
        faults.append(("title", _("Write the title as one line of ordinary text.")))
    if not _is_valid_alone(name=draft["name"]):
        faults.append(("name", _("Give the bet a name, as one line of ordinary text.")))
    for i, line in enumerate(draft["lines"]):
        found = _payline_errors(line, may_be_otherwise=0 < i == len(draft["lines"]) - 1)
        faults += [(f"lines.{i}.{path}", words) for path, words in found]
    return faults or [("lines", _("The bet asks for too many different things. Remove some."))]
