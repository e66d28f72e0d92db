"""JSON and JSON Lines as rows. A document is streamed, wherever in it the coups lie."""

import json
import re
from collections.abc import Generator, Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice
from typing import Any, TextIO, TypeAlias

import ijson

from baccarat.errors import BaccaratError
from baccarat.history.cells.names import REMARK, names_a_coup, possible_roles, senses
from baccarat.history.cells.words import cell_text, read_cards, tidy
from baccarat.history.columns.layout import STATUS
from baccarat.history.findings import INDEX, LINE, Place, place_words
from baccarat.history.formats.delimited import numbered_lines
from baccarat.history.formats.grids import Grid, Reading, Row
from baccarat.history.limits import (
    DEEPEST_NESTING,
    LONGEST_ROW,
    MOST_COLUMNS,
    SAMPLE_ROWS,
    row_too_long,
    too_deep,
    too_many_columns,
)
from baccarat.history.workbook import sheet_grid
from baccarat.i18n import N_, _, printable

INSIDE, KEY = N_("{0}, in {1}"), N_("key {0}")
_OPENING = re.compile(r"""\{\s*(?:["'}]|$)|\[\s*(?:[\[{"\]]|-?\d+\s*[,\]]|$)""")
_RECORDS = re.compile(r'\[\s*(?:\{|$)|\{\s*(?:"|$)')
# ijson's compiled parser does not survive a number that Python refuses to convert.
_HUGE_NUMBER = re.compile(r"(?<!\d)\d{2000}")
_CHUNK = 16384
_NEW_SHOE, _STREAMED = object(), object()
# A JSON value, or _NEW_SHOE, or the error that stands in a value's place.
Item: TypeAlias = tuple[Place, Any]


def json_kind(start: str) -> str | None:
    """Whether text that starts like this is "json", "jsonl" or neither."""
    lines = [line.strip() for line in start.splitlines()[:100]]
    lines = [line for line in lines if line and not REMARK.match(line)]
    title = next((n for n, line in enumerate(lines[:10]) if _RECORDS.match(line)), 0)
    lines = lines if lines and _OPENING.match(lines[0]) else lines[title:]
    first = lines[0] if lines else ""
    document = "json" if _OPENING.match(first) else None
    unclosed = sum(map(first.count, "[{")) > sum(map(first.count, "]}"))
    if len(lines) < 2 or (document and unclosed and (first[0] == "[" or first[-1] in "[{,:")):
        return document
    whole = [line for line in lines if line[0] + line.rstrip(", ")[-1:] in ("{}", "[]")]
    return "jsonl" if 2 * len(list(filter(_OPENING.match, whole))) >= len(lines) else document


def _is_coup(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    roles = {key: possible_roles(key)[:1] for key in islice(value, MOST_COLUMNS)}
    # One "card" does not make a coup, as cards in shoe order do.
    return names_a_coup(
        [
            role[0]
            for key, role in roles.items()
            if role and (role != ["cards"] or len(read_cards(_text(value[key])) or ()) >= 4)
        ]
    )


def _holds_coups(value: object) -> bool:
    """Whether a line of JSON Lines may have a list of coups in it, and not be one itself."""
    if not isinstance(value, dict) or not _is_coup(value):
        return True
    return any(isinstance(part, list) and part and _is_coup(part[0]) for part in value.values())


def _from_columns(value: object) -> list[dict[str, Any]]:
    """The records of a table that is stored a column at a time, as data frames can be."""
    if not isinstance(value, dict) or not value:
        return []
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list) and all(type(r) is list for r in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    columns = [
        list(part.values()) if isinstance(part, dict) and all(map(str.isdigit, part)) else part
        for part in value.values()
    ]
    sizes = {len(column) if isinstance(column, list) else 0 for column in columns}
    if len(sizes) > 1 or len(columns) < 2 or min(sizes) <= 3:  # Three could be one hand's cards.
        return []
    return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]


