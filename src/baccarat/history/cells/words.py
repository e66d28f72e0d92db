"""Parse the cells that hold words: results, pairs, yes or no, a bet's status and dates.

A *call* is a result as a dealer would announce it, such as "Banker wins 7 over 6". *Codes* give the
file's own words their meanings, such as "0" for Player.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from baccarat.game.drawing import Side
from baccarat.roads.pairs import marked_entries, marked_pairs
from baccarat.roads.results import WINNER_WORDS

BLANKS = frozenset(["", "-", "--", "–", "—", "none", "null", "nil", "nan", "n/a", "na", "[]", "无"])

# Only this many characters of a cell or a heading are examined, so that a huge one costs little.
CELL_PREFIX = 200

_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\0\u200b-\u200f\ufe0e\ufe0f\ufeff\ud800-\udfff]")


def visible(text: str) -> str:
    """Return text with no full-width forms, invisible marks or outer spaces."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).strip()


def tidy(text: str) -> str:
    """Normalise text as `visible` does, and put it in lower case."""
    return visible(text).lower()


def is_blank(text: str) -> bool:
    return tidy(text) in BLANKS


_WINNERS = WINNER_WORDS | {
    "dealer": Side.BANKER,
    "banko": Side.BANKER,
    "tied": Side.TIE,
    "平": Side.TIE,
}
_AROUND_A_WINNER = re.compile(
    r"\b(?:wins?|won|winner|natural|hand|the|a|voitt(?:i|o|aa|aja)|(?:player|banker) pair)\b"
    r"|[赢贏胜勝点點]|[莊庄閒闲閑][对對]|(?<!\d)\d(?!\d)"
)
_GENITIVES = {"pelaajan": "pelaaja", "jakajan": "jakaja", "pankin": "pankki"}


# Besides a winner, a result may be VOID (no coup was played) or FAULT (the cell has an error).
VOID, FAULT = "void", "fault"
NONE, BOTH = "none", "both"  # NONE means no card or no pair, and BOTH means a pair in both hands.
# Maps each of a file's own words to a `Side` or to one of the four meanings above.
Codes: TypeAlias = Mapping[str, str]
_VOID = re.compile(r"void(?:ed)?|cancell?ed|misdeal|mitätöity|peruttu|取消|作[废廢]|[无無]效")
_SPREADSHEET_ERROR = re.compile(r"#[\w/ ]{2,15}[!?]|#n/a|#puuttuu|err:\d{3}|#{3,}")


@lru_cache(maxsize=4096)
def words_in(text: str) -> tuple[str, ...]:
    """Return the runs of letters, in lower case. BankerWin counts as two words."""
    return tuple(
        re.findall(r"[^\W\d_]+", tidy(re.sub("(?<=[a-z]{3})(?=[A-Z])", " ", text[:CELL_PREFIX])))
    )


def called_totals(text: str) -> tuple[int, ...] | None:
    """Return the lower and the higher total of a call, or None if the text is not a call."""
    numbers = re.findall(r"\d+", text[:CELL_PREFIX])
    is_call = len(numbers) == 2 and len("".join(numbers)) == 2 and words_in(text)
    return tuple(sorted(map(int, numbers))) if is_call else None


@lru_cache(maxsize=4096)
def _known_result(text: str) -> str | None:
    word = tidy(re.sub("(?<=[a-z]{3})(?=[A-Z])", " ", text))
    if word in _WINNERS:
        return _WINNERS[word]
    if _VOID.fullmatch(word) or _SPREADSHEET_ERROR.fullmatch(word):
        return VOID if _VOID.fullmatch(word) else FAULT
    words = _AROUND_A_WINNER.sub(" ", re.sub(r"[\W_]+", " ", word)).split()
    if called_totals(text) and "lose" not in map(read_status, words):
        words = [word for word in words if _GENITIVES.get(word, word) in _WINNERS]
    return _WINNERS.get(_GENITIVES.get(words[0], words[0])) if len(words) == 1 else None


