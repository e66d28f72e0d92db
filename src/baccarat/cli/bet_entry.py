"""Parses what the user types in `baccarat play`: stakes like `b 10`, `p5 t1` or `dragon-7=2`."""

import re
from collections.abc import Container

from baccarat.errors import BaccaratError, unknown
from baccarat.game.table import MAIN_BETS, Table, main_bet_words
from baccarat.i18n import LANGUAGES, N_, _, key_for, quoted, typed_words

# The main bets by their one-letter keys in all languages. English is added last, so it wins if two
# languages use the same letter.
_MAIN_BET_KEYS = {
    key_for(name.title(), code): name for code in LANGUAGES[::-1] for name in MAIN_BETS
}
_AMOUNT = re.compile(r"[-+−]?[.,]?\d[\d.,]*")
# This matches a name joined to its amount, as in b10. It does not match a name like dragon-7.
_NAME_AND_AMOUNT = re.compile(r"([^\W\d]+)(\d[\d.,]*)")


def short_names(table: Table) -> dict[str, str]:
    """Return a short name to type for each of the table's bets.

    A main bet gets its key. A side bet gets its initials, or else its first two letters, or else
    its whole name: the first of these that does not already mean something.
    """
    short = {name: key_for(name.title()) for name in MAIN_BETS}
    for name in table.bets:
        initials = "".join(word[0] for word in re.findall(r"[^\W\d_]+", name.lower()))
        taken = {*_MAIN_BET_KEYS, *short.values(), *map(str.lower, table.bets), *COMMAND_OF_WORD}
        free = (s for s in (initials, name.lower()[:2]) if s.isalpha() and s not in taken)
        short.setdefault(name, next(free, name))
    return short


# The words that can be typed for each command at the table, in all languages.
COMMAND_WORDS = {
    "watch": typed_words(N_("w watch")),
    "roads": typed_words(N_("r roads")),
    "rules": typed_words(N_("rules")),
    "add": typed_words(N_("add")),
    "help": typed_words(N_("h ? help")),
    "quit": typed_words(N_("q quit exit")),
}
COMMAND_OF_WORD = {word: command for command, words in COMMAND_WORDS.items() for word in words}


def _split_words(line: str, bet_names: Container[str]) -> list[str]:
    """Split a line into bet names and amounts, with each name before its amount."""
    words: list[str] = []
    for word in re.split(r"[\s=;；，]+", line.lower()):
        word = word.rstrip(",")
        joined = word not in bet_names and _NAME_AND_AMOUNT.fullmatch(word)
        words += joined.groups() if joined else filter(None, [word])
    if len(words) == 2 and _AMOUNT.fullmatch(words[0]):
        words.reverse()  # A single bet may be typed amount first, as in "10 b".
    return words


def parse_stakes(line: str, table: Table) -> dict[str, str]:
    """Return the stakes on a line by bet name. The amounts stay text, for `Game.bet` to check."""
    spellings = _MAIN_BET_KEYS | main_bet_words()
    spellings |= {short.lower(): name for name, short in short_names(table).items()}
    spellings |= {name.lower(): name for name in table.bets}

    stakes: dict[str, list[str]] = {}
    amount: list[str] | None = None
    for word in _split_words(line, spellings):
        if word in spellings:
            if spellings[word] in stakes:
                raise BaccaratError(_("{name} is named twice.", name=quoted(word)), line)
            amount = stakes[spellings[word]] = []
        elif amount is not None and (not amount or _AMOUNT.fullmatch(word)):
            amount.append(word)  # An amount such as "1 000" is several words.
        elif _AMOUNT.fullmatch(word):
            raise BaccaratError(_("Name the bet before its stake, like b 10."), line)
        else:
            choices = [f"{short} ({name})" for name, short in short_names(table).items()]
            raise unknown(_("This table has no bet {name}.", name=quoted(word)), word, choices)
    if not stakes or not all(stakes.values()):
        raise BaccaratError(_("Give each bet a stake, like b 10."), line)
    return {name: " ".join(parts) for name, parts in stakes.items()}
