"""Why a draft is no bet yet, in the words of the Lab's menus.

The bet format alone decides what is valid, but its errors speak of a file's keys. So each field is
tried in a small bet of its own, and one that is refused gets a sentence.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from baccarat.errors import BaccaratError
from baccarat.game.files.bet_drafts import draft_text
from baccarat.game.files.bet_format import HIGHEST_PAY, build_bet
from baccarat.game.files.documents import UNNAMED, parse_toml
from baccarat.game.words.menus import MenuData, condition_menus, group_menus
from baccarat.i18n import _, number, quoted

Fault = tuple[str, str]  # The field's path in the draft, and the sentence.


def _is_bet(draft: Mapping[str, Any]) -> bool:
    try:
        build_bet(parse_toml(draft_text(draft)), UNNAMED)
    except BaccaratError:
        return False
    return True


def _fits(name: str = "bet", title: object = None, **line: object) -> bool:
    lines = [{"when": {"winner": ["tie"]}, "pays": "1"} | line]
    return _is_bet({"name": name, "title": title, "lines": lines})


def _labels(menus: list[MenuData]) -> dict[str, str]:
    return {menu["key"]: quoted(menu["label"]) for menu in menus}


def _unchosen(label: str) -> str:
    return _("Choose at least one under {menu}.", menu=label)


def _clash(key: str, labels: Mapping[str, str]) -> str:
    """Why a menu does not go with those before it."""
    if key == "run":
        message = _("Cards in sequence cannot be of one rank, and the ranks must allow a sequence.")
    elif key == "groups":
        message = _("{groups} needs {same} and enough cards, and does not go with {run}.")
    elif key == "count":
        message = _("There cannot be that many such cards. Choose fewer under {count}.")
    else:
        message = _("No card fits all of these choices at once.")
    return message.format_map(labels)


def _cards_faults(entry: Mapping[str, list[Any]]) -> Iterator[Fault]:
    labels = _labels(group_menus())
    keys = [key for key in labels if key in entry]
    if empty := [key for key in keys if not entry[key]]:
        yield from ((key, _unchosen(labels[key])) for key in empty)
    elif "groups" in keys and "count" in keys:
        yield "count", _("Use either {groups} or {count}, not both.").format_map(labels)
    else:
        for i, key in enumerate(keys, 1):
            if not _fits(has=[{one: entry[one] for one in keys[:i]}]):
                yield key, _clash(key, labels)
                return


def _line_faults(line: Mapping[str, Any], may_be_otherwise: bool) -> Iterator[Fault]:
    if not (line["when"] or line["has"] or may_be_otherwise):
        yield "when", _("This payline needs a condition, or certain cards to ask for.")
    for key, label in _labels(condition_menus()).items():
        if key in line["when"] and not line["when"][key]:
            yield f"when.{key}", _unchosen(label)
    for i, entry in enumerate(line["has"]):
        yield from ((f"has.{i}.{key}", words) for key, words in _cards_faults(entry))
    if not _fits(pays=line["pays"]):
        message = _(
            "Write the pay like 8, 0.95 or 3:2, up to {most} and with at most six decimals."
        )
        yield "pays", message.format(most=number(HIGHEST_PAY))
    elif not _fits(pays=line["pays"], commission=line["commission"]):
        yield "pays", _("A commission needs a pay between 0 and 1, like 0.95.")


def draft_faults(draft: Mapping[str, Any]) -> list[Fault]:
    if _is_bet(draft):
        return []
    faults = []
    if not _fits(title=draft.get("title")):
        faults.append(("title", _("Write the title as one line of ordinary text.")))
    if not _fits(name=draft["name"]):
        faults.append(("name", _("Give the bet a name, as one line of ordinary text.")))
    for i, line in enumerate(draft["lines"]):
        found = _line_faults(line, may_be_otherwise=0 < i == len(draft["lines"]) - 1)
        faults += [(f"lines.{i}.{path}", words) for path, words in found]
    return faults or [("lines", _("The bet asks for too many different things. Remove some."))]