class _Walk:
    """Yields the items of each array that holds coups, and builds every other value."""

    def __init__(self, text: Iterator[str]) -> None:
        self._text = text
        self._unparsed = self._held = self._arrays = 0
        self.place: Place = (INDEX, 0)
        self._events = ijson.basic_parse(self, multiple_values=True, buf_size=_CHUNK)

    def read(self, size: int) -> bytes:
        chunk = next(self._text, "") if size else ""
        if self._unparsed > LONGEST_ROW:
            raise row_too_long(place_words(self.place))
        if _HUGE_NUMBER.search(chunk):
            raise ValueError(_("a number is too large"))
        self._unparsed += len(chunk.strip())
        return chunk.encode(errors="replace")

    def _next(self) -> tuple[str, Any]:
        event, value = next(self._events)
        self._unparsed = 0
        self._held += len(value) + 1 if isinstance(value, str) else 1
        if self._held > LONGEST_ROW:
            raise row_too_long(place_words(self.place))
        return event, value

    def items(self) -> Iterator[Item]:
        for count, (event, first) in enumerate(self._events):
            self._held = 0
            value = yield from self._value(event, first, "", 0)
            if records := _from_columns(value):
                yield from (((INDEX, index), record) for index, record in enumerate(records))
            elif value is not _STREAMED:
                yield (INDEX, count), value

    def _value(self, event: str, value: Any, path: str, depth: int) -> Generator[Item, None, Any]:
        if depth > DEEPEST_NESTING:
            raise too_deep()
        if event == "start_array":
            return (yield from self._array(path, depth))
        if event != "start_map":
            return value
        fields, streamed = {}, False
        while (key := self._next()[1]) is not None:
            inner = f"{path}.{key[:50]}".lstrip(".")
            value = yield from self._value(*self._next(), inner, depth + 1)
            if re.search(r"\d", key) and _is_coup(value):  # Coups under their numbers.
                self.place = (KEY, inner)
                yield self.place, value
                value = _STREAMED
            if value is _STREAMED:
                streamed, self._held = True, 0
            else:
                fields[key] = value
        return _STREAMED if streamed else fields

    def _array(self, path: str, depth: int) -> Generator[Item, None, Any]:
        name = senses(path.rpartition(".")[2])
        may_hold_coups = not name & {"bet", "player", "banker", "cards"}
        items: list[Item] = []
        streaming, started, index = not depth, False, 0
        while (event := self._next())[0] != "end_array":
            place: Place = (INSIDE, (INDEX, index), path) if path else (INDEX, index)
            self.place = place if streaming else self.place
            value = yield from self._value(*event, f"{path}[{index}]", depth + 1)
            index += 1
            streaming = streaming or value is _STREAMED or (may_hold_coups and _is_coup(value))
            if value is not _STREAMED:
                items.append((place, value))
            if streaming:
                if items and not started:
                    started = True
                    self._arrays += 1
                    if self._arrays > 1:  # Each list of coups is a shoe.
                        yield place, _NEW_SHOE
                yield from items
                items, self._held = [], 0
                self.place = (INSIDE, (INDEX, index), path) if path else (INDEX, index)
        return _STREAMED if streaming else [value for _place, value in items]


def _broken(reason: object) -> BaccaratError:
    return BaccaratError(_("This is not valid JSON: {reason}.", reason=printable(reason)))


def _chunks(chunk: str, text: TextIO) -> Iterator[str]:
    """The text without a closing code fence, and with Python's NaN as null."""
    while chunk:
        if chunk.endswith(("N", "Na")):
            chunk += text.read(2)
        yield re.sub(r"\bNaN\b", "null", re.sub(r"\n```\s*\Z", " ", chunk))
        chunk = text.read(_CHUNK)


def _document(text: TextIO, reading: Reading) -> Iterator[Item]:
    number = 1
    while (first := text.readline(_CHUNK)) and not _OPENING.match(first.strip()):
        if first.strip():
            reading.log.note("skipped", _("Text that holds no coup."), (LINE, number))
        number += first.endswith("\n")
    walk, read = _Walk(_chunks(first, text)), False
    try:
        for item in walk.items():
            read = True
            yield item
    except BaccaratError:
        raise
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        reason = error.args[0] if error.args else error
        reason = _("a number is too large") if isinstance(reason, list) else reason
        words = reason.decode(errors="replace") if isinstance(reason, bytes) else str(reason)
        problem = _broken(words.partition("\n")[0].rstrip("."))
        if re.search("premature EOF|Incomplete", words):
            problem = BaccaratError(_("The JSON stops short. The file seems to be cut off."))
        if not read:
            raise problem from None
        rest = _("Nothing after this could be read.")
        yield walk.place, BaccaratError(f"{problem} {rest}")


def _lines(text: TextIO, reading: Reading) -> Iterator[Item]:
    decode, started = json.JSONDecoder(parse_float=Decimal).decode, False
    for number, whole in numbered_lines(text):
        line, place = whole.strip().rstrip(","), (LINE, number)
        if not line:
            continue
        if REMARK.match(line) or not (started or line[0] in "{["):
            reading.log.note("skipped", _("Text that holds no coup."), place)
            continue
        started = True
        try:
            value = decode(line)
            holds_list = re.search(r"\[\s*\{", line) and _holds_coups(value)
            inner = list(_Walk(iter([line])).items()) if holds_list else []
        except RecursionError:
            raise too_deep() from None
        except BaccaratError:
            raise
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            value, inner = _broken(getattr(error, "msg", error)), []
        if len(inner) > 1:
            yield place, _NEW_SHOE
            yield from (((INSIDE, where, place), item) for where, item in inner)
        else:
            yield place, inner[0][1] if inner else value


