"""The one parser of cards, for what people type and for the cells of a history.

It reads short forms like "9h" and "♥9", and names in every language at once, like "King of Hearts",
"pata-ässä" and "红桃九". The text is cut into ranks and suits, and then each suit is given to the
rank that it is closest to.

More forms are accepted in a history than in typed text. In a history, "11" is a jack and "KQ" is
two cards. In typed text they are more likely to be typing mistakes, so they are refused.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

# A card's rank and suit, as `Card` takes them. In a history, the rank may also be `ANY_TEN_RANK`.
RankAndSuit: TypeAlias = tuple[str, str | None]
ANY_TEN_RANK = "0"  # A ten or a court card, in a file that records only values.


def _meanings(words_by_meaning: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in words_by_meaning.items() for word in words.split()}


_SHORT_RANKS = {rank.lower(): rank for rank in "A23456789TJQK"} | {"1": "A", "10": "T"}
_SHORT_SUITS = _meanings({"s": "s ♠ ♤", "h": "h ♥ ♡ ❤", "d": "d ♦ ♢", "c": "c ♣ ♧"})
_ENGLISH_RANKS = _meanings(
    {
        "A": "ace one",
        "2": "two deuce",
        "3": "three",
        "4": "four",
        "5": "five",
        "6": "six",
        "7": "seven",
        "8": "eight",
        "9": "nine",
        "T": "ten",
        "J": "jack knave",
        "Q": "queen",
        "K": "king",
    }
)
_RANK_NAMES = _ENGLISH_RANKS | _meanings(
    {
        "A": "ässä ykkönen yksi 一 幺 尖",
        "2": "kakkonen kaksi 二",
        "3": "kolmonen kolme 三",
        "4": "nelonen neljä 四",
        "5": "viitonen vitonen viisi 五",
        "6": "kuutonen kutonen kuusi 六",
        "7": "seiska seitsikko seitsemän 七",
        "8": "kasi kahdeksikko kahdeksan 八",
        "9": "ysi yhdeksikkö yhdeksän 九",
        "T": "kymppi kymmenen 十",
        "J": "sotilas sotamies solttu jätkä 杰克 傑克 勾 钩 鉤",
        "Q": "kuningatar rouva akka 王后 皇后 圈",
        "K": "kuningas kunkku kurko 国王 國王 老k",
    }
)
_SUIT_NAMES = _meanings(
    {
        "s": "spade spades pata 黑桃 葵扇",
        "h": "heart hearts hertta 红桃 紅桃 红心 紅心",
        "d": "diamond diamonds ruutu 方块 方塊 方片",
        "c": "club clubs risti 梅花 草花",
    }
)
_SUITS = _SHORT_SUITS | _SUIT_NAMES
_TYPED_RANKS = _SHORT_RANKS | _RANK_NAMES
# In a history "AKKA" is four cards, and not the Finnish for a queen.
_HISTORY_RANKS = {word: rank for word, rank in _TYPED_RANKS.items() if word != "akka"}
_HISTORY_RANKS |= {"0": ANY_TEN_RANK, "11": "J", "12": "Q", "13": "K"}
_SHORT_FORMS: dict[str, RankAndSuit] = {
    text: (rank, None) for text, rank in _SHORT_RANKS.items()
} | {
    form: (rank, suit)
    for text, rank in _SHORT_RANKS.items()
    for sign, suit in _SHORT_SUITS.items()
    for form in (text + sign, sign + text)
}

# Both sets of separators are written to go inside the square brackets of a regular expression.
SEPARATORS = r"\s,;、+\-–—"
HISTORY_SEPARATORS = SEPARATORS + r"""|/_:\[\](){}'\""""
_WORD, _HISTORY_WORD = f"[^{SEPARATORS}]+", f"[^{HISTORY_SEPARATORS}]+"
# The Finnish "ja" must be in lower case, because "JA" is a jack and an ace.
_AND = r"(?<=\S)\s+(?:ja|(?i:and|sekä)|&)\s+(?=\S)"
# Only typed text has this, because in a history "8和8" is a tie.
_CHINESE_AND = r"(?<=\S)\s*[和与與跟加]\s*(?=\S)"
# Phones add an invisible mark that turns a suit into an emoji.
_WITHOUT_EMOJI_MARKS = str.maketrans("", "", "\ufe0e\ufe0f")

# What can stand between a rank and a suit, from the smallest gap to the largest.
_TOUCHING, _HYPHEN, _SPACE, _PUNCTUATION = range(4)


class NotACard(ValueError):
    """Raised with the word that cannot be read. Each caller reports it in its own way."""


