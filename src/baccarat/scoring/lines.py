"""Parsing a line that a user types into an entry.

| Line            | Meaning                                                       |
|-----------------|---------------------------------------------------------------|
| `b`, `p`, `t`   | A result. Any word for a winner that the roads read will do.  |
| `b'` `p.` `t:`  | With a Banker pair, a Player pair, or both.                   |
| `b 7`, `b 7-5`  | With the winning total, and perhaps the losing one.           |
| `2 2 3 4 5`     | The cards in shoe order.                                      |
| `2 3 5 / 2 4`   | Player's cards, and then Banker's.                            |
| `2 3 / 2 4 !`   | A misdeal.                                                    |

T is both a tie and a ten, and J is both Banker in Finnish and a jack. If a line can be read both
ways, it is taken as a result. A whole coup has at least four cards, so it is never mistaken.
"""

import re
from functools import lru_cache

from baccarat.errors import BaccaratError
from baccarat.game.cards import Card, parse_cards
from baccarat.game.drawing import Side
from baccarat.i18n import _, quoted
from baccarat.roads.pairs import PAIR_MARKS
from baccarat.roads.results import WINNER_WORDS
from baccarat.scoring.entries import (
    HAND_SEPARATOR,
    MISDEAL_MARK,
    Dealing,
    Entry,
    entry_of_cards,
    entry_of_hands,
)

# The longest real line names six cards in words, which takes about 120 characters.
LONGEST_LINE = 200
# Phones and Chinese keyboards type these in place of the plain marks.
_PLAIN_MARKS = str.maketrans("’‘′´`。．：！／？–—", "'''''..:!/?--")
_RESULT = re.compile(
    r"""(?P<winner>[^\W\d]+) \s* (?P<marks>['.:]{0,2})
    (?: \s+ (?P<winning>[0-9]{1,2}|\?) (?: (?:\s*-\s*|\s+) (?P<losing>[0-9]{1,2}|\?) )? )?""",
    re.VERBOSE,
)


def _plain(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise _not_a_coup(line)
    return line.translate(_PLAIN_MARKS).strip()


def _not_a_coup(line: str) -> BaccaratError:
    message = _(
        "{text} is not a coup. Write one result, like B, P, T or B 7-5, or the cards, like "
        "9h K 10s 4.",
        text=quoted(line),
    )
    return BaccaratError(message, line)


def _parse_result(text: str) -> Entry | None:
    """Return the entry for a line that gives a result, or None for any other line."""
    found = _RESULT.fullmatch(text.lower())
    if not found or found["winner"] not in WINNER_WORDS:
        return None
    winner = WINNER_WORDS[found["winner"]]
    marked = [pairs for pairs, mark in PAIR_MARKS.items() if mark in found["marks"]]
    totals = [None if t in (None, "?") else int(t) for t in found.group("winning", "losing")]
    player_total, banker_total = reversed(totals) if winner is Side.BANKER else totals
    return Entry.of_result(
        winner,
        player_pair=any(player_pair for player_pair, _banker_pair in marked),
        banker_pair=any(banker_pair for _player_pair, banker_pair in marked),
        player_total=player_total,
        banker_total=banker_total,
    )


def _parse_cards(text: str, line: str) -> tuple[Card, ...]:
    """Parse `text`, which is the cards in `line`.

    If even the first word is no card, the user may have meant a result, so the error shows both
    ways to write a coup.
    """
    try:
        return parse_cards(text)
    except BaccaratError as error:
        if text.lower().startswith(str(error.given).lower()):
            raise _not_a_coup(line) from None
        raise


def parse_line(
    line: str, dealing: Dealing, in_progress: tuple[Card, ...] = ()
) -> Entry | tuple[Card, ...]:
    """Return the entry that a line gives, or else the cards that the coup has so far.

    Cards in shoe order are added to those `in_progress`. While there are such cards, T and J are
    cards and not results.
    """
    text = _plain(line)
    if not (in_progress and _are_cards(text)) and (result := _parse_result(text)):
        return result
    misdeal, text = text.endswith(MISDEAL_MARK), text.removesuffix(MISDEAL_MARK)
    player, separator, banker = text.partition(HAND_SEPARATOR)
    if separator:
        return entry_of_hands(_parse_cards(player, line), banker, dealing, misdeal=misdeal)
    added = _parse_cards(text, line)
    if misdeal:
        return entry_of_cards(in_progress + added, dealing, misdeal=True)
    if not added:
        raise _not_a_coup(line)
    return in_progress + added


def _are_cards(text: str) -> bool:
    try:
        parse_cards(text)
    except BaccaratError:
        return False
    return True


# A stored scorecard is parsed again at every change. This holds the lines of several whole shoes.
@lru_cache(2048)
def parse_entry(line: str, dealing: Dealing) -> Entry:
    """Return the entry for a line that gives a whole coup."""
    parsed = parse_line(line, dealing)
    return parsed if isinstance(parsed, Entry) else entry_of_cards(parsed, dealing)