def _text(value: Any, depth: int = 0) -> str:
    """A list is its items with spaces between; a card may be {"rank": "K", "suit": "hearts"}."""
    if depth > DEEPEST_NESTING:
        raise too_deep()
    if isinstance(value, dict):
        card = {tidy(key): part for key, part in value.items()}
        rank = next((card[key] for key in ("rank", "face", "card", "value") if key in card), None)
        value = list(value.values()) if rank is None else [rank, card.get("suit")]
    if isinstance(value, list):
        return " ".join([_text(part, depth + 1) for part in value]).strip()
    return cell_text(value)


def _bets(bets: list[Any]) -> Iterator[tuple[str, Any]]:
    """A list like [{"bet": "banker", "stake": 10, "net": 9.5}], as a column for each bet."""
    seen = set()
    for bet in bets:
        roles = {key: possible_roles(key) or (["bet"] if key == "name" else []) for key in bet}
        named = (bet[key] for key in bet if "bet" in roles[key] and isinstance(bet[key], str))
        name = next((text for text in named if re.match(r"[^\W\d]", text)), "?")
        while name in seen:
            name += "."
        seen.add(name)
        for key, value in bet.items():
            if key == STATUS:
                yield f"{key} {name}", value
            elif (
                roles[key]
                and roles[key][0] in ("stake", "net", "paid")
                and value != name.rstrip(".")
            ):
                yield f"{'bet' if roles[key][0] == 'stake' else key} {name}", value


def _flatten(fields: dict[str, Any], prefix: str = "", depth: int = 0) -> dict[str, str]:
    if depth > DEEPEST_NESTING:
        raise too_deep()
    flat = {}
    for key, value in fields.items():
        if isinstance(value, str):
            flat[prefix + key] = value
        elif isinstance(value, dict) and not {"rank", "suit"} <= value.keys():
            # In {"result": {"winner": ...}} the outer key only gathers the coup's facts.
            wraps = _is_coup(value) and not senses(key) & {"bet", "total", "cards", "pair", "net"}
            wraps = wraps and not senses(key) & {"player", "banker", "paid"}
            wraps = wraps and not any(prefix + inner in flat for inner in value)
            flat |= _flatten(value, prefix if wraps else f"{prefix}{key}.", depth + 1)
        elif "bet" in senses(key) and isinstance(value, list):
            bets = [bet for bet in value[:MOST_COLUMNS] if isinstance(bet, dict)]
            flat |= {name: _text(amount) for name, amount in _bets(bets)}
        else:
            flat[prefix + key] = _text(value, depth)
    return flat


def _row(place: Place, value: Any, names: Iterable[str] | None) -> Row:
    if value is _NEW_SHOE or isinstance(value, BaccaratError):
        return place, None if value is _NEW_SHOE else str(value)
    if names is None:
        return place, [_text(cell) for cell in (value if isinstance(value, list) else [value])]
    if isinstance(value, dict):
        return place, [value.get(name, "") for name in names]
    return place, _("This is not a JSON object, as the other records are.")


def _keyed(items: Iterator[Item]) -> Iterator[Grid]:
    """A key that first appears late starts a new grid, so that it too is understood."""
    items = ((p, _flatten(value) if isinstance(value, dict) else value) for p, value in items)
    names: dict[str, str] = {}
    late: list[Item] = []

    def rows(first: list[Item]) -> Iterator[Row]:
        for place, value in chain(first, items):
            if isinstance(value, dict) and not value.keys() <= names.keys():
                late.append((place, value))
                return
            yield _row(place, value, names)

    while first := [*late, *islice(items, SAMPLE_ROWS)]:
        late.clear()
        for _place, value in first:
            names |= value if isinstance(value, dict) else {}
            if len(names) > MOST_COLUMNS:
                raise too_many_columns()
        yield Grid(list(names), rows(first))


def json_grids(text: TextIO, reading: Reading) -> Iterator[Grid]:
    items = _lines(text, reading) if reading.format == "jsonl" else _document(text, reading)
    first = list(islice(items, SAMPLE_ROWS))
    items = chain(first, items)
    errors = [value for _place, value in first if isinstance(value, BaccaratError)]
    records = [value for _place, value in first if isinstance(value, dict)]
    coups = reading.columns or any(_is_coup(_flatten(record)) for record in records)
    if errors and len(errors) + len(records) == len(first) and not (records and coups):
        raise errors[0]
    if records:
        yield from _keyed(items)
    elif first:
        yield sheet_grid((_row(place, value, None) for place, value in items), reading)
