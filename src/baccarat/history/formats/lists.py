"""Plain lists of results: BBPT, "banker, player, tie", 庄闲和 or coded digits."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial

from baccarat.errors import BaccaratError
from baccarat.game.drawing import Side
from baccarat.history.cells.names import NEW_SHOE, REMARK
from baccarat.history.cells.words import DAY, read_winner, tidy
from baccarat.history.findings import Place
from baccarat.history.formats.grids import Grid, Reading, Row
from baccarat.i18n import N_, _, printable, quoted

RESULT = N_("{0}, result {1}")
_WORD = r"""[^\s,;|/\-–、。.\[\]"']+"""
_LABEL = re.compile(r"\W*(?:(?:shoe|kenkä)\W*\d+|第.{1,6}靴)\s*:?|[^:]{1,60}:")
_NUMBERING = re.compile(r"\d+(?:[.):]\s*|\s+)(?=[^\W\d])")
_DATE = re.compile(rf"(?:{DAY.pattern})[\d :.t]*")
_SAID_WITH_A_RESULT = re.compile(r"\b(?:wins?|won|voitti)\b|[家局赢贏胜勝]")


def split_results(text: str, codes: Mapping[str, Side]) -> list[str]:
    """The entries of tidy text. A word that is mostly letters for results is a run of them."""
    is_result = lru_cache(maxsize=256)(partial(read_winner, codes=codes))
    entries = []
    # A code such as -1 holds a sign that would otherwise part two entries.
    signed = [re.escape(code) for code in codes if not code.isalnum()]
    for word in re.findall("|".join([*signed, _WORD]), _SAID_WITH_A_RESULT.sub(" ", text)):
        whole = len(word) < 20 and is_result(word) and not re.fullmatch(r".*\d.*\D.*", word)
        known = 0 if whole else sum(bool(is_result(letter)) for letter in word)
        entries += list(word) if 3 * known >= 2 * len(word) else [word]
    return entries


def _entries(text: str, codes: Mapping[str, Side]) -> tuple[list[str], bool]:
    """A line's entries after any label, and whether they are mostly results."""
    if not _DATE.fullmatch(text) and (label := _LABEL.match(text) or _NUMBERING.match(text)):
        text = text[label.end() :]
    entries = [text] if _DATE.fullmatch(text.strip()) else split_results(text, codes)
    known = {entry for entry in set(entries) if read_winner(entry, codes)}
    return entries, 2 * sum(entry in known for entry in entries) > len(entries)


def _is_prose(text: str) -> bool:
    return not text or bool(REMARK.match(text) or NEW_SHOE.match(text) or _DATE.fullmatch(text))


def is_list(lines: Iterable[str], reading: Reading) -> bool:
    """Whether most of these lines' entries are results. Digits need their codes."""
    if reading.columns:
        return False
    texts = [tidy(line[:2000]) for line in lines]
    listed, other = 0, 0.0
    for text in texts:
        entries, mostly_results = _entries(text, reading.codes)
        listed += len(entries) if mostly_results else 0
        if not mostly_results and not _is_prose(text):
            other += 2 if listed else 0.4  # A title counts for little.
    if listed > other:
        return True
    for coded in (r"[\W\d]+", r"[\W\w]+"):  # Digits under a title, or three letters in all.
        kept = "".join(text for text in texts if re.fullmatch(coded, text) and not _is_prose(text))
        signs = re.findall(r"[^\W_]", kept)
        words = sum(not re.fullmatch(coded, text) for text in texts if text)
        if 1 < len(set(signs)) <= 3 <= len(signs) and words <= 3:
            raise needs_codes(map(str.upper, signs))
    return False


def needs_codes(signs: Iterable[str]) -> BaccaratError:
    found = sorted(set(signs))
    message = _(
        "The results are written in codes ({codes}), and programs differ on what those mean. "
        "Say which is which, like --codes 0=P,1=B,2=T.",
        codes=printable(", ".join(found)),
    )
    return BaccaratError(message, found)


def _rows(lines: Iterable[tuple[Place, str]], reading: Reading) -> Iterator[Row]:
    read_line = lru_cache(maxsize=64)(partial(_entries, codes=reading.codes))
    started, previous, position = False, None, 0
    for place, line in lines:
        text = tidy(line)
        entries, mostly_results = read_line(text)
        position, previous = position if place == previous else 0, place  # Long lines come cut.
        if NEW_SHOE.match(text):
            yield place, None
        if mostly_results and not text.startswith(("#", "//")):
            started = True
            for entry in entries:
                position += 1
                yield (RESULT, place, position) if len(entries) > 1 else place, [entry]
        elif entries and started and not _is_prose(text):
            yield place, _("{text} is not a result.", text=quoted(line.strip()))
        elif entries and not NEW_SHOE.match(text):
            reading.log.note("skipped", _("Text that holds no coup."), place)


def list_grid(lines: Iterable[tuple[Place, str]], reading: Reading) -> Grid:
    reading.log.note("reading", _("The file is a list of results, read from left to right."))
    grid = Grid(["winner"], _rows(lines, reading))
    grid.named = False
    return grid
