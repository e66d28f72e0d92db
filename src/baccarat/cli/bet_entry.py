"""Reading stakes as they are typed at the table: b 10, p5 t1, dragon-7=2."""

import re

from baccarat.errors import BaccaratError, unknown
from baccarat.game.table import MAIN_BETS, Table, main_bet_words
from baccarat.i18n import LANGUAGES, N_, _, key_for, quoted, typed_words

# English comes last, so that its keys hold in every language.
_MAIN = {key_for(name.title(), code): name for code in LANGUAGES[::-1] for name in MAIN_BETS}
_AMOUNT = re.compile(r"[-+−]?[.,]?\d[\d.,]*")
# A letter right before an amount, as in b10, but not the digit in dragon-7.
_JOINED = re.compile(r"([^\W\d]+)(\d[\d.,]*)")


def short_names(table: Table) -> dict[str, str]:
    """Each bet's shortest spelling: its initials if they are free, or else its name."""
    short = {name: key_for(name.title()) for name in MAIN_BETS}
    for name in table.bets:
        initials = "".join(word[0] for word in re.findall(r"[^\W\d_]+", name.lower()))
        taken = {*_MAIN, *short.values(), *map(str.lower, table.bets), *RESERVED}
        free = (s for s in (initials, name.lower()[:2]) if s.isalpha() and s not in taken)
        short.setdefault(name, next(free, name))
    return short


# What the table's commands answer to, in any language.
COMMAND_WORDS = {
    "watch": typed_words(N_("w watch")),
    "roads": typed_words(N_("r roads")),
    "rules": typed_words(N_("rules")),
    "add": typed_words(N_("add")),
    "help": typed_words(N_("h ? help")),
    "quit": typed_words(N_("q quit exit")),
}
RESERVED = {word: command for command, words in COMMAND_WORDS.items() for word in words}


def parse_stakes(line: str, table: Table) -> dict[str, str]:
    spellings = (
        _MAIN | main_bet_words() | {s.lower(): name for name, s in short_names(table).items()}
    )
    spellings |= {name.lower(): name for name in table.bets}
    words: list[str] = []
    for word in re.split(r"[\s=;；，]+", line.lower()):
        word = word.rstrip(",")
        joined = word not in spellings and _JOINED.fullmatch(word)
        words += joined.groups() if joined else filter(None, [word])
    if len(words) == 2 and _AMOUNT.fullmatch(words[0]):
        words.reverse()

    stakes: dict[str, list[str]] = {}
    amount: list[str] | None = None
    for word in words:
        if word in spellings:
            if spellings[word] in stakes:
                raise BaccaratError(_("{name} is named twice.", name=quoted(word)), line)
            amount = stakes[spellings[word]] = []
        elif amount is not None and (not amount or _AMOUNT.fullmatch(word)):
            amount.append(word)  # Several, when digits are grouped with spaces.
        elif _AMOUNT.fullmatch(word):
            raise BaccaratError(_("Name the bet before its stake, like b 10."), line)
        else:
            choices = [f"{short} ({name})" for name, short in short_names(table).items()]
            raise unknown(_("This table has no bet {name}.", name=quoted(word)), word, choices)
    if not stakes or not all(stakes.values()):
        raise BaccaratError(_("Give each bet a stake, like b 10."), line)
    return {name: " ".join(parts) for name, parts in stakes.items()}
