"""Plain lists of results: BBPT, "banker, player, tie", 庄闲和 or coded digits."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain

from baccarat.game.drawing import Side
from baccarat.history.cells.names import NEW_SHOE, REMARK, SUMMARY
from baccarat.history.cells.words import DAY, Codes, read_result, read_winner, tidy
from baccarat.history.findings import Log, Place
from baccarat.history.formats.grids import Grid, Inspection, NewShoe, Row, cells_of, peek
from baccarat.history.formats.headers import find_header, grid_under, heads_a_table
from baccarat.history.limits import HEADER_ROWS
from baccarat.history.settings import Settings
from baccarat.i18n import N_, _, quoted

RESULT = N_("{0}, result {1}")
_WORD = r"""(?<![\w.])-\d(?!\d)|#[\w/]+[!?]|[^\s,;|/\-–、。.\[\]"']+"""
_LABEL = re.compile(r"\W*(?:(?:shoe|kenkä)\W*\d+|第.{1,6}靴)\s*:?|[^:]{1,60}:")
_NUMBERING = re.compile(r"\d+(?:[.):]\s*|\s+)(?=[^\W\d])")
_DATE = re.compile(rf"(?:{DAY.pattern})[\d :.t]*")
_SAID_WITH_A_RESULT = re.compile(r"\b(?:wins?|won|voitti)\b|[家局赢贏胜勝]")
_COUNTED = re.compile(r"([^\W\d][^\d,;:=]*)[\s,;:=]+\d[\d.,%() ]*[,;]?\s*")
_MOST_SIGNS = 4  # Three results, and one more for a void coup or a slip.


def split_results(text: str, codes: Codes) -> list[str]:
    """The entries of tidy text. A word that is mostly letters for results is a run of them."""
    is_result = lru_cache(maxsize=256)(partial(read_result, codes=codes))
    entries = []
    # A code such as "no game" holds a sign that would otherwise part two entries.
    signed = [re.escape(code) for code in codes if not code.isalnum()]
    for word in re.findall("|".join([*signed, _WORD]), _SAID_WITH_A_RESULT.sub(" ", text)):
        whole = len(word) < 20 and is_result(word) and not re.fullmatch(r".*\d.*\D.*", word)
        known = 0 if whole else sum(bool(is_result(letter)) for letter in word)
        entries += list(word) if 3 * known >= 2 * len(word) else [word]
    return entries


def is_tally(text: str) -> bool:
    """Tidy text like "banker: 45, player: 40", which counts each result once."""
    labels = _COUNTED.findall(text[:200]) if not _COUNTED.sub("", text[:200]) else []
    counted = {
        (SUMMARY.match(x) and "all") or read_winner(x.strip().removesuffix("s"), {}) for x in labels
    }
    return bool(labels) and None not in counted and len(counted) == len(labels)


def _unlabelled(text: str) -> str:
    label = not _DATE.fullmatch(text) and (_LABEL.match(text) or _NUMBERING.match(text))
    return text[label.end() :] if label else text


def _entries(text: str, codes: Codes) -> tuple[list[str], bool]:
    """A line's entries after any label, and whether they are mostly results."""
    text = _unlabelled(text)
    entries = [text] if _DATE.fullmatch(text.strip()) else split_results(text, codes)
    known = {entry for entry in set(entries) if read_result(entry, codes)}
    return entries, 2 * sum(entry in known for entry in entries) > len(entries)


def _is_prose(text: str) -> bool:
    return not text or bool(REMARK.match(text) or NEW_SHOE.match(text) or _DATE.fullmatch(text))


