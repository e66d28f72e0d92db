"""Read plain lists of results: BBPT, "banker, player, tie", 庄闲和 or coded digits.

An *entry* is one item of such a list. The list becomes a grid of one column, with either an entry
or a whole shoe in each row. The `text` arguments here have been through `tidy`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import TypeAlias

from baccarat.game.drawing import Side
from baccarat.history.cells.headings import NEW_SHOE, REMARK, SUMMARY
from baccarat.history.cells.words import (
    CELL_PREFIX,
    DAY,
    NONE,
    Codes,
    called_totals,
    read_result,
    read_winner,
    tidy,
    words_in,
)
from baccarat.history.findings import Log, Place
from baccarat.history.formats.grids import FileContext, Grid, GridRow, NewShoe, cells_of
from baccarat.history.formats.headers import first_rows, possible_headers
from baccarat.history.formats.sentences import tells_a_coup, written_as_sentences
from baccarat.history.formats.splits import TableSplit, chosen_grid
from baccarat.history.limits import LONGEST_ROW
from baccarat.history.settings import Settings, each_name
from baccarat.i18n import N_, _, quoted
from baccarat.roads.pairs import check_pair_letters, marked_entries
from baccarat.roads.results import WINNER_WORDS

TextLines: TypeAlias = Iterable[tuple[Place, str | NewShoe]]

RESULT = N_("{0}, result {1}")
_MAY_BE_A_COUP = N_("Text that may tell of a coup, and was not read.")
# A word is the text between separators. A code like -1 and an error like #N/A each stay whole.
_WORD = r"""(?<![\w.])-\d(?!\d)|#[\w/]+[!?]|#n/a|#?[^\s#,;|/\-–、。.\[\]"']+"""
# These match what may come before the results on a line: "shoe 3" or "monday:", and "12.".
_LABEL = re.compile(r"\W*(?:(?:shoe|kenkä)\W*\d+|第.{1,6}靴)\s*:?|[^:]{1,60}:")
_NUMBERING = re.compile(r"\d+(?:[.):]\s*|\s+)(?=[^\W\d])")
_DATE = re.compile(rf"(?:{DAY.pattern})[\d :.t]*")
# These words add nothing to a result, like "wins" in "banker wins".
_SAID_WITH_A_RESULT = re.compile(r"\b(?:wins?|won|voitti)\b|[家局赢贏胜勝]")
# This matches one part of a tally, like "banker: 45", and captures its label.
_COUNTED = re.compile(r"([^\W\d][^\d,;:=]*)[\s,;:=]+\d[\d.,%() ]*[,;]?\s*")
# A list has at most this many different entries: three results, and a void coup or a typo.
_MOST_SYMBOLS = 4
_SHOE_LENGTHS = range(40, 101)  # How many coups a shoe of six or eight decks may have.
# The role of a list's only column, with a coup in each row or with a shoe in each row.
_ROLES = ("winner", "results")
# A file is a list if its results outnumber its other lines. A line above the first result may be
# just a title, so it counts as only this much of a line.
_TITLE_WEIGHT = 0.4
_PIECE = 4096  # How many characters of a long line are read at once.


def _letters_with_marks(text: str, codes: Codes) -> list[str]:
    """Return the entries of a line that marks pairs, like "b' p. t", or [] for any other line."""
    return marked_entries(text, WINNER_WORDS.keys() | codes.keys() if codes else WINNER_WORDS)


def split_results(text: str, codes: Codes) -> list[str]:
    """Split text into entries.

    If most of a word's letters stand for results, as in "bbpt", each letter is an entry.
    """
    if marked := _letters_with_marks(text, codes):
        return marked
    is_result = lru_cache(maxsize=256)(partial(read_result, codes=codes))
    entries = []
    # A code such as "no game" is matched first, because its space would otherwise split it.
    punctuated_codes = [re.escape(code) for code in codes if not code.isalnum()]
    for word in re.findall(
        "|".join([*punctuated_codes, _WORD]), _SAID_WITH_A_RESULT.sub(" ", text)
    ):
        one_result = len(word) < 20 and is_result(word) and not re.fullmatch(r".*\d.*\D.*", word)
        known = 0 if one_result else sum(bool(is_result(letter)) for letter in word)
        # Split the word into letters if at least two thirds of them are results.
        entries += list(word) if 3 * known >= 2 * len(word) else [word]
    return entries


def is_tally(text: str) -> bool:
    """Return whether the text gives a count for each result, like "banker: 45, player: 40"."""
    labels = (
        _COUNTED.findall(text[:CELL_PREFIX]) if not _COUNTED.sub("", text[:CELL_PREFIX]) else []
    )
    # Each label must be a different result, or a word such as "total". Any other label gives None.
    counted = {
        (SUMMARY.match(x) and "all") or read_winner(x.strip().removesuffix("s"), {}) for x in labels
    }
    return bool(labels) and None not in counted and len(counted) == len(labels)


