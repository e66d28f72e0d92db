"""Read the multipliers in a cell, with the parser in `game.multipliers`."""

import re

from baccarat.errors import BaccaratError
from baccarat.game.multipliers import Drawn, parse_multipliers
from baccarat.history.cells.cache import BoundedCache
from baccarat.history.cells.words import visible

# Other people's files join a card to its multiplier with these signs too, as in "5s x8".
_OTHER_SIGNS = re.compile(r"\s*(?:[:=]\s*[xX×]|[:*xX])\s*(?=[0-9])")
_BRACKETS_AND_QUOTES = re.compile(r"""[][{}"']""")
_DASHES = ("-", "–", "—", "[]", "{}")


def _parse(text: str) -> Drawn | None:
    text = visible(text)
    if text in _DASHES:
        return ()
    try:
        return parse_multipliers(_OTHER_SIGNS.sub("=", _BRACKETS_AND_QUOTES.sub("", text)))
    except BaccaratError:
        return None


_parse_word = BoundedCache(_parse).__getitem__


def read_multipliers(text: str) -> Drawn | None:
    """Return the multipliers in `text`, or None if it is empty or cannot be read.

    A dash means that no card was drawn.
    """
    # Whole cells hardly ever repeat, but words like "5s=8" do, so those are tried first.
    words = list(map(_parse_word, text.split()))
    if words and all(words):
        drawn = tuple([entry for word in words for entry in word or ()])
        return drawn if len(dict(drawn)) == len(drawn) else None
    return _parse(text)
