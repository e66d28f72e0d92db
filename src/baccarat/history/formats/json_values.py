"""Read JSON and JSON Lines as a stream of values, none of which is very large.

The standard decoder reads each value. If a list or an object is too large for that, or is cut off,
`MEMBERS_FOLLOW` is yielded for it, and its members are then read one at a time in the same way.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

from baccarat.errors import BaccaratError
from baccarat.history.cells.numbers import number_text
from baccarat.history.findings import LINE, Log, place_words
from baccarat.history.formats.delimited import bounded_lines
from baccarat.history.limits import DEEPEST_NESTING, LONGEST_ROW, row_too_long, too_deep
from baccarat.i18n import _, quoted

# At least this many characters are read ahead, so a value up to this long can be decoded whole.
READ_AHEAD = 10 * LONGEST_ROW
MEMBERS_FOLLOW = object()  # Stands for a value whose members follow one by one.
_JSON_START = re.compile(r"""\{\s*(?:["'}]|$)|\[\s*(?:[\[{"\]]|-?\d+\s*[,\]]|$)""")
# Matches the start of an object or of a list of objects, which is surely not a title.
_RECORDS = re.compile(r'\[\s*(?:\{|$)|\{\s*(?:"|$)')
# Matches what a logger puts before a message, such as the time. It must not match the first cells
# of a CSV row that has JSON in a later cell.
_PREFIX = re.compile(r'[^{\t;,"]{0,200}(?:,\d{3}[^{\t;,"]{0,200})?(?=\{\s*"[^"])')
_SPACE = re.compile(r"\s*")
# Numbers stay text, so none is too large, and none is rounded.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=number_text, parse_constant=str, strict=False
)


class InvalidJson(NamedTuple):
    reason: str


class Piece(NamedTuple):
    """A decoded value, or `MEMBERS_FOLLOW` or an `InvalidJson`, and where in the file it is."""

    line: int | None  # This is None except in JSON Lines.
    # The keys and indices that lead to the value. The first is the number of the top-level value.
    path: tuple[str | int, ...]
    value: Any


def _message(line: str) -> str:
    """Return the JSON in a line, without any logger's prefix or trailing comma."""
    line = line.strip().rstrip(",")
    prefix = None if _JSON_START.match(line) else _PREFIX.match(line)
    return line[prefix.end() :] if prefix else line


def json_kind(start: str) -> str | None:
    """Return "json" or "jsonl" for a file that starts like this, or None if it is neither."""
    lines = [line.strip() for line in start.splitlines()[:100] if line.strip()]
    title_lines = next((n for n, line in enumerate(lines[:10]) if _RECORDS.match(line)), 0)
    lines = lines if lines and _JSON_START.match(lines[0]) else lines[title_lines:]
    first = lines[0] if lines else ""
    document = "json" if _JSON_START.match(first) else None
    unclosed = sum(map(first.count, "[{")) > sum(map(first.count, "]}"))
    # The file is one document if it has one line, or if its first line plainly continues below.
    if document and (len(lines) < 2 or (unclosed and (first[0] == "[" or first[-1] in "[{,:"))):
        return document
    messages = [
        m for m in map(_message, lines) if _JSON_START.match(m) and m[0] + m[-1] in ("{}", "[]")
    ]
    # One line in five is enough, as a feed may have several lines of status for each message.
    return "jsonl" if messages and 5 * len(messages) >= len(lines) else document


def _not_json(text: str) -> InvalidJson:
    if not re.search(r"[\]}]", text):
        return InvalidJson(_("The JSON stops short. The file seems to be cut off."))
    return InvalidJson(_("This is not valid JSON, near {text}.", text=quoted(text[:40].strip())))


def line_pieces(text: TextIO, log: Log) -> Iterator[Piece]:
    for number, line in enumerate(bounded_lines(text), 1):
        if len(line) > LONGEST_ROW + 1:
            raise row_too_long(place_words((LINE, number)))
        message = _message(line)
        if _JSON_START.match(message) or '":' in message:
            try:
                yield Piece(number, (number,), _DECODER.decode(message))
            except json.JSONDecodeError as error:
                yield Piece(number, (number,), _not_json(message[max(0, error.pos - 10) :]))
            except RecursionError:
                raise too_deep() from None
        elif message:
            log.note("skipped", _("Text that holds no coup."), (LINE, number))


class _Document:
    def __init__(self, text: TextIO) -> None:
        self._text, self.buffer, self.position = text, "", 0

    def next_character(self) -> str:
        """Skip white space, refill the buffer, and return the next character."""
        while True:
            self.position = _SPACE.match(self.buffer, self.position).end()  # type: ignore[union-attr]
            if len(self.buffer) - self.position > READ_AHEAD or not (
                more := self._text.read(READ_AHEAD)
            ):
                return self.buffer[self.position : self.position + 1]
            self.buffer, self.position = self.buffer[self.position :] + more, 0

    def _take(self, character: str) -> bool:
        found = self.next_character() == character
        self.position += found
        return found

    def pieces(self, path: tuple[str | int, ...]) -> Iterator[Piece]:
        """Yield the next value, whole or member by member. Raise ValueError if it is not JSON."""
        character = self.next_character()
        try:
            value, self.position = _DECODER.raw_decode(self.buffer, self.position)
        except json.JSONDecodeError:
            if character == '"' and len(self.buffer) - self.position > READ_AHEAD:
                raise row_too_long(".".join(map(str, path[1:]))) from None
            if character not in ("[", "{"):
                raise
        else:
            yield Piece(None, path, value)
            return
        if len(path) > DEEPEST_NESTING:
            raise too_deep()
        yield Piece(None, path, MEMBERS_FOLLOW)
        self.position, index = self.position + 1, 0
        while not self._take("]" if character == "[" else "}"):
            key: str | int = index
            if index and not self._take(","):
                raise ValueError
            if character == "{":
                self.next_character()
                key, self.position = _DECODER.raw_decode(self.buffer, self.position)
                if not (isinstance(key, str) and self._take(":")):
                    raise ValueError
            yield from self.pieces((*path, key))
            index += 1


def document_pieces(text: TextIO, log: Log) -> Iterator[Piece]:
    document, count = _Document(text), 0
    try:
        while document.next_character():
            start = document.buffer[document.position : document.position + 200].partition("\n")[0]
            if _JSON_START.match(start.strip()):
                yield from document.pieces((count,))
                count += 1
            else:
                document.position += len(start)
                log.note("skipped", _("Text before or after the JSON."))
    except RecursionError:
        raise too_deep() from None
    except BaccaratError:
        raise
    except ValueError:
        reason = _not_json(document.buffer[document.position :]).reason
        yield Piece(
            None, (count,), InvalidJson(f"{reason} " + _("Nothing after this could be read."))
        )