def _unlabelled(text: str) -> str:
    """Remove a label such as "shoe 3:" or "12." from the start of a line."""
    label = not _DATE.fullmatch(text) and (_LABEL.match(text) or _NUMBERING.match(text))
    # In "b p: t" the colon means that both hands had a pair, so "b p:" is not a label.
    is_labelled = label and not _letters_with_marks(text, {})
    return text[label.end() :].lstrip() if label and is_labelled else text


def _entries(text: str, codes: Codes) -> tuple[list[str], bool]:
    """Return a line's entries after any label, and whether most of them are results."""
    # "Banker wins 7 over 6" is one entry, but "banker, 7, 6" is a row of a table.
    is_phrase = len(words_in(text)) > 1 and not re.search(r"[,;|\t]", text)
    if is_phrase and called_totals(text) and read_winner(text, codes):
        return [text], True
    text = _unlabelled(text)
    entries = [text] if _DATE.fullmatch(text.strip()) else split_results(text, codes)
    known = {entry for entry in set(entries) if read_result(entry, codes)}
    return entries, 2 * sum(entry in known for entry in entries) > len(entries)


def _is_blank_or_note(text: str) -> bool:
    """Return whether a line is empty, a comment, a mark for a new shoe or a date."""
    return not text or bool(REMARK.match(text) or NEW_SHOE.match(text) or _DATE.fullmatch(text))


def _unknown_symbols(texts: Iterable[str], codes: Codes) -> set[str]:
    """If the lines use only a few letters, or a few digits, return those of unknown meaning."""
    lines = (re.findall(_WORD, _unlabelled(text)) for text in texts if not _is_blank_or_note(text))
    words = list(
        chain.from_iterable(line for line in lines if len(set("".join(line))) <= _MOST_SYMBOLS)
    )
    letters = [symbol for word in words for symbol in re.findall(r"-\d|.", word)]
    symbols = set(letters)
    # A run of results repeats its letters, which a short word such as a title does not.
    runs = len(letters) >= 2 * len(symbols) or len(letters) == len(words) > 2
    one_kind = len({symbol[-1].isdigit() for symbol in symbols}) == 1
    if not (runs and one_kind and 1 < len(symbols) <= _MOST_SYMBOLS):
        return set()
    return {symbol for symbol in symbols if not read_result(symbol, codes)}


def _unknown_words(texts: Sequence[str], codes: Codes) -> set[str]:
    """If the lines only repeat a few words, return those of unknown meaning."""
    words = [
        w
        for text in texts
        if not _is_blank_or_note(text)
        for w in re.findall(_WORD, _unlabelled(text))
    ]
    few = 1 < len(set(words)) <= min(_MOST_SYMBOLS, len(words) / 2) and len(words) > 2 * len(texts)
    is_list = few and not any(sign.isdigit() for word in set(words) for sign in word)
    return {word for word in set(words) if not read_result(word, codes)} if is_list else set()


def _list_codes(texts: Sequence[str], given: Codes) -> Codes | None:
    """Return the codes with which to split these lines, or None if they are not a list.

    Unknown symbols stand for Tie here only so that they count as entries. The user is asked about
    their real meaning later.
    """
    # If some line after the first spells a result out, like "banker", other words are not codes.
    spelt_out = any(
        len(entry) > 2 and read_winner(entry, {})
        for text in texts[1:]
        for entry in _entries(text, {})[0]
        if not is_tally(text)
    )
    unknown = () if spelt_out else _unknown_symbols(texts, given) or _unknown_words(texts, given)
    codes = {**given, **dict.fromkeys(unknown, Side.TIE)}
    results, other_lines = 0, 0.0
    for text in texts:
        entries, mostly_results = _entries(text, codes)
        results += len(entries) if mostly_results else 0
        if not mostly_results and not _is_blank_or_note(text):
            other_lines += (2 if len(entries) > 1 else 1) if results else _TITLE_WEIGHT
    return codes if results > other_lines else None


def _holds_a_shoe_a_line(texts: Sequence[str], codes: Codes) -> bool:
    """Return whether each line is about as long as a shoe. The last may be unfinished.

    Lines of equal length do not count, since they are more likely one sequence that was wrapped.
    """
    lines = (_entries(text, codes) for text in texts if not _is_blank_or_note(text))
    lengths = [len(entries) for entries, mostly_results in lines if mostly_results]
    finished = lengths if lengths and lengths[-1] in _SHOE_LENGTHS else lengths[:-1]
    wrapped = len(set(lengths[:-1])) == 1 and len(lengths) > 2 and lengths[-1] <= lengths[0]
    marked = any(map(NEW_SHOE.match, texts))
    return (
        len(finished) > 1 and all(n in _SHOE_LENGTHS for n in finished) and not (wrapped or marked)
    )


