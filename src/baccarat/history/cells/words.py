"""What one cell of a history may hold: cards, a winner, a number or an amount."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.cards import RANKS, SPELLINGS, SUITS, Card
from baccarat.game.drawing import Side
from baccarat.i18n import _, quoted
from baccarat.roads.results import WINNER_WORDS

# A card is its index here. The last stands for a ten or a court card, recorded by value alone.
CARDS = (*(Card(rank, suit) for rank in RANKS for suit in (*SUITS, None)), Card("T"))
ANY_TEN = len(CARDS) - 1
VALUES = tuple(card.value for card in CARDS)
_INDEX = {card: index for index, card in enumerate(CARDS[:ANY_TEN])}
Held: TypeAlias = tuple[int, ...]

BLANKS = frozenset(["", "-", "--", "–", "—", "none", "null", "nil", "nan", "n/a", "na", "[]", "无"])
MICROS = 10**6  # Amounts are read in millionths, so that a fraction of a cent is seen.
MICROS_A_CENT = MICROS // 100

_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\0\u200b-\u200f\ufe0e\ufe0f\ufeff]")
_CARD_WORDS = {
    word: letter
    for letter, words in {
        "a": "ace ässä",
        "2": "two deuce",
        "3": "three",
        "4": "four",
        "5": "five",
        "6": "six",
        "7": "seven",
        "8": "eight",
        "9": "nine",
        "t": "ten kymppi",
        "j": "jack sotilas jätkä",
        "q": "queen kuningatar rouva",
        "k": "king kuningas kurko",
        "s": "spade spades pata 黑桃 ♠ ♤",
        "h": "heart hearts hertta 红桃 紅桃 红心 紅心 ♥ ♡ ❤",
        "d": "diamond diamonds ruutu 方块 方塊 方片 ♦ ♢",
        "c": "club clubs risti 梅花 草花 ♣ ♧",
        "": "of none null nan",
    }.items()
    for word in words.split()
}
_CARD_WORD = re.compile("|".join(sorted(_CARD_WORDS, key=len, reverse=True)))
_BETWEEN = re.compile(r"""[\s,;|/+_:、\-–—\[\](){}'"]+""")
_SUIT_LAST = re.compile(r"(1[0-3]|[0-9atjqk])(?: ?([shdc]))? ?")
_SUIT_FIRST = re.compile(r"(?:([shdc]) ?)?(1[0-3]|[0-9atjqk]) ?")
_NUMBERED_COURTS = {"11": "j", "12": "q", "13": "k"}


def tidy(text: str) -> str:
    """Lower case, without full-width forms, invisible marks or outer spaces."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).strip().lower()


def is_blank(text: str) -> bool:
    return tidy(text) in BLANKS


def _card(rank: str, suit: str) -> int:
    return ANY_TEN if rank == "0" else _INDEX[SPELLINGS[_NUMBERED_COURTS.get(rank, rank) + suit]]


def read_cards(text: str, *, single: bool = False) -> Held | None:
    """The cards in any usual spelling, or None. A `single` card may be a bare 11, 12 or 13."""
    text = tidy(text)
    if text in BLANKS or (single and text in ("x", "-1", "-1.0")):
        return ()
    if single:
        text = text.removesuffix(".0")
    text = _CARD_WORD.sub(lambda word: _CARD_WORDS[word[0]], text)
    text = _BETWEEN.sub(" ", text).strip()
    if not single and re.fullmatch("[0-9atjqk]+", text):
        text = " ".join(re.findall("10|.", text))
    elif any(len(run) > 2 or int(run) > 13 or run[0] == "0" for run in re.findall(r"\d\d+", text)):
        return None
    suit_first = text[:1] in SUITS
    spelling = _SUIT_FIRST if suit_first else _SUIT_LAST
    if spelling.sub("", text):
        return None
    found = spelling.findall(text)
    cards = tuple(_card(b, a) if suit_first else _card(a, b) for a, b in found)
    return None if single and len(cards) > 1 else cards


# The commonest spellings, for reading a hand with one look-up a card.
QUICK_CARDS = {
    written: _INDEX[card]
    for text, card in SPELLINGS.items()
    for written in (text, text.upper(), text.capitalize(), text[:-1] + text[-1].upper())
} | {"0": ANY_TEN}
QUICK_WORDS = re.compile(r"""[^\s,;|/\-\[\]'"]+""")


def faces(cards: Iterable[int]) -> str:
    return " ".join(str(CARDS[card]).replace("T", "10") for card in list(cards)[:12])


_WINNERS = WINNER_WORDS | {"dealer": Side.BANKER, "tied": Side.TIE, "平": Side.TIE}
_AROUND_A_WINNER = re.compile(
    r"\b(?:wins?|won|winner|natural|hand|the|a|voitt(?:i|o|aa|aja)|(?:player|banker) pair)\b"
    r"|[赢贏胜勝点點]|[莊庄閒闲閑][对對]|\d"
)
_GENITIVES = {"pelaajan": "pelaaja", "jakajan": "jakaja", "pankin": "pankki"}


def read_codes(codes: Mapping[str, str] | None) -> dict[str, Side]:
    """The user's own words or digits for the three results."""
    known = {}
    for code, meaning in (codes or {}).items():
        winner = read_winner(str(meaning), {})
        if winner is None or not tidy(str(code)):
            message = _(
                "The code {code} must stand for P, B or T, like --codes 0=P,1=B,2=T.",
                code=quoted(f"{code}={meaning}"),
            )
            raise BaccaratError(message, codes)
        known[tidy(str(code))] = winner
    return known


def read_winner(text: str, codes: Mapping[str, Side]) -> Side | None:
    """The side in "B", "Banker wins" or "庄赢"."""
    word = tidy(re.sub("(?<=[a-z]{3})(?=[A-Z])", " ", text))
    if found := codes.get(tidy(text)) or codes.get(word.removesuffix(".0")) or _WINNERS.get(word):
        return found
    words = _AROUND_A_WINNER.sub(" ", re.sub(r"[\W_]+", " ", word)).split()
    return _WINNERS.get(_GENITIVES.get(words[0], words[0])) if len(words) == 1 else None


def read_whole(text: str) -> int | None:
    """A whole number, also as 12.0, 1.2e1, #12 or 7点."""
    written = re.fullmatch(r"#?([0-9]{1,30})(?:[.,]0{0,2}|[点點])?", tidy(text))
    if written:
        return int(written[1])
    micros = read_amount(text) if re.fullmatch(r"[0-9.]+[eE]\+?0?[0-3]", text) else None
    return None if micros is None or micros % MICROS else micros // MICROS


_YES = frozenset(["1", "1.0", "true", "yes", "y", "x", "✓", "✔", "kyllä", "k", "tosi", "是", "有"])
_NO = BLANKS | {"0", "0.0", "false", "no", "n", "ei", "e", "epätosi", "否"}


def read_flag(text: str) -> bool | None:
    word = tidy(text)
    return True if word in _YES else False if word in _NO else None


_STATUSES = {
    word: status
    for status, words in {
        "win": "win wins won w voitto 赢 贏",
        "push": "push pushed tie palautus 和",
        "lose": "lose loses lost loss l tappio häviö 输 輸",
    }.items()
    for word in words.split()
}


def read_status(text: str) -> str | None:
    """How a bet ended: "win", "push" or "lose"."""
    return _STATUSES.get(tidy(text))


def read_score(text: str) -> tuple[int, int] | None:
    """Two totals in one cell, like 2-7 or 2:7."""
    both = re.fullmatch(r"([0-9]{1,2}) ?[-–:/] ?([0-9]{1,2})", tidy(text))
    return (int(both[1]), int(both[2])) if both else None


DAY = re.compile(r"\d{4}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2\d{4}")


def read_day(text: str) -> str | None:
    """The date in a date or a timestamp, as written."""
    day = DAY.match(text.strip())
    return day[0] if day else None


_CURRENCY = re.compile(
    r"(?:hk|us|nt|[acs])?\$|[€£¥₱元\s'’]|eur|usd|gbp|cny|rmb|hkd|mop|units?|chips?"
)
_AMOUNT = re.compile(r"([-+(]?)([0-9.,]{0,29}[0-9])(e[-+]?[0-9]{1,2})?([-)]?)")
_IN_CENTS = re.compile(r"-?[0-9]{1,20}\.[0-9]{2}")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")


def _amount_parts(text: str) -> re.Match[str] | None:
    return _AMOUNT.fullmatch(_CURRENCY.sub("", tidy(text)).replace("−", "-").replace("–", "-"))


def decimal_mark(text: str) -> str | None:
    """The decimal mark that an amount shows: "" if it could be either, as in 1,000."""
    parts = _amount_parts(text)
    marks = re.findall("[.,]", parts[2]) if parts else []
    if not parts or not marks:
        return None
    if parts[3] or not _GROUPED.fullmatch(parts[2]):
        return str(marks[-1])
    return "" if len(marks) == 1 else ",."[marks[0] == ","]


def read_amount(text: str, usual_mark: str = "") -> int | None:
    """Millionths. In 1,000 the comma groups digits, unless it is the file's `usual_mark`."""
    if _IN_CENTS.fullmatch(text):
        return int(text.replace(".", "")) * MICROS_A_CENT
    parts = _amount_parts(text)
    if not parts or (parts[1] == "(") != (parts[4] == ")"):
        return None
    sign, digits, exponent, trailing = parts.groups("")
    mark = decimal_mark(text) or usual_mark
    whole, _mark, fraction = digits.partition(mark) if mark else (digits, "", "")
    if re.search("[.,]", fraction) or (re.search("[.,]", whole) and not _GROUPED.fullmatch(whole)):
        return None
    exact = Decimal(f"0{re.sub('[.,]', '', whole)}.{fraction}{exponent}")
    numerator, denominator = exact.as_integer_ratio()
    # Rounding to a millionth drops the noise of programs that keep money in floats.
    micros = (2 * numerator * MICROS + denominator) // (2 * denominator)
    return -micros if trailing or sign == "-" else micros


def cell_text(value: object) -> str:
    """A number, a date or a truth value from JSON or a workbook, as a text file would hold it."""
    if isinstance(value, float | Decimal):
        text = str(value).removesuffix(".0")
        return text + "0" if _GROUPED.fullmatch(text) else text  # 1.234 is no thousand here.
    return "" if value is None else str(value)
