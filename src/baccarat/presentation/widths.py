"""Measuring, aligning and wrapping text in which a Chinese character is two columns wide.

Python's formatting, `textwrap` and `argparse` assume that every character is one column wide. To
use them, we add a *filler* character after each wide one, and remove the fillers afterwards.
"""

import re
from textwrap import TextWrapper
from unicodedata import east_asian_width

_FILLER = "\0"
# Chinese has no spaces, so a line may break after any wide character. It may not break after an
# opening bracket, or before closing punctuation.
_BREAK = re.compile(f"(?<={_FILLER})(?<![（［]{_FILLER})(?![，。、；：？！）］”])")


def with_fillers(text: str) -> str:
    """Add a filler after each wide character, so that the text's length equals its width."""
    return "".join(c + _FILLER * (east_asian_width(c) in "WF") for c in without_fillers(text))


def without_fillers(text: str) -> str:
    return text.replace(_FILLER, "")


def width(text: str) -> int:
    return len(with_fillers(text))


def aligned(text: str, side: str, columns: int) -> str:
    """Pad `text` to a width of `columns`. `side` is "<", "^" or ">", as in a format string."""
    return without_fillers(f"{with_fillers(text):{side}{columns}}")


class _Wrapper(TextWrapper):
    def _split(self, text: str) -> list[str]:
        return [part for word in super()._split(text) for part in _BREAK.split(word) if part]


def wrap_text(text: str, columns: int) -> list[str]:
    return [without_fillers(line) for line in _Wrapper(columns).wrap(with_fillers(text))]