class _Part(NamedTuple):
    """A rank or a suit in the text."""

    is_suit: bool
    meaning: str
    spelling: str
    gap: int  # What stands between it and the part before it.
    word: str  # The whole word that it is in, as it was written.


def plain_text(text: str, *, in_history: bool = False) -> str:
    """Return `text` without full-width forms or emoji marks, and with a comma for each "and"."""
    text = unicodedata.normalize("NFKC", text).translate(_WITHOUT_EMOJI_MARKS)
    # Single spaces keep the searches below from being slow on a long run of spaces.
    text = " ".join(text.split())
    return re.sub(_AND if in_history else f"{_AND}|{_CHINESE_AND}", ",", text)


def split_cards(text: str, *, in_history: bool = False) -> list[RankAndSuit]:
    """Return the rank and suit of each card in `text`, or raise `NotACard`."""
    words = re.findall(_HISTORY_WORD if in_history else _WORD, text.lower())
    try:
        # Most text is in short forms, and these need none of the work below.
        return [_SHORT_FORMS[word] for word in words]
    except KeyError:
        parts = list(_parts(plain_text(text, in_history=in_history), in_history))
    if not in_history:
        _refuse_slips(parts)
    try:
        return _paired(parts)
    except NotACard:
        # In "K,h 9,s" the punctuation misleads, and only the order tells which suit goes where.
        return _paired([part._replace(gap=_SPACE) for part in parts])


@cache
def _patterns(in_history: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the patterns for a word with the separators before it, and for a part of a word."""
    separators = HISTORY_SEPARATORS if in_history else SEPARATORS
    spellings = {*_SUITS, *(_HISTORY_RANKS if in_history else _TYPED_RANKS), "of"}
    longest_first = "|".join(sorted(spellings, key=len, reverse=True))
    return (
        re.compile(f"([{separators}]*)([^{separators}]+|$)"),
        re.compile(f"[0-9]+|{longest_first}|."),
    )


def _gap(separators: str) -> int:
    if separators in ("-", "_", ":"):
        return _HYPHEN
    return _PUNCTUATION if separators.strip() else _SPACE


def _parts(text: str, in_history: bool) -> Iterator[_Part]:
    word_pattern, part_pattern = _patterns(in_history)
    ranks = _HISTORY_RANKS if in_history else _TYPED_RANKS
    after_of = False
    for separators, word in word_pattern.findall(text):
        gap = _gap(separators)
        for spelling in part_pattern.findall(word.lower()):
            if spelling in _SUITS:
                yield _Part(True, _SUITS[spelling], spelling, _TOUCHING if after_of else gap, word)
            elif spelling in ranks and (in_history or not after_of):
                yield _Part(False, ranks[spelling], spelling, gap, word)
            elif spelling != "of":
                raise NotACard(word)
            after_of, gap = spelling == "of", _TOUCHING
    if after_of and not in_history:
        raise NotACard(text)


def _refuse_slips(parts: list[_Part]) -> None:
    """Refuse typed text that could be read as cards, but most likely means something else."""
    for before, part in pairwise(parts):
        ranks_touch = part.gap == _TOUCHING and not (before.is_suit or part.is_suit)  # "cat", "KQ"
        # The "s" of "kings" is not spades.
        is_plural = (
            part.gap == _TOUCHING and part.spelling == "s" and before.spelling in _RANK_NAMES
        )
        if ranks_touch or is_plural:
            raise NotACard(part.word)
        # In "a king", the first word may be an ace or only an article.
        if before.word == "a" and part.gap == _SPACE and part.spelling in _ENGLISH_RANKS:
            raise NotACard(f"{before.word} {part.word}")


def _paired(parts: list[_Part]) -> list[RankAndSuit]:
    """Give each suit to a rank beside it, starting with the smallest gaps.

    If a suit is as close to both, it goes to the rank after it when the text starts with a suit,
    and to the rank before it otherwise.
    """
    # Each candidate is a rank and a suit side by side, with the index of the first of the two.
    candidates = sorted(
        (part.gap, before.is_suit != parts[0].is_suit, index)
        for index, (before, part) in enumerate(pairwise(parts))
        if before.is_suit != part.is_suit
    )
    partners: dict[int, _Part] = {}
    for _gap_size, _is_other_order, index in candidates:
        if index not in partners and index + 1 not in partners:
            partners[index], partners[index + 1] = parts[index + 1], parts[index]
    cards: list[RankAndSuit] = []
    for index, part in enumerate(parts):
        if not part.is_suit:
            cards.append((part.meaning, partners[index].meaning if index in partners else None))
        elif index not in partners:
            raise NotACard(part.word)
    return cards