def code_word(text: str) -> str:
    """Normalise a word for use as a key of `Codes`.

    Commas, semicolons and equals signs are dropped, because they separate the codes on a command
    line. A word that has nothing else is kept as it is.
    """
    word = tidy(text)
    return " ".join(re.sub("[,;=]", " ", word).split()).removesuffix(".0") or word


def _meaning_by_codes(text: str, codes: Codes) -> str | None:
    """Look up the whole text, or else the longest code in a phrase like "Red wins 7-6"."""
    if meaning := codes.get(code_word(text)):
        return meaning
    phrase, is_call = " ".join(words_in(text)), called_totals(text)
    # Chinese has no spaces between words, so in a call its codes are looked for anywhere.
    found = [
        code
        for code, side in codes.items()
        if isinstance(side, Side)
        and (f" {code} " in f" {phrase} " or (is_call and not code.isascii() and code in phrase))
    ]
    sides = {codes[code] for code in found if not any(code in c != code for c in found)}
    return sides.pop() if len(sides) == 1 else None


def read_result(text: str, codes: Codes) -> str | None:
    """Return the side in "B", "Banker wins" or "庄赢", or VOID or FAULT, or None if unknown."""
    meaning = _meaning_by_codes(text, codes) if codes else None
    return _known_result(text[:CELL_PREFIX]) if meaning in (None, NONE, BOTH) else meaning


def read_winner(text: str, codes: Codes) -> Side | None:
    result = read_result(text, codes)
    return result if isinstance(result, Side) else None


_YES = frozenset(["1", "1.0", "true", "yes", "y", "x", "✓", "✔", "kyllä", "k", "tosi", "是", "有"])
_NO = BLANKS | {"0", "0.0", "false", "no", "n", "ei", "e", "epätosi", "否"}


def read_flag(text: str) -> bool | None:
    """Parse a yes-or-no cell. A blank one means no, and anything unknown gives None."""
    word = tidy(text)
    return True if word in _YES else False if word in _NO else None


_PAIR_WORDS = {"pp": Side.PLAYER, "bp": Side.BANKER} | dict.fromkeys(
    ["both", "double", "molemmat", "双", "雙"], BOTH
)
_AROUND_A_PAIR = re.compile(r"\b(?:pairs?|and|parit?|ja)\b|[对對]子?")


def read_pairs(text: str, codes: Codes) -> tuple[bool, bool] | None:
    """Return whether Player and Banker have a pair, from "Banker pair", "both" or "none"."""
    if meaning := codes.get(code_word(text)):
        named: set[str | None] = {meaning}
    elif read_flag(text) is False:
        named = set()
    else:
        words = _AROUND_A_PAIR.sub(" ", " ".join(words_in(text))).split() or [text]
        named = {
            NONE if word in _NO else _PAIR_WORDS.get(word) or read_result(word, codes)
            for word in words
        }
    if not named <= {Side.PLAYER, Side.BANKER, BOTH, NONE}:
        return None
    return bool(named & {Side.PLAYER, BOTH}), bool(named & {Side.BANKER, BOTH})


def pairs_of_entry(entry: str) -> tuple[bool | None, bool | None]:
    """Return the pairs of an entry in a list, like "b'". Without a mark, they are not known."""
    is_marked = marked_entries(entry, entry[:1])
    return marked_pairs(entry) if is_marked else (None, None)


_STATUSES = {
    word: status
    for status, words in {
        "win": "win wins won w voitto 赢 贏 胜 勝",
        "push": "push pushed tie palautus 和",
        "lose": "lose loses lost loss l tappio häviö 输 輸 负 負",
    }.items()
    for word in words.split()
}


NO_BET = BLANKS | {"no bet", "nobet", "no_bet", "skip", "pass", "sit out", "ei panosta"}


def read_status(text: str) -> str | None:
    """Parse how a bet ended, as "win", "push" or "lose"."""
    return _STATUSES.get(tidy(text))


DAY = re.compile(r"\d{4}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2\d{4}")


def read_day(text: str) -> str | None:
    """Return the date part of a date or a timestamp, as it is written."""
    day = DAY.match(text.strip())
    return day[0] if day else None