def _rows(lines: TextLines, codes: Codes, log: Log, *, by_shoe: bool) -> Iterator[GridRow]:
    """Yield a row for each result or, with `by_shoe`, for each line of results."""
    read_line = lru_cache(maxsize=64)(partial(_entries, codes=codes))
    is_sentence = lru_cache(maxsize=64)(tells_a_coup)
    check_letters = lru_cache(maxsize=64)(partial(check_pair_letters, known=WINNER_WORDS))
    started, previous, position = False, None, 0
    for place, line in lines:
        if isinstance(line, NewShoe):
            yield place, line
            continue
        text = tidy(line)
        entries, mostly_results = read_line(text)
        # A long line comes in several pieces with the same place, so the count carries on.
        position = position if place == previous else 0
        previous = place
        if NEW_SHOE.match(text):
            yield place, NewShoe()
        # An unknown word must be asked about, so it is passed on as an entry.
        some_result = any(read_result(entry, codes) for entry in entries[:50])
        has_unknown = len(set(entries)) == 1 or (some_result and len(set(entries)) <= _MOST_SYMBOLS)
        has_unknown = (
            has_unknown
            and not _is_blank_or_note(text)
            and (started or some_result or len(entries[0]) == 1)
        )
        if is_tally(_unlabelled(text) if NEW_SHOE.match(text) else text):
            # "Player 8, Banker 3" may count the results, or give the totals of one coup.
            if is_sentence(line):
                log.note("left_over", _(_MAY_BE_A_COUP), place)
            else:
                log.note("skipped", _("A tally."), place)
        elif is_sentence(line) and not (read_result(text, codes) or REMARK.match(text)):
            raise written_as_sentences(line.strip())
        elif (read_result(text, codes) or mostly_results or has_unknown) and not REMARK.match(text):
            started = True
            if len(entries) > 1:
                check_letters(line)  # Only the line itself still has its capitals.
                check_letters(_unlabelled(text))
            for entry in [", ".join(entries)] if by_shoe else entries:
                position += 1
                is_part = len(entries) > 1 and not by_shoe
                yield (RESULT, place, position) if is_part else place, [entry]
        elif entries and started and not _is_blank_or_note(text):
            yield place, _("{text} is not a result.", text=quoted(line.strip()))
        elif not _is_blank_or_note(text) and any(
            len(e) > 2 and read_winner(e, codes) for e in entries
        ):
            log.note("left_over", _(_MAY_BE_A_COUP), place)
        elif entries and not NEW_SHOE.match(text):
            log.note("skipped", _("Text that holds no coup."), place)


def _given_role(split: TableSplit, settings: Settings) -> str | None:
    """Return the role that the user gave a list's only column.

    Return None if the user's roles show that the file is a table, and not a list.
    """
    (role, names), *others = settings.columns.items()
    if others or role not in _ROLES or each_name(names) not in (["1"], *([r] for r in _ROLES)):
        return None
    if split.header and split.header.known:
        return None
    # The cells are short enough to be one result each.
    one_each = all(len(row[0].strip()) < 10 for row in cells_of(split.rows[1:]) if row)
    return role if split.separator == NONE or (role == "results" and one_each) else None


def as_list(
    first: Sequence[str],
    lines: Callable[[int], TextLines],
    splits: Sequence[TableSplit],
    context: FileContext,
) -> Grid | None:
    """Return the file as a list, or None if its `first` lines are not one.

    `lines(size)` yields all the lines, in pieces of at most about `size` characters.
    """
    settings, log = context.settings, context.log
    role = _given_role(splits[0], settings) if settings.columns else None
    if any(map(TableSplit.is_table, splits)) or (settings.columns and not role):
        return None
    texts = [tidy(line[:2000]) for line in first]
    if settings.header not in (None, NONE) or (codes := _list_codes(texts, settings.codes)) is None:
        return None
    by_shoe = role == "results" if role else _holds_a_shoe_a_line(texts, codes)
    log.note("reading", _("The file is a list of results, read from left to right."))
    if by_shoe:
        log.note("reading", _("Each line is taken to be a shoe."))
    rows = _rows(lines(LONGEST_ROW if by_shoe else _PIECE), codes, log, by_shoe=by_shoe)
    grid = Grid([_ROLES[by_shoe]], rows)
    grid.is_list = True
    if role or by_shoe:
        grid.settings = Settings({grid.names[0]: "1"})
    return grid


def table_or_list(rows: Iterable[GridRow], context: FileContext) -> Grid:
    """Return rows of cells as a table or, if they are all results, as a list.

    Short rows are padded, because a workbook leaves out the empty cells at the end of a row.
    """
    first, rows = first_rows(rows, context.settings)
    width = max(map(len, cells_of(first)), default=0)
    rows = ((p, c + [""] * (width - len(c)) if isinstance(c, list) else c) for p, c in rows)
    first, rows = first_rows(rows, context.settings)
    splits = [TableSplit(first, header) for header in possible_headers(first, context.settings)]
    lines = ((p, ", ".join(c).strip(", ") if isinstance(c, list) else c) for p, c in rows)
    listed = as_list(list(map(", ".join, cells_of(first))), lambda _size: lines, splits, context)
    return listed or chosen_grid(splits, lambda _split: rows, context)
