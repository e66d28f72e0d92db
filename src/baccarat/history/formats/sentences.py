"""Recognise coups that are written as sentences.

They cannot be read, but skipping them as mere text would leave coups out without a warning.
"""

import re

from baccarat.errors import BaccaratError
from baccarat.history.cells.headings import senses
from baccarat.i18n import _, quoted

# A word, and the card or total that it introduces: "Player 9s", "Banker takes -> K".
_LABEL_AND_VALUE = re.compile(
    r"(?<![^\W\d_])(?=([^\W\d_]{1,12})(?: [^\W\d_]{2,12})?[ :=(\['\">-]{1,4}"
    r"(?:(?:10|\d)(?!\d)|[AKQJT][shdcSHDC]?\b|[♠♥♦♣]))"
)


def tells_a_coup(line: str) -> bool:
    """Return whether the line gives cards or a total for both hands."""
    words = [
        word for word in _LABEL_AND_VALUE.findall(line[:500]) if not re.fullmatch("[A-Za-z]", word)
    ]
    return {"player", "banker"} <= {sense for word in words for sense in senses(word)}


def written_as_sentences(line: str) -> BaccaratError:
    message = _(
        "The coups are written as sentences, like {line}, which cannot be read. Save them in "
        "columns, under a header such as player_cards,banker_cards,winner.",
        line=quoted(line),
    )
    return BaccaratError(message, line)