def _unknown_signs(texts: Iterable[str], codes: Codes) -> set[str]:
    """Where all is written in a few letters or in a few digits, each of them is a result."""
    lines = (re.findall(_WORD, _unlabelled(text)) for text in texts if not _is_prose(text))
    words = list(
        chain.from_iterable(line for line in lines if len(set("".join(line))) <= _MOST_SIGNS)
    )
    letters = [sign for word in words for sign in re.findall(r"-\d|.", word)]
    signs = set(letters)
    # A short word, such as a title, is no run: it does not repeat its letters.
    runs = len(letters) >= 2 * len(signs) or len(letters) == len(words) > 2
    one_kind = len({sign[-1].isdigit() for sign in signs}) == 1
    if not (runs and one_kind and 1 < len(signs) <= _MOST_SIGNS):
        return set()
    return {sign for sign in signs if not read_result(sign, codes)}


def list_codes(lines: Iterable[str], settings: Settings) -> Codes | None:
    """The codes to part these lines by, if they are a list. Unknown ones are asked about later."""
    if settings.columns:
        return None
    texts = [tidy(line[:2000]) for line in lines]
    spelt_out = any(
        len(entry) > 2 and read_winner(entry, {})
        for text in texts[1:]
        for entry in _entries(text, {})[0]
        if not is_tally(text)
    )
    unknown = () if spelt_out else _unknown_signs(texts, settings.codes)
    codes = {**settings.codes, **dict.fromkeys(unknown, Side.TIE)}
    listed, other = 0, 0.0
    for text in texts:
        entries, mostly_results = _entries(text, codes)
        listed += len(entries) if mostly_results else 0
        if not mostly_results and not _is_prose(text):
            other += (2 if len(entries) > 1 else 1) if listed else 0.4  # A title counts for little.
    return codes if listed > other else None


def _rows(lines: Iterable[tuple[Place, str | NewShoe]], codes: Codes, log: Log) -> Iterator[Row]:
    read_line = lru_cache(maxsize=64)(partial(_entries, codes=codes))
    started, previous, position = False, None, 0
    for place, line in lines:
        if isinstance(line, NewShoe):
            yield place, line
            continue
        text = tidy(line)
        entries, mostly_results = read_line(text)
        position, previous = position if place == previous else 0, place  # Long lines come cut.
        if NEW_SHOE.match(text):
            yield place, NewShoe()
        # An unknown word must be asked about, so it is passed on as an entry.
        some_result = any(read_result(entry, codes) for entry in entries[:50])
        unknown = len(set(entries)) == 1 or (some_result and len(set(entries)) <= _MOST_SIGNS)
        unknown = (
            unknown and not _is_prose(text) and (started or some_result or len(entries[0]) == 1)
        )
        if is_tally(text):
            log.note("skipped", _("A tally."), place)
        elif read_result(text, codes) or ((mostly_results or unknown) and not REMARK.match(text)):
            started = True
            for entry in entries:
                position += 1
                yield (RESULT, place, position) if len(entries) > 1 else place, [entry]
        elif entries and started and not _is_prose(text):
            yield place, _("{text} is not a result.", text=quoted(line.strip()))
        elif entries and not NEW_SHOE.match(text):
            log.note("skipped", _("Text that holds no coup."), place)


def list_grid(lines: Iterable[tuple[Place, str | NewShoe]], codes: Codes, log: Log) -> Grid:
    log.note("reading", _("The file is a list of results, read from left to right."))
    grid = Grid(["winner"], _rows(lines, codes, log))
    grid.is_list = True
    return grid


def table_or_list(rows: Iterable[Row], inspection: Inspection) -> Grid:
    """Cells as a table or, if they are all results, as a list. Empty last cells may be missing."""
    first, rows = peek(rows, 2 * HEADER_ROWS)
    width = max(map(len, cells_of(first)), default=0)
    rows = ((p, c + [""] * (width - len(c)) if isinstance(c, list) else c) for p, c in rows)
    start, settings = [c + [""] * (width - len(c)) for c in cells_of(first)], inspection.settings
    header = find_header(start, settings)
    codes = None if heads_a_table(header, start) else list_codes(map(", ".join, start), settings)
    if codes is None:
        return grid_under(header, rows, inspection.log)
    lines = ((p, ", ".join(c).strip(", ") if isinstance(c, list) else c) for p, c in rows)
    return list_grid(lines, codes, inspection.log)
